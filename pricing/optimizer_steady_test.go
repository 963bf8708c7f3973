package pricing

import (
	"slices"
	"testing"

	"pricer/features"
	"pricer/hotel"
)

func TestALivePriceIsSlowToTurnBack(t *testing.T) {
	today := hotel.NewDate(2025, 6, 1)
	for name, c := range map[string]struct {
		before, yesterday hotel.Money
		best, want        float64
		tonight           bool
	}{
		"a slight change":         {before: 11000, yesterday: 11000, best: 0.11, want: 0.1},
		"a rise that goes on":     {before: 11000, yesterday: 12000, best: 0.3, want: 0.3},
		"a rise taken back":       {before: 11000, yesterday: 12000, best: 0.1, want: 0.15},
		"an override withdrawn":   {before: 10000, yesterday: 15000, best: 0, want: 0.05},
		"the last day":            {before: 11000, yesterday: 12000, best: 0.1, want: 0.1, tonight: true},
		"a surge after a dip":     {before: 11200, yesterday: 11000, best: 0.4, want: 0.38},
		"the way back to the BAR": {before: 10000, yesterday: 10100, best: 0, want: 0},
	} {
		var h hotel.History
		for i, rate := range []hotel.Money{c.before, c.yesterday} {
			h.PriceLists = append(h.PriceLists, hotel.PriceList{AsOf: today.Add(i - 2),
				Base: slices.Repeat([]hotel.Money{10000}, 4), Rates: slices.Repeat([]hotel.Money{rate}, 4), Tests: make([]float32, 4)})
		}
		night := today + 1
		if c.tonight {
			night = today
		}
		if got := steady(&Situation{Live: true, Morning: features.NewMorning(hotel.Property{}, h, today)}, night, c.best); got != c.want {
			t.Errorf("%s: got %g, want %g", name, got, c.want)
		}
	}
}
