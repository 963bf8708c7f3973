package demand

import (
	"math"
	"math/rand/v2"
	"testing"

	"pricer/hotel"
)

// fairs returns a town with a three-day fair that doubles demand every 23 days, and
// the last of those, which is too far off to show in the books.
func fairs() (w town, last hotel.Date) {
	w, last = town{rooms: 300, arrivals: 30, elasticity: 1, swing: 0.1, surge: map[hotel.Date]float64{}}, today+50
	for night := last; night > opening; night -= 23 {
		w.surge[night], w.surge[night-1], w.surge[night-2] = 2, 2, 2
	}
	return w, last
}

// shop adds two competitors, one half as dear again and both dearer on Saturdays,
// who ask what rate says.
func shop(h *hotel.History, rate func(hotel.Date) float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for day := opening; day < today; day += 7 {
		for night := day; night < day+70; night++ {
			for i, name := range []string{"Lodge", "Palace"} {
				usual := townBase * (1 + float64(i)/2) * (1 + float64(night.Weekday()/6)/5) * math.Exp(0.02*random.NormFloat64())
				h.CompetitorRates = append(h.CompetitorRates, hotel.CompetitorRate{Competitor: name, Date: night, ShoppedOn: day, Rate: hotel.Money(usual * rate(night))})
			}
		}
	}
}

func TestCompetitorsWhoHaveForetoldDemandAreBelieved(t *testing.T) {
	t.Parallel()
	w, fair := fairs()
	h := w.trade()
	shop(&h, func(night hotel.Date) float64 { return 1 + w.surge[night]/10 })
	m := w.morning(h)
	d, _, belief := learn(t, m, 1)
	nights := d.Forecast(m, 60, &belief.Guests)
	busy, plain := nights[fair-today], nights[fair-today-7]
	within(t, "the fair's demand over a plain night's", busy.Demand()/plain.Demand(), 2, 0.2)
	if busy.Sensitivity >= plain.Sensitivity {
		t.Errorf("guests are %.2f as sensitive when competitors are dear, and %.2f when not", busy.Sensitivity, plain.Sensitivity)
	}
}

func TestCompetitorsWhoseRatesMeantNothingAreNot(t *testing.T) {
	t.Parallel()
	w, _ := fairs()
	h := w.trade()
	shop(&h, func(night hotel.Date) float64 {
		if night == today+30 {
			return 54 // a slip of the keyboard
		}
		return 1 + float64(rand.NewPCG(uint64(night), 5).Uint64()%3)/10
	})
	m := w.morning(h)
	d, _, belief := learn(t, m, 1)
	for i, n := range d.Forecast(m, 60, &belief.Guests) {
		if math.Abs(n.Competitors-1) > 0.15 || n.Sensitivity < 0.6 {
			t.Errorf("night %d has a factor of %.2f from competitors, and a sensitivity of %.2f", i, n.Competitors, n.Sensitivity)
		}
	}
}

func TestACompetitorThatShutsForTheSeasonChangesNothing(t *testing.T) {
	t.Parallel()
	w, _ := fairs()
	h := w.trade()
	shop(&h, func(hotel.Date) float64 { return 1 })
	for i := range h.CompetitorRates {
		if c := &h.CompetitorRates[i]; c.Date > today-30 {
			c.Rate, c.SoldOut = 0, true
		}
	}
	m := w.morning(h)
	d, _, belief := learn(t, m, 1)
	short, long := d.Forecast(m, 28, &belief.Guests), d.Forecast(m, hotel.Horizon, &belief.Guests)
	for i, n := range short {
		if math.Abs(n.Competitors-1) > 0.1 || math.Abs(n.Sensitivity-1) > 0.2 || n.Sensitivity != long[i].Sensitivity {
			t.Errorf("night %d has a factor of %.2f from competitors, and a sensitivity of %.2f or %.2f", i, n.Competitors, n.Sensitivity, long[i].Sensitivity)
		}
	}
}
