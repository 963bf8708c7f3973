package pricing_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/sharedtest"
	"pricer/models/response"
	"pricer/pricing"
	"pricer/zakrules"
)

// shoppers are a real hotel's reservations, each given a made-up budget. They
// keep its groups, seasons and shifting lead times, which no simulator has, while
// their elasticity is known.
type shoppers struct {
	all        []hotel.Reservation // by the day of booking
	elasticity float64
	seed       uint64

	property hotel.Property
	history  hotel.History
	held     map[hotel.Date]int
	leaving  map[hotel.Date][]hotel.Reservation
}

// buys is true of half the parties at base BAR. Reservations with the same dates are one party.
func (s *shoppers) buys(r *hotel.Reservation) bool {
	const golden = 0x9e3779b97f4a7c15
	draw := rand.New(rand.NewPCG(s.seed*golden, (uint64(r.BookedOn)<<40|uint64(r.Arrival)<<20|uint64(r.Departure))*golden)).Float64()
	return draw < 1/(1+math.Exp(2*s.elasticity*r.Total.Over(s.property.BaseBAR*hotel.Money(r.Nights()))))
}

func (s *shoppers) hold(r hotel.Reservation, rooms int) {
	for night := r.Arrival; night < r.Departure; night++ {
		s.held[night] += rooms
	}
}

// trade sells for one day at the rates from that day on, and at base BAR past them.
func (s *shoppers) trade(day hotel.Date, rates []hotel.Money) {
	for _, r := range s.leaving[day] {
		s.hold(r, -1)
	}
	for ; len(s.all) > 0 && s.all[0].BookedOn == day; s.all = s.all[1:] {
		r, fits := s.all[0], true
		r.Nightly, r.Total = nil, 0
		for night := r.Arrival; night < r.Departure; night++ {
			rate := s.property.BaseBAR
			if night.Sub(day) < len(rates) {
				rate = rates[night-day]
			}
			r.Nightly, r.Total, fits = append(r.Nightly, rate), r.Total+rate, fits && s.held[night] < s.property.Rooms
		}
		if fits && r.Nights() > 0 && (r.Status == hotel.Confirmed || r.CancelledOn > day) && s.buys(&r) {
			s.hold(r, 1)
			s.history.Reservations, s.leaving[r.CancelledOn] = append(s.history.Reservations, r), append(s.leaving[r.CancelledOn], r)
		}
	}
}

// learn lets the optimiser take over on live, and returns its estimate 24 weeks later.
func (s *shoppers) learn(t *testing.T, live hotel.Date) response.Estimate {
	t.Helper()
	for day := s.all[0].BookedOn; day < live; day++ {
		s.trade(day, nil)
	}
	run := pricing.Run{Table: zakrules.Default(), Policies: []pricing.Policy{pricing.Optimizer{}}, Nights: 240}
	for day := live; day <= live+24*7; day++ {
		if run.Morning = features.NewMorning(s.property, s.history, day); day.Sub(live)%14 == 0 {
			run.Models = &pricing.Models{Demand: pricing.TrainDemand(run.Morning), Expert: &pricing.Expert{}}
		}
		run.Previous = mustPrice(t, run)
		list := run.Previous.PriceList("optimizer")
		s.history.PriceLists = append(s.history.PriceLists, list)
		s.trade(day, list.Rates)
	}
	return *run.Models.Demand.Response
}

// The prior here is about 2, and so misses by 0.7 on average.
func TestElasticityIsLearnedFromARealHotelsBookings(t *testing.T) {
	t.Parallel()
	all, miss := sharedtest.Resort(t), 0.0
	slices.SortStableFunc(all, func(a, b hotel.Reservation) int { return a.BookedOn.Sub(b.BookedOn) })
	for _, truth := range []float64{0.6, 2} {
		for i, live := range []hotel.Date{hotel.NewDate(2016, 8, 15), hotel.NewDate(2016, 11, 15)} {
			s := shoppers{all: all, elasticity: truth, seed: uint64(i + 10), property: sharedtest.ResortProperty(),
				held: map[hotel.Date]int{}, leaving: map[hotel.Date][]hotel.Reservation{}}
			s.property.Rooms, s.property.BaseBAR = 80, 10000
			e := s.learn(t, live)
			t.Logf("from %s: %.2f, when the truth is %g", live, e, truth)
			if miss += math.Abs(e.Elasticity-truth) / 4; e.Clear() && (e.Low > 1) != (truth > 1) {
				t.Error("that is clearly on the wrong side of 1")
			}
		}
	}
	if miss > 0.4 {
		t.Errorf("the estimates miss by %.2f on average", miss)
	}
}

// The resort's default settings hold, price tests included.
func TestTheResortsPricesLookRight(t *testing.T) {
	t.Parallel()
	p, h := sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}
	final := features.NewBooks(h.Reservations, hotel.MaxDate)
	var full, quiet, moves, values []float64
	bound, prices := 0, 0
	for _, start := range []hotel.Date{hotel.NewDate(2016, 9, 1), hotel.NewDate(2017, 1, 15), hotel.NewDate(2017, 5, 1)} {
		h.PriceLists = nil
		d := pricing.TrainDemand(features.NewMorning(p, h, start))
		var before []pricing.Priced
		for day := start; day < start+7; day++ {
			c := optimizedAfter(t, nil, features.NewMorning(p, h, day), d)
			today := c.Sheet("optimizer").Prices
			h.PriceLists = append(h.PriceLists, c.PriceList("optimizer"))
			for i, priced := range today[:110] {
				if rooms := final.Final(day.Add(i)); rooms >= 178 {
					full = append(full, priced.Adjustment)
					if c.Nights[i].Outlook.Rooms >= 178 {
						values = append(values, float64(priced.RoomValue)/float64(priced.Rate))
					}
				} else if rooms < 112 {
					quiet = append(quiet, priced.Adjustment)
				}
				if before != nil {
					moves = append(moves, math.Abs(priced.Adjustment-before[i+1].Adjustment))
				}
				if prices++; pricing.Limited(priced.Guardrails) {
					bound++
				}
			}
			before = today
		}
	}
	slices.Sort(moves)
	dear, cheap, median, rare := stat.Mean(full, nil), stat.Mean(quiet, nil), features.Median(moves), moves[len(moves)*95/100]
	t.Logf("mean adjustment %+.3f on nights that filled, %+.3f on quiet ones; daily move %.3f at the median, %.3f at the 95th percentile; %d of %d at a bound",
		dear, cheap, median, rare, bound, prices)
	t.Logf("where a sell-out was forecast too, a room is worth %.2f of the rate at the median", features.Median(values))
	if math.Abs(features.Median(values)-1) > 0.3 || dear < cheap+0.15 || median > 0.01 || rare > 0.08 || bound*20 > prices {
		t.Error("the prices do not look right")
	}
}

func BenchmarkOptimizer(b *testing.B) {
	m := features.NewMorning(sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(b)}, hotel.NewDate(2017, 1, 15))
	run := pricing.Run{Morning: m, Table: zakrules.Default(), Policies: []pricing.Policy{pricing.Optimizer{}},
		Models: &pricing.Models{Demand: pricing.TrainDemand(m), Expert: &pricing.Expert{}}}
	b.Run("train", func(b *testing.B) {
		for b.Loop() {
			pricing.TrainDemand(m)
		}
	})
	b.Run("propose", func(b *testing.B) {
		for b.Loop() {
			if _, err := pricing.Price(run); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func TestAYearOfPricesThatNobodyPaidTeachesNothing(t *testing.T) {
	t.Parallel()
	p, h := sharedtest.ResortProperty(), hotel.History{Reservations: sharedtest.Resort(t)}
	end := hotel.NewDate(2017, 6, 1)
	fresh := features.NewMorning(p, h, end)
	for day := end - hotel.Year; day < end; day += 28 {
		h.PriceLists = append(h.PriceLists, optimizedAfter(t, nil, features.NewMorning(p, h, day), nil).PriceList("optimizer"))
	}
	ran, farthest := features.NewMorning(p, h, end), 0.0
	for night := end; night < end+hotel.Horizon; night++ {
		farthest = max(farthest, math.Abs(ran.BaseBAR(night).Rate.Over(fresh.BaseBAR(night).Rate)))
	}
	got, want := pricing.TrainDemand(ran).Response.Elasticity, pricing.TrainDemand(fresh).Response.Elasticity
	t.Logf("the base differs by at most %.3f; the elasticity is %.2f against %.2f", farthest, got, want)
	if farthest > 0.03 || math.Abs(got/want-1) > 0.1 {
		t.Error("that is not what a new property with the same records has")
	}
}
