package cli

import (
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
)

type ratesCommand struct {
	Property string     `required:"" help:"The property's id."`
	Policy   string     `help:"One of ${policies}. Default: the live policy."`
	From     hotel.Date `placeholder:"DATE" help:"First night."`
	To       hotel.Date `placeholder:"DATE" help:"Last night."`
	AsOf     hotel.Date `placeholder:"DATE" help:"The morning of the run. Default: the run being served."`
	formatFlag
}

func (c *ratesCommand) Run(e *env) error {
	span := hotel.Span{From: c.From, To: c.To}
	if err := span.Check(); err != nil {
		return err
	}
	d, err := e.desk()
	if err != nil {
		return err
	}
	s, err := d.PricedFor(e.ctx, db.AdminRole, c.Property, c.AsOf)
	if err != nil {
		return err
	}
	rates, err := s.Rates(c.Policy, d.Now())
	if err != nil {
		return err
	}
	start, end := span.Within(rates.AsOf, len(rates.Rates))
	rates.Rates = rates.Rates[start:end]
	if c.Format != "json" {
		sayCaveats(e, rates.RatesHeader)
	}
	return show(e, c.Format, rates, rates.Page(s.Property.Currency))
}

func sayCaveats(e *env, h serving.RatesHeader) {
	if h.Stale {
		e.say("These rates are as of %s, not today.", h.AsOf)
	}
	if h.StandIn != nil {
		e.say("%s stands in for %s: %s", h.Policy, h.StandIn.For, h.StandIn.Reason)
	}
	if h.Alert != "" {
		e.say("The latest run made no calendar: %s", h.Alert)
	}
}
