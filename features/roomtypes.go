package features

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"pricer/hotel"
)

// longestStay is the most nights of a stay that says something about nightly rates.
const longestStay = 28

// paidBAR reports whether h is a public booking with a price.
func (h *Hold) paidBAR() bool {
	return h.Kind() == hotel.Public && h.version.Total > 0 && h.Nights() <= longestStay
}

// supplements holds what each room type costs, as a multiple of the standard room.
type supplements map[string]float64

// standard returns what one of h's rooms would have cost a night as a standard room.
func (s supplements) standard(h *Hold) float64 { return h.Rate() / cmp.Or(s[h.version.RoomType], 1) }

// findSupplements takes the room type that the public books most for the standard,
// and sets each other against it on the same arrival dates.
func (m *Morning) findSupplements() supplements {
	const latest = 20000 // bookings
	byType := make(map[string][]*Hold)
	for i := max(0, len(m.Holds)-latest); i < len(m.Holds); i++ {
		if h := &m.Holds[i]; h.paidBAR() {
			byType[h.version.RoomType] = append(byType[h.version.RoomType], h)
		}
	}
	if len(byType) < 2 {
		return nil
	}
	types := slices.SortedFunc(maps.Keys(byType), func(a, b string) int { return cmp.Or(len(byType[b])-len(byType[a]), cmp.Compare(a, b)) })
	standard := make(map[hotel.Date]*scatter)
	for _, h := range byType[types[0]] {
		if standard[h.Arrival] == nil {
			standard[h.Arrival] = &scatter{}
		}
		standard[h.Arrival].add(0, math.Log(h.Rate()))
	}
	s := make(supplements)
	for _, name := range types[1:] {
		var ratios scatter
		for _, h := range byType[name] {
			if like := standard[h.Arrival]; like != nil {
				ratios.add(0, max(-1, min(1, math.Log(h.Rate())-like.y)))
			}
		}
		s[name] = math.Exp(ratios.y)
	}
	return s
}
