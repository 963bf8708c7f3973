package demand

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/recursive"
	"pricer/models/regress"
)

// competitorEffect is what competitors' rates have told of this hotel's public demand. The zero value is nothing.
type competitorEffect struct {
	// Night and Before are the rise in log demand for each unit of the night's
	// premium, and of the premiums of the earlier nights that its guests hold.
	Night  float64 `json:"night"`
	Before float64 `json:"before"`
	// Explained is the variance of log demand that they account for.
	Explained float64 `json:"explained"`
}

// lift returns the factor on a night's usual demand.
func (c *competitorEffect) lift(at market) float64 {
	const most = 1.2
	return math.Exp(max(-most, min(most, c.Night*at.premium+c.Before*at.before)))
}

// fitCompetitors regresses the log of each night's bookings over its usual on the
// premiums. The lasso drops a premium that foretold nothing.
func (d *Model) fitCompetitors(m *features.Morning, past []entry) (c competitorEffect) {
	const steady, leastShopped = 2, 28 // rooms added to both, so that a small count has a log; nights
	var rows []regress.Row
	b := &d.Kinds[hotel.Public]
	for i := range past {
		e := &past[i]
		if !e.market.shopped {
			continue
		}
		p := pace{booked: e.rooms(hotel.Public), expected: d.usual(e, m.Property.Events)[hotel.Public] * e.seen(hotel.Public, b.Curves.shares(e.night))}
		rows = append(rows, regress.Row{X: []float64{e.market.premium, e.market.before},
			Y: math.Log((p.booked + steady) / (p.expected + steady)), Weight: 1 / b.variance(p)})
	}
	if len(rows) < leastShopped {
		return c
	}
	fitted := regress.Lasso(rows)
	c.Night, c.Before = fitted.Slopes[0], fitted.Slopes[1]
	var lifts recursive.Moments
	for _, r := range rows {
		lifts = lifts.Observe(fitted.At(r.X))
	}
	c.Explained = lifts.Variance()
	return c
}
