package records

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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
	u.Report.noteIf(c.ShoppedOn > u.Today, bookedAhead)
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
	return cmp.Or(u.options.Dated, min(u.Today, firstNight)-1)
}

// dated reads the day on which the row was shopped or forecast.
func (s *scan) dated() hotel.Date {
	if s.cell(fDated) != "" {
		return s.date(fDated)
	}
	if s.firstNight == 0 && s.fault == nil {
		s.firstNight = s.Today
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

func shopRows(base *scan) rowReader {
	s := &shopScan{scan: base, own: map[string]bool{}}
	s.require(fDate)
	for _, c := range s.competitorColumns() {
		s.wide, s.names = append(s.wide, wideColumn{c.index, "competitor"}), append(s.names, norm.NFC.String(c.header))
	}
	if len(s.wide) == 0 {
		s.require(fCompetitor)
		s.require(fRate)
	} else {
		s.columns[fRate], s.columns[fCompetitor], s.columns[fStatus], s.columns[fSoldOut] = -1, -1, -1, -1
	}
	return rowReader{read: s.read}
}

func (s *shopScan) read() {
	shop := hotel.CompetitorRate{Date: s.date(fDate)}
	shop.ShoppedOn, s.shops = s.dated(), s.shops[:0]
	for i, w := range s.wide {
		shop.Competitor = s.names[i]
		s.readRate(shop, w.column)
	}
	if s.has(fCompetitor) {
		shop.Competitor = s.name(s.columns[fCompetitor])
		shop.SoldOut = saysUnbookable(s.cell(fStatus)) || saysUnbookable(s.cell(fSoldOut)) || s.flag(fSoldOut)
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
	case shop.SoldOut || strings.ContainsFunc(text, unicode.IsLetter) && saysUnbookable(text):
		shop.SoldOut = true
	case tabular.IsBlank(text), strings.EqualFold(text, "n/d"):
		s.Report.Note(noValue)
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
