package publish

import (
	"context"
	"errors"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/pricing"
)

// Start is what a run moves on from and is checked against.
type Start struct {
	// Previous and Anchor are for pricing.Run. Either may be nil.
	Previous *pricing.Calendar
	Anchor   *pricing.Anchor

	// archived marks a replay of a morning before the one on sale or waiting. It
	// never goes on sale, so it is not checked.
	archived bool
	// baselines are what is on sale and, if that was made from an import that has
	// been undone, the last good publication. A run need agree with only one.
	baselines []baseline
	property  hotel.Property
	revision  int64
	decision  int64
	readAt    time.Time
}

// baseline is a publication with its run. All of it is zero where there is none.
type baseline struct {
	prices   *hotel.Publication
	calendar *pricing.Calendar // nil once pruned
	accepted []db.Acceptance
}

// StartFrom reads the start of a run as of that morning, in the transaction that reads its records.
func StartFrom(ctx context.Context, tx *db.Tx, asOf hotel.Date) (s *Start, err error) {
	s = &Start{property: tx.Property, revision: tx.Revision}
	if s.readAt, err = tx.Now(ctx); err != nil {
		return nil, err
	}
	if s.decision, err = tx.LastDecision(ctx); err != nil {
		return nil, err
	}
	onSale, err := orZero(tx.OnSale(ctx))
	if err != nil {
		return nil, err
	}
	waiting, err := tx.WaitingRun(ctx)
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return nil, err
	}
	calendars := calendars{tx, map[int64]*pricing.Calendar{}}
	if s.archived = asOf < onSale.AsOf || asOf < waiting.AsOf && tx.Property.Publishing == hotel.Approval; s.archived {
		before, err := tx.RunBefore(ctx, asOf, true)
		if err == nil || errors.Is(err, hotel.ErrNotFound) {
			s.Previous, err = calendars.of(ctx, before.ID)
		}
		return s, err
	}
	before, err := orZero(tx.PublicationBefore(ctx, asOf))
	if err != nil {
		return nil, err
	}
	s.Anchor = anchorOf(before, asOf)
	if s.Previous, err = calendars.of(ctx, before.Run); err != nil {
		return nil, err
	}
	if s.baselines, err = baselines(ctx, calendars, onSale); err != nil || tx.Property.Publishing != hotel.Shadow {
		return s, err
	}
	return s, s.followShadow(ctx, calendars, asOf, before.AsOf)
}

// anchorOf counts the days from p's morning or, if it was restored, from then.
func anchorOf(p *hotel.Publication, asOf hotel.Date) *pricing.Anchor {
	since := p.AsOf
	if p.Cause == hotel.ByRestore {
		since = p.Day
	}
	return &pricing.Anchor{PriceList: p.Recommended, Days: max(1, asOf.Sub(since))}
}

func baselines(ctx context.Context, calendars calendars, onSale *hotel.Publication) ([]baseline, error) {
	tx, all := calendars.tx, []baseline{{prices: onSale}}
	undone, err := tx.UndoneSince(ctx, onSale.ReadAt)
	if err != nil {
		return nil, err
	}
	if undone {
		good, err := orZero(tx.LastGood(ctx))
		if err != nil {
			return nil, err
		}
		all = append(all, baseline{prices: good})
	}
	for i, b := range all {
		run, err := tx.Run(ctx, b.prices.Run)
		if err == nil || errors.Is(err, hotel.ErrNotFound) {
			all[i].accepted = run.Accepted
			all[i].calendar, err = calendars.of(ctx, run.ID)
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// calendars decodes each run's calendar once.
type calendars struct {
	tx    *db.Tx
	byRun map[int64]*pricing.Calendar
}

// of returns nil for a run that has none.
func (c calendars) of(ctx context.Context, run int64) (*pricing.Calendar, error) {
	if _, known := c.byRun[run]; !known {
		calendar, err := c.tx.Calendar(ctx, run)
		if errors.Is(err, hotel.ErrNotFound) {
			calendar = nil
		} else if err != nil {
			return nil, err
		}
		c.byRun[run] = calendar
	}
	return c.byRun[run], nil
}

// stillHolds returns ErrOvertaken if the run would now start from something else.
func (s *Start) stillHolds(ctx context.Context, tx *db.Tx) error {
	decision, err := tx.LastDecision(ctx)
	if err != nil {
		return err
	}
	undone, err := tx.UndoneSince(ctx, s.readAt)
	then, now := &s.property, &tx.Property
	if err == nil && (undone || decision != s.decision || then.LivePolicy != now.LivePolicy || then.Publishing != now.Publishing ||
		then.Guardrails != now.Guardrails || then.Currency != now.Currency) {
		return ErrOvertaken
	}
	return err
}
