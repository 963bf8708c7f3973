package records

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

func (u *Upload) addShop(c hotel.CompetitorRate) error {
	if c.Competitor = strings.Join(strings.Fields(c.Competitor), " "); c.SoldOut {
		c.Rate = 0
	}
	if err := cmp.Or(c.Validate(), checkText("competitor", c.Competitor)); err != nil {
		return err
	}
	u.Report.noteIf(c.SoldOut, unavailable)
	u.Report.noteIf(c.ShoppedOn > u.today, bookedAhead)
	if u.Report.cover(c.Date, c.Date); u.Report.wantsPreview() {
		rate := u.property.Currency.Format(c.Rate)
		if c.SoldOut {
			rate = "sold out"
		}
		u.Report.preview("competitor date shopped_on rate", c.Competitor, c.Date.String(), c.ShoppedOn.String(), rate)
	}
	return u.shops.add(keyOf(c.Competitor, c.Date, c.ShoppedOn), c)
}

// defaultDay dates a shop or forecast that has no date of its own. A run sees
// only what is dated before its morning, so it is the day before today, or
// before the first night if that is past.
func (u *Upload) defaultDay(firstNight hotel.Date) hotel.Date {
	return cmp.Or(u.options.Dated, min(u.today, firstNight)-1)
}

// dated reads the day on which the row was shopped or forecast.
func (s *scan) dated() hotel.Date {
	if s.cell(fDated) != "" {
		return s.date(fDated)
	}
	if s.firstNight == 0 && s.fault == nil {
		s.firstNight = s.today
		for row, err := range s.table.Rows() {
			if night, _ := s.dates.Parse(row.Cell(s.columns[fDate])); err == nil && night != 0 {
				s.firstNight = min(s.firstNight, night)
			}
		}
		s.Report.Dated = s.defaultDay(s.firstNight)
	}
	return s.Report.Dated
}

// shopScan reads a rate shop, with a row or a column for each competitor.
type shopScan struct {
	*scan
	names []string // of the wide columns
	shops []hotel.CompetitorRate
	own   map[string]bool
}

func shopRows(base *scan) (rowReader, error) {
	s := &shopScan{scan: base, own: map[string]bool{}}
	if err := s.require(fDate); err != nil {
		return rowReader{}, err
	}
	if s.has(fCompetitor) && s.has(fRate) {
		return rowReader{read: s.read}, nil
	}
	for i, header := range s.table.Header {
		if !slices.Contains(s.columns[:], i) && !s.claimed[i] && !s.isOwn(header) && !isStatistic(header) && s.holdsRates(i) {
			s.row = tabular.Row{Number: 1, Cells: s.table.Header}
			s.wide, s.names = append(s.wide, wideColumn{i, "competitor"}), append(s.names, s.name(i))
		}
	}
	if s.fault != nil {
		return rowReader{}, ask("", "the competitors' names are not UTF-8; save the file as CSV UTF-8")
	}
	if len(s.wide) == 0 {
		return rowReader{}, cmp.Or(s.require(fCompetitor), s.require(fRate))
	}
	s.columns[fRate], s.columns[fCompetitor], s.columns[fStatus], s.columns[fSoldOut] = -1, -1, -1, -1
	return rowReader{read: s.read}, nil
}

var ownLabel = regexp.MustCompile(`(?i)^(my|our|own|your) (own )?(hotel|property|rates?|price|bar)\b|^(us|own|you)$|\((you|us|own|my hotel)\)`)

func (s *shopScan) isOwn(name string) bool {
	bare, _ := splitUnit(name)
	key := tabular.Key(bare)
	return key == tabular.Key(s.property.Name) || key == tabular.Key(s.property.ID) || tabular.Key(name) == tabular.Key(s.property.Name) ||
		ownLabel.MatchString(name) || slices.Contains(s.aliases, Alias{Word: headerKey(name), Meaning: ignore})
}

// Words of the columns that rate shops put beside the competitors. One strong
// word marks such a column; weak ones only if it has no others, for "Market
// Street Inn" is a hotel.
var (
	strongWords = strings.Fields(`demand occupancy occ median average avg mean rank ranking compset variance diff difference
		vs otb pickup revpar adr forecast lowest highest cheapest`)
	weakWords = strings.Fields(`market comp set competitor competitors min max minimum maximum low high rate rates price index position
		change delta gap events event holiday holidays notes note comments comment remarks los nights guests adults persons pax day days out
		week month year lead time rooms left sold available total count of to arrival channel source room type meal plan id no bar`)
)

func isStatistic(header string) bool {
	words := tabular.Words(header)
	if len(words) == 2 && strings.HasPrefix(words[0], "comp") && len(words[1]) <= 2 { // "Competitor 1", "Comp A"
		return false
	}
	return strings.Contains(header, "%") || slices.ContainsFunc(words, func(w string) bool { return slices.Contains(strongWords, w) }) ||
		!slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(weakWords, w) })
}

// holdsRates reports whether a column is not mainly text, shares or dates.
func (s *shopScan) holdsRates(column int) bool {
	lead := 0
	for _, row := range s.sample {
		text := row.Cell(column)
		value, _, _ := tabular.Amount(text, tabular.Point)
		switch {
		case tabular.IsBlank(text):
		case noRoom.MatchString(text), s.isPrice(text) && value > 1:
			lead += 3
		default:
			lead--
		}
	}
	return lead >= 0
}

// noRoom matches what a shop says in place of a rate that anyone could book.
var noRoom = regexp.MustCompile(`(?i)sold|closed|unavailable|not available|no avail|no rooms?|no rates?|no flex|no bar|^full|stop ?sell|` +
	`restrict|\bm?(in)?los|\bmin(imum)?\b|\bct[ad]\b|only|^(x|so|s/o)$|ausgebucht|complet|agotado|esgotado`)

func (s *shopScan) read() {
	shop := hotel.CompetitorRate{Date: s.date(fDate)}
	shop.ShoppedOn, s.shops = s.dated(), s.shops[:0]
	for i, w := range s.wide {
		shop.Competitor = s.names[i]
		s.readRate(shop, w.column)
	}
	if s.has(fCompetitor) {
		shop.Competitor = s.name(s.columns[fCompetitor])
		shop.SoldOut = noRoom.MatchString(s.cell(fStatus)) || noRoom.MatchString(s.cell(fSoldOut)) || s.flag(fSoldOut)
		if !s.isOwnRow(shop.Competitor) {
			s.readRate(shop, s.columns[fRate])
		}
	}
	for i := 0; i < len(s.shops) && s.fault == nil; i++ {
		s.check(s.addShop(s.shops[i]))
	}
}

func (s *shopScan) isOwnRow(name string) bool {
	own, known := s.own[name]
	if !known {
		if own = name != "" && (s.isOwn(name) || isStatistic(name) && len(tabular.Words(name)) > 1); len(s.own) < sampleRows {
			s.own[strings.Clone(name)] = own
		}
	}
	s.Report.noteIf(own, ownRate)
	return own
}

func (s *shopScan) readRate(shop hotel.CompetitorRate, column int) {
	text := s.row.Cell(column)
	switch {
	case shop.SoldOut || strings.ContainsFunc(text, unicode.IsLetter) && noRoom.MatchString(text):
		shop.SoldOut = true
	case tabular.IsBlank(text):
		s.Report.note(noValue)
		return
	case !hasDigit(text):
		s.fail(column, "write a rate, or sold out, or leave the cell empty")
	default:
		shop.Rate = s.property.Currency.Money(s.price(column, text))
		if shop.SoldOut = shop.Rate == 0; shop.Rate < 0 || shop.Rate > hotel.MaxMoney {
			s.fail(column, "a rate must be a room price above zero, or say sold out")
		}
	}
	s.shops = append(s.shops, shop)
}
