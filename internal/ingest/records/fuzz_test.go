package records_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pricer/hotel"
	"pricer/internal/ingest/records"
	"pricer/internal/rulefile"
	"pricer/zakrules"
)

var kinds = []hotel.RecordKind{hotel.ReservationRecords, hotel.BARRecords, hotel.CompetitorRateRecords, hotel.ForecastRecords, hotel.DecisionRecords}

// checkAnyInput reads data as the kind numbered n, or as rules. It must give
// valid records or an error meant for the user.
func checkAnyInput(t *testing.T, n uint8, data []byte) {
	var err error
	if i := int(n) % (len(kinds) + 1); i == len(kinds) {
		var edit zakrules.Edit
		if edit, err = rulefile.Read(bytes.NewReader(data), rulefile.Options{}); err == nil {
			_, err = zakrules.Default().Apply(edit, zakrules.Uploaded)
		}
	} else {
		var h hotel.History
		h, _, err = read(t, string(data), records.Options{Kind: kinds[i], SkipBadRows: true})
		for i := range h.Reservations {
			h.Reservations[i].ID = ""
		}
		u, invalid := records.FromHistory(h, new(inn()), today, records.Options{Kind: kinds[i]})
		if invalid != nil {
			t.Fatalf("accepted a record that is not valid: %v", invalid)
		}
		u.Close()
	}
	if err != nil && !errors.Is(err, hotel.ErrInvalid) && !errors.Is(err, hotel.ErrTooLarge) {
		t.Fatalf("not an error for the user: %v", err)
	}
}

func FuzzText(f *testing.F) {
	paths, _ := filepath.Glob("../../../testdata/*/*.?sv")
	paths = append(paths, "../../../testdata/field/html-as-xls.xls", "../../../testdata/field/extranet.xls")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f.Add(uint8(0), data)
	}
	for kind, text := range []string{
		"id,booked,arrival,nights,room no,nightly_rates\n1,2026-01-05T23:30:00-05:00,\"Mar 2, 2026\",2,7,10;20\n1,5 Jan 26,2/3/26,1,8,(1.234)\n",
		"From;To;Days;BAR (EUR)\n01.03.2026;31.03.2026;Fri-Sun;1.234,50 €\n",
		"Day,Date,Demand,Our Hotel,Lodge,House\nMon,02/03/2026,40%,130,Sold out,€141\n",
		"date\tmade on\trooms\n46083\t20260220\t84.5\n",
		"date|decided_on|adjustment %|rate\n2026-03-02|2026-02-20|10|\n",
		"pace,price,pickup,forecast,competitor,elastic,0-3 days,91+,convention\n1,-1,yes,+,-,1,18%,-7.5,markup\n",
	} {
		f.Add(uint8(kind), []byte(text))
	}
	f.Add(uint8(1), []byte("Room,2026-03-01,2026-03-02,2026-03-03\nRate,90,91,92\n"))
	f.Fuzz(checkAnyInput)
}

func FuzzJSON(f *testing.F) {
	for kind, text := range []string{
		`"id":"A","booked_on":"2026-01-05","arrival":"2026-03-02","departure":"2026-03-04","rooms":2,"nightly_rates":[1,2.5],"status":"cancelled"}]`,
		`"date":"2026-03-02","rate":130},{"date":"2026-03-02T10:00:00+01:00","rate":1e2}]`,
		`"competitor":"Lodge","date":"2026-03-02","shopped_on":"2026-02-20","sold_out":true}]`,
		`"date":"2026-03-02","made_on":"2026-02-20","rooms":84}]`,
		`"date":"2026-03-02","decided_on":"2026-02-20","adjustment":-0.1}]`,
		`"factors":[1,1,1,1,1,-1],"bucket":"4-7","delta":0.1}]`,
	} {
		f.Add(uint8(kind), text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) { checkAnyInput(t, kind, []byte("[{"+text)) })
}

// FuzzWorkbook changes one part of a sample workbook and zips it again, since a
// change to the archive itself only ever breaks a checksum.
func FuzzWorkbook(f *testing.F) {
	var names []string
	parts := map[string]string{}
	for kind, sample := range map[uint8]string{0: "pms-workbook.xlsx", 2: "rate-shop.xlsx"} {
		archive, err := zip.OpenReader("../../../testdata/exports/" + sample)
		if err != nil {
			f.Fatal(err)
		}
		names = names[:0]
		for _, part := range archive.File {
			if !strings.Contains(part.Name, "theme") && !strings.Contains(part.Name, "docProps") {
				r, _ := part.Open()
				text, _ := io.ReadAll(r)
				f.Add(kind, uint8(len(names)), string(text))
				names, parts[part.Name] = append(names, part.Name), string(text)
			}
		}
		archive.Close()
	}
	f.Fuzz(func(t *testing.T, kind, changed uint8, text string) {
		var book bytes.Buffer
		archive := zip.NewWriter(&book)
		for i, name := range names {
			w, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
			if i == int(changed)%len(names) {
				_, _ = io.WriteString(w, text)
			} else {
				_, _ = io.WriteString(w, parts[name])
			}
		}
		archive.Close()
		checkAnyInput(t, kind, book.Bytes())
	})
}
