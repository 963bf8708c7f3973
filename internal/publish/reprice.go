package publish

import (
	"context"
	"errors"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/pricing"
)

// TakeBooks sets what is on sale against the books as they are now, so that a night
// closes when it fills and opens again when a room comes back. That is a fact and
// not a price: it waits for no approval, and does not depend on the setting reprice.
// Books that the checks hold change nothing.
func (g *Gate) TakeBooks(ctx context.Context, cleared Clearance) error {
	if err := cleared.holds(ctx, g.tx); err != nil {
		return err
	}
	books, err := g.tx.CheckedBooks(ctx)
	if err != nil {
		return err
	}
	if books.Held = ""; cleared.Held() {
		books.Held = cleared.message()
	}
	if !cleared.booksHeld {
		books.Booked = cleared.booked
	}
	if err := g.tx.SetCheckedBooks(ctx, books); err != nil {
		return err
	}
	return g.Amend(ctx, hotel.ByBooks, "")
}

// Repricing is what a repricing within the day moves on from.
type Repricing struct {
	// Run is the one on sale, whose models price again.
	Run db.Run
	// latest is the calendar on sale, or that of a repricing which waits for approval.
	latest *pricing.Calendar
	// opening holds the rates that the day's run, or a change of policy, put on sale.
	opening *hotel.Publication
	// undone is true if latest was made from an import that has been undone.
	undone bool
}

// Repricing returns hotel.ErrNotFound unless today's calendar is on sale and may be
// repriced. It may not if a person has restored an earlier version, if a new run or
// policy waits for approval, or if its models learned from an import that has been undone.
func (s *Start) Repricing(ctx context.Context, tx *db.Tx, today hotel.Date) (*Repricing, error) {
	if s.archived || tx.Property.Publishing == hotel.Shadow {
		return nil, hotel.ErrNotFound
	}
	onSale := s.baselines[0]
	if !tx.Property.Reprice || onSale.prices.AsOf != today || onSale.prices.Policy != tx.Property.LivePolicy || onSale.calendar == nil {
		return nil, hotel.ErrNotFound
	}
	r := &Repricing{latest: onSale.calendar, undone: len(s.baselines) > 1}
	var err error
	if r.opening, err = tx.Decision(ctx, s.decision); err != nil {
		return nil, err
	}
	if undone, err := tx.UndoneSince(ctx, r.opening.ReadAt); err != nil {
		return nil, err
	} else if undone || r.opening.Cause == hotel.ByRestore {
		return nil, hotel.ErrNotFound
	}
	switch waiting, err := tx.WaitingRun(ctx); {
	case errors.Is(err, hotel.ErrNotFound):
	case err != nil:
		return nil, err
	case waiting.Cause != hotel.ByReprice:
		return nil, hotel.ErrNotFound
	default:
		if r.latest, err = tx.Calendar(ctx, waiting.ID); err != nil {
			return nil, err
		}
		r.undone = false
	}
	r.Run, err = tx.Run(ctx, onSale.prices.Run)
	return r, err
}

// Reprice offers a calendar that was made with today's bookings. The daily move
// limit holds against the day's opening rates as well as against yesterday's, so
// that many repricings move a rate no further than one. Small changes are dropped.
func (g *Gate) Reprice(ctx context.Context, from *Repricing, c *pricing.Calendar, cleared Clearance, started time.Time) error {
	if err := cleared.holds(ctx, g.tx); err != nil {
		return err
	}
	if g.onSale.Run != from.Run.ID {
		return ErrOvertaken
	}
	if err := c.CheckSellable(c.Live); err != nil || cleared.Held() {
		return err
	}
	limits := g.tx.Property.Guardrails
	c, changed := c.WithLive(c.Live, limits, anchorOf(from.opening, c.AsOf)).Settle(from.latest, limits)
	if !changed && !from.undone {
		return nil
	}
	run := copyOf(from.Run)
	run.Cause, run.ReadAt, run.Revision = hotel.ByReprice, cleared.start.readAt, cleared.start.revision
	run.StartedAt, run.Seconds = started, g.now.Sub(started).Seconds()
	if err := g.tx.SupersedeWaiting(ctx, hotel.MaxDate); err != nil {
		return err
	}
	return g.submit(ctx, &run, c)
}
