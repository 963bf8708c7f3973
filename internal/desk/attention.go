package desk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pricer/internal/serving"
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
	wellBooked     = 0.60 // of the rooms, before a forecast is enough for that
	farBehind      = 0.15 // of the rooms, against last year's books
	fewestBehind   = 4    // rooms, so that a small hotel is not flagged by chance
	wideSpread     = 0.30 // of the base BAR, between the dearest and cheapest policy
	halfUrgentDays = 30   // days out at which a flag counts half
)

// Attention is a night that needs a person.
type Attention struct {
	serving.Rate
	Flags []Flag `json:"flags"`
}

// Flag is one concern about a night.
type Flag struct {
	Concern Concern `json:"concern" enum:"big move,at a bound,near sell-out,far behind,policies disagree"`
	Detail  string  `json:"detail"`
}

var boundWords = map[pricing.Guardrail]string{
	pricing.MinAdjustment: "largest cut allowed", pricing.MaxAdjustment: "largest rise allowed", pricing.MinRate: "lowest rate", pricing.MaxRate: "highest rate",
}

// watch is one night under the live policy.
type watch struct {
	*serving.Snapshot
	i     int
	night *pricing.Night
	price *pricing.Priced
}

// concerns measure a night, so that 1 is just enough for a flag, and describe it.
var concerns = [...]struct {
	Concern
	measure  func(watch) float64
	describe func(watch) string
}{
	{BigMove, func(w watch) float64 { return math.Abs(w.move()) / bigMove },
		func(w watch) string { return fmt.Sprintf("%+.0f%% since the previous run", 100*w.move()) }},
	{AtBound, func(w watch) float64 { return min(1, float64(len(w.bound()))) },
		func(w watch) string { return "held by the " + boundWords[w.bound()] }},
	{NearSellOut, watch.fullness,
		func(w watch) string {
			return fmt.Sprintf("%.0f of %d booked%s", w.booked(), w.Property.Rooms, w.forecast())
		}},
	{FarBehind, func(w watch) float64 { return w.behind() / max(fewestBehind, farBehind*float64(w.Property.Rooms)) },
		func(w watch) string {
			return fmt.Sprintf("%.0f booked, %.0f last year", w.booked(), w.booked()+w.behind())
		}},
	{Disagreement, func(w watch) float64 { return w.spread() / wideSpread },
		func(w watch) string { return fmt.Sprintf("%.0f%% of BAR apart", 100*w.spread()) }},
}

// suspect is a flagged night. Each of its concerns weighs more the sooner it is.
type suspect struct {
	watch
	weights [len(concerns)]float64
}

// attention returns the most pressing nights, by date, and how many are flagged
// in all. Each night picked lightens its concerns and its neighbours, so that one
// kind of trouble or one event does not fill the list.
func attention(s *serving.Snapshot, most int) (picked []Attention, flagged int) {
	live, _ := s.Live()
	suspects := suspectsOf(s, live)
	picked, flagged = []Attention{}, len(suspects)
	for range min(most, flagged) {
		worst := slices.MaxFunc(suspects, func(a, b suspect) int { return cmp.Compare(floats.Sum(a.weights[:]), floats.Sum(b.weights[:])) })
		picked = append(picked, Attention{s.Rate(live, worst.i), worst.flags()})
		suspects = slices.DeleteFunc(suspects, func(other suspect) bool { return other.i == worst.i })
		for i := range suspects {
			suspects[i].yieldTo(worst)
		}
	}
	slices.SortFunc(picked, func(a, b Attention) int { return cmp.Compare(a.Date, b.Date) })
	return picked, flagged
}

// suspects leaves out a night with an override, which has had its person.
func suspectsOf(s *serving.Snapshot, live *pricing.Sheet) (found []suspect) {
	for i := range live.Prices {
		night := suspect{watch: watch{s, i, &s.Calendar.Nights[i], &live.Prices[i]}}
		for j, c := range concerns {
			if size := c.measure(night.watch); size >= 1 {
				night.weights[j] = min(size, 2) / (1 + float64(i)/halfUrgentDays)
			}
		}
		if _, decided := s.Override(night.night.State.Date); !decided && floats.Sum(night.weights[:]) > 0 {
			found = append(found, night)
		}
	}
	return found
}

func (s *suspect) yieldTo(picked suspect) {
	const neighbours, relief = 2, 0.6
	for j := range s.weights {
		if picked.weights[j] > 0 {
			s.weights[j] *= relief
		}
	}
	if max(s.i-picked.i, picked.i-s.i) <= neighbours {
		floats.Scale(relief, s.weights[:])
	}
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
		if boundWords[g] != "" {
			return g
		}
	}
	return ""
}

func (w watch) booked() float64 { return *cmp.Or(w.night.State.RoomsTY, new(0.0)) }

func (w watch) fullness() float64 {
	rooms := float64(w.Property.Rooms)
	if w.booked() < wellBooked*rooms {
		return 0
	}
	return max(w.booked(), w.night.Outlook.Rooms) / (nearlyFull * rooms)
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
