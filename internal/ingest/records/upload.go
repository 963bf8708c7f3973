// Package records turns what a hotel's systems export into Pricer's records,
// and decides what each record does to those already stored.
//
// Read checks a whole file and sets its records aside, on disk if they are
// many. The store then takes them from the Upload in batches.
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

// Kind is what a file holds.
type Kind string

// The kinds of record.
const (
	Reservations    Kind = "reservations"
	BAR             Kind = "bar"
	CompetitorRates Kind = "competitor-rates"
	Forecasts       Kind = "forecasts"
	Decisions       Kind = "decisions"
)

// Options settle what a file leaves open. Only Kind is required.
type Options struct {
	Kind Kind
	// Map holds "field=Header" for columns whose names are not known.
	Map []string
	// Status holds "Word=confirmed|cancelled|no_show|ignore" for status words that are not known.
	Status []string
	// Remembered holds the aliases of earlier imports. Map and Status win over them.
	Remembered []Alias

	DateOrder tabular.Order
	Decimal   string // "point" or "comma"
	Sheet     string
	Hotel     string // the one to take from a file of several
	// Dated is the shopped_on, made_on or decided_on of records without one.
	Dated       hotel.Date
	SkipBadRows bool

	// Progress, if set, is told now and then how many rows are "read" or "stored".
	Progress func(stage string, rows int)
}

func (o *Options) validate() error {
	switch {
	case layouts[o.Kind] == nil:
		return hotel.Invalidf("kind %q is not reservations, bar, competitor-rates, forecasts or decisions", o.Kind)
	case !slices.Contains([]tabular.Order{"", tabular.DayFirst, tabular.MonthFirst}, o.DateOrder):
		return ask("date_order", "date order %q is not day-first or month-first", o.DateOrder)
	case !slices.Contains([]string{"", "point", "comma"}, o.Decimal):
		return ask("decimal", "decimal mark %q is not point or comma", o.Decimal)
	}
	return nil
}

// Upload is a checked set of records of one kind, ready to be stored. It must be closed.
type Upload struct {
	// Report is complete once the records have been taken.
	Report Report
	// Aliases are those given in the Options, to be remembered.
	Aliases []Alias
	// ActiveOn is the latest day, up to today, on which one of the reservations
	// was booked, changed or cancelled. The export was made no earlier.
	ActiveOn hotel.Date
	// WithIDs says whether any of the reservations has an id.
	WithIDs bool

	property *hotel.Property
	today    hotel.Date
	options  Options
	// explicit marks records that a program sent as they should be, unlike an
	// export, which may be out of date.
	explicit bool
	// joined marks a file that repeats its header, as exports pasted together do.
	joined               bool
	arrivals, departures span
	nights               span    // what a file with a row for each night covers
	revenue              float64 // in minor units, of the reservations that stand

	lines     pile[line]
	bar       pile[hotel.BAR]
	shops     pile[hotel.CompetitorRate]
	forecasts pile[hotel.Forecast]
	decisions pile[hotel.Decision]
}

func newUpload(p *hotel.Property, today hotel.Date, o Options) *Upload {
	u := &Upload{property: p, today: today, options: o, Report: Report{Kind: o.Kind, Currency: p.Currency.Code}}
	u.lines.fields, u.bar.fields, u.shops.fields = packLine, packBAR, packShop
	u.forecasts.fields, u.decisions.fields = packForecast, packDecision
	return u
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

// FromHistory makes an upload of each kind of record that h holds, and refuses
// h if a record is not valid.
func FromHistory(h hotel.History, p *hotel.Property, today hotel.Date) ([]*Upload, error) {
	var uploads []*Upload
	var err error
	add := func(kind Kind, n int, record func(u *Upload, i int) error) {
		if n == 0 {
			return
		}
		u := newUpload(p, today, Options{Kind: kind})
		u.explicit, u.Report.Rows, uploads = true, n, append(uploads, u)
		for i := 0; i < n && err == nil; i++ {
			err = record(u, i)
		}
	}
	add(Reservations, len(h.Reservations), func(u *Upload, i int) error { return u.addLine(line{Reservation: h.Reservations[i]}) })
	add(BAR, len(h.BAR), func(u *Upload, i int) error { return u.addBAR(h.BAR[i]) })
	add(CompetitorRates, len(h.CompetitorRates), func(u *Upload, i int) error { return u.addShop(h.CompetitorRates[i]) })
	add(Forecasts, len(h.Forecasts), func(u *Upload, i int) error { return u.addForecast(h.Forecasts[i]) })
	add(Decisions, len(h.Decisions), func(u *Upload, i int) error { return u.addDecision(h.Decisions[i]) })
	if err != nil {
		for _, u := range uploads {
			err = errors.Join(err, u.Close())
		}
		return nil, err
	}
	return uploads, nil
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

// ask refuses a whole file for want of the option named by field.
func ask(field, format string, args ...any) error {
	var e *hotel.Error
	errors.As(hotel.Invalidf(format, args...), &e)
	e.Field = field
	return e
}
