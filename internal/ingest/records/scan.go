package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

const sampleRows = 200

// scan is one pass over a file's table.
type scan struct {
	*Upload
	columns
	table   *tabular.Table
	sample  []tabular.Row
	aliases []Alias
	claimed []bool
	// wide lists the columns that are named for what their rates are of: a competitor or a weekday.
	wide []wideColumn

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

// rowReader reads the rows of one kind of file.
type rowReader struct {
	// read adds the current row's records, or sets the scan's fault.
	read func()
	// finish, if set, has the last word on the file.
	finish func() error
}

var rowReaders = map[Kind]func(*scan) (rowReader, error){
	Reservations: reservationRows, BAR: barRows, CompetitorRates: shopRows, Forecasts: forecastRows, Decisions: decisionRows,
}

func (u *Upload) readFile(ctx context.Context, f *tabular.File) error {
	s, err := u.newScan(f)
	if err != nil {
		return err
	}
	reader, err := rowReaders[u.options.Kind](s)
	if err != nil {
		return err
	}
	if err := errors.Join(s.checkColumns(), s.checkStatedCurrency()); err != nil {
		return err
	}
	u.Report.Sheet, u.Report.Mapping = s.table.Sheet(), s.mapping()
	if err := s.readRows(ctx, reader.read); err != nil {
		return err
	}
	if err := s.checkHotels(); err != nil || reader.finish == nil {
		return err
	}
	return reader.finish()
}

func (u *Upload) newScan(f *tabular.File) (s *scan, err error) {
	if u.Aliases, err = u.options.aliases(); err != nil {
		return nil, err
	}
	s = &scan{Upload: u, aliases: slices.Concat(u.Aliases, u.options.Remembered), units: map[string]bool{}, texts: map[string]string{}}
	if s.table, err = findTable(f, &u.options, s.aliases); err != nil {
		return nil, err
	}
	s.columns, s.claimed = bind(s.table.Header, layouts[u.options.Kind], s.aliases)
	s.sample = s.table.Sample(sampleRows)
	s.dates = s.table.Dates(u.property.Location())
	s.dates.Order, u.Report.DateOrder = u.options.DateOrder, string(u.options.DateOrder)
	s.mark = map[string]tabular.Mark{"point": tabular.Point, "comma": tabular.Comma}[u.options.Decimal]
	return s, nil
}

func (s *scan) readRows(ctx context.Context, read func()) error {
	var footer []*Problem // rows that are bad unless no record follows them
	for row, err := range s.table.Rows() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		s.row, s.fault = row, nil
		switch {
		case s.table.Overflows(row):
			s.fail(-1, "the row has %d cells and the header %d; put quotes around values that hold %q",
				len(row.Cells), len(s.table.Header), s.table.Separator())
		case s.isOtherHotel():
			s.Report.note(otherHotel)
			continue
		default:
			s.checkCurrencyCell()
			read()
		}
		if s.fault == nil {
			for _, p := range footer {
				s.Report.skip(p)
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
			s.Report.note(notRecord)
			s.joined = s.joined || slices.Equal(row.Cells, s.table.Header)
		case s.mayBeFooter() && s.Report.Rows > 0 && len(footer) < sampleRows:
			footer = append(footer, p)
		default:
			s.Report.skip(p)
		}
	}
	s.Report.noteMany(notRecord, len(footer))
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
		return strings.Contains(strings.Join(s.row.Cells, ""), " ")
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

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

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
	if name != "" && len(s.hotels) < most && !slices.ContainsFunc(s.hotels, func(h string) bool { return strings.EqualFold(h, name) }) {
		s.hotels = append(s.hotels, strings.Clone(name))
	}
}

func (s *scan) checkHotels() error {
	switch chosen := s.options.Hotel; {
	case chosen == "" && len(s.hotels) > 1:
		return ask("hotel", "column %q holds several hotels, %.60q; say which one with --hotel (hotel= in the API)", s.header(fHotel), s.hotels)
	case chosen != "" && !s.has(fHotel):
		return ask("hotel", "no column says which rows are of %q; name it with --map hotel=Header, or leave --hotel out", chosen)
	case chosen != "" && s.Report.Rows+s.Report.Skipped == 0 && len(s.hotels) > 0:
		return ask("hotel", "no row is of %q; column %q holds %.60q", chosen, s.header(fHotel), s.hotels)
	}
	return nil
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
