package desk

import (
	"context"
	"errors"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/report"
	"pricer/internal/serving"
	"pricer/jobs"
)

// Run prices a property. When it returns, this desk serves the result.
func (d *Desk) Run(ctx context.Context, req jobs.Request) (db.Run, error) {
	defer d.Invalidate(req.Property)
	return d.Runner.Run(ctx, req)
}

// Runs lists a property's latest runs, newest first.
func (d *Desk) Runs(ctx context.Context, id string, limit int) ([]db.Run, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.Run, error) { return tx.Runs(ctx, limit) })
}

// Proposal is a calendar that is not on sale, and how it differs from what is.
type Proposal struct {
	Run db.Run `json:"run"`
	serving.Rates
	Changes       serving.Changes `json:"changes" doc:"Every night whose rate or restrictions would change."`
	SimulatedCost *report.Cost    `json:"simulated_cost,omitempty" doc:"In a preview of the table or an imitator: its simulated revenue beside the optimiser's."`
}

// Pending returns the prices that wait for approval, or hotel.ErrNotFound.
func (d *Desk) Pending(ctx context.Context, id string) (*Proposal, error) {
	waiting := func(gate *publish.Gate) (*publish.Candidate, error) { return gate.Waiting(ctx) }
	p, err := d.propose(ctx, id, waiting)
	if !errors.Is(err, publish.ErrOutdated) {
		return p, err
	}
	err = d.publish(ctx, publish.Automatic, id, func(_ *db.Tx, gate *publish.Gate) error { return gate.Amend(ctx, hotel.ByExpiry, "") })
	if err != nil {
		return nil, err
	}
	return d.propose(ctx, id, waiting)
}

// PreviewPolicy returns the prices that making policy live would put on sale, and what they may cost.
func (d *Desk) PreviewPolicy(ctx context.Context, id, policy string) (*Proposal, error) {
	s, err := d.Priced(ctx, id, 0)
	if err != nil {
		return nil, err
	}
	cost, err := d.LiveCost(ctx, s, policy)
	if err != nil {
		return nil, err
	}
	p, err := d.propose(ctx, id, func(gate *publish.Gate) (*publish.Candidate, error) { return gate.PreviewPolicy(ctx, policy) })
	if err == nil {
		p.SimulatedCost = cost
	}
	return p, err
}

func (d *Desk) propose(ctx context.Context, id string, find func(*publish.Gate) (*publish.Candidate, error)) (*Proposal, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (*Proposal, error) {
		gate, err := publish.Open(ctx, tx, "", d.Now())
		if err != nil {
			return nil, err
		}
		c, err := find(gate)
		if err != nil {
			return nil, err
		}
		rates, err := serving.OfCandidate(tx.Property, c).Rates("", d.Now())
		if err != nil {
			return nil, err
		}
		return &Proposal{Run: c.Run, Rates: *rates, Changes: serving.Compare(gate.OnSale(), c.Prices, tx.Property.Currency)}, nil
	})
}

// Approve publishes the run that waits for approval. Its id stands for the exact
// prices that the approver looked at.
func (d *Desk) Approve(ctx context.Context, actor, id string, runID int64) (run db.Run, err error) {
	err = d.publish(ctx, actor, id, func(_ *db.Tx, gate *publish.Gate) (err error) {
		run, err = gate.Approve(ctx, runID)
		return err
	})
	return run, err
}

// Reject turns down the run that waits for approval.
func (d *Desk) Reject(ctx context.Context, actor, id string, runID int64, reason string) (run db.Run, err error) {
	err = d.publish(ctx, actor, id, func(_ *db.Tx, gate *publish.Gate) (err error) {
		run, err = gate.Reject(ctx, runID, reason)
		return err
	})
	return run, err
}

// AuditLog lists who changed what, newest first, starting below the id before if that is not zero.
func (d *Desk) AuditLog(ctx context.Context, id string, before int64, limit int) ([]db.AuditEntry, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.AuditEntry, error) { return tx.AuditLog(ctx, before, limit) })
}
