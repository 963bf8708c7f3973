package records

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

const maxRecordBytes = 1 << 20

func (u *Upload) readJSON(ctx context.Context, r io.Reader) error {
	u.Explicit = true
	return map[hotel.RecordKind]func(context.Context, *Upload, io.Reader) error{
		hotel.ReservationRecords: decodeAll[ReservationRecord], hotel.BARRecords: decodeAll[BARRecord],
		hotel.CompetitorRateRecords: decodeAll[CompetitorRateRecord], hotel.ForecastRecords: decodeAll[ForecastRecord],
		hotel.DecisionRecords: decodeAll[DecisionRecord],
	}[u.options.Kind](ctx, u, r)
}

// record is an element of a JSON upload.
type record interface {
	addTo(*fieldReader) error
}

// decodeAll reads an array an element at a time.
func decodeAll[R record](ctx context.Context, u *Upload, r io.Reader) error {
	body := &meter{r: r}
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields()
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('[') {
		return hotel.Invalidf("the body must be a JSON array, even for one record: put [ and ] around it")
	}
	reader := fieldReader{Upload: u, zone: tabular.Dates{Zone: u.property.Location()}}
	for row := 1; decoder.More(); row, body.sinceRecord = row+1, 0 {
		var rec R
		err := cmp.Or(ctx.Err(), decoder.Decode(&rec))
		if reader.fault = nil; err == nil {
			err = rec.addTo(&reader)
		}
		if err == nil {
			u.Report.Rows++
			u.progress("read", row-1, row)
		} else if p := problemOf(err, row); p != nil && row <= tabular.MaxRows {
			u.skip(p, "")
		} else {
			return brokenJSON(err, row)
		}
	}
	if _, err := decoder.Token(); err != nil {
		return brokenJSON(err, u.Report.Rows+u.Report.Skipped)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return hotel.Invalidf("something follows the JSON array; send one array")
	}
	return nil
}

// problemOf returns the fault of a single record, or nil if err ends the upload.
func problemOf(err error, row int) *Problem {
	if e, ok := errors.AsType[*hotel.Error](err); ok && errors.Is(err, hotel.ErrInvalid) {
		return &Problem{Row: row, Column: e.Field, Message: e.Message}
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := map[reflect.Kind]string{reflect.String: "a string", reflect.Int: "a whole number", reflect.Float64: "a number",
			reflect.Bool: "true or false", reflect.Slice: "an array"}[e.Type.Kind()]
		return &Problem{Row: row, Column: e.Field, Message: fmt.Sprintf("must be %s, not %.40s", cmp.Or(want, "an object"), e.Value)}
	}
	if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok { // the error has no type of its own
		return &Problem{Row: row, Column: fmt.Sprintf("%.60s", strings.Trim(name, `"`)), Message: "no such field; /openapi.json lists the fields"}
	}
	return nil
}

func brokenJSON(err error, row int) error {
	if _, syntax := errors.AsType[*json.SyntaxError](err); syntax || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return hotel.Invalidf("the JSON is broken or cut short at record %d: %v", row, err)
	}
	return err
}

// meter enforces the limits on a JSON body.
type meter struct {
	r                  io.Reader
	total, sinceRecord int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.total > tabular.MaxBytes {
		return 0, tabular.ErrTooLarge
	}
	if m.sinceRecord > maxRecordBytes {
		return 0, hotel.TooLargef("a record is longer than %d MB", maxRecordBytes>>20)
	}
	n, err := m.r.Read(p[:min(len(p), maxRecordBytes/2)])
	m.total, m.sinceRecord = m.total+n, m.sinceRecord+n
	return n, err
}

// fieldReader reads the fields of a record, keeping the first fault.
type fieldReader struct {
	*Upload
	zone  tabular.Dates
	fault error
}

// date reads an ISO date or time. An empty one is zero, which Validate refuses where it matters.
func (r *fieldReader) date(field, text string) hotel.Date {
	if text == "" {
		return 0
	}
	date, err := r.zone.Parse(text)
	if err != nil || len(text) < 10 || text[4] != '-' {
		r.fault = cmp.Or(r.fault, invalid(field, "%.40q %v", text, tabular.ErrDate))
	}
	return date
}
