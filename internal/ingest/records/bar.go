package records

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

func (u *Upload) addBAR(b hotel.BAR) error {
	if err := b.Validate(); err != nil {
		return err
	}
	if u.Report.cover(b.Date, b.Date); u.Report.wantsPreview() {
		u.Report.preview("date rate", b.Date.String(), u.property.Currency.Format(b.Rate))
	}
	return u.bar.add(keyOf("", b.Date), b)
}

// rangeMark parts the ends of "1 March 2026 - 31 March 2026".
var rangeMark = regexp.MustCompile(`\s+(?:-|to|until)\s+|\s*(?:–|—|\.\.)\s*`)

// barScan reads a calendar by date or by range. A range may be limited to some
// weekdays, or have a column of rates for each.
type barScan struct {
	*scan
	byWeekday [7]int
	product   string
}

func barRows(base *scan) rowReader {
	s := &barScan{scan: base}
	if s.turned && !s.column(fRate).claimed {
		s.chooseRow()
	}
	for day := range s.byWeekday {
		s.byWeekday[day] = s.columns[fRate]
	}
	for i, header := range s.table.Header {
		name, _ := splitUnit(header)
		days, ok := parseWeekdays(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), " rate"), " bar"))
		if ok && name != "" && days != everyDay && !s.has(fRate) && !s.turned && !s.all[i].claimed {
			s.wide = append(s.wide, wideColumn{i, "rate"})
			for day, on := range days {
				if on {
					s.byWeekday[day] = i
				}
			}
		}
	}
	if s.require(fDate, fFrom); s.has(fFrom) {
		s.require(fTo)
	}
	if len(s.wide) == 0 && s.questions == nil {
		s.require(fRate)
	}
	return rowReader{read: s.read}
}

// restriction matches the rows of a channel manager's calendar that hold no price.
var restriction = regexp.MustCompile(`\b(min|max|mindest|avail|dispo|verfug|left|sold|stop|closed|close|ct[ad]\b|los\b|allot|invent|occup|restri)`)

// chooseRow finds the rates among the rows of a calendar whose dates run across
// the page: the row that says it holds prices, or else the only one that could.
func (s *barScan) chooseRow() {
	var could, priced []*column
	for _, c := range s.all[1:] {
		if !c.claimed && c.mostly(isAmount) && !c.mostly(isCount(9)) && !restriction.MatchString(plainWords(c.header)) {
			if could = append(could, c); c.whole.has("price", "rate", "bar") {
				priced = append(priced, c)
			}
		}
	}
	if priced != nil {
		could = priced
	}
	if s.columns[fRate] = -1; len(could) == 1 {
		s.columns[fRate] = could[0].index
	} else if could != nil {
		q := Question{Option: "map", Text: "Several rows hold rates, and a night has one BAR. Which is that of the standard room and rate?"}
		for _, c := range could[:min(len(could), 20)] {
			q.Answers = append(q.Answers, "rate="+c.header)
		}
		s.ask(q)
	}
}

func (s *barScan) read() {
	first, last := s.span()
	days, ok := everyDay, true
	if first != last {
		days, ok = parseWeekdays(s.cell(fWeekday))
	}
	switch product := s.trait(fRoomType); {
	case !ok:
		s.fail(s.columns[fWeekday], "these are not days of the week; write them as Mon-Thu or Fri, Sat")
	case last < first || last.Sub(first) >= hotel.MaxNights:
		s.fail(max(s.columns[fTo], s.columns[fDate]), "a range runs from its first night to its last, over at most %d nights", hotel.MaxNights)
	case s.fault == nil && product != "" && s.product != "" && product != s.product:
		s.fault = hotel.Invalidf("column %q holds both %q and %q, and a night has one BAR; keep only the rows of the reference room and rate",
			s.header(fRoomType), s.product, product)
	case s.fault == nil:
		s.product = cmp.Or(s.product, product)
	}
	rates := s.rates()
	s.Report.noteIf(s.fault == nil && rates == [7]hotel.Money{}, noValue)
	for night := first; night <= last && s.fault == nil; night++ {
		if day := night.Weekday(); days[day] && rates[day] != 0 {
			s.check(s.addBAR(hotel.BAR{Date: night, Rate: rates[day]}))
		}
	}
}

// span returns the row's first and last night.
func (s *barScan) span() (first, last hotel.Date) {
	if s.has(fFrom) && (s.cell(fFrom) != "" || !s.has(fDate)) {
		if first = s.date(fFrom); s.cell(fTo) == "" {
			return first, first
		}
		return first, s.date(fTo)
	}
	if ends := s.datesIn(s.row, fDate); len(ends) == 2 {
		return s.parseDate(s.columns[fDate], ends[0]), s.parseDate(s.columns[fDate], ends[1])
	}
	if first = s.date(fDate); s.cell(fTo) != "" {
		return first, s.date(fTo)
	}
	return first, first
}

// rates returns the row's rate on each weekday, or zero where it has none.
func (s *barScan) rates() (rates [7]hotel.Money) {
	for day, column := range s.byWeekday {
		if text := s.row.Cell(column); !tabular.IsBlank(text) && (hasDigit(text) || !saysUnbookable(text)) {
			if rates[day] = s.property.Currency.Money(s.price(column, text)); rates[day] <= 0 || rates[day] > hotel.MaxMoney {
				s.fail(column, "a BAR must be a room price above zero; leave the cell empty for none")
			}
		}
	}
	return rates
}

var everyDay = [7]bool{true, true, true, true, true, true, true}

// parseWeekdays reads "Sun-Thu" or "Fri, Sat". Nothing means every day.
func parseWeekdays(text string) (days [7]bool, ok bool) {
	switch tabular.Key(text) {
	case "", "all", "alldays", "daily", "everyday":
		return everyDay, true
	}
	text = strings.NewReplacer(" - ", "-", "–", "-", " to ", "-").Replace(text)
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;/&+ ", r) }) {
		from, to, _ := strings.Cut(item, "-")
		first, okFirst := tabular.Weekday(from)
		last, okLast := tabular.Weekday(cmp.Or(to, from))
		if !okFirst || !okLast {
			return days, false
		}
		for day := first; day != last; day = (day + 1) % (time.Saturday + 1) {
			days[day] = true
		}
		days[last] = true
	}
	return days, true
}
