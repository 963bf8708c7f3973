package publish

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/pricing"
)

// Candidate is a run, and exactly what publishing it would put on sale.
type Candidate struct {
	Run      db.Run
	Calendar *pricing.Calendar
	Prices   *hotel.Publication
}

func (g *Gate) candidate(ctx context.Context, run db.Run, c *pricing.Calendar) (*Candidate, error) {
	p, err := candidateOf(run, c)
	if err == nil {
		_, err = g.complete(ctx, p)
	}
	return &Candidate{run, c, p}, err
}

// digest covers all that an approver answers for, with the rates that will follow the overrides.
func (c *Candidate) digest() string {
	p := c.Prices
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, p.AsOf, p.Policy, p.Rates, p.Recommended.Rates, p.Products, p.Advice)))
}

// ErrOutdated means that the run which waits for approval would no longer publish
// the prices that it was stored with. Any change through the gate replaces it.
var ErrOutdated = hotel.Conflictf("those prices have changed since they were shown; review the new ones")

// Waiting returns the candidate that waits for approval, hotel.ErrNotFound or ErrOutdated.
// A run's id stands for exact prices: when they change, a copy with a new id takes its place.
func (g *Gate) Waiting(ctx context.Context) (*Candidate, error) {
	run, err := g.tx.WaitingRun(ctx)
	if err != nil {
		return nil, err
	}
	c, err := g.tx.Calendar(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	waiting, err := g.candidate(ctx, run, c)
	if errors.Is(err, hotel.ErrConflict) || err == nil && (waiting.digest() != run.Digest || c.Live != g.tx.Property.LivePolicy) {
		return waiting, ErrOutdated
	}
	return waiting, err
}

func (g *Gate) wait(ctx context.Context, run *db.Run, c *pricing.Calendar) error {
	waiting, err := g.candidate(ctx, *run, c)
	if err != nil {
		return err
	}
	if err := g.tx.SupersedeWaiting(ctx, hotel.MaxDate); err != nil {
		return err
	}
	run.Status, run.Digest = db.Pending, waiting.digest()
	return g.tx.AddRun(ctx, run, c)
}

// renewWaiting replaces a waiting run that is outdated.
func (g *Gate) renewWaiting(ctx context.Context) error {
	waiting, err := g.Waiting(ctx)
	if errors.Is(err, hotel.ErrNotFound) {
		return nil
	} else if !errors.Is(err, ErrOutdated) {
		return err
	}
	c, live := waiting.Calendar, g.tx.Property.LivePolicy
	if c.Live != live {
		if c, err = g.under(ctx, c, live); err != nil {
			return err
		}
	}
	if sellable := c.CheckSellable(live) == nil; !sellable {
		return g.tx.SupersedeWaiting(ctx, hotel.MaxDate)
	}
	return g.wait(ctx, new(copyOf(waiting.Run)), c)
}

// Approve publishes the prices that a run stands for, if it is the one waiting.
func (g *Gate) Approve(ctx context.Context, id int64) (db.Run, error) {
	if _, err := g.mustWait(ctx, id); err != nil {
		return db.Run{}, err
	}
	waiting, err := g.Waiting(ctx)
	if err != nil {
		return db.Run{}, err
	}
	run := waiting.Run
	run.Status, waiting.Prices.Note = db.Published, fmt.Sprintf("approved run %d", id)
	if err := errors.Join(g.tx.SetRunStatus(ctx, run), g.tx.Audit(ctx, g.actor, "approved the prices", describe(run))); err != nil {
		return run, err
	}
	return run, g.pass(ctx, waiting.Prices)
}

// Reject turns down the run that is waiting. What is on sale stays, and so does
// its policy if the run was to bring in another.
func (g *Gate) Reject(ctx context.Context, id int64, reason string) (db.Run, error) {
	run, err := g.mustWait(ctx, id)
	if err := errors.Join(err, hotel.CheckText("reason", reason)); err != nil {
		return run, err
	}
	if run.Cause == hotel.ByPolicy {
		p := g.tx.Property
		p.LivePolicy = g.onSale.Policy
		if err := g.tx.SetProperty(ctx, p); err != nil {
			return run, err
		}
	}
	run.Status, run.Message = db.Rejected, reason
	return run, errors.Join(g.tx.SetRunStatus(ctx, run), g.tx.Audit(ctx, g.actor, "rejected the prices", strings.TrimSuffix(describe(run)+": "+reason, ": ")))
}

// mustWait returns the run of that id, or says why it is not the one waiting.
func (g *Gate) mustWait(ctx context.Context, id int64) (db.Run, error) {
	waiting, err := g.tx.WaitingRun(ctx)
	switch {
	case err == nil && waiting.ID != id:
		return waiting, hotel.Conflictf("run %d is the one waiting for approval, not %d; its prices may differ from those that were shown, so review them", waiting.ID, id)
	case !errors.Is(err, hotel.ErrNotFound):
		return waiting, err
	}
	run, runErr := g.tx.Run(ctx, id)
	if runErr != nil || run.Status == db.Published {
		return run, err
	}
	return run, hotel.Conflictf("run %d is not waiting for approval: it was rejected or held, or its records or prices have changed since", id)
}

func describe(run db.Run) string { return fmt.Sprintf("run %d, as of %s", run.ID, run.AsOf) }
