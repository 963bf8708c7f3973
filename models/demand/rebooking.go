package demand

import (
	"pricer/features"
	"pricer/hotel"
)

// fitRebooking returns the share of the public guests who saw their first night become
// cheaper that cancelled and booked again.
func fitRebooking(m *features.Morning) float64 {
	const cheaper, guess, guessBookings = 0.95, 0.05, 60
	var r ratio
	for i := len(m.Holds) - 1; i >= 0 && m.Holds[i].From >= m.AsOf-hotel.Year; i-- {
		h := &m.Holds[i]
		booked, listed := m.Offer(h.Arrival, h.From)
		if !listed || h.Kind() != hotel.Public || m.OnSale(h.From) == nil {
			continue
		}
		r.over += float64(h.Rebooked)
		for day := h.From + 1; day <= min(h.Until, h.Arrival-1, m.AsOf-1); day += 1 + (h.Arrival-day)/14 {
			if now, listed := m.Offer(h.Arrival, day); listed && float64(now.Rate) < cheaper*float64(booked.Rate) {
				r.under += h.New()
				break
			}
		}
	}
	return min(1, r.toward(guess, guessBookings))
}
