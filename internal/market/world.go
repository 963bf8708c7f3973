package market

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"pricer/hotel"
)

// World is one draw of a market: its surges, its competitors and every guest who
// will look at the hotel. Nothing in it depends on the hotel's prices, so all
// policies meet the same guests. It is safe to share.
type World struct {
	Market
	// Guests arrive from First up to, not including, End.
	First, End hotel.Date

	seed   uint64
	nights []night   // from First, and past End by the longest stay
	guests [][]guest // by the day on which they look, from Opens
}

// night is the truth about one night.
type night struct {
	usual  float64 // the season's demand
	surge  float64 // what this year multiplies it by
	rivals float64 // competitors' rates, as a multiple of the Worth card
	worth  float64 // the going rate, competitors included, in minor units
}

// guest is a party that looks at the hotel once, and books if the stay is within
// its budget and there is room.
type guest struct {
	arrival hotel.Date
	leaves  hotel.Date // the day on which it would cancel or not show; zero if it stays
	budget  float32    // for one room and the whole stay, in minor units
	// multiple is that of BAR, or of its segment's fixed rate, which it pays.
	multiple                               float32
	washes                                 hotel.Date // the day on which it would give back wash of its rooms
	rooms, wash, nights, segment, roomType uint8
	noShow, rebooks                        bool
}

// The independent streams of a world's randomness.
const (
	surgeStream = iota
	guestStream
	shopStream
	managerStream
)

// World draws the guests who arrive from first up to, not including, end.
func (m Market) World(seed uint64, first, end hotel.Date) *World {
	name := fnv.New64a()
	_, _ = name.Write([]byte(m.ID)) // a hash never fails
	w := &World{Market: m, First: first, End: end, seed: seed ^ name.Sum64()}
	w.drawNights()
	w.drawGuests()
	return w
}

func (w *World) random(stream int, day hotel.Date) *rand.Rand {
	const golden = 0x9e3779b97f4a7c15 // spreads neighbouring seeds over the generator's states
	return rand.New(rand.NewPCG(w.seed*golden, (uint64(day)<<8|uint64(stream))*golden))
}

// Opens returns the first day on which anybody looks.
func (w *World) Opens() hotel.Date { return w.First.Add(1 - w.Reach) }

// Shoppers returns the true mean number of a segment's parties that consider
// arriving on a day. No hotel knows it.
func (w *World) Shoppers(s *Segment, arrival hotel.Date) float64 {
	if arrival < w.First || arrival >= w.End {
		return 0
	}
	n := w.nights[arrival-w.First]
	if s.Kind != hotel.Public { // contracts and groups feel a surge less
		n.surge = math.Sqrt(n.surge)
	}
	return float64(w.Rooms) * s.Shoppers * s.Weekdays[arrival.Weekday()] * n.usual * n.surge
}

// GoingRate returns what guests' budgets for a night are relative to, in minor
// units. No hotel knows it.
func (w *World) GoingRate(night hotel.Date) float64 { return w.nights[night-w.First].worth }

// Nights returns the number of nights from First on which a guest may stay.
func (w *World) Nights() int { return len(w.nights) }

func (w *World) drawNights() {
	const (
		moodDays    = 21   // how long a swing lasts
		rivalFollow = 0.3  // competitors' rates rise with this power of a surge
		rivalWhim   = 0.06 // and swing by this much for reasons of their own
		rivalPull   = 0.5  // budgets rise with this power of competitors' rates
	)
	r := w.random(surgeStream, 0)
	w.nights = make([]night, w.End.Sub(w.First)+w.LongestStay())
	events := w.Surges.events(r, len(w.nights))
	keep := math.Exp(-1.0 / moodDays)
	swing := func(x float64) float64 { return keep*x + math.Sqrt(1-keep*keep)*r.NormFloat64() }
	mood, whim := r.NormFloat64(), r.NormFloat64()
	for i := range w.nights {
		mood, whim = swing(mood), swing(whim)
		date := w.First.Add(i)
		surge := events[i] * math.Exp(w.Surges.Mood*mood+w.Surges.Jitter*r.NormFloat64())
		rivals := math.Pow(surge, rivalFollow) * math.Exp(rivalWhim*whim)
		worth := float64(w.Currency.Money(w.Worth.Rate(date))) * math.Pow(rivals, rivalPull)
		w.nights[i] = night{usual: w.season(date), surge: surge, rivals: rivals, worth: worth}
	}
}

// events returns the multiple that one-off events put on each night. One in four
// keeps guests away, as a strike or a storm does.
func (s Surges) events(r *rand.Rand, nights int) []float64 {
	const longest, least, slumps = 5, 1.3, 0.25
	multiples := slices.Repeat([]float64{1}, nights)
	for i := range multiples {
		if r.Float64()*hotel.Year >= s.Events {
			continue
		}
		size := least + (s.Peak-least)*r.Float64()
		if r.Float64() < slumps {
			size = 1 / math.Sqrt(size)
		}
		for j := range min(1+r.IntN(longest), nights-i) {
			multiples[i+j] = size
		}
	}
	return multiples
}

func (w *World) drawGuests() {
	r := w.random(guestStream, 0)
	w.guests = make([][]guest, w.End-w.Opens())
	for i := range w.Segments {
		s := &w.Segments[i]
		leads, stays := cumulative(s.Leads(w.Reach)), cumulative(s.Stays)
		for arrival := w.First; arrival < w.End; arrival++ {
			mean := w.Shoppers(s, arrival)
			if mean <= 0 {
				continue
			}
			for range int(distuv.Poisson{Lambda: mean, Src: r}.Rand()) {
				lead := pick(r, leads)
				g := w.drawGuest(r, s, arrival, lead, 1+pick(r, stays))
				g.segment = uint8(i)
				w.drawTerms(r, s, &g, lead)
				day := arrival.Add(-lead) - w.Opens()
				w.guests[day] = append(w.guests[day], g)
			}
		}
	}
	for _, day := range w.guests {
		r.Shuffle(len(day), func(i, j int) { day[i], day[j] = day[j], day[i] })
	}
}

func (w *World) drawGuest(r *rand.Rand, s *Segment, arrival hotel.Date, lead, nights int) guest {
	worth := 0.0
	for i := range nights {
		worth += w.GoingRate(arrival.Add(i))
	}
	g := guest{arrival: arrival, nights: uint8(nights), rooms: uint8(s.Party), multiple: 1, budget: float32(worth * s.Budget * math.Exp(s.Spread*r.NormFloat64()))}
	if r.Float64() < s.Cancels(lead) {
		g.leaves = arrival.Add(-r.IntN(lead))
	} else if r.Float64() < s.NoShow {
		g.leaves, g.noShow = arrival, true
	}
	return g
}

// drawTerms settles what a guest pays, and for how many rooms.
func (w *World) drawTerms(r *rand.Rand, s *Segment, g *guest, lead int) {
	const washDays = 30 // before arrival, at most
	switch {
	case s.Kind != hotel.Public:
		g.multiple = float32(1 + s.Spread*float64(r.IntN(3)-1))
	case w.RoomTypes != nil:
		roomType := choose(r, w.RoomTypes)
		g.roomType, g.multiple = uint8(roomType), float32(w.RoomTypes[roomType].Multiple*w.Plans[choose(r, w.Plans)].Multiple)
		g.rebooks = r.Float64() < w.Rebooking
	}
	if s.Kind == hotel.Group {
		g.rooms = uint8(math.Round(float64(s.Party) * (1 + 4*r.Float64()) / 3))
		if day := g.arrival.Add(-r.IntN(max(1, min(lead, washDays)))); lead > 0 && (g.leaves == 0 || day < g.leaves) {
			g.washes, g.wash = day, uint8(math.Round(2*s.Wash*r.Float64()*float64(g.rooms)))
		}
	}
}

func choose(r *rand.Rand, choices []Choice) int {
	i := 0
	for left := r.Float64() - choices[0].Share; left > 0 && i+1 < len(choices); left -= choices[i].Share {
		i++
	}
	return i
}

func cumulative(shares []float64) []float64 {
	return floats.CumSum(make([]float64, len(shares)), shares)
}

// pick draws an index, given the running sums of the shares.
func pick(r *rand.Rand, sums []float64) int {
	i, _ := slices.BinarySearch(sums, (1-r.Float64())*sums[len(sums)-1])
	return i
}
