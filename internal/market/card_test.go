package market

import (
	"testing"

	"pricer/hotel"
)

func earned(w *World, c Card) (sum float64) {
	for _, revenue := range w.Earns(func(night hotel.Date) hotel.Money { return w.Currency.Money(c.Rate(night)) }) {
		sum += float64(revenue)
	}
	return sum
}

// Lift is measured against Best, so a market that changes must have its card searched again.
func TestNoOtherCardBeatsTheBest(t *testing.T) {
	for _, m := range All() {
		if m.NoBAR || m.Ignoring > 0 { // these have the mixed city's guests
			continue
		}
		t.Run(m.ID, func(t *testing.T) {
			t.Parallel()
			w := m.World(1, today, today+12*hotel.Year)
			best := earned(w, m.Best)
			for _, rival := range []Card{m.BAR, m.Best.Times(0.96), m.Best.Times(1.04), m.SearchCard(3)} {
				if got := earned(w, rival); got > 1.002*best {
					t.Errorf("%.2f earns %.2f%% more than the best card", rival, 100*(got/best-1))
				}
			}
		})
	}
}

// With rooms to spare and one segment, the best price maximises p × Buys(p). For
// log-normal budgets of spread σ that is where the normal hazard φ(z)/(1-Φ(z)) is
// σ: at z = -0.5179 for σ = 0.5, so p = exp(-0.259) = 0.772 of the median budget.
func TestSearchFindsTheMonopolyPrice(t *testing.T) {
	flat := Card{[12]float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, everyDay}
	m := Market{Property: property("flat", hotel.City, 2000), Reach: 5, BAR: flat.Times(100), Worth: flat.Times(100), Season: flat.Months,
		Segments: []Segment{{Shoppers: 0.1, Weekdays: everyDay, Lead: 2, LeadShape: 1, Stays: []float64{1}, Party: 1, Budget: 1, Spread: 0.5}}}
	card, mean := m.SearchCard(4), 0.0
	for i := range hotel.Year {
		mean += card.Rate(today.Add(i)) / hotel.Year
	}
	if mean < 74 || mean > 80.5 {
		t.Errorf("the card averages %.1f, want about 77.2", mean)
	}
}
