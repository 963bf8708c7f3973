// Package publish is the only code that changes what is on sale.
package publish

import (
	"context"
	"errors"
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/pricing"
)

// PricingDay is the day on which overrides to a run's calendar are made and
// expire: today, or for a replay its own morning.
func PricingDay(p *hotel.Property, run db.Run, now time.Time) hotel.Date {
	if run.Replay {
		return run.AsOf
	}
	return p.Today(now)
}

// Publish makes a run's calendar the served one, under the property's live
// policy and overrides. Every change to served rates goes through here.
func Publish(ctx context.Context, tx *db.Tx, run db.Run, c *pricing.Calendar, now time.Time) error {
	if err := tx.ExpireOverrides(ctx, PricingDay(&tx.Property, run, now)); err != nil {
		return err
	}
	overrides, err := tx.Overrides(ctx)
	if err != nil {
		return err
	}
	before, err := tx.Served(ctx)
	if errors.Is(err, hotel.ErrNotFound) {
		before = &db.Publication{}
	} else if err != nil {
		return err
	}
	policy := tx.Property.LivePolicy
	next := succeed(before, c.PriceList(policy, overrides))
	next.Run, next.Policy = run.ID, policy
	if err := tx.Serve(ctx, next); err != nil {
		return err
	}
	return queueMessage(ctx, tx, run, next, now)
}

// Republish publishes the served calendar again, after the overrides or the
// live policy have changed. It does nothing before a property's first calendar.
func Republish(ctx context.Context, tx *db.Tx, now time.Time) error {
	served, err := tx.Served(ctx)
	if errors.Is(err, hotel.ErrNotFound) {
		return tx.Announce(ctx)
	} else if err != nil {
		return err
	}
	run, err := tx.Run(ctx, served.Run)
	if err != nil {
		return err
	}
	c, err := tx.Calendar(ctx, run.ID)
	if err != nil {
		return err
	}
	return Publish(ctx, tx, run, c, now)
}

// succeed numbers a list that follows before. The version goes up only if a rate changed.
func succeed(before *db.Publication, list hotel.PriceList) *db.Publication {
	next := &db.Publication{PriceList: list, Version: before.Version, ChangedIn: make([]int64, len(list.Rates))}
	for i, rate := range list.Rates {
		next.ChangedIn[i] = before.Version + 1
		if j := i + list.AsOf.Sub(before.AsOf); j < len(before.Rates) && before.Rates[j] == rate {
			next.ChangedIn[i] = before.ChangedIn[j]
		}
	}
	next.Version = max(next.Version, slices.Max(next.ChangedIn))
	return next
}
