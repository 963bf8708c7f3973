package db

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
	"pricer/pricing"
)

// RunStatus says what became of a run.
type RunStatus string

// The statuses.
const (
	Published RunStatus = "published" // on sale, now or earlier
	Pending   RunStatus = "pending"   // waiting for approval
	Archived  RunStatus = "archived"  // a replay of a morning before the one on sale
	Held      RunStatus = "held"      // the data looked wrong, so no calendar was made
	Failed    RunStatus = "failed"
	Rejected  RunStatus = "rejected"   // a person turned it down
	Replaced  RunStatus = "superseded" // other prices took its place before it was approved
	Shadow    RunStatus = "shadow"     // made in shadow mode, and never on sale
)

// Acceptance is a person's word that what a check found is right.
type Acceptance struct {
	Finding string     `json:"finding"`
	On      hotel.Date `json:"on"`
}

// Run is one attempt to price a property.
type Run struct {
	ID        int64           `json:"id"`
	AsOf      hotel.Date      `json:"as_of"`
	Status    RunStatus       `json:"status" enum:"published,pending,archived,held,failed,rejected,superseded,shadow"`
	Message   string          `json:"message,omitempty" doc:"Why the run was held or rejected, or failed."`
	Scheduled bool            `json:"scheduled"`
	Replay    bool            `json:"replay" doc:"The run was as of an earlier morning than the day it was made."`
	Revision  int64           `json:"-"`
	StartedAt time.Time       `json:"started_at"`
	Seconds   float64         `json:"seconds"`
	Scores    []pricing.Score `json:"models,omitempty"`
	DemandID  int64           `json:"-"`
	ExpertID  int64           `json:"-"`
	Cause     hotel.Cause     `json:"cause" enum:"run,policy,reprice" doc:"policy: an earlier run's calendar under a new live policy. reprice: the same with today's bookings."`
	CopyOf    int64           `json:"copy_of,omitempty" doc:"The run whose calendar this one takes over."`
	// Ticket is the one of the request that made the run.
	Ticket string `json:"-"`
	// ReadAt is when the run read the records, by the database's clock.
	ReadAt time.Time `json:"-"`
	// Digest stands for the prices that approving the run publishes.
	Digest   string       `json:"-"`
	Accepted []Acceptance `json:"-"`
}

const selectRuns = `
	SELECT id, as_of, status, message, scheduled, replay, revision, started_at, seconds, scores,
	       coalesce(demand, 0), coalesce(expert, 0), cause, copy_of, ticket, read_at, digest, accepted
	FROM runs p WHERE property = $1 `

// AddRun stores r, with its calendar if it made one, and sets its ID.
func (tx *Tx) AddRun(ctx context.Context, r *Run, c *pricing.Calendar) (err error) {
	var calendar []byte
	if c != nil {
		if calendar, err = json.Marshal(c); err != nil {
			return fmt.Errorf("encoding the calendar: %w", err)
		}
	}
	err = tx.pg.QueryRow(ctx, `
		INSERT INTO runs (property, as_of, status, message, scheduled, replay, revision, started_at, seconds, scores, demand, expert, calendar,
		                  cause, copy_of, ticket, read_at, digest, accepted)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, nullif($11::bigint, 0), nullif($12::bigint, 0), $13,
		        $14, $15, $16, $17, $18, $19) RETURNING id`,
		tx.key, r.AsOf, r.Status, r.Message, r.Scheduled, r.Replay, r.Revision, r.StartedAt, r.Seconds, r.Scores, r.DemandID, r.ExpertID, calendar,
		r.Cause, r.CopyOf, r.Ticket, r.ReadAt, r.Digest, r.Accepted,
	).Scan(&r.ID)
	if err != nil {
		return fmt.Errorf("storing the run: %w", err)
	}
	if c != nil {
		if err := tx.keepForReports(ctx, r, c); err != nil {
			return fmt.Errorf("storing the run: %w", err)
		}
	}
	if r.CopyOf == 0 {
		if err := tx.tally(ctx, RunTally, string(r.Status), r.Seconds); err != nil {
			return err
		}
	}
	return tx.Announce(ctx)
}

// SetRunStatus stores a run's Status and Message.
func (tx *Tx) SetRunStatus(ctx context.Context, r Run) error {
	_, err := tx.pg.Exec(ctx, `UPDATE runs SET status = $3, message = $4 WHERE property = $1 AND id = $2`, tx.key, r.ID, r.Status, r.Message)
	return err
}

// SupersedeWaiting ends the wait of a run that is as of that morning or earlier,
// or that read an import which has been undone.
func (tx *Tx) SupersedeWaiting(ctx context.Context, upTo hotel.Date) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE runs p SET status = 'superseded', calendar = NULL
		WHERE property = $1 AND status = 'pending' AND (as_of <= $2 OR `+readUndoneImport+`)`, tx.key, upTo)
	return err
}

// LatestAttempt returns the newest run that is no copy, or hotel.ErrNotFound.
func (tx *Tx) LatestAttempt(ctx context.Context) (Run, error) {
	return tx.firstRun(ctx, hotel.ErrNotFound, `AND copy_of = 0 AND status <> 'archived' ORDER BY id DESC`)
}

// RunOfTicket returns the run that a request made, or hotel.ErrNotFound.
func (tx *Tx) RunOfTicket(ctx context.Context, ticket string) (Run, error) {
	return tx.firstRun(ctx, hotel.ErrNotFound, `AND ticket = $2 AND ticket <> ''`, ticket)
}

// Runs lists the newest attempts first.
func (tx *Tx) Runs(ctx context.Context, limit int) ([]Run, error) {
	return collect[Run](tx.pg.Query(ctx, selectRuns+`ORDER BY id DESC LIMIT $2`, tx.key, limit))
}

// Run returns one run, or hotel.ErrNotFound.
func (tx *Tx) Run(ctx context.Context, id int64) (Run, error) {
	return tx.firstRun(ctx, hotel.NotFoundf("there is no run %d", id), `AND id = $2`, id)
}

// RunAsOf returns the newest run of that morning which still has its calendar,
// or hotel.ErrNotFound. One that waits for approval, or is of shadow mode, counts only if waiting is true.
func (tx *Tx) RunAsOf(ctx context.Context, asOf hotel.Date, waiting bool) (Run, error) {
	missing := hotel.NotFoundf("%s has no calendar as of %s; make one with POST /runs or `trainer run --as-of %[2]s`", tx.Property.ID, asOf)
	return tx.firstRun(ctx, missing, `
		AND as_of = $2 AND calendar IS NOT NULL AND (status IN ('published', 'archived') OR status IN ('pending', 'shadow') AND $3)
		ORDER BY id DESC`, asOf, waiting)
}

// RunBefore returns the run that a calendar as of that morning moves on from:
// the last one published before it, or hotel.ErrNotFound. For a run that will
// itself be archived, archived runs count too.
func (tx *Tx) RunBefore(ctx context.Context, asOf hotel.Date, archived bool) (Run, error) {
	return tx.firstRun(ctx, hotel.ErrNotFound, `
		AND as_of < $2 AND calendar IS NOT NULL AND (status = 'published' OR status = 'archived' AND $3)
		ORDER BY as_of DESC, id DESC`, asOf, archived)
}

// ScheduledRun returns the scheduled run that made that morning's calendar, or hotel.ErrNotFound.
func (tx *Tx) ScheduledRun(ctx context.Context, asOf hotel.Date) (Run, error) {
	return tx.firstRun(ctx, hotel.ErrNotFound, `AND as_of = $2 AND scheduled AND status NOT IN ('held', 'failed')`, asOf)
}

// WaitingRun returns the run that waits for approval, or hotel.ErrNotFound. One
// that read an import which has been undone waits no longer.
func (tx *Tx) WaitingRun(ctx context.Context) (Run, error) {
	return tx.firstRun(ctx, hotel.NotFoundf("no run of %s is waiting for approval", tx.Property.ID), `AND status = 'pending' AND NOT `+readUndoneImport)
}

func (tx *Tx) firstRun(ctx context.Context, missing error, clause string, args ...any) (Run, error) {
	runs, err := collect[Run](tx.pg.Query(ctx, selectRuns+clause+` LIMIT 1`, append([]any{tx.key}, args...)...))
	if err != nil {
		return Run{}, err
	}
	if len(runs) == 0 {
		return Run{}, missing
	}
	return runs[0], nil
}

// Calendar returns a run's calendar.
func (tx *Tx) Calendar(ctx context.Context, run int64) (*pricing.Calendar, error) {
	var c pricing.Calendar
	err := scanJSON(tx.pg.QueryRow(ctx, `SELECT calendar FROM runs WHERE property = $1 AND id = $2 AND calendar IS NOT NULL`, tx.key, run), &c)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, hotel.NotFoundf("run %d has no calendar", run)
	}
	return &c, err
}

func scanJSON[T any](row pgx.Row, into *T) error {
	var body []byte
	if err := row.Scan(&body); err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}
