package desk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"pricer/pricing"
)

// Concern is a reason for a person to look at a night.
type Concern string

// The concerns.
const (
	BigMove      Concern = "big move"
	AtBound      Concern = "at a bound"
	NearSellOut  Concern = "near sell-out"
	FarBehind    Concern = "far behind"
	Disagreement Concern = "policies disagree"
)

const (
	bigMove        = 0.10 // of the previous morning's rate
	nearlyFull     = 0.95 // of the rooms, on the books or forecast
	farBehind      = 0.15 // of the rooms, against last year's books
	fewestBehind   = 4    // rooms, so that a small hotel is not flagged by chance
	wideSpread     = 0.30 // of the base BAR, between the dearest and cheapest policy
	halfUrgentDays = 30   // days out at which a flag counts half
)

// Attention is a night that needs a person.
type Attention struct {
	Rate
	Flags []Flag `json:"flags"`
}

// Flag is one concern about a night.
type Flag struct {
	Concern Concern `json:"concern" enum:"big move,at a bound,near sell-out,far behind,policies disagree"`
	Detail  string  `json:"detail"`
}

// watch is one night under the live policy.
type watch struct {
	*Snapshot
	i     int
	night *pricing.Night
	price *pricing.Priced
}

// concerns measure a night, so that 1 is just enough for a flag, and describe it.
var concerns = []struct {
	Concern
	measure  func(watch) float64
	describe func(watch) string
}{
	{BigMove, func(w watch) float64 { return math.Abs(w.move()) / bigMove },
		func(w watch) string { return fmt.Sprintf("%+.0f%% since the previous run", 100*w.move()) }},
	{AtBound, func(w watch) float64 { return min(1, float64(len(w.bound()))) },
		func(w watch) string { return "held by " + string(w.bound()) }},
	{NearSellOut, watch.fullness,
		func(w watch) string {
			return fmt.Sprintf("%.0f of %d rooms booked%s", w.booked(), w.Property.Rooms, w.forecast())
		}},
	{FarBehind, func(w watch) float64 { return w.behind() / max(fewestBehind, farBehind*float64(w.Property.Rooms)) },
		func(w watch) string {
			return fmt.Sprintf("%.0f rooms booked, %.0f fewer than last year", w.booked(), w.behind())
		}},
	{Disagreement, func(w watch) float64 { return w.spread() / wideSpread },
		func(w watch) string { return fmt.Sprintf("their prices span %.0f%% of the base BAR", 100*w.spread()) }},
}

// attention returns the most pressing nights, by date, and how many are flagged
// in all. A night with an override has had its person. Each night picked makes
// its neighbours less pressing, so that one event does not fill the list.
func (s *Snapshot) attention(most int) (picked []Attention, flagged int) {
	live, _ := s.Calendar.Serving(s.Property.LivePolicy)
	at := func(i int) watch { return watch{s, i, &s.Calendar.Nights[i], &live.Prices[i]} }
	urgency := make([]float64, len(live.Prices))
	for i := range urgency {
		if urgency[i] = at(i).urgency(); urgency[i] > 0 {
			flagged++
		}
	}
	picked = []Attention{}
	for range min(most, flagged) {
		i := slices.Index(urgency, slices.Max(urgency))
		picked = append(picked, Attention{s.rate(live, i), at(i).flags()})
		for near := max(0, i-2); near < min(len(urgency), i+3); near++ {
			urgency[near] /= 2
		}
		urgency[i] = 0
	}
	slices.SortFunc(picked, func(a, b Attention) int { return cmp.Compare(a.Date, b.Date) })
	return picked, flagged
}

func (w watch) urgency() (sum float64) {
	if _, decided := w.Override(w.night.State.Date); decided {
		return 0
	}
	for _, c := range concerns {
		if size := c.measure(w); size >= 1 {
			sum += min(size, 3)
		}
	}
	return sum / (1 + float64(w.i)/halfUrgentDays)
}

func (w watch) flags() (flags []Flag) {
	for _, c := range concerns {
		if c.measure(w) >= 1 {
			flags = append(flags, Flag{c.Concern, c.describe(w)})
		}
	}
	return flags
}

func (w watch) move() float64 {
	if before := w.Calendar.Recap.Before; w.i < len(before) {
		return w.price.Rate.Over(before[w.i])
	}
	return 0
}

func (w watch) bound() pricing.Guardrail {
	for _, g := range slices.Backward(w.price.Guardrails) {
		if g != pricing.MaxDailyMove && g != pricing.Rounding {
			return g
		}
	}
	return ""
}

func (w watch) booked() float64 { return *cmp.Or(w.night.State.RoomsTY, new(0.0)) }

func (w watch) fullness() float64 {
	return max(w.booked(), w.night.Outlook.Rooms) / (nearlyFull * float64(w.Property.Rooms))
}

func (w watch) forecast() string {
	if !w.night.Outlook.Known {
		return ""
	}
	return fmt.Sprintf(", %.0f forecast", w.night.Outlook.Rooms)
}

func (w watch) behind() float64 { return *cmp.Or(w.night.State.RoomsLY, new(0.0)) - w.booked() }

func (w watch) spread() float64 {
	low, high := w.price.Rate, w.price.Rate
	for i := range w.Calendar.Policies {
		if sheet := &w.Calendar.Policies[i]; sheet.Unfit == "" {
			low, high = min(low, sheet.Prices[w.i].Rate), max(high, sheet.Prices[w.i].Rate)
		}
	}
	return float64(high-low) / float64(w.night.Base.Rate)
}
