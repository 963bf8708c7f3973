package tabular_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"

	"pricer/hotel"
	"pricer/internal/sheet"
)

// workbookWith returns a small workbook in which a part has had text put in before a mark.
func workbookWith(t *testing.T, name, mark, opening, repeated, closing string, times int) []byte {
	var small, large bytes.Buffer
	if err := sheet.WriteXLSX(&small, sheet.Page{Name: "P", Header: []string{"date"}}); err != nil {
		t.Fatal(err)
	}
	from, _ := zip.NewReader(bytes.NewReader(small.Bytes()), int64(small.Len()))
	to := zip.NewWriter(&large)
	for _, part := range from.File {
		text, _ := fs.ReadFile(from, part.Name)
		w, _ := to.Create(part.Name)
		if before, after, found := bytes.Cut(text, []byte(mark)); found && part.Name == name {
			text = []byte(string(before) + opening + strings.Repeat(repeated, times) + closing + mark + string(after))
		}
		_, _ = w.Write(text)
	}
	to.Close()
	return large.Bytes()
}

func TestAnEndlessCellIsRefusedUnread(t *testing.T) {
	const sheet1, size = "xl/worksheets/sheet1.xml", 24 << 20
	t.Setenv("TMPDIR", t.TempDir())
	for name, file := range map[string][]byte{
		"a text":       workbookWith(t, sheet1, "</sheetData>", `<row r="2"><c t="inlineStr"><is><t>`, "x", "</t></is></c></row>", size),
		"in pieces":    workbookWith(t, sheet1, "</sheetData>", `<row r="2"><c t="inlineStr"><is>`, "<r><t>x</t></r>", "</is></c></row>", size/15),
		"an attribute": workbookWith(t, sheet1, "</sheetData>", `<row r="`, "1", `"/>`, size),
		"styles":       workbookWith(t, "xl/styles.xml", "</styleSheet>", "", "<a/>", "", size/4),
		"a web page":   []byte("<table><tr><td>date<tr><td>" + strings.Repeat("<b>xxxxxxxxxxxxx</b>", 100_000)),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		found, err := table(t, file, "")
		if err == nil {
			for _, err = range found.Rows() {
				continue
			}
		}
		if runtime.ReadMemStats(&after); !errors.Is(err, hotel.ErrTooLarge) || after.TotalAlloc-before.TotalAlloc > 2*size {
			t.Errorf("%s: got %v after %d MB", name, err, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestContainers(t *testing.T) {
	const text = "date,name\n2026-03-02,Hôtel\n"
	zipped := func(files ...string) []byte {
		var b bytes.Buffer
		archive := zip.NewWriter(&b)
		for i := 0; i < len(files); i += 2 {
			w, _ := archive.Create(files[i])
			_, _ = io.WriteString(w, files[i+1])
		}
		archive.Close()
		return b.Bytes()
	}
	var workbook, gzipped bytes.Buffer
	packer := gzip.NewWriter(&gzipped)
	_, err := io.WriteString(packer, text)
	page := sheet.Page{Name: "P", Header: []string{"date", "name"}, Rows: [][]sheet.Cell{{sheet.Int(1), sheet.Text("Hôtel")}}}
	if err := errors.Join(err, packer.Close(), sheet.WriteXLSX(&workbook, page)); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{
		"zipped on a Mac":            zipped("a.csv", text, "__MACOSX/._a.csv", "\x00\x05", "read me.txt", "Dear host"),
		"a zipped workbook":          zipped("a.xlsx", workbook.String()),
		"gzipped":                    gzipped.Bytes(),
		"Windows-1252, far down":     []byte("date,name" + strings.Repeat("\n", 70_000) + "2026-03-02,H\xf4tel"),
		"UTF-8, far down":            []byte("date,name" + strings.Repeat("\n", 70_000) + "2026-03-02,Hôtel"),
		"a page in Windows-1252":     []byte("\n<TABLE><TR><TD>date<TD>name<TR><TD>1<TD>H\xf4tel</TABLE>"),
		"a page with a named letter": []byte("<table><tr><td>date<td>name<tr><td>1<td> H&ocirc;tel<br></table>"),
	} {
		if found, err := table(t, file, ""); err != nil || found.Sample(1)[0].Cell(1) != "Hôtel" {
			t.Errorf("%s: got %v, %v", name, found, err)
		}
	}
	if _, err := table(t, zipped("a.csv", text, "b.csv", text), ""); err == nil || !strings.Contains(err.Error(), `"a.csv", "b.csv"`) {
		t.Errorf("two exports in one archive give %v", err)
	}
	old, _ := os.ReadFile("../../../testdata/field/extranet.xls")
	for size := 8; size < len(old); size += 301 {
		if _, err := table(t, old[:size], ""); err == nil {
			t.Errorf("an .xls cut to %d bytes is read", size)
		}
	}
}
