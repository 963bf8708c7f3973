package records

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// passOverRatePlans looks for another price if the column called "Rate" holds
// the names of rate plans.
func (s *reservationScan) passOverRatePlans() {
	if !s.has(fRate) || s.claimed[s.columns[fRate]] || slices.ContainsFunc(s.sample, func(row tabular.Row) bool { return s.isPrice(row.Cell(s.columns[fRate])) }) {
		return
	}
	without := append([]Alias{{Word: headerKey(s.header(fRate)), Meaning: ignore}}, s.aliases...)
	if other, _ := bind(s.table.Header, layouts[Reservations], without); other.has(fRate) || other.has(fTotal) {
		s.columns = other
	}
}

// choosePrice settles which of a rate and a total is read.
func (s *reservationScan) choosePrice() error {
	if s.has(fRate) && s.has(fTotal) && !s.claimed[s.columns[fTotal]] &&
		(s.claimed[s.columns[fRate]] || s.has(fDate) || !s.headed(fTotal, roomTotals+", room revenue")) {
		s.columns[fTotal] = -1
	}
	s.stayTotal = s.has(fDate) && s.has(fTotal) && !s.headed(fTotal, bareAmounts)
	if s.stayTotal && !s.claimed[s.columns[fTotal]] {
		return ask("map", `the file has a row for each night, and %q could be the night's price or the stay's; say which with `+
			`--map "rate=%[1]s" (one room, one night) or --map "total=%[1]s" (map= in the API)`, s.header(fTotal))
	}
	if s.stayTotal {
		return cmp.Or(s.require(fArrival), s.require(fDeparture, fNights))
	}
	return nil
}

func (s *reservationScan) readPrice(l *line) {
	money := s.property.Currency
	switch {
	case s.cell(fNightlyRates) != "":
		var rates []float64
		for text := range strings.FieldsFuncSeq(s.cell(fNightlyRates), func(r rune) bool { return strings.ContainsRune(";| []", r) }) {
			rates = append(rates, s.price(s.columns[fNightlyRates], strings.TrimSuffix(text, ",")))
		}
		setNightly(&l.Reservation, money, rates)
	case s.cell(fTotal) != "":
		l.Total = s.money(fTotal)
		if s.stayTotal && l.Stay.holds(l.Arrival) {
			l.Total = (&hotel.Reservation{Arrival: l.Stay.From, Departure: l.Stay.To, Total: l.Total}).Revenue(l.Arrival)
		}
		s.follow(float64(l.Total), l)
	case s.cell(fRate) != "":
		rate := s.price(s.columns[fRate], s.cell(fRate))
		l.Total = priceOf(money, rate, l.Rooms, l.Nights())
		s.follow(rate, l)
	case l.Status == hotel.Confirmed:
		s.fail(max(s.columns[fRate], s.columns[fTotal], s.columns[fNightlyRates]), "the price is missing; write 0 for a complimentary room")
	}
}

func (s *reservationScan) follow(price float64, l *line) {
	const enough = 10_000
	if price > 0 && l.Nights() > 0 && l.Rooms > 0 && s.asRate.n < enough {
		s.asRate.add(math.Log(price))
		s.asTotal.add(math.Log(price / float64(l.Nights()*l.Rooms)))
	}
}

// checkBareAmount asks about a column such as "Price" if its numbers speak
// against how it was read: as a total by default, or as a rate because another
// system's file once was. The right reading gives the more even nightly rates.
func (s *reservationScan) checkBareAmount() error {
	const fewest, clearly = 5, 1.5
	chosen, other, f := s.asTotal, s.asRate, fTotal
	if !s.has(fTotal) {
		chosen, other, f = s.asRate, s.asTotal, fRate
	}
	doubted := s.headed(fTotal, bareAmounts) || f == fRate && isNamed(s.header(fRate), bareAmounts) && len(s.options.Map) == 0
	if !doubted || chosen.n < fewest || chosen.variance() <= clearly*other.variance()+1e-9 {
		return nil
	}
	doubt := "usually holds the stay's total, but here it does not grow with the nights"
	if f == fRate {
		doubt = "was a nightly rate in an earlier import, but here it grows with the nights"
	}
	return ask("map", `%q %s; say which it is with --map "rate=%[1]s" (one room, one night) or --map "total=%[1]s" (map= in the API)`, s.header(f), doubt)
}

type spread struct{ n, sum, squares float64 }

func (s *spread) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

func (s *spread) variance() float64 { return s.squares/s.n - s.sum*s.sum/(s.n*s.n) }
