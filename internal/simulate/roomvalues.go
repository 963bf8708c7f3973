package simulate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"pricer/hotel"
)

// fluidValues returns each night's room value when demand equals its mean: the
// values at which no night is oversold, found night by night until they settle.
func (t *truth) fluidValues() []float64 {
	const sweeps, halvings = 4, 8
	values := make([]float64, t.world.Nights())
	for range sweeps {
		for n := range values {
			stays, low, high := t.covering(n), 0.0, t.most(n)
			if values[n] = 0; !t.oversold(stays, values) {
				continue
			}
			for range halvings {
				if values[n] = (low + high) / 2; t.oversold(stays, values) {
					low = values[n]
				} else {
					high = values[n]
				}
			}
		}
	}
	return values
}

// most returns the highest value that a room is given on night n.
func (t *truth) most(n int) float64 { return t.high[n] * t.world.Yield() }

func (t *truth) oversold(stays []*stay, values []float64) bool {
	rooms := 0.0
	for _, s := range stays {
		if buys, margin := s.offer(s.sum(values)); margin > 0 {
			rooms += s.rooms * buys * floats.Sum(t.staying[s.segment])
		}
	}
	return rooms > float64(t.world.Rooms)
}

// cancelRates returns the share of the books that cancels on each day out.
func (t *truth) cancelRates() []float64 {
	rates := make([]float64, t.world.Reach+t.world.LongestStay())
	for out := range rates {
		var leaving, held float64
		for i, s := range t.world.Segments {
			for lead := out + 1; lead < t.world.Reach; lead++ {
				booked, daily := s.Shoppers*float64(s.Party)*t.leads[i][lead], s.Cancels(lead)/float64(lead)
				if s.Kind == hotel.Public {
					booked *= s.Buys(1)
				}
				leaving, held = leaving+booked*daily, held+booked*(1-daily*float64(lead-out-1))
			}
		}
		if held > 0 {
			rates[out] = leaving / held
		}
	}
	return rates
}

// valuePoints is the number of room values, from zero to the highest rate, at
// which a night's margins are tabulated.
const valuePoints = 16

// margins returns, for each day out, the margin that night n can earn in the day
// at each room value, and the rooms that it would book at a value of zero. The
// other nights of a stay fill with it: their values stray from the fluid ones by
// inStep of what its own does, and they take that share of the margin.
func (t *truth) margins(n int, fluid []float64, days int) (margins [][valuePoints]float64, rooms []float64) {
	const inStep = 0.7
	margins, rooms = make([][valuePoints]float64, days), make([]float64, days)
	for _, s := range t.covering(n) {
		var earns [valuePoints]float64
		lever := 1 + inStep*float64(s.nights-1)
		others := s.sum(fluid) - lever*fluid[n]
		for i := range earns {
			buys, margin := s.offer(others + lever*t.most(n)*float64(i)/(valuePoints-1))
			if t.refuses(s) {
				margin = max(0, margin)
			}
			earns[i] = s.rooms * buys * margin / lever
		}
		buys, _ := s.offer(others)
		for lead, share := range t.staying[s.segment] {
			out := lead + n - s.arrival
			floats.AddScaled(margins[out][:], share, earns[:])
			rooms[out] += s.rooms * buys * t.leads[s.segment][lead]
		}
	}
	return margins, rooms
}

// solution holds, by days out, the value of a room that is sure to be taken for each
// number held that morning, and the most rooms worth holding.
type solution struct {
	values [][]float64
	limits []int
}

// roomValues solves night n by backward induction on the rooms held, with cancellations.
// Beyond the hotel's rooms it stops selling where that would lose money.
func (t *truth) roomValues(n int, fluid, cancels []float64) *solution {
	const eventsPerStep = 0.5
	capacity := t.world.Rooms + int(t.world.MaxOverbooking*float64(t.world.Rooms))
	margins, rooms := t.margins(n, fluid, len(cancels))
	s := &solution{make([][]float64, len(cancels)), slices.Repeat([]int{capacity}, len(cancels))}
	future, survives := t.walkCosts(n, capacity), 1.0
	for out := range s.values {
		steps := math.Ceil((rooms[out] + cancels[out]*float64(capacity)) / eventsPerStep)
		perPoint := (valuePoints - 1) / (t.most(n) * survives)
		for range int(steps) {
			below := future[0]
			for held, now := range future {
				gain := cancels[out] * float64(held) * (below - now)
				if held < capacity {
					if margin := interpolate(margins[out][:], (now-future[held+1])*perPoint); margin > 0 || held < t.world.Rooms {
						gain += margin
					}
				}
				future[held], below = now+gain/steps, now
			}
		}
		survives *= 1 - cancels[out]
		s.values[out] = make([]float64, capacity)
		for held := range slices.Backward(s.values[out]) {
			s.values[out][held] = (future[held] - future[held+1]) / survives
			if held >= t.world.Rooms && interpolate(margins[out][:], (future[held]-future[held+1])*perPoint) <= 0 {
				s.limits[out] = held
			}
		}
	}
	return s
}

// walkCosts returns, for each number of rooms held at the last, what walking guests is expected to add.
func (t *truth) walkCosts(n, most int) []float64 {
	var noShows, rooms float64
	for _, s := range t.covering(n) {
		if rooms += s.rooms; s.arrival == n {
			noShows += s.rooms * s.NoShow
		}
	}
	w := t.world
	cost, costs := (1+w.WalkCost)*float64(w.OwnBAR(w.First.Add(n))), make([]float64, most+1)
	for held := w.Rooms + 1; held <= most; held++ {
		shows := distuv.Binomial{N: float64(held), P: 1 - (noShows+1e-6)/(rooms+1)}
		for k := w.Rooms + 1; k <= held; k++ {
			costs[held] -= cost * float64(k-w.Rooms) * shows.Prob(float64(k))
		}
	}
	return costs
}
