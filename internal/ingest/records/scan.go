package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// sampleRows is how many rows the columns are first judged by.
const sampleRows = 1000

// scan is one pass over a file's table.
type scan struct {
	*Upload
	binding
	table  *tabular.Table
	sample []tabular.Row
	// turned marks a table whose dates ran across the page.
	turned bool
	// mappings holds those given and those remembered, in the order in which they count.
	mappings []hotel.Mapping
	// wide lists the columns that are named for what their rates are of: a competitor or a weekday.
	wide      []wideColumn
	words     vocabulary
	questions []Question

	dates  tabular.Dates
	mark   tabular.Mark
	units  map[string]bool // whether a symbol or code is the property's currency
	texts  map[string]string
	hotels []string
	// firstNight is looked for when a row has no date of its own.
	firstNight hotel.Date

	row tabular.Row
	// fault is the row's first: a *Problem, or an error that refuses the whole file.
	fault error
}

type wideColumn struct {
	column int
	field  string
}

// rowReader reads the rows of one kind of file. Making one may raise questions, and then no row is read.
type rowReader struct {
	// read adds the current row's records, or sets the scan's fault.
	read func()
	// finish, if set, asks what is still open after the rows have been read, or could not be.
	finish func()
}

var rowReaders = map[hotel.RecordKind]func(*scan) rowReader{
	hotel.ReservationRecords: reservationRows, hotel.BARRecords: barRows, hotel.CompetitorRateRecords: shopRows,
	hotel.ForecastRecords: forecastRows, hotel.DecisionRecords: decisionRows,
}

// readFile reads a file's records, or returns all the questions that it raises at once.
func (u *Upload) readFile(ctx context.Context, f *tabular.File) (err error) {
	if u.Mappings, err = u.options.mappings(); err != nil {
		return err
	}
	s := &scan{Upload: u, mappings: slices.Concat(u.Mappings, u.options.Remembered), units: map[string]bool{}, texts: map[string]string{}}
	digest := sync.OnceValues(f.Digest)
	go digest() //nolint:errcheck // a head start; closing the file ends it
	table, err := s.findTable(f)
	if err != nil {
		return err
	}
	u.Recalled = s.open(table)
	reader := rowReaders[u.options.Kind](s)
	if s.checkMappings(); s.questions == nil {
		if err = s.checkStatedCurrency(); err == nil {
			err = s.readRows(ctx, reader.read)
		}
		if open, ok := errors.AsType[*Unsettled](err); ok {
			s.questions = append(s.questions, open.Questions...)
		} else if err != nil {
			return err
		}
		s.checkHotels()
	}
	if reader.finish != nil {
		reader.finish()
	}
	if s.describe(); s.questions != nil {
		return u.Ask(s.questions...)
	}
	sum, err := digest()
	s.fingerprint(sum)
	return err
}

// open judges a table's columns by its first rows, and returns the mappings that it used.
func (s *scan) open(table *tabular.Table) (used []hotel.Mapping) {
	s.table, s.sample, s.dates = table, table.Sample(sampleRows), table.Dates(s.property.Location())
	s.dates.Order, s.Report.DateOrder = s.options.DateOrder, string(s.options.DateOrder)
	s.mark = map[string]tabular.Mark{"point": tabular.Point, "comma": tabular.Comma}[s.options.Decimal]
	all := make([]*column, len(table.Header))
	for i, header := range table.Header {
		all[i] = newColumn(i, header)
	}
	for n, row := range s.sample {
		units := n == 0 && len(s.sample) > 1 && !slices.ContainsFunc(row.Cells, hasDigit)
		total := row.IsTotal() && !slices.ContainsFunc(row.Cells, isWrittenDate)
		for i := 0; i < len(all) && !units && !total && !slices.Equal(row.Cells, table.Header); i++ {
			all[i].add(row.Cell(i), nil)
		}
	}
	s.binding, used = bind(all, layouts[s.options.Kind], s.mappings, s.property.Rooms)
	return used
}

func (s *scan) readRows(ctx context.Context, read func()) error {
	var footer []*Problem // rows that are bad unless no record follows them
	for row, err := range s.table.RowsAhead() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		s.row, s.fault = row, nil
		switch {
		case s.table.Overflows(row):
			s.fail(-1, "the row has %d cells and the header %d; put quotes around values that hold %q",
				len(row.Cells), len(s.table.Header), s.table.Separator())
		case s.isOtherHotel():
			s.Report.Note(otherHotel)
			continue
		default:
			s.checkCurrencyCell()
			read()
		}
		if s.fault == nil {
			for _, p := range footer {
				s.skip(p, "")
			}
			footer = nil
			s.noteHotel()
			s.Report.Rows++
			s.progress("read", s.Report.Rows-1, s.Report.Rows)
			continue
		}
		switch p, isRow := errors.AsType[*Problem](s.fault); {
		case !isRow:
			return s.fault
		case s.isFurniture():
			s.Report.Note(notRecord)
			s.joined = s.joined || slices.Equal(row.Cells, s.table.Header)
		case s.mayBeFooter() && s.Report.Rows > 0 && len(footer) < sampleRows:
			footer = append(footer, p)
		default:
			s.skip(p, s.cell(fID))
		}
	}
	s.Report.NoteMany(notRecord, len(footer))
	return nil
}

// isFurniture reports whether a row that is no record belongs to a printed
// report: a total, the header again, or the units below the header.
func (s *scan) isFurniture() bool {
	units := s.row.Number == s.sample[0].Number && s.cell(fID) == "" && !slices.ContainsFunc(s.row.Cells, hasDigit) &&
		!s.anyStayDate(func(text string) bool { return !dateUnit.MatchString(text) })
	total := s.row.IsTotal() && !s.anyStayDate(func(text string) bool { return hasDigit(text) && !tabular.Row{Cells: []string{text}}.IsTotal() })
	return units || total || slices.Equal(s.row.Cells, s.table.Header)
}

var dateUnit = regexp.MustCompile(`(?i)^\W*date\W*$|yy|jj|aa`)

// mayBeFooter reports whether a row could be a note or an unlabelled total.
func (s *scan) mayBeFooter() bool {
	if s.filled() == 1 {
		text := strings.Join(s.row.Cells, "")
		return strings.Contains(text, " ") || tabular.Key(text) == ""
	}
	return s.cell(fID) == "" && !s.anyStayDate(func(string) bool { return true })
}

// anyStayDate reports whether test holds for one of the row's filled cells that date a stay or a night.
func (s *scan) anyStayDate(test func(text string) bool) bool {
	return slices.ContainsFunc([]field{fArrival, fArrivalYear, fDeparture, fDate, fFrom, fTo}, func(f field) bool {
		return s.cell(f) != "" && test(s.cell(f))
	})
}

func (s *scan) filled() (n int) {
	for _, cell := range s.row.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (s *scan) isOtherHotel() bool {
	name := s.cell(fHotel)
	if s.options.Hotel == "" || name == "" || strings.EqualFold(name, s.options.Hotel) || tabular.Key(name) == tabular.Key(s.options.Hotel) {
		return false
	}
	s.noteHotel()
	return true
}

func (s *scan) noteHotel() {
	const most = 20
	name := s.cell(fHotel)
	if name != "" && len(s.hotels) < most && !slices.ContainsFunc(s.hotels, func(h string) bool { return h == name || tabular.Key(h) == tabular.Key(name) }) {
		s.hotels = append(s.hotels, strings.Clone(name))
	}
}

func (s *scan) checkHotels() {
	q := Question{Option: "hotel", Answers: s.hotels, Column: s.header(fHotel)}
	switch chosen := s.options.Hotel; {
	case chosen == "" && len(s.hotels) > 1:
		q.Text = fmt.Sprintf("The column %q holds several hotels, %s. Which is this one? If they are all its rooms or houses, leave the column out.", q.Column, listed(s.hotels, "and"))
	case chosen != "" && !s.has(fHotel):
		q = Question{Option: "map", Answers: []string{"hotel=Header"}, Text: fmt.Sprintf("Which column says which rows are of %q?", chosen)}
	case chosen != "" && s.Report.Rows+s.Report.Skipped == 0 && len(s.hotels) > 0:
		q.Text = fmt.Sprintf("No row is of %q; the column %q holds %s. Which is this hotel?", chosen, q.Column, listed(s.hotels, "and"))
	default:
		return
	}
	s.ask(q)
}

// fail marks the row as bad because of a column, or -1, unless it is already.
func (s *scan) fail(column int, format string, args ...any) {
	if s.fault == nil {
		s.fault = &Problem{
			Row: s.row.Number, Column: tabular.Row{Cells: s.table.Header}.Cell(column),
			Value: fmt.Sprintf("%.60s", s.row.Cell(column)), Message: fmt.Sprintf(format, args...),
		}
	}
}

// check takes in the error from adding a record, tracing an invalid field to its column.
func (s *scan) check(err error) {
	if err == nil {
		return
	}
	invalid, ok := errors.AsType[*hotel.Error](err)
	if !ok || !errors.Is(err, hotel.ErrInvalid) {
		s.fault = err
		return
	}
	column := -1
	for _, n := range layouts[s.options.Kind] {
		if n.name == invalid.Field {
			column = s.columns[n.field]
		}
	}
	s.fail(column, "%s", invalid.Message)
}
