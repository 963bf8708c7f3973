package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// checkedRows is how many rows the prices are checked on.
const checkedRows = 10_000

// priceChecks is what a file's own numbers say about how its price is read.
type priceChecks struct {
	// rate and total are the two columns where the file has both, whichever is read.
	rate, total *column
	roomTotal   bool
	// Of the rows compared, exact counts those whose total is rate × nights × rooms,
	// multiples those where it is a whole number of times that, and wild those where it is nothing like it.
	compared, exact, multiples, wild int
	// Of the rows of several nights, or rooms, these count those whose total does not grow with them.
	longStays, flatNights, groups, flatRooms int
	example                                  string
	// asRate and asTotal follow the nightly rates that the price would mean, read either way.
	asRate, asTotal spread
	// priced and unpriced count the standing rows with and without a price.
	priced, unpriced int
}

// isTariff reports whether the price's header is a bare "Tarif" or "Tarifa", which is
// a night's in some systems and the stay's in others.
func isTariff(c *column) bool { return !c.claimed && !c.isCalled("rate") && c.says("rate") }

// judgeTariff reads such a column as the stay's in an agent's list, where it is what the commission is charged on.
func (s *reservationScan) judgeTariff() {
	if isTariff(s.column(fRate)) && !s.has(fTotal) && !s.has(fDate) && slices.ContainsFunc(s.all, func(c *column) bool { return c.whole.has("commission") }) {
		s.columns[fTotal], s.columns[fRate] = s.columns[fRate], -1
	}
}

// choosePrice settles which of a rate and a total is read.
func (s *reservationScan) choosePrice() {
	rate, total := s.column(fRate), s.column(fTotal)
	if s.has(fRate) && s.has(fTotal) {
		roomTotal := total.says(roomTotals + ", room revenue, accommodation revenue")
		if rate.claimed == total.claimed && !s.has(fDate) {
			s.checks = priceChecks{rate: rate, total: total, roomTotal: roomTotal}
		}
		if !total.claimed && (rate.claimed || s.has(fDate) || !roomTotal || total.filled == 0) {
			s.columns[fTotal] = -1
		}
	}
	if s.has(fDate) && s.headed(fTotal, bareAmounts) && !s.has(fNightTotal) {
		s.columns[fNightTotal] = total.index
	}
	if s.has(fNightTotal) && !total.claimed {
		s.columns[fTotal] = -1
	}
	s.stayTotal = s.has(fDate) && s.has(fTotal)
	if s.stayTotal && !total.claimed {
		s.askAbout(total, "could be the night's price or the stay's, in a file with a row for each night. Which is it?", fRate, fNightTotal, fTotal)
	} else if s.stayTotal {
		s.require(fArrival)
		s.require(fDeparture, fNights)
	}
	s.payouts = s.column(fTotal).whole.has("earnings", "payout") || s.has(fRowType) && s.headed(fTotal, "amount")
}

func (s *reservationScan) priceColumn() int {
	return max(s.columns[fRate], s.columns[fTotal], s.columns[fNightTotal], s.columns[fNightlyRates])
}

func (s *reservationScan) readPrice(l *line) {
	money, standing := s.property.Currency, l.Status == hotel.Confirmed
	switch column := s.priceColumn(); {
	case s.cell(fNightlyRates) != "":
		var rates []float64
		for text := range strings.FieldsFuncSeq(s.cell(fNightlyRates), func(r rune) bool { return strings.ContainsRune(";| []", r) }) {
			rates = append(rates, s.price(s.columns[fNightlyRates], strings.TrimSuffix(text, ",")))
		}
		setNightly(&l.Reservation, money, rates)
	case s.cell(fTotal) != "":
		l.Total = s.money(fTotal)
		if s.stayTotal && l.Stay.From <= l.Arrival && l.Arrival <= l.Stay.To {
			l.Total = (&hotel.Reservation{Arrival: l.Stay.From, Departure: l.Stay.To + 1, Total: l.Total}).Revenue(l.Arrival)
		}
		s.follow(float64(l.Total), l)
	case s.cell(fNightTotal) != "" && (s.column(fNightTotal).claimed || !s.has(fRate)):
		l.Total = s.money(fNightTotal)
	case s.cell(fRate) != "":
		rate := s.price(s.columns[fRate], s.cell(fRate))
		l.Total = priceOf(money, rate, l.Rooms, l.Nights())
		s.follow(rate, l)
	case !standing:
	case column >= len(s.row.Cells) && s.table.Separator() != 0:
		s.fail(column, "the row ends before this column; the file may be cut short")
	case !s.has(fDate) && (s.all[column].header == "rate" || s.all[column].header == "total"): // Pricer's own layout
		s.fail(column, "the price is missing; write 0 for a complimentary room")
	case s.fault == nil:
		s.checks.unpriced++
		return
	}
	if standing && s.fault == nil {
		s.checks.priced++
		s.Report.noteIf(s.payouts, hostPayout)
		s.compareTotal(l)
	}
}

func (s *reservationScan) follow(price float64, l *line) {
	if c := &s.checks; price > 0 && l.Nights() > 0 && l.Rooms > 0 && c.asRate.n < checkedRows {
		c.asRate.add(math.Log(price))
		c.asTotal.add(math.Log(price / float64(l.Nights()*l.Rooms)))
	}
}

// near allows for the rounding of a mean rate.
func near(a, b float64) bool { return math.Abs(a-b) <= 0.005*b }

// compareTotal sets the row's total against rate × nights × rooms. Taxes, extras
// and a rate that is only the first night's may part them, but not by a multiple.
func (s *reservationScan) compareTotal(l *line) {
	c := &s.checks
	if c.rate == nil || l.Nights() == 0 {
		return
	}
	rate, _, rateErr := tabular.Amount(s.row.Cell(c.rate.index), cmp.Or(s.mark, tabular.Point))
	total, _, totalErr := tabular.Amount(s.row.Cell(c.total.index), cmp.Or(s.mark, tabular.Point))
	if rateErr != nil || totalErr != nil || rate <= 0 || total <= 0 {
		return
	}
	nights, rooms := float64(l.Nights()), float64(l.Rooms)
	ratio, most := total/(rate*nights*rooms), 1.7
	if !c.roomTotal {
		most = 3
	}
	count := func(n *int, holds bool) bool {
		if holds {
			*n++
		}
		return holds
	}
	count(&c.compared, true)
	count(&c.longStays, nights > 1)
	count(&c.groups, rooms > 1)
	if count(&c.exact, near(ratio, 1)) {
		return
	}
	multiple, wild := count(&c.multiples, ratio > 1.5 && near(ratio, math.Round(ratio))), count(&c.wild, ratio < 0.6 || ratio > most)
	count(&c.flatNights, nights > 1 && (near(ratio*nights, 1) || near(ratio*nights*rooms, 1)))
	count(&c.flatRooms, rooms > 1 && near(ratio*rooms, 1))
	if (multiple || wild) && c.example == "" {
		c.example = fmt.Sprintf("in row %d, %s for %s and %s is not %s", s.row.Number, s.row.Cell(c.rate.index),
			counted(l.Nights(), "night"), counted(l.Rooms, "room"), s.row.Cell(c.total.index))
	}
	if wild && c.rate.isCalled("rate") && c.total.isCalled("total") && s.has(fRooms) {
		s.fail(c.total.index, "this is far from the rate for %s and %s; mend the one that is wrong", counted(l.Nights(), "night"), counted(l.Rooms, "room"))
	}
	s.Report.noteIf(wild && c.roomTotal && s.fault == nil, totalDiffers)
}

// checkPrices asks if the file's numbers speak against how its price was read.
func (s *reservationScan) checkPrices() {
	c := &s.checks
	s.Report.NoteMany(withoutPrice, c.unpriced)
	hiddenRooms := !s.has(fRooms) && c.multiples > 0 && 10*(c.exact+c.multiples) >= 9*c.compared
	switch {
	case c.unpriced > c.priced && (c.priced == 0 || c.unpriced > 3) && s.Report.Skipped == 0:
		price := s.all[s.priceColumn()]
		s.ask(Question{Column: price.header, Option: "map", Answers: []string{"rate=Header", "total=Header"}, Text: fmt.Sprintf(
			"The price is missing from the column %q in most rows. Which column holds it? Write 0 for a complimentary room.", price.header)})
	case hiddenRooms:
		s.ask(Question{Column: c.total.header, Option: "map", Answers: []string{"rooms=Header", Ignore + "=" + c.rate.header},
			Text: fmt.Sprintf("%q is a multiple of %q times the nights: %s. Which column holds the number of rooms?", c.total.header, c.rate.header, c.example)})
	case 2*c.wild > c.compared || 2*c.flatNights > c.longStays || 2*c.flatRooms > c.groups:
		s.ask(Question{Column: c.total.header, Option: "map", Answers: []string{Ignore + "=" + c.rate.header, Ignore + "=" + c.total.header},
			Text: fmt.Sprintf("%q and %q disagree: %s. Which is to be left out?", c.rate.header, c.total.header, c.example)})
	case c.compared == 0:
		s.checkRateOrTotal()
	}
}

// checkRateOrTotal asks about a price whose numbers speak against its header, or
// against what an earlier file's was said to be. The right reading gives the more even nightly rates.
func (s *reservationScan) checkRateOrTotal() {
	chosen, other, price, why := s.checks.asTotal, s.checks.asRate, s.column(fTotal), "usually holds the stay's total, but here it does not grow with the nights."
	if !s.has(fTotal) {
		chosen, other, price, why = other, chosen, s.column(fRate), "usually holds a nightly rate, but here it grows with the nights."
	}
	fewest, clearly := 12.0, 3.0
	if price.says(bareAmounts) || isTariff(price) {
		fewest, clearly = 5, 1.5
	}
	given := func(m hotel.Mapping) bool { return m.Topic == hotel.ColumnMapping && m.Key == headerKey(price.header) }
	switch {
	case slices.ContainsFunc(s.Mappings, given), price.claimed && (s.has(fTotal) || !price.says(bareAmounts)):
		return
	case price.claimed:
		why = "was a nightly rate in an earlier import, but here it grows with the nights."
	}
	doubted := chosen.n >= fewest && chosen.variance() > clearly*other.variance()+1e-9 && !s.has(fInstalment)
	if proven := chosen.n >= fewest && other.variance() > clearly*chosen.variance(); isTariff(price) && s.has(fRate) && !proven && chosen != other {
		doubted, why = true, "holds prices that its header and its numbers leave open."
	}
	if doubted {
		s.askAbout(price, why+" Is it for one room and one night, or for the whole stay?", fRate, fTotal)
	}
}

type spread struct{ n, sum, squares float64 }

func (s *spread) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

func (s *spread) variance() float64 { return s.squares/s.n - s.sum*s.sum/(s.n*s.n) }
