// Package refine proposes a better rule table from what a hotel has observed.
//
// Once a night is over, its demand is known, and with the learned price response it
// can be sold again at other prices. What it asks for at each days out is an
// observation of the best δ for the state that the night was in. One correlated
// belief over the table takes them all in, so that a cell seldom visited learns
// from similar states and buckets.
package refine

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/models/response"
	"pricer/zakrules"
)

const (
	// MinNights is the least history from which a table is proposed.
	MinNights = 56
	maxNights = 2 * hotel.Year
	// step is the half point to which a δ is rounded.
	step = 0.005
	// z90 makes a normal interval of 90%.
	z90 = 1.645
)

// Proposal is a set of changes to one version of the table.
type Proposal struct {
	AsOf        hotel.Date          `json:"as_of" doc:"The morning up to which the hotel's data was used."`
	BaseVersion int                 `json:"base_version" doc:"The version of the table that the changes apply to."`
	Convention  zakrules.Convention `json:"convention"`
	Nights      int                 `json:"nights" doc:"Past nights learned from."`
	Response    response.Estimate   `json:"response" doc:"The price elasticity that the proposal rests on."`
	// Changes are in the order of the table.
	Changes []Change `json:"changes"`
}

// Change is a new δ for one cell, with the evidence for it.
type Change struct {
	zakrules.Rule
	Was  float64 `json:"was" doc:"The cell's present δ."`
	Low  float64 `json:"low" doc:"Lower end of the 90% interval for the best δ at the proposal's elasticity. The guardrails do not cut it."`
	High float64 `json:"high" doc:"Upper end of the 90% interval."`
	// ElasticityDoubt is kept apart from the interval because it moves all cells together, and no number of nights narrows it.
	ElasticityDoubt float64 `json:"elasticity_doubt" doc:"How far the best δ moves, either way, with the elasticity at the ends of its own interval."`
	Limited         bool    `json:"limited" doc:"The best δ lies beyond a guardrail, and delta stops there."`
	Evidence
}

// Evidence is what was seen in one state and bucket. Where it is empty, a change
// rests on similar cells alone.
type Evidence struct {
	Nights int     `json:"nights" doc:"Past nights that were in this state at these days out."`
	Rooms  float64 `json:"rooms" doc:"Rooms that guests wanted in that time, at base BAR."`
	Filled float64 `json:"filled" doc:"Share of those nights on which demand was enough to fill the hotel."`
}

// Propose learns from the nights before m.AsOf, given the hotel's usual demand
// and its belief about price response. It changes no cell by less than a point.
//
// The sixth factor describes the hotel, not the night, so two rows that differ
// only in it get the same δ.
func Propose(m *features.Morning, table *zakrules.Table, usual *demand.Model, guests *response.Belief) (*Proposal, error) {
	past := usual.Hindsight(m, maxNights, &guests.Guests)
	if len(past) < MinNights {
		return nil, hotel.Invalidf("%s has %d past nights with bookings before %s, and refining the table needs %d: import more reservations",
			m.Property.ID, len(past), m.AsOf, MinNights)
	}
	p := &Proposal{AsOf: m.AsOf, BaseVersion: table.Version, Convention: table.Convention, Nights: len(past), Response: guests.Estimate(), Changes: []Change{}}
	seen := observe(m, past, guests)
	if len(seen.tallies) == 0 {
		return nil, hotel.Invalidf("%s has no base BAR for its past nights: set base_bar, or upload a BAR calendar", m.Property.ID)
	}
	belief := believe(table, seen)
	for row := range zakrules.Rows {
		for b := range features.Bucket(features.Buckets) {
			c := cellOf(zakrules.RowFactors(row), b)
			mean, variance := belief.about(c)
			change := Change{Rule: zakrules.Rule{Factors: zakrules.RowFactors(row), Bucket: b}, Was: table.Cells[row][b].Delta, Evidence: seen.evidence(c)}
			change.set(table.Convention, m.Property.Guardrails, mean, z90*math.Sqrt(variance))
			change.ElasticityDoubt = math.Round(seen.doubt[b]/step) / (1 / step)
			if math.Abs(change.Delta-change.Was) > 1.5*step {
				p.Changes = append(p.Changes, change)
			}
		}
	}
	return p, nil
}

// set turns a belief about the best adjustment into a δ within the guardrails, and an
// interval that is rounded outwards.
func (c *Change) set(convention zakrules.Convention, g hotel.Guardrails, mean, margin float64) {
	delta := func(round func(float64) float64, adjustment float64) float64 {
		return convention.Adjustment(round(adjustment/step)/(1/step)) + 0
	}
	allowed := max(-zakrules.MaxDelta, min(zakrules.MaxDelta, g.Clamp(mean)))
	low, high := delta(math.Floor, mean-margin), delta(math.Ceil, mean+margin)
	c.Delta, c.Low, c.High, c.Limited = delta(math.Round, allowed), min(low, high), max(low, high), allowed != mean
}

// Apply returns the table that was proposed for, with the changes made.
func (p *Proposal) Apply(table *zakrules.Table) (*zakrules.Table, error) {
	var edit zakrules.Edit
	for _, c := range p.Changes {
		edit.Rules = append(edit.Rules, c.Rule)
	}
	next, err := table.Apply(edit, zakrules.Learned)
	if err != nil {
		return nil, err
	}
	next.LearnedOn = max(next.LearnedOn, p.AsOf)
	return next, nil
}
