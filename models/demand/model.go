// Package demand is the one model of a hotel's demand, behind both its forecast and its prices.
//
// For night n and each kind of business k, the rooms booked in stage s of the time
// before it, less those that will cancel, have the mean
//
//	usualₖ(n) × surgeₖ(n) × shareₖ(n, s) × availabilityₖ(n, s) × sales(price)
//
// usual is a regression on the calendar, share the booking curve, and surge a
// correlated belief that each morning's books revise. availability is the part of the
// demand that finds a room. Only the public has a price response, sales. Without the
// last two factors, the product is unconstrained demand at base BAR.
package demand

import (
	"fmt"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/cancel"
	"pricer/models/response"
)

const (
	// memory is the span of nights that the model learns from.
	memory = 3 * hotel.Year
	// leastNights of history give a forecast.
	leastNights = 14
)

// Model is what a hotel's past says about its nights. It is immutable and can be stored as JSON.
type Model struct {
	// Nights is the number of past nights that it was learned from.
	Nights   int                   `json:"nights"`
	Calendar calendar              `json:"calendar"`
	Kinds    [hotel.Kinds]Business `json:"kinds"`
	Cancel   *cancel.Model         `json:"cancel"`
	// Retention is the share of the rooms on the books at the start of each stage that are stayed.
	Retention   ByStage           `json:"retention"`
	Capacity    capacity          `json:"capacity"`
	Competitors competitorEffect  `json:"competitors"`
	Rationing   Rationing         `json:"rationing"`
	Evidence    response.Evidence `json:"evidence"`
	// Rebooking is the share of public guests who cancel and book again when their stay becomes cheaper.
	Rebooking float64 `json:"rebooking"`
	// Fills turn the books and the demand to come into final rooms, at each of the horizons.
	Fills [len(horizons)]fill `json:"fills"`
}

// Business is the usual demand of one kind.
type Business struct {
	// Season holds the coefficients of the log of a night's demand, or nil if the hotel has no such business.
	Season []float64 `json:"season"`
	Curves Curves    `json:"curves"`
	// Stays are by the weekday of the night.
	Stays [7]Stays `json:"stays"`
	Noise Noise    `json:"noise"`
	// Pays is its mean rate in each season, as a multiple of BAR.
	Pays BySeason `json:"pays"`
}

// Fit learns from the nights that are over, and from what guests made of Pricer's prices.
func Fit(m *features.Morning) (*Model, error) {
	losses, err := cancel.Fit(m)
	if err != nil {
		return nil, err
	}
	first, end := history(m)
	d := &Model{Calendar: newCalendar(m, first, end), Cancel: losses, Rebooking: fitRebooking(m)}
	for kind := range hotel.Kinds {
		d.Kinds[kind].Stays = measureStays(m.Holds, first, inRooms(kind))
	}
	d.Capacity.Overbooks = overbooks(m, first, end)
	past := d.ledger(m, first, end)
	for i := range past {
		if !past[i].closed {
			d.Nights++
		}
	}
	d.Retention, d.Capacity.Margin = fitRetention(past), fitMargin(m, past)
	d.Capacity.Softness = d.Capacity.fitSoftness(past)
	d.Rationing = d.fitRationing(past)
	d.fitRates(m, first)
	d.Kinds[hotel.Public].Curves = guessedCurves()
	d.expose(past, &d.Belief(m.Property.Elasticity, 1).Guests)
	for kind := range hotel.Kinds {
		d.fitBusiness(m, kind, past)
	}

	evidence, err := response.Weigh(d.trials(m))
	if err != nil {
		return nil, err
	}
	d.Evidence = *evidence
	d.Evidence.Own = d.ownSlope(m, past)
	if d.Evidence.Bookings > 0 {
		d.expose(past, &d.Belief(m.Property.Elasticity, 1).Guests)
		d.fitBusiness(m, hotel.Public, past)
	}
	d.fitFills(m, past)
	return d, nil
}

func (d *Model) fitBusiness(m *features.Morning, kind hotel.Kind, past []entry) {
	b := &d.Kinds[kind]
	b.Curves = fitCurves(past, kind)
	b.Noise = Noise{Dispersion: b.Curves.dispersion(past, kind), Surge: guessedSurge}
	d.fitSeason(m, kind, past)
	if kind == hotel.Public {
		d.Competitors = competitorEffect{}
		d.Competitors = d.fitCompetitors(m, past)
	}
	b.Noise = d.fitNoise(m, kind, past)
}

// Belief returns the belief about price response to price by. own is the hotel's own figure for
// the elasticity, or zero, and scale multiplies the prior's, to see what a wrong one costs.
func (d *Model) Belief(own, scale float64) *response.Belief {
	prior := d.prior(own, scale)
	prior.Cautious = true
	return d.Evidence.Believe(prior)
}

// Estimate returns the elasticity to report, which owes nothing to caution.
func (d *Model) Estimate(own float64) response.Estimate {
	return d.Evidence.Believe(d.prior(own, 1)).Estimate()
}

func (d *Model) prior(own, scale float64) response.Prior {
	return response.Prior{Implied: scale * d.Rationing.Elasticity, Fills: d.Rationing.Fills(), Own: scale * own}
}

// Premises returns what a model fitted on m takes for granted. It may serve any later morning with the same.
func Premises(m *features.Morning) string {
	var kinds []string
	for _, s := range m.Segments {
		if s.Kind != hotel.Public {
			kinds = append(kinds, hotel.SegmentKey(s.Name)+":"+s.Kind.String())
		}
	}
	slices.Sort(kinds)
	return fmt.Sprintf("%d rooms since %s, %q", m.Property.Rooms, m.FirstNight(), kinds)
}

// history returns the nights to learn from. The first few are passed over,
// since an export lacks the guests who had arrived before it starts.
func history(m *features.Morning) (first, end hotel.Date) {
	_, end = m.Recorded()
	if len(m.Holds) == 0 {
		return end, end
	}
	return min(end, max(m.FirstNight()+max(0, min(7, (end-m.FirstNight())/8)), m.AsOf-memory)), end
}

// Window returns the number of days before a night in which that share of its public demand books.
func (d *Model) Window(share float64) int {
	stage := 0
	for ; stage < Stages && share > 0; stage++ {
		share -= d.Kinds[hotel.Public].Curves.Overall[stage]
	}
	return stageStarts[stage]
}

// Responses returns the price response of each stage's guests.
func (d *Model) Responses(guests *response.Guests) (curves [Stages]*response.Curve) {
	for stage, toCome := range d.Kinds[hotel.Public].Curves.toCome() {
		curves[stage] = guests.At(toCome)
	}
	return curves
}
