package rulefile_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"pricer/internal/rulefile"
	"pricer/internal/sheet"
	"pricer/zakrules"
)

func TestPublishedRowsUploadAsTheyAre(t *testing.T) {
	file, err := os.Open("../../testdata/zak-published.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	edit, err := rulefile.Read(file, rulefile.Options{})
	if err != nil || len(edit.Rules) != 21 || fmt.Sprint(edit.Rules[1]) != "{[1 1 1 1 1 -1] 0-3 -0.11}" {
		t.Fatalf("got %v, %v", edit, err)
	}
	if table, err := zakrules.Default().Apply(edit, zakrules.Uploaded); err != nil || *table != *zakrules.Default() {
		t.Errorf("the published rows change the built-in table: %v", err)
	}
}

func TestDownloadedTableUploadsUnchanged(t *testing.T) {
	table := zakrules.Default()
	table.Convention, table.Cells[40][3].Delta = zakrules.Markup, -0.012345
	var text, workbook, document bytes.Buffer
	err := errors.Join(sheet.WriteCSV(&text, rulefile.Page(table)), sheet.WriteXLSX(&workbook, rulefile.Page(table)),
		json.NewEncoder(&document).Encode(rulefile.Document(table)))
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]*bytes.Buffer{"csv": &text, "xlsx": &workbook, "json": &document} {
		edit, err := rulefile.Read(file, rulefile.Options{})
		if err != nil || len(edit.Rules) != 64*9 || edit.Convention != zakrules.Markup {
			t.Fatalf("%s: got %d rules, %q, %v", name, len(edit.Rules), edit.Convention, err)
		}
		if again, err := table.Apply(edit, zakrules.Uploaded); err != nil || *again != *table {
			t.Errorf("%s changes the table: %v", name, err)
		}
	}
}

func TestTablesAsManagersKeepThem(t *testing.T) {
	const factors = "Pace;Price;Pickup;Forecast;Competitor;Elastic;"
	for file, want := range map[string]string{
		factors + "Days out;Delta\n+;+;+;-;yes;no;4 to 7;-7,5\n1;1;1;1;1;1;91+;0,5%": "{ [{[1 1 1 -1 1 -1] 4-7 -0.075} {[1 1 1 1 1 1] 91+ 0.005}]}",
		factors + "0-3;8–14 days\n1;1;1;1;1;1;;0.1":                                  "{ [{[1 1 1 1 1 1] 8-14 0.1}]}",
		"71-90 days out\n\n" + factors + "Markup\n1;1;1;1;1;1;8%\nBy the manager":    "{markup [{[1 1 1 1 1 1] 71-90 0.08}]}",
		factors + "0-7\n1;1;1;1;1;1;5%":                                              "needs the columns",
		factors + "0-3;4-10\n1;1;1;1;1;1;5%;4%":                                      `"4-10" is not one of the buckets`,
		factors + "delta\n1;0;1;1;1;1;5%":                                            `row 2, column "Price", value "0": a factor is 1 or -1`,
		factors + "delta\n1;1;1;1;1;1;95%":                                           "within ±90%",
		`[{"factors":[1,1,1,1,1,1]}]`:                                                "needs six factors and a delta",
	} {
		edit, err := rulefile.Read(strings.NewReader(file), rulefile.Options{})
		got := fmt.Sprint(edit)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s\ngot %s, want %s", file, got, want)
		}
	}
}

func TestMixedUnitsAreAskedAbout(t *testing.T) {
	const header = "pace,price,pickup,forecast,competitor,elastic,0-3 days,4-7 days\n1,1,1,1,1,1,"
	for _, c := range []struct {
		cells     string
		fractions rulefile.Fractions
		want      string
	}{
		{"18,0.18", "", "has 18 in row 2 but 0.18 in row 2"},
		{"-0.25,7.5", "", "has 7.5 in row 2 but -0.25 in row 2"},
		{"18%,0.5", "", "has 18% in row 2 but 0.5 in row 2"},
		{"18,0.18", rulefile.Share, "0.18 0.18"},
		{"18,0.5", rulefile.Percent, "0.18 0.005"},
		{"18%,0.18", "", "0.18 0.18"},
		{"18,0", "", "0.18 0"},
		{"0.5,0.18", "", "0.5 0.18"},
		{"18,0.18", "points", "not percent or share"},
	} {
		edit, err := rulefile.Read(strings.NewReader(header+c.cells), rulefile.Options{Fractions: c.fractions})
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && fmt.Sprint(edit.Rules[0].Delta, edit.Rules[1].Delta) != c.want {
			t.Errorf("%+v: got %v, %v", c, edit, err)
		}
	}
}
