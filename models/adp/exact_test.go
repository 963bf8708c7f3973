package adp

import (
	"math"
	"testing"

	"pricer/models/response"
)

// inn is a case small enough for backward induction over all its nights at once.
// In each period at most one thing happens: a stay is asked for, or a room is cancelled.
type inn struct {
	name          string
	rooms, nights int
	periods       int
	stays         []stay
	// cancel is the chance a period that a room is cancelled. It needs stays of one night.
	cancel float64
	sales  func(price float64) float64
}

type stay struct {
	first, nights int
	demand        float64 // over all periods, at base BAR
}

const lowest, highest = 0.7, 1.5

func exponential(e float64) func(float64) float64 {
	return func(x float64) float64 { return math.Exp(-e * (x - 1)) }
}

func logistic(x float64) float64 { return 2 / (1 + math.Exp(3.2*(x-1))) }

var inns = []inn{
	{"one night", 6, 1, 60, []stay{{0, 1, 9}}, 0, logistic},
	{"one night with cancellations", 6, 1, 60, []stay{{0, 1, 11}}, 0.008, logistic},
	{"two nights", 4, 2, 48, []stay{{0, 1, 2}, {1, 1, 1}, {0, 2, 3}}, 0, exponential(1.5)},
	{"a peak between quiet nights", 3, 3, 48, []stay{{0, 1, 0.5}, {1, 1, 2}, {2, 1, 0.5}, {0, 2, 1}, {1, 2, 1}, {0, 3, 1}}, 0, logistic},
	{"mostly long stays", 3, 3, 48, []stay{{0, 1, 0.5}, {1, 1, 0.3}, {2, 1, 1}, {0, 2, 1.2}, {1, 2, 0.8}, {0, 3, 2}}, 0, exponential(2)},
}

// free is the state: the free rooms of each night.
type free [3]int

func (c *inn) states() (all []free) {
	for code := range int(math.Pow(float64(c.rooms+1), float64(c.nights))) {
		var f free
		for n := range c.nights {
			f[n], code = code%(c.rooms+1), code/(c.rooms+1)
		}
		all = append(all, f)
	}
	return all
}

// revenue returns the exact expected revenue when choose sets each night's price,
// given the periods left, the state, and what any prices would gain.
func (c *inn) revenue(choose func(left int, f free, gain func(prices [3]float64) float64) [3]float64) float64 {
	value, states := make(map[free]float64), c.states()
	for left := 1; left <= c.periods; left++ {
		earlier := make(map[free]float64)
		for _, f := range states {
			gain := c.gain(left, f, value)
			earlier[f] = value[f] + gain(choose(left, f, gain))
			if c.cancel > 0 && f[0] < c.rooms {
				earlier[f] += c.cancel * float64(c.rooms-f[0]) * (value[free{f[0] + 1}] - value[f])
			}
		}
		value = earlier
	}
	return value[states[len(states)-1]]
}

func (c *inn) gain(left int, f free, value map[free]float64) func([3]float64) float64 {
	var fitting []stay
	var costs []float64
	for _, s := range c.stays {
		after := f
		for n := range s.nights {
			after[s.first+n]--
		}
		if min(after[0], after[1], after[2]) >= 0 {
			fitting, costs = append(fitting, s), append(costs, value[f]-value[after])
		}
	}
	kept := math.Pow(1-c.cancel, float64(left-1))
	return func(prices [3]float64) (gain float64) {
		for i, s := range fitting {
			total := 0.0
			for _, price := range prices[s.first : s.first+s.nights] {
				total += price
			}
			gain += s.demand / float64(c.periods) * c.sales(total/float64(s.nights)) * (kept*total - costs[i])
		}
		return gain
	}
}

// optimum searches the nights' prices together, one point apart, until no single one can be bettered.
func (c *inn) optimum() float64 {
	return c.revenue(func(_ int, _ free, gain func([3]float64) float64) [3]float64 {
		prices := [3]float64{1, 1, 1}
		for best, improved := gain(prices), true; improved; {
			improved = false
			for move := range 2 * c.nights {
				tried := prices
				tried[move/2] = max(lowest, min(highest, tried[move/2]+0.02*(float64(move%2)-0.5)))
				if g := gain(tried); g > best {
					prices, best, improved = tried, g, true
				}
			}
		}
		return prices
	})
}

// earned is the revenue of pricing against the room values of solve, called afresh in every state.
func (c *inn) earned(solve func(Problem) []float64) float64 {
	menu := plainMenu(response.NewCurve(c.sales), lowest, highest)
	return c.revenue(func(left int, f free, _ func([3]float64) float64) (prices [3]float64) {
		for n, value := range solve(c.problem(left, f, menu)) {
			prices[n] = menu.Price(value)
		}
		return prices
	})
}

func (c *inn) problem(left int, f free, menu *Menu) Problem {
	const stages = 8
	var p Problem
	for n := range c.nights {
		night := Night{Rate: 1, Rooms: float64(c.rooms), Books: float64(c.rooms - f[n]), Shows: 1, Dispersion: 1, Before: make([]float64, 2), After: make([]float64, 2)}
		demand := 0.0
		for _, s := range c.stays {
			if s.first <= n && n < s.first+s.nights {
				demand += s.demand
			}
		}
		for _, s := range c.stays {
			s.describe(&night, n, s.demand/demand)
		}
		for range stages {
			periods := float64(left) / stages
			night.Periods = append(night.Periods, Period{Demand: demand * periods / float64(c.periods), Hazard: c.cancel * periods, Menu: *menu})
		}
		p = append(p, night)
	}
	return p
}

func (s stay) describe(night *Night, n int, share float64) {
	if n < s.first || n >= s.first+s.nights {
		return
	}
	if s.nights == 1 {
		night.Alone += share
	}
	for j := range n - s.first {
		night.Before[j] += share
	}
	for j := range s.first + s.nights - 1 - n {
		night.After[j] += share
	}
}

func TestEarns99PercentOfTheExactOptimum(t *testing.T) {
	for _, c := range inns {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			optimum := c.optimum()
			share, fluid := c.earned(Default().values)/optimum, c.earned(Problem.Fluid)/optimum
			t.Logf("%.2f%% of the optimum; the fluid value earns %.2f%%", 100*share, 100*fluid)
			if share < 0.99 || share > 1.0005 || share <= fluid {
				t.Errorf("earned %.4f of the optimum, and the fluid value %.4f", share, fluid)
			}
		})
	}
}

// plainMenu returns the menu of a night whose guests follow the curve as it is.
func plainMenu(curve *response.Curve, low, high float64) *Menu {
	return &Menu{Prices: NewPrices(curve), Sensitivity: 1, Low: low, High: high}
}

// values reads each night's curve at its books.
func (s Solver) values(p Problem) (values []float64) {
	for i, curve := range s.Solve(p) {
		values = append(values, curve.Value(p[i].Books))
	}
	return values
}
