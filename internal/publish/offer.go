package publish

import (
	"context"
	"errors"
	"fmt"

	"pricer/db"
	"pricer/hotel"
	"pricer/pricing"
)

// ErrOvertaken means that a person changed something that a run started from
// while it was under way. It must be made again.
var ErrOvertaken = hotel.Conflictf("the settings, the records or the prices on sale changed during the run; run it again")

// Offer stores a run and decides what becomes of it. A run that its clearance
// holds needs no calendar.
func (g *Gate) Offer(ctx context.Context, run *db.Run, c *pricing.Calendar, cleared Clearance) error {
	if err := cleared.holds(ctx, g.tx); err != nil {
		return err
	}
	run.Cause, run.ReadAt, run.Accepted = hotel.ByRun, cleared.start.readAt, cleared.accepted
	switch {
	case cleared.Held():
		run.Status, run.Message = db.Held, cleared.message()
		return g.tx.AddRun(ctx, run, nil)
	case cleared.start.archived:
		run.Status = db.Archived
		return g.tx.AddRun(ctx, run, c)
	case cleared.confirmed != "":
		if err := g.tx.Audit(ctx, g.actor, "confirmed the run as of "+run.AsOf.String(), cleared.confirmed); err != nil {
			return err
		}
	}
	if err := g.tx.SupersedeWaiting(ctx, run.AsOf); err != nil {
		return err
	}
	if err := g.tx.SetCheckedBooks(ctx, db.CheckedBooks{Booked: cleared.booked}); err != nil {
		return err
	}
	if err := g.submit(ctx, run, c); err != nil {
		return err
	}
	if run.Status == db.Pending && !run.Replay { // a night that has filled closes without waiting
		return g.Amend(ctx, hotel.ByBooks, "")
	}
	return g.renewWaiting(ctx)
}

// submit stores a run whose calendar is fit to sell, and publishes it, leaves it waiting or keeps it in shadow.
func (g *Gate) submit(ctx context.Context, run *db.Run, c *pricing.Calendar) error {
	switch g.tx.Property.Publishing {
	case hotel.Approval:
		return g.wait(ctx, run, c)
	case hotel.Shadow:
		return g.shadow(ctx, run, c)
	}
	run.Status = db.Published
	if err := g.tx.AddRun(ctx, run, c); err != nil {
		return err
	}
	p, err := candidateOf(*run, c)
	if err != nil {
		return err
	}
	return g.pass(ctx, p)
}

func candidateOf(run db.Run, c *pricing.Calendar) (*hotel.Publication, error) {
	p := &hotel.Publication{
		Recommended: c.PriceList(c.Live), Advice: c.Advice(), Run: run.ID, Policy: c.Live, ReadAt: run.ReadAt, Day: run.AsOf, Cause: run.Cause,
		Replay: run.Replay && !run.Scheduled, // a scheduled run that the queue carried past midnight is only late
	}
	return p, c.CheckSellable(c.Live)
}

// ChangePolicy follows a change of the property's live policy. The calendar on
// sale is offered again under the new one, as a run of its own, unless a newer
// calendar is waiting for approval: then that is.
func (g *Gate) ChangePolicy(ctx context.Context) error {
	waiting, err := g.tx.WaitingRun(ctx)
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return err
	}
	if waiting.Cause == hotel.ByPolicy {
		if err := g.tx.SupersedeWaiting(ctx, hotel.MaxDate); err != nil {
			return err
		}
	}
	live := g.tx.Property.LivePolicy
	if g.onSale.Version != 0 && g.onSale.Policy != live && (waiting.Cause != hotel.ByRun || g.tx.Property.Publishing != hotel.Approval) {
		run, c, err := g.onSaleUnder(ctx, live)
		if err != nil {
			return err
		}
		if err := g.submit(ctx, &run, c); err != nil {
			return err
		}
	}
	return g.renewWaiting(ctx)
}

// PreviewPolicy returns what making policy live would put on sale. It changes nothing.
func (g *Gate) PreviewPolicy(ctx context.Context, policy string) (*Candidate, error) {
	if _, err := pricing.Find(policy); err != nil {
		return nil, err
	}
	if g.onSale.Version == 0 {
		return nil, hotel.NotFoundf("%s has no prices on sale to compare with", g.tx.Property.ID)
	}
	run, c, err := g.onSaleUnder(ctx, policy)
	if err != nil {
		return nil, err
	}
	return g.candidate(ctx, run, c)
}

func (g *Gate) onSaleUnder(ctx context.Context, policy string) (db.Run, *pricing.Calendar, error) {
	run, err := g.tx.Run(ctx, g.onSale.Run)
	if err != nil {
		return run, nil, err
	}
	c, err := g.tx.Calendar(ctx, run.ID)
	if err == nil {
		c, err = g.under(ctx, c, policy)
	}
	run = copyOf(run)
	run.Cause, run.Replay = hotel.ByPolicy, g.onSale.Replay
	return run, c, err
}

// under returns c with policy live, within a day's move of the earlier morning's
// rates and of any on sale for c's own morning.
func (g *Gate) under(ctx context.Context, c *pricing.Calendar, policy string) (*pricing.Calendar, error) {
	if err := c.CheckSellable(policy); err != nil {
		return nil, fmt.Errorf("%s cannot go live until a run has priced with it: %w", policy, err)
	}
	before, err := orZero(g.tx.PublicationBefore(ctx, c.AsOf))
	if err != nil {
		return nil, err
	}
	c = c.WithLive(policy, g.tx.Property.Guardrails, anchorOf(before, c.AsOf))
	if g.onSale.AsOf == c.AsOf {
		c = c.WithLive(policy, g.tx.Property.Guardrails, anchorOf(g.onSale, c.AsOf))
	}
	return c, nil
}

// copyOf returns a run that takes over another's calendar and models.
func copyOf(run db.Run) db.Run {
	run.CopyOf, run.Replay, run.Scheduled, run.Ticket = run.ID, run.Replay && !run.Scheduled, false, ""
	return run
}
