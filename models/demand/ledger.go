package demand

import (
	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/cancel"
)

const (
	// reach is the number of nights on either side that describe a night.
	reach = 14
	// maxLead is the most days out that the ledger holds.
	maxLead = hotel.Horizon + reach
	// blockRooms is the fewest rooms, booked together, that count as a block.
	blockRooms = 5
	// A booking is fresh for four weeks, and among the latest for one.
	freshDays, latestDays = 28, 7
)

// A ledger holds the rooms that were expected to stay, for each night as seen on
// each morning of a span. Training reads past mornings from it just as a
// forecast reads today's.
type ledger struct {
	books       *features.Books
	firstDay    hotel.Date
	first, last hotel.Date // nights
	// Each column has width mornings for each night.
	width int

	singles, blocks []float64
	fresh, latest   []float64 // parts of singles
	doubt           []float64 // the variance of the rooms that stay
}

// newLedger covers the nights from first to last, on the mornings from firstDay to b.AsOf.
func newLedger(b *features.Books, losses *cancel.Model, firstDay, first, last hotel.Date) *ledger {
	l := &ledger{books: b, firstDay: firstDay, first: first, last: last, width: min(b.AsOf.Sub(firstDay), maxLead) + 1}
	for _, column := range []*[]float64{&l.singles, &l.blocks, &l.fresh, &l.latest, &l.doubt} {
		*column = make([]float64, (last.Sub(first)+1)*l.width)
	}
	scratch := make([]float64, 2*(maxLead+hotel.MaxNights))
	for r := range losses.Risks(b, first) {
		from := max(r.From+1, firstDay, r.Arrival-maxLead)
		if days := min(r.Until, r.Departure-1, b.AsOf).Sub(from) + 1; days > 0 && r.Arrival <= last {
			l.enter(r, from, scratch[:days], scratch[days:2*days])
		}
	}
	return l
}

// enter posts a hold for as many mornings, starting at from, as stay and doubt
// have room for. It overwrites both.
func (l *ledger) enter(r cancel.Risk, from hotel.Date, stay, doubt []float64) {
	r.Chances(from, stay)
	for i, chance := range stay {
		stay[i] = chance * float64(r.Rooms)
		doubt[i] = stay[i] * (1 - chance) * r.Block // as if a block cancelled as one
	}
	l.post(l.doubt, r.Hold, from, doubt)
	if r.Block >= blockRooms {
		l.post(l.blocks, r.Hold, from, stay)
		return
	}
	upTo := func(age int) []float64 { return stay[:max(0, min(len(stay), r.BookedOn.Sub(from)+age+1))] }
	l.post(l.singles, r.Hold, from, stay)
	l.post(l.fresh, r.Hold, from, upTo(freshDays))
	l.post(l.latest, r.Hold, from, upTo(latestDays))
}

// post adds values, one for each morning starting at from, to each of h's nights.
func (l *ledger) post(column []float64, h *features.Hold, from hotel.Date, values []float64) {
	for night := max(h.Arrival, l.first); night < min(h.Departure, l.last+1); night++ {
		skip, end := max(0, (night-maxLead).Sub(from)), min(len(values), night.Sub(from)+1)
		if skip < end {
			floats.Add(column[l.index(night, from.Add(skip)):][:end-skip], values[skip:end])
		}
	}
}

func (l *ledger) index(night, day hotel.Date) int {
	return night.Sub(l.first)*l.width + day.Sub(max(l.firstDay, night-maxLead))
}

// at reads a column. A night that is past or outside the ledger has nothing in it.
func (l *ledger) at(column []float64, night, day hotel.Date) float64 {
	if night < max(day, l.first) || night > min(l.last, day+maxLead) {
		return 0
	}
	return column[l.index(night, day)]
}

// surviving returns the rooms on the books for night, on the morning of day, that
// were expected to stay.
func (l *ledger) surviving(night, day hotel.Date) float64 {
	if night < day {
		return float64(l.books.Rooms(night, day))
	}
	return l.at(l.singles, night, day) + l.at(l.blocks, night, day)
}

// mean averages a column over the nights from first to last that are not past.
func (l *ledger) mean(column []float64, first, last, day hotel.Date) float64 {
	first = max(first, day)
	sum := 0.0
	for night := first; night <= last; night++ {
		sum += l.at(column, night, day)
	}
	return sum / float64(last-first+1)
}
