package features

import "pricer/hotel"

// findRebookings sets the Rebooked of public holds that follow Pricer's first
// prices. Records name no guest, so a rebooking shows only as a booking made on the day that
// a dearer one for the same stay was cancelled. Chance does that too, as often as it
// does with the cancellations of the day after.
func (m *Morning) findRebookings() {
	const cheaper = 0.99
	if len(m.PriceLists) == 0 {
		return
	}
	type stay struct{ day, arrival, departure hotel.Date }
	lost := make(map[stay][]*Hold)
	for i := range m.Holds {
		if h := &m.Holds[i]; h.Lost && h.Until >= m.PriceLists[0].AsOf && h.Kind() == hotel.Public {
			key := stay{h.Until, h.Arrival, h.Departure}
			lost[key] = append(lost[key], h)
		}
	}
	replaces := func(h *Hold, day hotel.Date) bool {
		for _, old := range lost[stay{day, h.Arrival, h.Departure}] {
			if old.From < h.From && h.Rate() < cheaper*old.Rate() && old.Rooms == h.Rooms && old.Traits() == h.Traits() {
				return true
			}
		}
		return false
	}
	var matched []*Hold
	byChance := 1.0
	for i := len(m.Holds) - 1; i >= 0 && m.Holds[i].From >= m.PriceLists[0].AsOf; i-- {
		h := &m.Holds[i]
		if replaces(h, h.From) {
			matched = append(matched, h)
		}
		if replaces(h, h.From+1) {
			byChance++
		}
	}
	for _, h := range matched {
		h.Rebooked = float32(max(0, 1-byChance/float64(len(matched))))
	}
}
