package performance

import (
	"bytes"
	"mime"
	"net/http"

	"pricer/hotel"
	"pricer/internal/sheet"
)

// Download answers a request with a workbook of all the pages, or with a CSV file of
// the one that table picks. It writes nothing if it fails.
func Download(w http.ResponseWriter, name, format, table string, pages []sheet.Page) error {
	page, err := Pick(pages, table)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	mediaType := sheet.CSVType
	switch format {
	case "csv":
		err = sheet.WriteCSV(&file, page)
	case "xlsx":
		mediaType, err = sheet.XLSXType, sheet.WriteXLSX(&file, pages...)
	default:
		err = hotel.Invalidf("format %q is not json, csv or xlsx", format)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + "." + format}))
	_, _ = w.Write(file.Bytes()) // a client that has left needs no answer
	return nil
}

// FileName is the report's, without an extension.
func (r *Report) FileName() string { return r.Property + "-performance-" + r.AsOf.String() }
