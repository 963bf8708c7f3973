package features

import (
	"math"

	"pricer/hotel"
)

const (
	// periodDays is the length of the periods in each of which a hotel either sells at the published prices or does not.
	periodDays = 14
	// switching is the chance that one period differs from the one before.
	switching = 0.02
)

// OnSale returns the price list that guests paid during day, or nil if there was
// none or the hotel sold at other prices. It is read-only.
func (m *Morning) OnSale(day hotel.Date) *hotel.PriceList {
	list := m.listOn(day)
	if list == nil {
		return nil
	}
	if periods := m.onSale(); !periods[min(len(periods)-1, m.period(day))] {
		return nil
	}
	return list
}

func (m *Morning) period(day hotel.Date) int { return day.Sub(m.PriceLists[0].AsOf) / periodDays }

// findOnSale decides each period by whether what the public paid moved with the
// published adjustments. The periods are a hidden Markov chain, so that one with few
// bookings follows its neighbours.
func (m *Morning) findOnSale() []bool {
	evidence := make([]struct{ ours, theirs scatter }, m.period(m.AsOf-1)+1)
	supplements, usual := m.supplements(), m.usualOverBase()
	for i := len(m.Holds) - 1; i >= 0 && m.Holds[i].From >= m.PriceLists[0].AsOf; i-- {
		h := &m.Holds[i]
		if offer, listed := stayOffer(m.listOn(h.From), h); listed && h.paidBAR() && h.From == h.BookedOn {
			const stray = 0.7 // a rate further than this from the usual, as a log, counts as if it were not
			published := math.Log(offer.rate / offer.base)
			paid := math.Log(supplements.standard(h)/offer.base) - usual
			paid = max(min(0, published)-stray, min(max(0, published)+stray, paid))
			e, untested := &evidence[m.period(h.From)], math.Log(offer.untested/offer.base)
			e.ours.add(untested, paid-published)
			e.theirs.add(untested, paid)
		}
	}
	logOdds := make([]float64, len(evidence))
	for i, e := range evidence {
		// A hotel that sets its own rates may raise them on the same nights as Pricer, though never with the tests.
		ratio := e.ours.logLikelihood(0, 0.1) - e.theirs.logLikelihood(0.15, 0.3)
		logOdds[i] = ratio / (1 + math.Sqrt(math.Abs(ratio))/2) // one week's bookings are not that many separate proofs
	}
	return smoothed(logOdds)
}

// logLikelihood is that of y = a + b·x + noise, with the slope b drawn from a normal
// law and the level a near zero.
func (s scatter) logLikelihood(slope, spread float64) float64 {
	const levelSpread, leastNoise = 0.12, 0.01
	if s.n < 3 {
		return 0
	}
	xy, yy := s.xy-slope*s.xx, s.yy-2*slope*s.xy+slope*slope*s.xx
	noise := max(0, yy-xy*xy/(s.xx+1e-9))/(s.n-2) + leastNoise*leastNoise
	squares := max(0, yy-xy*xy/(s.xx+noise/(spread*spread))) + s.n*leastNoise*leastNoise
	level := s.y - slope*s.x
	return -((s.n-1)*math.Log(squares) + math.Log1p(s.xx*spread*spread/noise) + level*level/(levelSpread*levelSpread+noise/s.n)) / 2
}

// smoothed returns which periods were more likely on sale than not, given each one's own log odds.
func smoothed(logOdds []float64) []bool {
	carry := func(x float64) float64 { return 2 * math.Atanh((1-2*switching)*math.Tanh(x/2)) }
	forward, before := make([]float64, len(logOdds)), 0.0
	for i, own := range logOdds {
		forward[i] = before + own
		before = carry(forward[i])
	}
	onSale, after := make([]bool, len(logOdds)), 0.0
	for i := len(logOdds) - 1; i >= 0; i-- {
		onSale[i], after = forward[i]+after >= 0, carry(after+logOdds[i])
	}
	return onSale
}

// usualOverBase returns the log of what the public paid over the hotel's own BAR in the year before Pricer.
func (m *Morning) usualOverBase() float64 {
	var ratios scatter
	first, supplements := m.PriceLists[0].AsOf, m.supplements()
	for i := range m.Holds {
		h := &m.Holds[i]
		if h.From >= first {
			break
		}
		if h.From >= first.LastYear() && h.paidBAR() {
			if base := m.givenBase(h.Arrival).Rate; base != 0 {
				ratios.add(0, math.Log(supplements.standard(h)/float64(base)))
			}
		}
	}
	return ratios.y
}
