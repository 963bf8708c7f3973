package simulate

import (
	"slices"

	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
)

// Control is a way of turning business away, beside the price.
type Control string

// The controls.
const (
	Hurdles     Control = "hurdles"
	GroupQuotes Control = "groups"
	Overbooking Control = "overbooking"
	MinStay     Control = "min-stay"
)

// maxOverbooking is the setting of a hotel that overbooks.
const maxOverbooking = 0.15

// AllControls returns every control.
func AllControls() []Control { return []Control{Hurdles, GroupQuotes, Overbooking, MinStay} }

func (o Options) uses(c Control) bool { return slices.Contains(o.Controls, c) }

// setUp gives a hotel that uses controls the settings for them: it declares its segments' kinds.
func (o Options) setUp(m market.Market) market.Market {
	if o.uses(Overbooking) {
		m.MaxOverbooking = maxOverbooking
	}
	if len(o.Controls) > 0 {
		m.Property.Segments = nil
		for _, s := range m.Segments {
			if s.Kind == hotel.Yieldable && !o.uses(Hurdles) {
				s.Kind = hotel.Contract
			}
			m.Property.Segments = append(m.Property.Segments, hotel.Segment{Name: s.Name, Kind: s.Kind})
		}
	}
	return m
}

// controls returns those that the options allow, of the ones that a policy recommends.
// Only the optimiser and the informed policy recommend any.
func (o Options) controls(policy pricing.Policy, calendar *pricing.Calendar) (c market.Controls) {
	switch p := policy.(type) {
	case *informed:
		c = p.controls(calendar)
	case pricing.Optimizer:
		c = recommended(calendar)
	}
	if !o.uses(Hurdles) {
		c.RoomValues = nil
	}
	if !o.uses(GroupQuotes) {
		c.BreakEven = nil
	}
	if !o.uses(MinStay) {
		c.MinStays = nil
	}
	return c
}

func recommended(calendar *pricing.Calendar) market.Controls {
	c := market.Controls{First: calendar.AsOf}
	for i := range calendar.Nights {
		n := &calendar.Nights[i].Controls
		c.SellLimits, c.MinStays = append(c.SellLimits, n.SellLimit), append(c.MinStays, n.MinStay)
		c.RoomValues = append(c.RoomValues, hotel.Money(n.Values.At(0)))
	}
	c.BreakEven = func(arrival hotel.Date, nights, rooms int) hotel.Money {
		q, _ := calendar.QuoteGroup(arrival, nights, rooms) // a stay past the calendar breaks even at nothing
		return q.BreakEven
	}
	return c
}

// controls reads the informed policy's own values. It has no minimum stay.
func (p *informed) controls(calendar *pricing.Calendar) market.Controls {
	c, today := market.Controls{First: calendar.AsOf}, p.index(calendar.AsOf)
	value := func(out, more int) float64 {
		values := p.solved[today+out].values[out]
		return values[min(int(*calendar.Nights[out].State.RoomsTY)+more, len(values)-1)]
	}
	for out := range calendar.Nights {
		c.SellLimits, c.RoomValues = append(c.SellLimits, p.solved[today+out].limits[out]), append(c.RoomValues, hotel.Money(value(out, 0)))
	}
	c.BreakEven = func(arrival hotel.Date, nights, rooms int) hotel.Money {
		sum := 0.0
		for out := arrival.Sub(c.First); out < min(len(calendar.Nights), arrival.Sub(c.First)+nights); out++ {
			for more := range rooms {
				sum += value(out, more)
			}
		}
		return hotel.Money(sum / float64(nights*rooms))
	}
	return c
}
