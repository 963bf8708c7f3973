package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/serving"
	"pricer/pricing"
)

// OverrideRequest sets the price of some nights by exactly one of Rate,
// Adjustment and Policy.
type OverrideRequest struct {
	Rate       *float64   `json:"rate,omitempty" example:"150"`
	Adjustment *float64   `json:"adjustment,omitempty" doc:"Instead of rate: 0.1 is 10% above the base BAR."`
	Policy     string     `json:"policy,omitempty" doc:"Instead of rate: take this policy's present price."`
	Reason     string     `json:"reason,omitempty" example:"Wedding in town"`
	ExpiresOn  hotel.Date `json:"expires_on,omitempty" doc:"The last day on which the override holds."`
	Confirm    bool       `json:"confirm,omitempty" doc:"Needed for a price outside the property's bounds."`
}

// Override sets the price of every night of span, or of none, and returns the
// overrides that it replaced. It is served at once, outlives later runs, and
// becomes one of the manager's pairs.
func (d *Desk) Override(ctx context.Context, actor, id string, span hotel.Span, seen Seen, req OverrideRequest) (replaced []serving.Override, err error) {
	span.To = cmp.Or(span.To, span.From)
	err = d.changeOverrides(ctx, actor, id, span, seen, func(tx *db.Tx, gate *publish.Gate, s *serving.Snapshot) error {
		day := gate.Day()
		if err := req.check(span, day); err != nil {
			return err
		}
		base, err := bases(ctx, tx, s, span, day)
		if err != nil {
			return err
		}
		var overrides []hotel.Override
		for night := span.From; night <= span.To; night++ {
			o, err := req.override(s, night, day)
			if err != nil {
				return err
			}
			overrides = append(overrides, o)
		}
		if err := checkBounds(&s.Property, overrides, base); err != nil && !req.Confirm {
			return err
		}
		action, detail := "overrode "+span.String(), req.describe(s.Property.Currency)
		if err := errors.Join(tx.SetOverrides(ctx, overrides), tx.Audit(ctx, actor, action, detail)); err != nil {
			return err
		}
		replaced = s.OverridesWithin(span)
		return gate.Amend(ctx, hotel.ByOverride, action+", "+detail)
	})
	return replaced, err
}

// EndOverrides gives the nights of span back to the live policy.
func (d *Desk) EndOverrides(ctx context.Context, actor, id string, span hotel.Span, seen Seen) error {
	span.To = cmp.Or(span.To, span.From)
	return d.changeOverrides(ctx, actor, id, span, seen, func(tx *db.Tx, gate *publish.Gate, _ *serving.Snapshot) error {
		ended, err := tx.EndOverrides(ctx, span.From, span.To, gate.Day())
		if err != nil || ended == 0 {
			return err
		}
		action := "ended the override of " + span.String()
		if err := tx.Audit(ctx, actor, action, ""); err != nil {
			return err
		}
		return gate.Amend(ctx, hotel.ByOverride, action)
	})
}

// changeOverrides runs f if seen has the tag of the overrides of span, or of all.
func (d *Desk) changeOverrides(ctx context.Context, actor, id string, span hotel.Span, seen Seen, f func(*db.Tx, *publish.Gate, *serving.Snapshot) error) error {
	known, err := d.Snapshot(ctx, id) // whose calendar need not be read again
	if err := cmp.Or(err, span.Check()); err != nil {
		return err
	}
	return d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		s, err := serving.Load(ctx, tx, known)
		if err != nil {
			return err
		}
		if now := s.OverridesWithin(span); !seen.Matches(OverridesTag(now)) && !seen.Matches(OverridesTag(s.OverridesWithin(hotel.Span{}))) {
			return hotel.Changedf("the overrides have changed since they were shown: %s", DescribeOverrides(now, s.Property.Currency))
		}
		return f(tx, gate, s)
	})
}

// DescribeOverrides says in a sentence what some nights' overrides are.
func DescribeOverrides(overrides []serving.Override, money hotel.Currency) string {
	if len(overrides) == 0 {
		return "there is none on those nights"
	}
	o := overrides[0]
	first := OverrideRequest{Rate: unlessZero(o.Rate), Adjustment: o.Adjustment, Reason: o.Reason, ExpiresOn: o.ExpiresOn}
	text := fmt.Sprintf("%s is set to %s", o.Date, first.describe(money))
	if last := len(overrides) - 1; last > 0 {
		text = fmt.Sprintf("%d nights up to %s have one, and %s", len(overrides), overrides[last].Date, text)
	}
	return text
}

// checkBounds names every night whose price is outside the bounds, with the figures of the furthest.
func checkBounds(p *hotel.Property, overrides []hotel.Override, base func(hotel.Date) features.Base) error {
	var outside []hotel.Span
	var furthest string
	nights, most := 0, 0.0
	for _, o := range overrides {
		base := base(o.Date).Rate
		rate := o.Price(base)
		if pricing.Allowed(p.Guardrails, base, rate) {
			continue
		}
		if last := len(outside) - 1; last >= 0 && outside[last].To == o.Date-1 {
			outside[last].To = o.Date
		} else {
			outside = append(outside, hotel.Span{From: o.Date, To: o.Date})
		}
		low, high := pricing.Bounds(p.Guardrails, base)
		if nights++; pricing.Factor(rate, max(low, min(high, rate))) > most {
			most = pricing.Factor(rate, max(low, min(high, rate)))
			furthest = fmt.Sprintf("%s for %s is outside the bounds of %s to %s", p.Currency.Format(rate), o.Date, p.Currency.Format(low), p.Currency.Format(high))
		}
	}
	switch nights {
	case 0:
		return nil
	case 1:
		return hotel.Unconfirmedf("%s; confirm it if it is meant", furthest)
	}
	spans := make([]string, len(outside))
	for i, span := range outside {
		spans[i] = span.String()
	}
	return hotel.Unconfirmedf("%d of the %d nights are out of bounds (%s). At the furthest, %s; confirm it if it is meant", nights, len(overrides), strings.Join(spans, ", "), furthest)
}

// bases returns the base BAR by night: the calendar's if it covers span, and else the one a run would use.
func bases(ctx context.Context, tx *db.Tx, s *serving.Snapshot, span hotel.Span, day hotel.Date) (func(hotel.Date) features.Base, error) {
	if c := s.Calendar; c != nil && span.From >= c.AsOf && span.To.Sub(c.AsOf) < len(c.Nights) {
		return func(night hotel.Date) features.Base { return c.Nights[night-c.AsOf].Base }, nil
	}
	m, err := tx.Morning(ctx, day)
	if err != nil {
		return nil, err
	}
	return m.BaseBAR, pricing.CheckBase(m)
}

func (r OverrideRequest) check(span hotel.Span, day hotel.Date) error {
	ways := 0
	for _, given := range []bool{r.Rate != nil, r.Adjustment != nil, r.Policy != ""} {
		if given {
			ways++
		}
	}
	switch last := day.Add(2 * hotel.Horizon); {
	case ways != 1:
		return hotel.Invalidf("give exactly one of rate, adjustment and policy")
	case span.From < day || span.To > last:
		return hotel.Invalidf("an override is for nights from %s to %s", day, last)
	case r.ExpiresOn != 0 && r.ExpiresOn < day:
		return hotel.Invalidf("expires_on %s has already passed", r.ExpiresOn)
	}
	return hotel.CheckText("reason", r.Reason)
}

func (r OverrideRequest) override(s *serving.Snapshot, night, day hotel.Date) (hotel.Override, error) {
	money := s.Property.Currency
	o := hotel.Override{Decision: hotel.Decision{Date: night, DecidedOn: day}, Reason: r.Reason, ExpiresOn: r.ExpiresOn}
	switch {
	case r.Adjustment != nil:
		o.Adjustment = *r.Adjustment
	case r.Rate != nil:
		if o.Rate = money.Money(*r.Rate); o.Rate <= 0 {
			return o, hotel.Invalidf("rate must be a room price above zero")
		}
	default:
		if s.Calendar == nil || s.Calendar.Sheet(r.Policy) == nil || s.Calendar.CheckSellable(r.Policy) != nil || len(s.Nights(hotel.Span{From: night, To: night})) == 0 {
			return o, hotel.Invalidf("the calendar has no price of policy %q for %s", r.Policy, night)
		}
		o.Rate = s.Calendar.Sheet(r.Policy).Prices[night-s.Calendar.AsOf].Rate
	}
	return o, o.Validate()
}

func (r OverrideRequest) describe(money hotel.Currency) string {
	text := "the price of " + r.Policy
	if r.Rate != nil {
		text = money.Format(money.Money(*r.Rate)) + " " + money.Code
	} else if r.Adjustment != nil {
		text = fmt.Sprintf("%+.1f%%", 100**r.Adjustment)
	}
	if r.ExpiresOn != 0 {
		text += " until " + r.ExpiresOn.String()
	}
	if r.Reason != "" {
		text += ": " + r.Reason
	}
	return text
}
