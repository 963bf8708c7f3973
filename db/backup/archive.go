package backup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"pricer/db"
)

// archive is a file from pg_dump that holds Pricer's tables.
type archive struct {
	program, path string
	// schema and version are those that the tables had.
	schema  string
	version int
}

var (
	ourSchema = regexp.MustCompile(`(?m) TABLE DATA (.+) rule_tables `)
	copyLine  = regexp.MustCompile(`^COPY .+ \(([\w", ]+)\) FROM stdin;\n$`)
)

// openArchive refuses a file that is not Pricer's, or is from a later Pricer.
func (d *Database) openArchive(ctx context.Context, path string) (a *archive, err error) {
	a = &archive{}
	if a.program, err = d.newest(ctx, "pg_restore"); err != nil {
		return nil, err
	}
	if a.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	var contents strings.Builder
	list := exec.CommandContext(ctx, a.program, "--list", a.path)
	list.Stdout = &contents
	err = run(list)
	if found := ourSchema.FindStringSubmatch(contents.String()); err == nil && found != nil {
		a.schema = found[1]
		err = a.read(ctx, versionTable, func(_ string, rows io.Reader) error {
			row, err := io.ReadAll(rows)
			a.version = firstNumber(string(row))
			return err
		})
	}
	switch {
	case err != nil || a.version == 0:
		return nil, errors.Join(fmt.Errorf("%s cannot be read as a file from `pricer backup`", path), err)
	case a.version > len(db.SchemaAt(a.version).Steps):
		return nil, fmt.Errorf("%s is from a later Pricer than this one; upgrade Pricer", path)
	}
	return a, nil
}

// read hands use a table's columns, and its rows in the text format of COPY.
func (a *archive) read(ctx context.Context, table string, use func(columns string, rows io.Reader) error) error {
	script, out := io.Pipe()
	defer script.Close()
	cmd := exec.CommandContext(ctx, a.program, "--data-only", "--strict-names", "--schema="+a.schema, "--table="+table, "--file=-", a.path)
	cmd.Stdout = out
	go func() { out.CloseWithError(run(cmd)) }()
	lines := bufio.NewReaderSize(script, 64<<10)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return fmt.Errorf("no rows of %s were found: %w", table, err)
		}
		if found := copyLine.FindStringSubmatch(line); found != nil {
			if err := use(found[1], &copyRows{lines: lines}); err != nil {
				return err
			}
			_, err := io.Copy(io.Discard, lines) // for pg_restore's verdict
			return err
		}
	}
}

// copyRows reads up to the line that ends a COPY.
type copyRows struct {
	lines *bufio.Reader
	rest  []byte
	ended bool
}

func (r *copyRows) Read(p []byte) (n int, err error) {
	for n < len(p) && !r.ended {
		if len(r.rest) == 0 {
			if r.rest, err = r.lines.ReadBytes('\n'); err != nil {
				return n, fmt.Errorf("the rows are cut short: %w", err)
			}
			if r.ended = string(r.rest) == "\\.\n"; r.ended {
				break
			}
		}
		copied := copy(p[n:], r.rest)
		n, r.rest = n+copied, r.rest[copied:]
	}
	if r.ended {
		return n, io.EOF
	}
	return n, nil
}
