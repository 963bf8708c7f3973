package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"pricer/internal/sheet"
)

// formatFlag is the --format of a command that prints a table.
type formatFlag struct {
	Format string `enum:"table,json,csv" default:"table" help:"Output: table, json or csv."`
}

// show prints a result: as JSON, or else laid out in pages. CSV holds the first page.
func show[T any](e *env, format string, result T, pages ...sheet.Page) error {
	switch format {
	case "json":
		out := json.NewEncoder(e.stdout)
		out.SetIndent("", "  ")
		return out.Encode(result)
	case "csv":
		return sheet.WriteCSV(e.stdout, pages[0])
	}
	out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	for i, page := range pages {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if len(pages) > 1 {
			fmt.Fprintln(out, page.Name)
		}
		fmt.Fprintln(out, strings.Join(page.Header, "\t"))
		for _, row := range page.Rows {
			cells := make([]string, len(row))
			for j, cell := range row {
				cells[j] = strings.Join(strings.Fields(cell.String()), " ")
			}
			fmt.Fprintln(out, strings.Join(cells, "\t"))
		}
	}
	return out.Flush()
}
