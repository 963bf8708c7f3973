package features

import "pricer/hotel"

// NoShow reports whether h left the books because its guest did not come, too late for the room to be sold again.
func (h *Hold) NoShow() bool { return h.Lost && h.version.Status == hotel.NoShow }

// Charged returns the hotel's own price for each of that many nights from first on: its
// uploaded BAR or, without one, the mean that the public paid for a standard room when
// booking on the days that count. It is zero for a night with neither.
func (m *Morning) Charged(first hotel.Date, nights int, counts func(day hotel.Date) bool) []hotel.Money {
	sums, rooms, supplements := make([]float64, nights), make([]float64, nights), m.supplements()
	for i := range m.Holds {
		h := &m.Holds[i]
		if h.Departure <= first || !h.paidBAR() || !counts(h.BookedOn) {
			continue
		}
		for night := max(first, h.Arrival); night < min(h.Departure, first.Add(nights)); night++ {
			sums[night-first] += float64(h.Revenue(night)) * supplements.standard(h) / h.Rate()
			rooms[night-first] += float64(h.Rooms)
		}
	}
	charged := make([]hotel.Money, nights)
	for i := range charged {
		if charged[i] = m.bar[first.Add(i)]; charged[i] == 0 && rooms[i] > 0 {
			charged[i] = hotel.Money(sums[i]/rooms[i] + 0.5)
		}
	}
	return charged
}
