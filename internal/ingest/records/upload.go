// Package records turns tables and JSON into Pricer's records. It works out what
// each column holds from its header and its values, checks the file against
// itself, and asks about whatever is left that could change the books.
//
// Read checks a whole file and sets its records aside, on disk if they are
// many. Package merge then takes them from the Upload in batches.
package records

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// Options settle what a file leaves open. Only Kind is required.
type Options struct {
	Kind hotel.RecordKind
	// Name is the file's, for the list of imports. It may be empty.
	Name   string
	DryRun bool

	// Map holds "field=Header" for columns whose meaning is not known.
	Map []string
	// Status holds "Word=confirmed|cancelled|no_show|ignore" for status words that are not known.
	Status []string
	// Complete, if not nil, says whether the reservations are all that stand in their
	// span, so that the stored ones that they lack are cancelled.
	Complete *bool
	// Span is the nights that a complete upload covers. If zero, its records show them.
	Span hotel.Span
	// RoomsShareID makes typed records with one id the rooms of one reservation. Otherwise the last of them holds.
	RoomsShareID bool
	// Remembered holds the mappings of earlier imports, the newest first. The options above win over them.
	Remembered []hotel.Mapping

	DateOrder tabular.Order
	Decimal   string // "point" or "comma"
	Sheet     string
	Hotel     string // the one to take from a file of several
	// Dated is the shopped_on, made_on or decided_on of records without one.
	Dated       hotel.Date
	SkipBadRows bool
	// NeedsRecords refuses a file without any. Otherwise one is a quiet day's, unless it is the first.
	NeedsRecords bool

	// Progress, if set, is told now and then how many rows are "read" or "stored".
	Progress func(stage string, rows int)
}

// Label returns the Name as short, printable text.
func (o *Options) Label() string { return printable(o.Name) }

func (o *Options) validate() error {
	switch {
	case layouts[o.Kind] == nil:
		return hotel.Invalidf("kind %q is not reservations, bar, competitor-rates, forecasts or decisions", o.Kind)
	case !slices.Contains([]tabular.Order{"", tabular.DayFirst, tabular.MonthFirst}, o.DateOrder):
		return invalid("date_order", "date order %q is not day-first or month-first", o.DateOrder)
	case !slices.Contains([]string{"", "point", "comma"}, o.Decimal):
		return invalid("decimal", "decimal mark %q is not point or comma", o.Decimal)
	case o.Complete != nil && *o.Complete && o.Kind != hotel.ReservationRecords:
		return invalid("complete", "only a list of reservations can be complete")
	case o.Span != (hotel.Span{}) && (o.Complete == nil || !*o.Complete || o.Span.From == 0):
		return invalid("complete", "a span is that of a complete upload, and needs its first night")
	}
	return o.Span.Check()
}

// Upload is a checked set of records of one kind, ready to be stored. It must be closed.
type Upload struct {
	// Report is complete once the records have been taken.
	Report Report
	Name   string
	Today  hotel.Date
	// Explicit marks records that a program sent as they should be, unlike an
	// export, which may be out of date.
	Explicit, MayBeEmpty bool

	// Digest, Layout and Reading are hashes of a file, of its header, and of what
	// its columns and words were taken to mean. They are empty for JSON.
	Digest, Layout, Reading string
	// Mappings are those given in the Options, to be remembered, and Recalled all that were used.
	Mappings, Recalled []hotel.Mapping
	Complete           Completeness
	Coverage

	property *hotel.Property
	options  Options
	// joined marks a file that repeats its header, as exports pasted together do.
	joined  bool
	revenue float64 // in minor units, of the reservations that stand
	changes []nightChange

	lines     grouper[line]
	bar       grouper[hotel.BAR]
	shops     grouper[hotel.CompetitorRate]
	forecasts grouper[hotel.Forecast]
	decisions grouper[hotel.Decision]
}

func newUpload(p *hotel.Property, today hotel.Date, o Options) *Upload {
	return &Upload{property: p, Today: today, Name: o.Label(), MayBeEmpty: !o.NeedsRecords, options: o,
		Report: Report{Kind: o.Kind, DryRun: o.DryRun, Currency: p.Currency.Code}}
}

// Read takes in a JSON array of records, a CSV file or a workbook, whichever r
// holds. Unless bad rows are to be skipped, one is enough to refuse it all.
func Read(ctx context.Context, r io.Reader, p *hotel.Property, today hotel.Date, o Options) (*Upload, error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	u := newUpload(p, today, o)
	if err := cmp.Or(u.read(ctx, r), u.refuseBadRows()); err != nil {
		return nil, errors.Join(err, u.Close())
	}
	u.settleCompleteness()
	return u, nil
}

func (u *Upload) read(ctx context.Context, r io.Reader) (err error) {
	buffered := bufio.NewReader(r)
	if _, err := buffered.Peek(sniffBytes); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if IsJSON(buffered) {
		return u.readJSON(ctx, buffered)
	}
	var f *tabular.File
	if file, ok := r.(*os.File); ok && isRegular(file) {
		f, err = tabular.Open(file.Name())
	} else {
		f, err = tabular.Read(buffered)
	}
	if err != nil {
		return err
	}
	defer f.Close()
	return u.readFile(ctx, f)
}

const sniffBytes = 512

// IsJSON reports whether what r holds opens as JSON does, and drops a
// byte-order mark from it if so.
func IsJSON(r *bufio.Reader) bool {
	head, _ := r.Peek(sniffBytes) // an error comes again with the first read
	text := bytes.TrimPrefix(head, []byte("\ufeff"))
	start := bytes.Join(bytes.Fields(text), nil)
	for _, opening := range []string{"[{", "[]", "[[", `{"`, "{}"} {
		if bytes.HasPrefix(start, []byte(opening)) {
			_, _ = r.Discard(len(head) - len(text))
			return true
		}
	}
	return false
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && file != os.Stdin
}

// FromHistory makes an upload of the records of o.Kind that h holds, and refuses
// h if one is not valid. It must be closed.
func FromHistory(h hotel.History, p *hotel.Property, today hotel.Date, o Options) (_ *Upload, err error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	u := newUpload(p, today, o)
	u.Explicit = true
	switch u.settleCompleteness(); o.Kind {
	case hotel.ReservationRecords:
		err = addAll(u, h.Reservations, func(r hotel.Reservation) error { return u.addLine(line{Reservation: r}) })
	case hotel.BARRecords:
		err = addAll(u, h.BAR, u.addBAR)
	case hotel.CompetitorRateRecords:
		err = addAll(u, h.CompetitorRates, u.addShop)
	case hotel.ForecastRecords:
		err = addAll(u, h.Forecasts, u.addForecast)
	case hotel.DecisionRecords:
		err = addAll(u, h.Decisions, u.addDecision)
	}
	if err != nil {
		return nil, errors.Join(err, u.Close())
	}
	return u, nil
}

func addAll[T any](u *Upload, records []T, add func(T) error) error {
	for _, r := range records {
		if err := add(r); err != nil {
			return err
		}
		u.Report.Rows++
	}
	return nil
}

// Close removes the records set aside.
func (u *Upload) Close() error {
	return errors.Join(u.lines.close(), u.bar.close(), u.shops.close(), u.forecasts.close(), u.decisions.close())
}

// progressRows is the number of rows between two calls of Options.Progress.
const progressRows = 100_000

func (u *Upload) progress(stage string, before, now int) {
	if u.options.Progress != nil && before/progressRows != now/progressRows {
		u.options.Progress(stage, now)
	}
}
