package impact

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/models/response"
)

// stay is a request for rooms. Its nights and days count from the season's first night.
type stay struct {
	from, to, rooms int32
	// day is when it is made, and freed the first day on which its rooms can be sold again.
	day, freed int32
	stage      int32
	// count is the mean number of them at the price that was charged: 1 for a real booking.
	count float32
	// responds is the share of it that minds the price.
	responds float32
	// charged and other are its prices on the hotel's curve of response.
	charged, other float32
	// pays indexes what its nights earn at the other price. It is negative if it is never stayed.
	pays int32
}

// season is the nights from first up to end, with everybody who asked for them.
type season struct {
	*features.Morning
	first, end    hotel.Date
	prices        Prices
	sensitivities []float64
	// limit is the most rooms that the hotel would hold on each night.
	limit []int32
	// held is the rooms on each night's books at the end of each day, and taken those booked in it, by days out.
	held, taken [][hotel.Horizon + 1]int32
	base        []float64
	stays       []stay
	// moved is how far the other prices change what the real bookings of each night pay, up or down.
	moved    []float64
	payments []float64
}

func newSeason(m *features.Morning, model *demand.Model, first, end hotel.Date, prices Prices) *season {
	s := &season{Morning: m, first: first, end: end, prices: prices, sensitivities: model.Sensitivities(m, first, end)}
	for night := first; night < end; night++ {
		s.base = append(s.base, float64(max(1, m.BaseBAR(night).Rate)))
	}
	var holds []*features.Hold
	for i := range m.Holds {
		if h := &m.Holds[i]; h.Arrival < end && h.Departure > first {
			holds = append(holds, h)
		}
	}
	// The records do not say in which order a day's bookings came.
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(holds), func(i, j int) { holds[i], holds[j] = holds[j], holds[i] })
	s.moved = make([]float64, end-first)
	for _, h := range holds {
		r := s.request(h, 0, 1)
		s.stays = append(s.stays, r)
		for night := r.from; night < r.to && r.pays >= 0; night++ {
			s.moved[night] += math.Abs(s.payments[r.pays+night-r.from] - float64(h.Revenue(first.Add(int(night)))))
		}
	}
	s.findLimits(model.Capacity.Margin)
	s.addTurnedAway(holds, model.Responses(&model.Belief(m.Property.Elasticity, 1).Guests))
	slices.SortStableFunc(s.stays, func(a, b stay) int { return cmp.Compare(a.day, b.day) })
	return s
}

// request returns h, moved by shift days, as a stay that pays scale times what h did.
func (s *season) request(h *features.Hold, shift hotel.Date, scale float64) stay {
	from, to := max(s.first, h.Arrival+shift), min(s.end, h.Departure+shift)
	r := stay{from: int32(from - s.first), to: int32(to - s.first), rooms: h.Rooms, day: int32(h.From + shift - s.first), freed: math.MaxInt32,
		stage: int32(demand.StageOf(h.Arrival.Sub(h.BookedOn))), count: 1, pays: int32(len(s.payments))}
	if h.Until != features.Open {
		if r.freed, r.pays = int32(h.Until+shift-s.first), -1; h.NoShow() {
			r.freed++
		}
	}
	public := 0.0
	if h.SegmentKind == hotel.Public {
		public = float64(1 - h.Excess)
	}
	var charged, other float64
	for night := from; night < to; night++ {
		p, q := s.prices(night, h.BookedOn+shift)
		if charged, other = charged+p, other+q; r.pays >= 0 {
			s.payments = append(s.payments, scale*float64(h.Revenue(night-shift))*(1+public*(q/p-1)))
		}
	}
	nights, sensitivity := float64(to-from), s.sensitivities[r.from]
	r.charged, r.other = float32(response.Stretch(charged/nights, sensitivity)), float32(response.Stretch(other/nights, sensitivity))
	r.responds = float32(public) * (1 - h.Rebooked) // who rebooks at a lower price had a room already
	return r
}

// findLimits takes a night to have been full at the most that it ever held, if that came
// within the margin that the hotel leaves empty when it sells out.
func (s *season) findLimits(margin float64) {
	s.held, s.taken = make([][hotel.Horizon + 1]int32, s.end-s.first), make([][hotel.Horizon + 1]int32, s.end-s.first)
	peaks := s.peaks()
	for _, r := range s.stays {
		for night := r.from; night < r.to; night++ {
			if r.day <= night {
				s.held[night][min(night-r.day, hotel.Horizon)] += r.rooms
				s.taken[night][min(night-r.day, hotel.Horizon)] += r.rooms
				if r.freed <= night {
					s.held[night][min(night-r.freed, hotel.Horizon)] -= r.rooms
				}
			}
		}
	}
	for i, rooms := range s.Capacity(s.first, len(s.held)) {
		for daysOut := hotel.Horizon - 1; daysOut >= 0; daysOut-- {
			s.held[i][daysOut] += s.held[i][daysOut+1]
		}
		s.limit = append(s.limit, max(peaks[i], int32(math.Round(float64(rooms)*(1-margin)))))
	}
}

// peaks returns the most rooms that each night held at the end of any day.
func (s *season) peaks() []int32 {
	slices.SortStableFunc(s.stays, func(a, b stay) int { return cmp.Compare(a.day, b.day) })
	peaks, b := make([]int32, len(s.held)), s.openBooks()
	for i := range s.stays {
		r := &s.stays[i]
		b.advance(r.day)
		b.take(r)
		for night := r.from; night < r.to; night++ {
			peaks[night] = max(peaks[night], b.held[night])
		}
	}
	return peaks
}

// books are the rooms held in the course of one replay.
type books struct {
	held       []int32
	opened, on int32
	// leaving holds the stays that free their rooms on each day from opened.
	leaving [][]*stay
}

func (s *season) openBooks() *books {
	b := &books{held: make([]int32, s.end-s.first)}
	if len(s.stays) > 0 {
		b.opened, b.on = s.stays[0].day, s.stays[0].day
	}
	b.leaving = make([][]*stay, int32(len(b.held))-b.opened)
	return b
}

// advance frees the rooms of those who have left by day.
func (b *books) advance(day int32) {
	for ; b.on <= day; b.on++ {
		for _, r := range b.leaving[b.on-b.opened] {
			b.add(r, -r.rooms)
		}
	}
}

func (b *books) take(r *stay) {
	if b.add(r, r.rooms); r.freed < int32(len(b.held)) {
		b.leaving[r.freed-b.opened] = append(b.leaving[r.freed-b.opened], r)
	}
}

func (b *books) add(r *stay, rooms int32) {
	for night := r.from; night < r.to; night++ {
		b.held[night] += rooms
	}
}

func (b *books) fits(r *stay, limit []int32) bool {
	for night := r.from; night < r.to; night++ {
		if b.held[night]+r.rooms > limit[night] {
			return false
		}
	}
	return true
}

// sell returns each night's revenue in one replay.
func (s *season) sell(curves [demand.Stages]*response.Curve, random *rand.Rand) []float64 {
	revenue, b := make([]float64, len(s.limit)), s.openBooks()
	for i := range s.stays {
		r := &s.stays[i]
		b.advance(r.day)
		for n := int(float64(r.count)*r.sales(curves, r.charged, r.other) + random.Float64()); n > 0 && b.fits(r, s.limit); n-- {
			b.take(r)
			for j := int32(0); r.pays >= 0 && j < r.to-r.from; j++ {
				revenue[r.from+j] += s.payments[r.pays+j]
			}
		}
	}
	return revenue
}

// sales returns how many like r book at the price q for each that does at p.
func (r *stay) sales(curves [demand.Stages]*response.Curve, p, q float32) float64 {
	// Further out than this the curve is a guess, and one booking would stand for a crowd.
	const most = 5
	if p == q || r.responds == 0 {
		return 1
	}
	c := curves[r.stage]
	return 1 + float64(r.responds)*(min(most, c.Sales(float64(q))/c.Sales(float64(p)))-1)
}
