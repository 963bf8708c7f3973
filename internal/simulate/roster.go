package simulate

import (
	"context"
	"strings"

	"pricer/hotel"
	"pricer/internal/market"
	"pricer/pricing"
	"pricer/zakrules"
)

// The names of the baselines.
const (
	BestCard = "fixed"
	OwnBAR   = "own-bar"
	Informed = "informed"
	Refined  = "refined"
)

// Contender is a policy's entry in a comparison.
type Contender struct {
	Name  string
	Needs Needs
	// New returns the policy for one world. Only the best card and the informed
	// policy look at it.
	New func(*market.World) pricing.Policy

	// learn, if set, returns the rule table to use in place of the stage's.
	learn func(context.Context, *stage) (*zakrules.Table, error)
}

// Enter returns the entry of a policy that sees only what a hotel would.
func Enter(name string, p pricing.Policy) Contender {
	return Contender{Name: name, Needs: needsOf(p), New: func(*market.World) pricing.Policy { return p }}
}

// roster lists everything that can be compared, in the order of reports.
func roster(priorScale float64) []Contender {
	all := []Contender{
		{Name: BestCard, Needs: Books, New: func(w *market.World) pricing.Policy { return fixed{&w.Best} }},
		Enter(OwnBAR, fixed{}),
		Enter("occupancy-ladder", occupancyLadder),
		Enter("forecast-ladder", forecastLadder),
		Enter("textbook", textbook{}),
	}
	for _, p := range pricing.All() {
		all = append(all, entries(p, priorScale)...)
	}
	return append(all, Contender{Name: Informed, Needs: Books, New: newInformed})
}

// entries returns a production policy's entry, and those of its simpler forms.
func entries(p pricing.Policy, priorScale float64) []Contender {
	c := Enter(p.Name(), p)
	switch p.(type) {
	case pricing.Zak:
		return []Contender{c, {Name: Refined, Needs: c.Needs, New: c.New, learn: refinedTable}}
	case pricing.Optimizer:
		return []Contender{
			Enter("myopic", pricing.Optimizer{Valuation: pricing.Myopic, PriorScale: priorScale}),
			Enter("lookahead", pricing.Optimizer{Valuation: pricing.Lookahead, PriorScale: priorScale}),
			Enter(p.Name(), pricing.Optimizer{PriorScale: priorScale}),
		}
	}
	return []Contender{c}
}

// Names returns the names of the policies that can be compared.
func Names() []string {
	var names []string
	for _, c := range roster(1) {
		names = append(names, c.Name)
	}
	return names
}

func unknownPolicy(name string) error {
	return hotel.Invalidf("there is no policy %q; choose from %s", name, strings.Join(Names(), ", "))
}
