package pricing

import (
	"fmt"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/zakrules"
)

// Run is the input of Price.
type Run struct {
	Morning *features.Morning
	// Now, if set, holds the bookings made since, as the next morning would. The six factors
	// stay those of Morning, and the optimiser sees the books as they are now.
	Now   *features.Morning
	Table *zakrules.Table
	// Models must have been trained on or before the morning.
	Models *Models
	// Previous is the latest calendar of an earlier morning, or nil.
	Previous *Calendar
	// Anchor holds the rates that the live policy moves on from. It defaults to those that were live in Previous.
	Anchor *Anchor
	// Policies defaults to All. The table always prices, since it is the stand-in.
	Policies []Policy
	// Nights defaults to hotel.Horizon.
	Nights int
}

// Price makes a morning's calendar. The same Run always gives the same calendar.
// A policy that fails does not fail the run: its sheet says so and holds the
// table's prices. CheckSellable says whether those may go on sale.
func Price(r Run) (*Calendar, error) {
	m := r.Morning
	c := &Calendar{AsOf: m.AsOf, Currency: m.Property.Currency, TableVersion: r.Table.Version, Live: m.Property.LivePolicy, Recap: r.recap()}
	s, err := r.situation()
	if err != nil {
		return nil, err
	}
	for i, state := range s.States {
		c.Nights = append(c.Nights, Night{State: state, Base: m.BaseBAR(state.Date), Outlook: s.Outlook[i]})
	}
	r.control(c, s)

	policies := r.Policies
	if policies == nil {
		policies = All()
	}
	if !slices.ContainsFunc(policies, func(p Policy) bool { return p.Name() == Zak{}.Name() }) {
		policies = append([]Policy{Zak{}}, policies...)
	}
	proposals := make([][]Proposal, len(policies))
	for i, p := range policies {
		sheet := Sheet{Policy: p.Name(), Unfit: r.Models.Expert.unfit(p.Name())}
		s.Live = p.Name() == c.Live
		if proposals[i], err = Propose(p, s); err != nil {
			sheet.Failed = err.Error()
			if proposals[i], err = Propose(Zak{}, s); err != nil {
				return nil, err
			}
		}
		c.Policies = append(c.Policies, sheet)
	}
	for i := range c.Policies {
		r.applyGuardrails(c, &c.Policies[i], proposals[i])
	}
	return c, nil
}

// Propose asks a policy for its proposals and refuses any that is not a number.
// Its error names the policy.
func Propose(p Policy, s *Situation) (proposals []Proposal, err error) {
	defer func() {
		if fault := recover(); fault != nil { // gonum reports bad numbers by panicking
			err = fmt.Errorf("%v", fault)
		}
		if err != nil {
			proposals, err = nil, fmt.Errorf("%s could not price: %w", p.Name(), err)
		}
	}()
	if proposals, err = p.Propose(s); err != nil {
		return nil, err
	}
	for i, state := range s.States {
		if a := proposals[i].Adjustment + proposals[i].Test; math.IsNaN(a) || math.IsInf(a, 0) {
			return nil, fmt.Errorf("its adjustment at %d days out is %v", state.DaysOut, a)
		}
	}
	return proposals, nil
}

// applyGuardrails fills in the sheet. The live sheet moves from the rates that
// were live before, whichever policy made them; any other from its own.
func (r Run) applyGuardrails(c *Calendar, sheet *Sheet, proposals []Proposal) {
	before := r.previous(sheet.Policy)
	if live, _ := c.Serving(c.Live); live == sheet {
		before = r.liveAnchor()
	}
	g := r.Morning.Property.Guardrails
	sheet.Prices = make([]Priced, len(proposals))
	for i, p := range proposals {
		base := c.Nights[i].Base
		sheet.Prices[i] = priced(g, base.Rate, p, before.on(g, c.AsOf.Add(i), base))
	}
}

func (r Run) liveAnchor() *Anchor {
	if r.Anchor != nil || r.Previous == nil {
		return r.Anchor
	}
	live, _ := r.Previous.Serving(r.Previous.Live)
	return r.previous(live.Policy)
}

// previous returns a policy's own rates in the previous calendar, or nil.
func (r Run) previous(policy string) *Anchor {
	if r.Previous == nil || r.Previous.Sheet(policy) == nil {
		return nil
	}
	return &Anchor{PriceList: r.Previous.list(r.Previous.Sheet(policy)), Days: max(1, r.Morning.AsOf.Sub(r.Previous.AsOf))}
}

// priced applies the guardrails to a proposal. A price test runs only if the
// limits and the rounding would let it go either way: dropping one direction alone would tie the
// tests to demand, and they would stop being random.
func priced(g hotel.Guardrails, base hotel.Money, p Proposal, from anchor) Priced {
	out := Priced{Adjustment: p.Adjustment, Reason: p.Reason, RoomValue: p.RoomValue}
	out.Rate, out.Guardrails = guard(g, base, p.Adjustment, from)
	if p.Test != 0 {
		tested, acted := guard(g, base, (1+p.Adjustment)*(1+p.Test)-1, from)
		mirror, mirrored := guard(g, base, (1+p.Adjustment)*(1-p.Test)-1, from.mirrored())
		if !Limited(acted) && !Limited(mirrored) && mirror != out.Rate {
			out.Rate, out.Guardrails, out.Test = tested, acted, tested.Over(out.Rate)
		}
	}
	if out.Test != 0 {
		out.Reason += fmt.Sprintf(" A random price test of %+.1f%% is added, to learn how guests respond.", 100*out.Test)
	}
	if base.Adjust(p.Adjustment) != out.Rate {
		out.Adjustment = out.Rate.Over(base)
	}
	return out
}

// Limited reports whether a guardrail other than rounding acted.
func Limited(acted []Guardrail) bool { return len(acted) > 0 && acted[0] != Rounding }
