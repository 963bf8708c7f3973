package demand

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pricer/hotel"
	"pricer/models/response"
)

// ladder raises the price as the night fills, so dear days are those of high demand.
func ladder(sold float64) float64 { return 0.92 + 0.3*sold }

func TestPriceTestsRecoverTheElasticityUnderAConfoundedLadder(t *testing.T) {
	for _, truth := range []float64{0.4, 2} {
		t.Run(fmt.Sprint(truth), func(t *testing.T) {
			t.Parallel()
			const seeds = 4
			mean, covered := 0.0, 0
			for seed := range uint64(seeds) {
				w := town{seed: seed, rooms: 130, arrivals: 60, elasticity: truth, swing: 0.3, cancels: 0.15, live: ladder}
				_, _, belief := learn(t, w.morning(w.trade()), response.Usual)
				e := belief.Estimate()
				t.Logf("%.2f", e)
				if !e.Clear() || (e.Elasticity > 1) != (truth > 1) {
					t.Errorf("seed %d: %.2f is not clearly on the side of %g", seed, e, truth)
				}
				if mean += e.Elasticity / seeds; e.Low < truth && truth < e.High {
					covered++
				}
			}
			if math.Abs(mean-truth) > 0.15 || covered < seeds-1 {
				t.Errorf("the mean estimate is %.2f, and %d of %d intervals hold %g", mean, covered, seeds, truth)
			}
		})
	}
}

// With no coin to vouch for the prices, the interval must stay wide enough to come within a tenth of the truth.
func TestTheLaddersOwnMovesShowWhichSideOfOneGuestsAreOn(t *testing.T) {
	for _, truth := range []float64{0.4, 2} {
		for seed := range uint64(2) {
			t.Run(fmt.Sprint(truth, seed), func(t *testing.T) {
				t.Parallel()
				w := town{seed: seed, rooms: 130, arrivals: 60, elasticity: truth, swing: 0.3, cancels: 0.15, untested: true,
					live: func(sold float64) float64 { return 0.85 + 0.5*sold }}
				_, _, belief := learn(t, w.morning(w.trade()), response.Usual)
				if e := belief.Estimate(); (e.Elasticity > 1) != (truth > 1) || e.Low > 1.1*truth || e.High < 0.9*truth || e.High-e.Low < 0.5 {
					t.Errorf("%.2f, when the truth is %g", e, truth)
				}
			})
		}
	}
}

func TestOverriddenNightsTeachNothing(t *testing.T) {
	t.Parallel()
	w := town{rooms: 300, arrivals: 30, elasticity: 2, swing: 0.1, live: func(float64) float64 { return 1 }}
	h := w.trade()
	for night := opening + 200; night < today; night += 20 {
		h.Decisions = append(h.Decisions, hotel.Decision{Date: night, DecidedOn: night - 10, Adjustment: 0.3})
		for _, list := range h.PriceLists {
			if i := night.Sub(list.AsOf); 0 <= i && i <= 10 {
				list.Rates[i], list.Tests[i] = 1.3*townBase, 0
			}
		}
	}
	_, with, _ := learn(t, w.morning(h), response.Usual)
	h.Decisions = nil
	_, without, _ := learn(t, w.morning(h), response.Usual)
	// Each of the 15 nights loses its own arrivals, a fifth of those two days before, and those
	// of the day before whole, since half of their stays no longer fit.
	within(t, "the bookings left out", without.Bookings-with.Bookings, 15*30*2.2, 0.15)
}

// Guests pay the usual rate, as when the base that was uploaded lacked a digit or had one too many.
func TestANightPublishedFarFromItsBaseMovesNeitherTheBeliefNorItsNeighbours(t *testing.T) {
	for _, base := range []hotel.Money{townBase / 8, townBase / 3, townBase * 10} {
		t.Run(fmt.Sprint(base), func(t *testing.T) {
			t.Parallel()
			w := town{rooms: 300, arrivals: 30, elasticity: 1.5, swing: 0.1, live: func(float64) float64 { return 1 }}
			h := w.trade()
			d, _, clean := learn(t, w.morning(h), response.Usual)
			before := d.Forecast(w.morning(h), 30, &clean.Guests)
			for _, list := range h.PriceLists {
				for _, night := range []hotel.Date{today - 150, today - 90, today - 40, today + 10} {
					if i := night.Sub(list.AsOf); 0 <= i && i < len(list.Base) {
						list.Base[i] = base
					}
				}
			}
			d, _, belief := learn(t, w.morning(h), response.Usual)
			within(t, "the elasticity", belief.Estimate().Elasticity, clean.Estimate().Elasticity, 0.1)
			within(t, "the surge two nights before", d.Forecast(w.morning(h), 30, &belief.Guests)[8].Surge, before[8].Surge, 0.15)
		})
	}
}

func TestTestsThatWereNotChargedTeachNothing(t *testing.T) {
	t.Parallel()
	w := town{rooms: 130, arrivals: 30, elasticity: 2, swing: 0.3, live: ladder, ignored: true}
	m := w.morning(w.trade())
	if _, evidence, _ := learn(t, m, response.Usual); evidence.Bookings != 0 {
		t.Errorf("%.0f bookings passed for made at our rates", evidence.Bookings)
	}
}

// The contracts leave rooms to spare. One that fills a night is another matter: that night then says nothing of price.
func TestAContractBookingNeverMovesTheElasticity(t *testing.T) {
	t.Parallel()
	w := town{rooms: 300, arrivals: 30, elasticity: 2, swing: 0.3, live: ladder}
	h, random := w.trade(), rand.New(rand.NewPCG(1, 2))
	_, _, before := learn(t, w.morning(h), response.Usual)
	for range 3 {
		for range 1000 {
			arrival := opening.Add(30 + random.IntN(townNights))
			h.Reservations = append(h.Reservations, hotel.Reservation{BookedOn: arrival.Add(-random.IntN(60)), Arrival: arrival, Departure: arrival + 2,
				Rooms: 1, Total: hotel.Money(townBase + random.IntN(townBase)), Status: hotel.Confirmed, Traits: hotel.Traits{Segment: "Corporate"}})
		}
		_, _, after := learn(t, w.morning(h), response.Usual)
		within(t, "the elasticity", after.Estimate().Elasticity, before.Estimate().Elasticity, 0.01)
	}
}

func TestPricesThatFollowedDemandGiveNoFalseCertainty(t *testing.T) {
	for _, follows := range []float64{0.2, 0.5, 1, 2} {
		for _, truth := range []float64{0.5, 1.5} {
			t.Run(fmt.Sprint(follows, truth), func(t *testing.T) {
				t.Parallel()
				w := town{rooms: 300, arrivals: 40, elasticity: truth, swing: 0.2,
					bar: func(surge float64, _ *rand.Rand) float64 { return math.Exp(follows * surge) }}
				_, _, belief := learn(t, w.morning(w.trade()), response.Usual)
				if e := belief.Estimate(); e.Clear() && (e.Low > 1) != (truth > 1) || e.Low > truth || e.High < truth {
					t.Errorf("%.2f, when the truth is %g", e, truth)
				}
			})
		}
	}
}

func TestTheHotelsOwnRandomPricesRecoverTheElasticity(t *testing.T) {
	for _, truth := range []float64{0.5, 1.8} {
		for _, uploaded := range []bool{true, false} {
			t.Run(fmt.Sprint(truth, uploaded), func(t *testing.T) {
				t.Parallel()
				w := town{rooms: 300, arrivals: 60, elasticity: truth, swing: 0.1,
					bar: func(_ float64, random *rand.Rand) float64 { return 0.8 + 0.4*random.Float64() }}
				h := w.trade()
				if !uploaded {
					h.BAR = nil
				}
				_, _, belief := learn(t, w.morning(h), response.Usual)
				e := belief.Estimate()
				t.Logf("%.2f", e)
				// A low figure stays unclear: prices that followed demand would give one too.
				if math.Abs(e.Elasticity-truth) > 0.25 || e.Clear() != (truth > 1) {
					t.Errorf("%.2f, when the truth is %g", e, truth)
				}
			})
		}
	}
}
