// Package demand forecasts the rooms that each night will end with: the books
// that survive, and the share of the free rooms that is still to be sold.
//
// That share is a Bayesian regression on the calendar and the books, fitted to
// the hotel's own past at each of several days out.
package demand

import (
	"fmt"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/cancel"
)

const (
	// memory is the span of nights that the model learns from.
	memory = 3 * hotel.Year
	// minNights is the fewest nights that a forecast is made from.
	minNights = 14
)

// fittedDays are the days out that get a regression. Those between are interpolated.
var fittedDays = []int{0, 1, 3, 7, 14, 30, 60, 90, 150, 240, hotel.Horizon - 1}

// Model is what a hotel's past says about its nights. It is immutable and can be
// stored as JSON.
type Model struct {
	Cancel *cancel.Model `json:"cancel"`
	Design design        `json:"design"`
	// Horizons follow fittedDays. A hotel with too little history has none.
	Horizons []horizon `json:"horizons"`
}

// Fit learns from the books of m.
func Fit(m *features.Morning) (*Model, error) {
	losses, err := cancel.Fit(m)
	if err != nil {
		return nil, err
	}
	d := &Model{Cancel: losses, Design: newDesign(m)}
	if len(m.Holds) == 0 || d.Design.Since >= m.AsOf {
		return d, nil
	}
	past := newPast(m, d)
	if len(past.nights) < minNights {
		return d, nil
	}
	for _, daysOut := range fittedDays {
		h, err := fitHorizon(daysOut, past.examples(daysOut), past.families)
		if err != nil {
			return nil, fmt.Errorf("learning pickup at %d days out: %w", daysOut, err)
		}
		d.Horizons = append(d.Horizons, h)
	}
	return d, nil
}

// past holds the nights that a model learns from.
type past struct {
	*features.Morning
	ledger   *ledger
	nights   []example // with their calendar inputs and no position
	families []family
}

func newPast(m *features.Morning, d *Model) *past {
	since := d.Design.Since
	p := &past{Morning: m, ledger: newLedger(m.Books, d.Cancel, since-maxLead, max(m.FirstNight(), since-maxLead), m.AsOf+2*reach)}
	closed := findClosures(m.Books)
	// An export lacks the guests who arrived before it starts, so its first nights are short.
	for night := since + min(7, (m.AsOf-since)/8); night < m.AsOf; night++ {
		if !closed.on(night) {
			var in inputs
			d.Design.calendar(&in, night, m.Property.Events)
			p.nights, p.families = append(p.nights, example{night: night, final: float64(m.Final(night)), x: in.values}), in.families
		}
	}
	return p
}

// examples returns the nights as they stood that many days out. Mornings before
// the first booking are left out if there are enough later ones. Otherwise they
// count as empty books, which teaches that a far night ends like a usual one.
func (p *past) examples(daysOut int) []example {
	const enough = 56
	covered := slices.IndexFunc(p.nights, func(e example) bool { return e.night.Add(-daysOut) >= p.Holds[0].From })
	if covered < 0 {
		covered = len(p.nights)
	}
	examples := slices.Clone(p.nights[max(0, min(covered, len(p.nights)-enough)):])
	for i := range examples {
		e := &examples[i]
		e.position = p.ledger.position(e.night, e.night.Add(-daysOut), float64(p.Property.Rooms))
	}
	return examples
}
