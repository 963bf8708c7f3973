package serving

import (
	"fmt"
	"strings"
	"time"

	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
)

// State is a night's six factors and the numbers behind them.
type State struct {
	Date    hotel.Date       `json:"date"`
	DaysOut int              `json:"days_out" example:"5"`
	Bucket  features.Bucket  `json:"bucket" example:"4-7"`
	BaseBAR float64          `json:"base_bar" example:"130.2"`
	Factors features.Factors `json:"factors" doc:"Books, price, pickup, forecast, competitors, elasticity: 1, -1, or 0 when unknown."`
	Inputs  features.Inputs  `json:"inputs"`
}

func stateOf(s *features.State) State {
	return State{s.Date, s.DaysOut, features.BucketOf(s.DaysOut), s.BaseBAR, s.Factors(), s.Inputs}
}

// Nights returns the calendar's nights within span.
func (s *Snapshot) Nights(span hotel.Span) []pricing.Night {
	start, end := span.Within(s.Calendar.AsOf, len(s.Calendar.Nights))
	return s.Calendar.Nights[start:end]
}

// States returns the states of the nights within span.
func (s *Snapshot) States(span hotel.Span) []State {
	states := []State{}
	for _, night := range s.Nights(span) {
		states = append(states, stateOf(&night.State))
	}
	return states
}

// Night is all there is to say about the price of one night.
type Night struct {
	RatesHeader
	State
	Price
	Inventory
	BaseSource features.BaseSource    `json:"base_source" enum:"uploaded,setting,derived"`
	Override   *Override              `json:"override,omitempty"`
	Forecast   pricing.Outlook        `json:"forecast"`
	Policies   map[string]PolicyPrice `json:"policies" doc:"Each policy's own price, before any override."`
	Reasons    []string               `json:"reasons" doc:"The served price, the six factors, and then any restrictions, in words."`
}

// PolicyPrice is one policy's answer.
type PolicyPrice struct {
	Price
	Reason  string `json:"reason"`
	StandIn string `json:"stand_in,omitempty" doc:"The policy that priced in this one's place."`
}

// Night explains one night of the calendar.
func (s *Snapshot) Night(date hotel.Date, now time.Time) (*Night, error) {
	c := s.Calendar
	i, ok := c.Index(date)
	if !ok {
		return nil, hotel.NotFoundf("%s is not in the calendar, which runs from %s to %s", date, c.AsOf, c.AsOf.Add(len(c.Nights)-1))
	}
	live, header := s.sheet("", now)
	night := &c.Nights[i]
	n := &Night{RatesHeader: header, State: stateOf(&night.State), Price: s.Rate(live, i).Price, Inventory: s.Inventory(i),
		BaseSource: night.Base.Source, Forecast: night.Outlook, Policies: map[string]PolicyPrice{}}
	for _, sheet := range c.Policies {
		n.Policies[sheet.Policy] = PolicyPriceOf(sheet.Prices[i], c.Currency, sheet.Failed)
	}
	if o, ok := s.Override(date); ok {
		n.Override = new(overrideOf(o, c.Currency))
	}
	n.Reasons = []string{n.summary(c.Currency, PolicyPriceOf(live.Prices[i], c.Currency, "").Reason)}
	for _, e := range pricing.Explain(&night.State, c.Currency) {
		n.Reasons = append(n.Reasons, e.Name+": "+e.Sentence)
	}
	n.Reasons = append(n.Reasons, s.ExplainRestrictions(i)...)
	return n, nil
}

// PolicyPriceOf describes a price. failure, if not empty, is why it is the table's.
func PolicyPriceOf(p pricing.Priced, money hotel.Currency, failure string) PolicyPrice {
	shown := PolicyPrice{Price: PriceOf(p, money), Reason: p.Reason}
	if pricing.Limited(p.Guardrails) {
		shown.Reason += " The price was then limited by " + pricing.Join(p.Guardrails) + "."
	}
	if failure != "" {
		shown.StandIn, shown.Reason = pricing.Zak{}.Name(), "The table stands in ("+failure+"). "+shown.Reason
	}
	return shown
}

func (n *Night) summary(money hotel.Currency, reason string) string {
	price := fmt.Sprintf("The rate is %s %s, %+.1f%% on the base BAR of %s.",
		money.Format(money.Money(n.Rate)), money, 100*n.Adjustment, money.Format(money.Money(n.BaseBAR)))
	switch {
	case n.Override != nil:
		return strings.TrimSpace(price + " It is a manual override. " + n.Override.Reason)
	case n.StandIn != nil:
		price += fmt.Sprintf(" The table stands in for %s (%s).", n.StandIn.For, n.StandIn.Reason)
	}
	return price + " " + reason
}
