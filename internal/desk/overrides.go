package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/serving"
	"pricer/pricing"
)

// ErrUnconfirmed marks the refusal of an override outside the bounds. It is also hotel.ErrInvalid.
var ErrUnconfirmed = fmt.Errorf("unconfirmed: %w", hotel.ErrInvalid)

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

// Override sets the price of every night of span, or of none. It is served at
// once, outlives later runs, and becomes one of the manager's pairs.
func (d *Desk) Override(ctx context.Context, actor, id string, span hotel.Span, req OverrideRequest) error {
	span.To = cmp.Or(span.To, span.From)
	return d.change(ctx, id, func(tx *db.Tx) error {
		s, day, err := d.beforeChange(ctx, tx)
		if err != nil {
			return err
		}
		if err := errors.Join(span.Check(), req.check(span, day)); err != nil {
			return err
		}
		base, err := bases(ctx, tx, s, span, day)
		if err != nil {
			return err
		}
		var overrides []hotel.Override
		for night := span.From; night <= span.To; night++ {
			o, err := req.override(s, night, day, base(night).Rate)
			if err != nil {
				return err
			}
			overrides = append(overrides, o)
		}
		if err := errors.Join(tx.SetOverrides(ctx, overrides), tx.Audit(ctx, actor, "overrode "+span.String(), req.describe(s.Property.Currency))); err != nil {
			return err
		}
		return publish.Republish(ctx, tx, d.Now())
	})
}

// EndOverrides gives the nights of span back to the live policy.
func (d *Desk) EndOverrides(ctx context.Context, actor, id string, span hotel.Span) error {
	span.To = cmp.Or(span.To, span.From)
	return d.change(ctx, id, func(tx *db.Tx) error {
		_, day, err := d.beforeChange(ctx, tx)
		if err := errors.Join(err, span.Check()); err != nil {
			return err
		}
		ended, err := tx.EndOverrides(ctx, span.From, span.To, day)
		if err != nil || ended == 0 {
			return err
		}
		if err := tx.Audit(ctx, actor, "ended the override of "+span.String(), ""); err != nil {
			return err
		}
		return publish.Republish(ctx, tx, d.Now())
	})
}

func (d *Desk) beforeChange(ctx context.Context, tx *db.Tx) (*serving.Snapshot, hotel.Date, error) {
	s, err := serving.Load(ctx, tx, &serving.Snapshot{})
	if err != nil {
		return nil, 0, err
	}
	return s, publish.PricingDay(&s.Property, s.Run, d.Now()), nil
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

func (r OverrideRequest) override(s *serving.Snapshot, night, day hotel.Date, base hotel.Money) (hotel.Override, error) {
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
		if s.Calendar == nil || s.Calendar.Sheet(r.Policy) == nil || len(s.Nights(hotel.Span{From: night, To: night})) == 0 {
			return o, hotel.Invalidf("the calendar has no price of policy %q for %s", r.Policy, night)
		}
		o.Rate = s.Calendar.Sheet(r.Policy).Prices[night-s.Calendar.AsOf].Rate
	}
	if err := o.Validate(); err != nil {
		return o, err
	}
	if low, high := pricing.Bounds(s.Property.Guardrails, base); !r.Confirm && !pricing.Allowed(s.Property.Guardrails, base, o.Price(base)) {
		return o, &hotel.Error{Kind: ErrUnconfirmed, Field: "confirm", Message: fmt.Sprintf("%s for %s is outside the bounds of %s to %s; confirm it if it is meant",
			money.Format(o.Price(base)), night, money.Format(low), money.Format(high))}
	}
	return o, nil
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
