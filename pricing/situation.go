package pricing

import (
	"cmp"
	"fmt"

	"pricer/features"
	"pricer/hotel"
)

// CheckBase says what to supply when a hotel has nothing to base a price on.
func CheckBase(m *features.Morning) error {
	for i := range hotel.Horizon {
		night := m.AsOf.Add(i)
		if m.BaseBAR(night).Rate != 0 {
			continue
		}
		remedy := "import more paid reservations of public guests, booked before " + m.AsOf.String()
		if n := len(m.Holds); n > 0 && m.Holds[n-1].From < m.AsOf.LastYear() {
			remedy = fmt.Sprintf("import recent reservations (the latest was booked on %s; --as-of replays that time)", m.Holds[n-1].From)
		}
		return hotel.Invalidf("%s has no base BAR for %s: set the property's base_bar, upload a BAR calendar, or %s", m.Property.ID, night, remedy)
	}
	return nil
}

func (r Run) situation() (s *Situation, err error) {
	defer func() {
		if fault := recover(); fault != nil { // gonum reports bad numbers by panicking
			err = fmt.Errorf("the rooms could not be valued: %v", fault)
		}
	}()
	m, nights := r.Morning, cmp.Or(r.Nights, hotel.Horizon)
	if err := CheckBase(m); err != nil {
		return nil, err
	}
	s = &Situation{Property: m.Property, Table: r.Table, Models: r.Models, Morning: m}
	s.demand = r.Models.Demand.forecast(m, nights)
	s.Outlook = r.Models.Demand.outlook(m, s.demand, nights)
	for i, outlook := range s.Outlook {
		ours := features.Estimates{Elasticity: r.Models.Demand.elasticity()}
		if outlook.Known {
			ours.Forecast = new(outlook.Rooms)
		}
		s.States = append(s.States, m.State(m.AsOf.Add(i), m.AsOf, ours))
	}
	if model := r.Models.Demand.Model; model != nil {
		if r.Now != nil {
			model.Update(s.demand, r.Now)
			s.Outlook = r.Models.Demand.outlook(m, s.demand, nights)
		}
		s.plan = Optimizer{}.plan(s)
	}
	return s, nil
}

// control fills in what the calendar says beside its prices. Without a model of demand that is the rooms in order.
func (r Run) control(c *Calendar, s *Situation) {
	m := cmp.Or(r.Now, r.Morning)
	for i, rooms := range m.Capacity(c.AsOf, len(c.Nights)) {
		if c.Nights[i].Controls = (Controls{Capacity: rooms, SellLimit: rooms}); s.plan != nil {
			c.Nights[i].Controls = s.plan.controls(&s.Property, i)
		}
	}
	if s.plan != nil {
		c.Yieldable, c.Groups = yieldableRates(r.Morning, len(c.Nights)), groupHabits(r.Morning, s.plan.model)
	}
}
