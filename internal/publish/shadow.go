package publish

import (
	"context"
	"errors"

	"pricer/db"
	"pricer/hotel"
	"pricer/pricing"
)

// shadow keeps a run's prices and publishes nothing. A new policy acts from the next run.
func (g *Gate) shadow(ctx context.Context, run *db.Run, c *pricing.Calendar) error {
	if err := c.CheckSellable(c.Live); err != nil || run.Cause != hotel.ByRun {
		return err
	}
	run.Status = db.Shadow
	return g.tx.AddRun(ctx, run, c)
}

// ChangePublishing follows a change of the way of publishing. Nothing waits for approval in
// shadow mode. On leaving it, what is on sale is sent only if it is today's or yesterday's:
// older prices would replace those that the hotel has set since, so the next run's go instead.
func (g *Gate) ChangePublishing(ctx context.Context, was hotel.Publishing) error {
	switch {
	case g.tx.Property.Publishing == hotel.Shadow:
		return g.tx.SupersedeWaiting(ctx, hotel.MaxDate)
	case was == hotel.Shadow && g.onSale.AsOf >= g.Day()-1:
		return g.Send(ctx)
	}
	return nil
}

// followShadow makes a run in shadow mode move on from, and be checked against, the last one
// there, as it would on sale. A publication as of a later morning than that one's comes first.
func (s *Start) followShadow(ctx context.Context, calendars calendars, asOf, published hotel.Date) error {
	run, err := calendars.tx.ShadowRun(ctx, asOf)
	if errors.Is(err, hotel.ErrNotFound) || err == nil && run.AsOf < published {
		return nil
	} else if err != nil {
		return err
	}
	if undone, err := calendars.tx.UndoneSince(ctx, run.ReadAt); undone || err != nil {
		return err
	}
	if s.Previous, err = calendars.of(ctx, run.ID); err != nil {
		return err
	}
	prices, err := candidateOf(run, s.Previous)
	prices.PriceList = prices.Recommended
	s.Anchor, s.baselines = anchorOf(prices, asOf), []baseline{{prices, s.Previous, run.Accepted}}
	return err
}
