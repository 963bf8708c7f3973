package desk

import (
	"context"
	"errors"
	"fmt"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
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

// Approve publishes the run that waits for approval. Naming it makes sure that
// what is published is what the approver looked at.
func (d *Desk) Approve(ctx context.Context, actor, id string, runID int64) (run db.Run, err error) {
	err = d.change(ctx, id, func(tx *db.Tx) error {
		if run, err = tx.PendingRun(ctx); err != nil {
			return err
		}
		if run.ID != runID {
			return hotel.Conflictf("run %d is the one waiting for approval, not %d", run.ID, runID)
		}
		c, err := tx.Calendar(ctx, run.ID)
		if err != nil {
			return err
		}
		run.Status = db.Published
		detail := fmt.Sprintf("run %d, as of %s", run.ID, run.AsOf)
		if err := errors.Join(tx.SetRunStatus(ctx, run.ID, run.Status), tx.Audit(ctx, actor, "approved the prices", detail)); err != nil {
			return err
		}
		return publish.Publish(ctx, tx, run, c, d.Now())
	})
	return run, err
}

// AuditLog lists who changed what, newest first.
func (d *Desk) AuditLog(ctx context.Context, id string, limit int) ([]db.AuditEntry, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.AuditEntry, error) { return tx.AuditLog(ctx, limit) })
}
