package pricing

import (
	"testing"

	"pricer/features"
	"pricer/hotel"
)

func TestALivePriceIsSlowToTurnBack(t *testing.T) {
	today := hotel.NewDate(2025, 6, 1)
	for name, c := range map[string]struct {
		before, yesterday hotel.Money
		best, want        float64
	}{
		"a slight change":         {before: 11000, yesterday: 11000, best: 0.11, want: 0.1},
		"a rise that goes on":     {before: 11000, yesterday: 12000, best: 0.3, want: 0.3},
		"a rise taken back":       {before: 11000, yesterday: 12000, best: 0.1, want: 0.175},
		"a surge after a dip":     {before: 11200, yesterday: 11000, best: 0.4, want: 0.385},
		"the way back to the BAR": {before: 10000, yesterday: 10100, best: 0, want: 0},
	} {
		var h hotel.History
		for i, rate := range []hotel.Money{c.before, c.yesterday} {
			h.PriceLists = append(h.PriceLists, hotel.PriceList{AsOf: today.Add(i - 2),
				Base: []hotel.Money{10000, 10000, 10000}, Rates: []hotel.Money{rate, rate, rate}, Tests: make([]float32, 3)})
		}
		if got := steady(&Situation{Live: true, Morning: features.NewMorning(hotel.Property{}, h, today)}, today, c.best); got != c.want {
			t.Errorf("%s: got %g, want %g", name, got, c.want)
		}
	}
}
