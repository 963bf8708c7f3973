package pricing

import (
	"slices"
	"testing"

	"pricer/features"
	"pricer/hotel"
)

func TestALivePriceIgnoresSlightChanges(t *testing.T) {
	today := hotel.NewDate(2025, 6, 1)
	for name, c := range map[string]struct {
		yesterday  hotel.Money
		best, want float64
	}{
		"a slight change":         {11000, 0.11, 0.1},
		"a real one":              {11000, 0.12, 0.12},
		"the way back to the BAR": {10100, 0, 0},
	} {
		h := hotel.History{PriceLists: []hotel.PriceList{{AsOf: today - 1,
			Base: slices.Repeat([]hotel.Money{10000}, 4), Rates: slices.Repeat([]hotel.Money{c.yesterday}, 4), Tests: make([]float32, 4)}}}
		if got := steady(&Situation{Live: true, Morning: features.NewMorning(hotel.Property{}, h, today)}, today+1, c.best); got != c.want {
			t.Errorf("%s: got %g, want %g", name, got, c.want)
		}
	}
}
