package pricing_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
	"pricer/zakrules"
)

var runDay = hotel.NewDate(2026, 6, 1)

// wholeRun trains and prices as the nightly job does.
func wholeRun(t *testing.T, p hotel.Property, h hotel.History, asOf hotel.Date) (pricing.Run, *pricing.Calendar) {
	t.Helper()
	run := pricing.Run{Morning: features.NewMorning(p, h, asOf), Table: zakrules.Default()}
	demand := pricing.TrainDemand(run.Morning)
	run.Models = &pricing.Models{Demand: demand, Expert: pricing.TrainExpert(pricing.Pairs(run.Morning, run.Table, demand, 1000))}
	return run, mustPrice(t, run)
}

func mustPrice(t *testing.T, run pricing.Run) *pricing.Calendar {
	t.Helper()
	c, err := pricing.Price(run)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func asJSON[T any](t *testing.T, value T) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestEveryPolicy(t *testing.T) {
	t.Parallel()
	sample := market.Small(1, runDay+1)
	sample.Property.Guardrails = hotel.Guardrails{MaxDailyMove: 0.02, MinAdjustment: -0.05, MaxAdjustment: 0.08, Rounding: 50}
	run, first := wholeRun(t, sample.Property, sample.History, runDay)

	stored := pricing.Run{Morning: run.Morning, Table: run.Table}
	if err := json.Unmarshal(asJSON(t, run.Models), &stored.Models); err != nil {
		t.Fatal(err)
	}
	again := mustPrice(t, stored)
	run.Morning, run.Previous = features.NewMorning(sample.Property, sample.History, runDay+1), first
	next := mustPrice(t, run)

	newHotel := hotel.NewProperty("new")
	newHotel.Rooms, newHotel.Currency, newHotel.BaseBAR = 20, sample.Property.Currency, 10000
	_, empty := wholeRun(t, newHotel, hotel.History{}, runDay)

	for _, name := range pricing.Names() {
		t.Run(name, func(t *testing.T) {
			if sheet := first.Sheet(name); sheet.Failed != "" || len(sheet.Prices) != hotel.Horizon {
				t.Fatalf("%d prices; %s", len(sheet.Prices), sheet.Failed)
			}
			if !reflect.DeepEqual(first.Sheet(name), again.Sheet(name)) {
				t.Error("the stored models price differently")
			}
			checkWithinGuardrails(t, name, first, next)
			for i, p := range empty.Sheet(name).Prices {
				if p.Rate < 9000 || p.Rate > 11000 || p.Reason == "" {
					t.Fatalf("with no history, night %d is %+v on a base of 100", i, p)
				}
			}
		})
	}
}

func checkWithinGuardrails(t *testing.T, policy string, first, next *pricing.Calendar) {
	t.Helper()
	for i, p := range next.Sheet(policy).Prices[:hotel.Horizon-1] {
		base, before := next.Nights[i].Base.Rate, first.Sheet(policy).Prices[i+1].Rate
		moved := base == first.Nights[i+1].Base.Rate && math.Abs(p.Rate.Over(before)) > 0.02+1e-9
		if over := p.Rate.Over(base); moved || over < -0.05-1e-9 || over > 0.08+1e-9 || p.Rate%50 != 0 {
			t.Fatalf("night %d: %+v on a base of %d, after %d", i, p, base, before)
		}
	}
}

// withFuture returns h, shuffled, with made-up records of every kind dated from asOf on.
func withFuture(h hotel.History, asOf hotel.Date, random *rand.Rand) hotel.History {
	later := func() hotel.Date { return asOf.Add(random.IntN(2) * random.IntN(30)) }
	h.Reservations = slices.Clone(h.Reservations)
	for i, r := range h.Reservations {
		switch fate := random.IntN(4); {
		case r.Status != hotel.Confirmed:
		case fate == 0:
			h.Reservations[i].Status, h.Reservations[i].CancelledOn = hotel.Cancelled, later()
		case fate == 1:
			r.ModifiedOn, r.Rooms, r.Departure, r.Nightly = later(), 9, r.Departure+3, nil
			h.Reservations = append(h.Reservations, r)
		}
	}
	for i := range 300 {
		night := asOf.Add(random.IntN(800) - 400)
		h.Reservations = append(h.Reservations, hotel.Reservation{ID: "later-" + strconv.Itoa(i), BookedOn: later(), Arrival: night, Departure: night + 2,
			Rooms: 3, Total: 900000, Status: hotel.Confirmed, Traits: hotel.Traits{Segment: "unheard of"}})
		h.CompetitorRates = append(slices.Clip(h.CompetitorRates), hotel.CompetitorRate{Competitor: "later", Date: night, ShoppedOn: later(), Rate: 99900})
		h.Forecasts = append(slices.Clip(h.Forecasts), hotel.Forecast{Date: night, MadeOn: later(), Rooms: 1})
		h.Decisions = append(slices.Clip(h.Decisions), hotel.Decision{Date: asOf + 40, DecidedOn: later(), Adjustment: 0.4})
	}
	rates := slices.Repeat([]hotel.Money{5000}, hotel.Horizon)
	h.PriceLists = append(h.PriceLists, hotel.PriceList{AsOf: asOf, Base: rates, Rates: rates, Tests: slices.Repeat([]float32{0.05}, hotel.Horizon)})
	random.Shuffle(len(h.Reservations), reflect.Swapper(h.Reservations))
	random.Shuffle(len(h.CompetitorRates), reflect.Swapper(h.CompetitorRates))
	random.Shuffle(len(h.Decisions), reflect.Swapper(h.Decisions))
	return h
}

// withoutFuture returns h as the hotel held it on the morning of asOf.
func withoutFuture(h hotel.History, asOf hotel.Date) hotel.History {
	h.Reservations = slices.DeleteFunc(slices.Clone(h.Reservations), func(r hotel.Reservation) bool { return r.BookedOn >= asOf })
	for i := range h.Reservations {
		r := &h.Reservations[i]
		if r.ID = "known-" + strconv.Itoa(i); r.CancelledOn >= asOf || r.Status == hotel.NoShow && r.Arrival >= asOf {
			r.Status, r.CancelledOn = hotel.Confirmed, 0
		}
	}
	h.CompetitorRates = slices.DeleteFunc(slices.Clone(h.CompetitorRates), func(c hotel.CompetitorRate) bool { return c.ShoppedOn >= asOf })
	h.Decisions = slices.DeleteFunc(slices.Clone(h.Decisions), func(d hotel.Decision) bool { return d.DecidedOn >= asOf })
	return h
}

func TestNeitherTheFutureNorRowOrderReachesARun(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 7))
		sample, asOf := market.Small(seed, runDay), runDay.Add(-random.IntN(90))
		past := withoutFuture(sample.History, asOf)
		want, wantCalendar := wholeRun(t, sample.Property, past, asOf)
		got, gotCalendar := wholeRun(t, sample.Property, withFuture(past, asOf, random), asOf)
		if !bytes.Equal(asJSON(t, got.Models), asJSON(t, want.Models)) {
			t.Errorf("seed %d: the models changed", seed)
		}
		if !reflect.DeepEqual(gotCalendar, wantCalendar) {
			t.Errorf("seed %d: the factors or prices changed", seed)
		}
	}
}

// broken is a policy that goes wrong in the way that propose does.
type broken struct {
	propose func() (float64, error)
}

func (broken) Name() string { return "broken" }

func (b broken) Propose(s *pricing.Situation) ([]pricing.Proposal, error) {
	adjustment, err := b.propose()
	return slices.Repeat([]pricing.Proposal{{Adjustment: adjustment}}, len(s.States)), err
}

func TestTheTableStandsInForABrokenPolicyAndSaysSo(t *testing.T) {
	t.Parallel()
	sample := market.Small(2, runDay)
	sample.Property.LivePolicy = "broken"
	run, _ := wholeRun(t, sample.Property, sample.History, runDay)
	for cause, propose := range map[string]func() (float64, error){
		"NaN":         func() (float64, error) { return math.NaN(), nil },
		"no training": func() (float64, error) { return 0, errors.New("no training") },
		"singular":    func() (float64, error) { panic("singular") },
	} {
		run.Policies = append(pricing.All(), broken{propose})
		c := mustPrice(t, run)
		served, why := c.Serving("broken")
		if served.Policy != "zak" || !strings.Contains(why, "broken") || !strings.Contains(why, cause) || c.Sheet("optimizer").Failed != "" {
			t.Errorf("%s: %s is served, because %q", cause, served.Policy, why)
		}
	}
}

func TestAHotelWithNothingIsToldWhatToSupply(t *testing.T) {
	err := pricing.CheckBase(features.NewMorning(hotel.NewProperty("new"), hotel.History{}, runDay))
	if !errors.Is(err, hotel.ErrInvalid) || !strings.Contains(err.Error(), "base_bar") {
		t.Errorf("got %v", err)
	}
}

func TestExplain(t *testing.T) {
	state := features.State{BaseBAR: 130.2, Inputs: features.Inputs{RoomsTY: new(80.0), RoomsLY: new(90.0), PickupTY: new(2.428571), PickupLY: new(4.0), Elasticity: new(1.37)}}
	var got []string
	for _, e := range pricing.Explain(&state, hotel.Currency{Digits: 2}) {
		got = append(got, e.Sentence)
	}
	want := []string{
		"Rooms on the books stand at 80, behind last year's 90 at the same days out.",
		"Unknown: one of the two years has no paid room on the books.",
		"Rooms picked up over the last week average 2.43 a day, slower than last year's 4.",
		"Unknown: there is too little history for a forecast.",
		"Unknown: no competitor had a bookable rate in the last 14 days' shops.",
		"Elasticity is 1.37, so guests are sensitive to price.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
