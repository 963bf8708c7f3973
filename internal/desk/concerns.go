package desk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/pricing"
)

// Concern is a reason for a person to look at a night.
type Concern string

// The concerns.
const (
	Oversold    Concern = "oversold"
	BigMove     Concern = "big move"
	AtBound     Concern = "at a bound"
	NearSellOut Concern = "near sell-out"
	FarBehind   Concern = "far behind"
)

const (
	bigMove      = 0.12 // of the previous morning's rate, without a price test
	nearlyFull   = 0.95 // of the sell limit, on the books
	farBehind    = 0.15 // of the rooms, against last year's books and its final figure
	fewestBehind = 4    // rooms, so that a small hotel is not flagged by chance
	// doublingDays out, a move or a shortfall must be twice as large to be flagged: there is time to watch it.
	doublingDays = 90
	// boundDays is how near a night must be for a bound on its rate to be worth a look.
	boundDays = 60
)

// concern measures a night, so that 1 is just enough for a flag, and describes it.
type concern struct {
	Concern
	weight   float64
	measure  func(watch) float64
	describe func(watch) string
}

var concerns = []concern{
	{Oversold, 3, watch.oversold, func(w watch) string {
		return fmt.Sprintf("%d booked, against a sell limit of %d", w.Inventory(w.i).Booked, w.Inventory(w.i).SellLimit)
	}},
	{BigMove, 1, func(w watch) float64 { return math.Abs(w.move()) / bigMove / math.Sqrt(w.remoteness()) },
		func(w watch) string { return fmt.Sprintf("%+.0f%% since the previous run", 100*w.move()) }},
	{AtBound, 1, watch.bounded, func(w watch) string { return "held by the " + boundWords[w.bound()] }},
	{NearSellOut, 1, watch.fullness, func(w watch) string {
		return fmt.Sprintf("%d of %d booked", w.Inventory(w.i).Booked, w.Inventory(w.i).SellLimit)
	}},
	{FarBehind, 1, func(w watch) float64 {
		return w.behind() / max(fewestBehind, farBehind*float64(w.Property.Rooms)) / w.remoteness()
	}, func(w watch) string {
		return fmt.Sprintf("%d booked, %.0f last year", w.Inventory(w.i).Booked, *w.night.State.RoomsLY)
	}},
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

func (w watch) remoteness() float64 { return 1 + float64(w.i)/doublingDays }

// oversold passes over books above the limit if enough of them are expected to cancel.
func (w watch) oversold() float64 {
	n, outlook := w.Inventory(w.i), w.night.Outlook
	staying := float64(n.Booked)
	if morning := *cmp.Or(w.night.State.RoomsTY, new(0.0)); outlook.Known && morning > 0 {
		staying *= min(1, outlook.Surviving/morning)
	}
	if n.Booked <= n.SellLimit || staying <= float64(n.Capacity) {
		return 0
	}
	return float64(n.Booked - n.SellLimit)
}

// open reports whether the night's price can still sell a room.
func (w watch) open() bool { return !w.Inventory(w.i).Closed }

func (w watch) move() float64 {
	if before := w.Calendar.Recap.Before; w.i < len(before) && w.open() {
		return (1+w.price.Rate.Over(before[w.i]))/(1+w.price.Test) - 1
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

func (w watch) bounded() float64 {
	if w.i > boundDays || !w.open() || w.bound() == "" {
		return 0
	}
	return 1 + 0.1/w.remoteness() // the nearest night of a stretch carries its flag
}

func (w watch) fullness() float64 {
	n := w.Inventory(w.i)
	if n.SellLimit == 0 || w.oversold() > 0 || hotel.ManualOn(w.Manual, w.night.State.Date).Closed {
		return 0
	}
	return float64(n.Booked) / (nearlyFull * float64(n.SellLimit))
}

// behind returns the rooms by which the night trails last year's books, as far as the
// forecast does not expect it to catch up and the rooms in order would let it.
func (w watch) behind() float64 {
	state, n := &w.night.State, w.Inventory(w.i)
	if state.RoomsLY == nil || !w.open() {
		return 0
	}
	behind := min(*state.RoomsLY, float64(n.Capacity)) - float64(n.Booked)
	if state.FinalLY != nil && w.night.Outlook.Known {
		return min(behind, min(*state.FinalLY, float64(n.Capacity))-w.night.Outlook.Rooms)
	}
	return behind
}
