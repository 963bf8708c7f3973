package demand

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/regress"
	"pricer/models/response"
)

const (
	// week is also the furthest that a position looks to either side of its night.
	week = 7
	// A night's fill is measured from underBooks below its books to overRooms above its rooms,
	// as shares of the hotel, because it does end at both.
	underBooks, overRooms = 0.04, 0.015
	// leastSoftness allows for the nights around filling too, which shuts out longer stays.
	leastSoftness = 0.2
	// surgeWeight is the power of its surge that a night's pickup follows, in a season that
	// history holds. The signals carry the rest of what its pace says.
	surgeWeight = 0.25
)

// A position is how a night stood on one morning.
type position struct {
	// floor and ceiling are the ends of the span, in rooms, in which its fill is measured.
	floor, ceiling float64
	// asking is each kind's demand to come at the price on sale, and expected the fill that it makes.
	asking   [hotel.Kinds]float64
	expected float64
	signals  signals
	// keptVariance is that of the books, and doubt that of the log of the demand.
	keptVariance, doubt float64
}

// signals are what may set a night's fill apart from the expected one.
type signals [10]float64

// pickup counts the rooms on a night's books that were booked lately, other than by groups.
type pickup struct{ week, month float64 }

func (p *pickup) add(h *features.Hold, day hotel.Date) {
	if age := day.Sub(h.From); age <= 4*week && h.Kind() != hotel.Group {
		rooms := float64(h.Rooms) * h.New()
		p.week, p.month = p.week+rooms*flag(age <= week), p.month+rooms
	}
}

// setting is what a position takes besides its Night.
type setting struct {
	// usual is each kind's demand to come before any surge.
	usual [hotel.Kinds]float64
	// price is the one on sale, as a multiple of base BAR, and curves the response to it.
	price  float64
	curves *[Stages]*response.Curve
	recent pickup
	// staying gives the rooms that are expected to stay, of the books of the night that many later.
	staying func(offset int) float64
}

// usualNight returns e's night at that many days out, with its usual demand to come, and the sum of each kind's.
func (d *Model) usualNight(e *entry, whole [hotel.Kinds]float64, daysOut int) (n Night, toCome [hotel.Kinds]float64) {
	n = Night{Date: e.night, DaysOut: daysOut, Capacity: e.capacity, Sensitivity: d.Rationing.sensitivity(e.night, e.market)}
	for kind := range hotel.Kinds {
		if whole[kind] > 0 {
			toCome[kind] = n.spread(kind, whole[kind], d.Kinds[kind].Curves.shares(e.night))
		}
	}
	return n, toCome
}

func (d *Model) position(n *Night, s setting) position {
	const halfRoom = 0.5
	rooms := max(1, n.Capacity)
	held := min(rooms, n.Staying())
	p := position{floor: held - underBooks*rooms - halfRoom, ceiling: (1+overRooms)*rooms + halfRoom, keptVariance: n.KeptVariance}
	for kind, toCome := range n.ToCome {
		surge := (floats.Sum(toCome[:]) + leastExpected) / (s.usual[kind] + leastExpected)
		for stage := 0; hotel.Kind(kind) == hotel.Public && stage < n.Stages(); stage++ {
			toCome[stage] *= s.curves[stage].Sales(response.Stretch(s.price, n.Sensitivity))
		}
		p.asking[kind] = floats.Sum(toCome[:]) * math.Pow(surge, -(1-surgeWeight)*(1-n.Novelty))
	}
	c, free, demand := d.Capacity, 1-held/rooms, floats.Sum(s.usual[:])
	c.Softness = max(c.Softness, leastSoftness)
	// Half, in logs, of what the added softness takes from the first sales is given back.
	lift := math.Sqrt(d.Capacity.availability(free) / c.availability(free))
	sell := func(asking float64) float64 { return p.fill(held + rooms*c.sell(free, lift*asking/rooms)) }
	p.expected = sell(floats.Sum(p.asking[:]))
	p.doubt = 0.05 + 2/(demand+5) + unseenVariance*n.Novelty // a surge, chance among few guests, and a new season

	// The floor, a share of the hotel, keeps the last few rooms from swinging a log.
	damped := func(count, floor float64) float64 { return math.Log(max(0, count)/rooms + floor) }
	tighter := func(offset int) float64 {
		return min(0, damped(rooms-s.staying(offset), 0.05)-damped(rooms-held, 0.05))
	}
	// Each is scaled so that an effect of about 1 on the fill is as likely as for the others.
	// None depends on the price, whose effect is thus the demand model's alone.
	plain := sell(demand)
	p.signals = signals{
		1,
		plain, plain * plain / 4, // the fill at the usual demand and base BAR
		4 * held / rooms,
		4 * min(rooms, n.Kept[hotel.Group]) / rooms,
		2 * s.usual[hotel.Contract] / (demand + 0.02*rooms),
		2.5 * (tighter(-1) + tighter(1)),                                                  // fuller neighbours shut out stays of two nights
		2 * (min(rooms, s.staying(-week)) + min(rooms, s.staying(week)) - 2*held) / rooms, // like weekdays
		damped(s.recent.month, 0.03) - damped(demand, 0.03),
		damped(s.recent.week, 0.02) - damped(rooms-held+s.recent.week, 0.05),
	}
	return p
}

// fill returns the log odds of the share of the span that those rooms take up. On that scale
// demand multiplies pickup while the hotel is empty, and matters ever less as it fills.
// A night that ends far under its books counts as one that ends a little under.
func (p *position) fill(rooms float64) float64 {
	const least = 0.01
	return math.Log(max(rooms-p.floor, least*(p.ceiling-p.floor)) / (p.ceiling - rooms))
}

// rooms is the inverse of fill.
func (p *position) rooms(fill float64) float64 {
	return p.floor + (p.ceiling-p.floor)*regress.Sigmoid(fill)
}

// spread returns the scale of the error in a forecast of that many rooms. Both the books and the
// demand matter less as the night nears full, where a cancelled room is sold again.
func (p *position) spread(rooms float64) float64 {
	const rounding = 0.25
	left := (p.ceiling - rooms) / (p.ceiling - p.floor)
	slope := (rooms - p.floor) * left
	return math.Sqrt(p.keptVariance*left + slope*slope*p.doubt + rounding)
}
