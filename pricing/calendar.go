package pricing

import (
	"slices"

	"pricer/features"
	"pricer/hotel"
)

// Calendar is the result of one run: every policy's price for every night.
type Calendar struct {
	AsOf         hotel.Date     `json:"as_of"`
	Currency     hotel.Currency `json:"currency"`
	TableVersion int            `json:"table_version"`
	// Live is the policy that the property had chosen when the run was made.
	Live      string         `json:"live"`
	Nights    []Night        `json:"nights"`
	Policies  []Sheet        `json:"policies"`
	Recap     Recap          `json:"recap"`
	Yieldable []SegmentRates `json:"yieldable,omitempty"`
	// Groups is nil if the run did not value the rooms.
	Groups *GroupHabits `json:"groups,omitempty"`
}

// Night is what the run knew about one night.
type Night struct {
	State   features.State `json:"state"`
	Base    features.Base  `json:"base"`
	Outlook Outlook        `json:"outlook"`
	// Controls are zero in a calendar of schema version 4.
	Controls Controls `json:"controls,omitzero"`
}

// Sheet is one policy's prices, running beside Calendar.Nights.
type Sheet struct {
	Policy string `json:"policy"`
	// Failed says why the policy could not price. The prices are then the table's.
	Failed string `json:"failed,omitempty"`
	// Unfit says why the prices, though the policy's own, must not be served as live.
	Unfit  string   `json:"unfit,omitempty"`
	Prices []Priced `json:"prices"`
}

// Priced is one policy's price for one night.
type Priced struct {
	Rate hotel.Money `json:"rate"`
	// Adjustment is the policy's own when no guardrail or test moved the price,
	// and otherwise the one that Rate amounts to.
	Adjustment float64     `json:"adjustment"`
	Guardrails []Guardrail `json:"guardrails,omitempty"`
	Reason     string      `json:"reason"`
	// Test is the price test in Rate, as in hotel.PriceList.
	Test      float64     `json:"test,omitempty"`
	RoomValue hotel.Money `json:"room_value,omitempty"`
}

// Index returns the position of night in Nights, and false if it is not there.
func (c *Calendar) Index(night hotel.Date) (int, bool) {
	i := night.Sub(c.AsOf)
	return i, i >= 0 && i < len(c.Nights)
}

// Sheet returns a policy's prices, or nil if the run did not have that policy.
func (c *Calendar) Sheet(policy string) *Sheet {
	for i := range c.Policies {
		if c.Policies[i].Policy == policy {
			return &c.Policies[i]
		}
	}
	return nil
}

// Serving returns the prices that guests see when policy is the live one. If
// they are the table's in its place, why says so.
func (c *Calendar) Serving(policy string) (sheet *Sheet, why string) {
	switch sheet = c.Sheet(policy); {
	case sheet == nil:
		why = policy + " was not part of this run"
	case sheet.Failed != "":
		why = sheet.Failed
	case sheet.Unfit != "":
		why = sheet.Unfit
	default:
		return sheet, ""
	}
	return c.Sheet(Zak{}.Name()), why
}

// CheckSellable refuses to put the table on sale in the optimiser's place: it
// discounts nights that are selling out. It does stand in for its own imitators.
func (c *Calendar) CheckSellable(policy string) error {
	if _, why := c.Serving(policy); why != "" && policy == (Optimizer{}).Name() {
		return hotel.Conflictf("%s; the prices on sale stay as they are", why)
	}
	return nil
}

// PriceList returns the rates of the sheet that serves when policy is live.
func (c *Calendar) PriceList(policy string) hotel.PriceList {
	sheet, _ := c.Serving(policy)
	return c.list(sheet)
}

func (c *Calendar) list(sheet *Sheet) hotel.PriceList {
	n := len(c.Nights)
	list := hotel.PriceList{AsOf: c.AsOf, Base: make([]hotel.Money, n), Rates: make([]hotel.Money, n), Tests: make([]float32, n)}
	for i, p := range sheet.Prices {
		list.Base[i], list.Rates[i], list.Tests[i] = c.Nights[i].Base.Rate, p.Rate, float32(p.Test)
	}
	return list
}

// WithLive returns a copy of c in which policy is live, its prices held to the
// guardrails and to the daily move from an anchor.
func (c *Calendar) WithLive(policy string, g hotel.Guardrails, from *Anchor) *Calendar {
	next := *c
	next.Live, next.Policies = policy, slices.Clone(c.Policies)
	sheet, _ := next.Serving(policy)
	sheet.Prices = slices.Clone(sheet.Prices)
	for i, p := range sheet.Prices {
		base := c.Nights[i].Base.Rate
		if rate, acted := guard(g, base, p.Rate.Over(base), from.on(g, c.AsOf.Add(i), c.Nights[i].Base)); rate != p.Rate {
			p.Rate, p.Adjustment, p.Guardrails, p.Test = rate, rate.Over(base), acted, 0
			sheet.Prices[i] = p
		}
	}
	return &next
}
