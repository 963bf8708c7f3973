package market

import (
	"errors"
	"math"
	"testing"

	"pricer/features"
	"pricer/hotel"
)

// profile returns occupancy, ADR, mean lead, mean stay and the share cancelled over a year.
func profile(m Market, seed uint64) (*features.Morning, map[string]float64) {
	const years = 3
	w := m.World(seed, today, today+years*hotel.Year)
	h := w.Open()
	h.TradeUntil(w.End)
	rooms, revenue := h.Takings(w.First, w.End)
	p := map[string]float64{"occupancy": float64(rooms) / float64(m.Rooms*years*hotel.Year), "ADR": float64(revenue) / float64(rooms)}
	booked := 0.0
	for _, r := range h.History.Reservations {
		n := float64(r.Rooms)
		booked += n
		p["lead"] += n * float64(r.Arrival-r.BookedOn)
		p["stay"] += n * float64(r.Nights())
		if r.Status != hotel.Confirmed {
			p["lost"] += n
		}
	}
	for _, name := range []string{"lead", "stay", "lost"} {
		p[name] /= booked
	}
	return features.NewMorning(m.Property, h.History, w.End), p
}

func TestACalibratedMarketResemblesTheHotel(t *testing.T) {
	for _, m := range []Market{resort(), soft()} {
		t.Run(m.ID, func(t *testing.T) {
			t.Parallel()
			morning, want := profile(m, 1)
			like, err := Calibrate(morning, 1.5)
			if err != nil {
				t.Fatal(err)
			}
			_, got := profile(like, 2)
			for name := range want {
				if math.Abs(got[name]/want[name]-1) > 0.15 {
					t.Errorf("%s is %.3f, the hotel's %.3f", name, got[name], want[name])
				}
			}
			t.Log(got, want, like.Surges)
		})
	}
}

func TestBudgetsHaveTheElasticityAskedFor(t *testing.T) {
	for _, want := range []float64{0.2, 1, 2.5, 20} {
		var s Segment
		s.Budget, s.Spread = budgets(want)
		if got := math.Log(s.Buys(0.999)/s.Buys(1.001)) / 0.002; math.Abs(got/want-1) > 0.01 {
			t.Errorf("elasticity %.3f, want %g", got, want)
		}
	}
}

func TestCalibrationNeedsHistory(t *testing.T) {
	_, err := Calibrate(features.NewMorning(city().Property, hotel.History{}, today), 1)
	if !errors.Is(err, hotel.ErrInvalid) {
		t.Errorf("got %v, want a refusal", err)
	}
}
