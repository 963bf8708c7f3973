// Package publish is the only code that changes what is on sale. Runs, repricing, a
// new live policy, overrides and their expiry, restrictions, rooms out of order, edited
// products and a restore each make a candidate, and every candidate passes the same gate:
//
//	candidate ─▶ guardrails ─▶ checks ─▶ approval, if it is on ─▶ publication
//
// A candidate that a person has spelled out (an override, a room type, a version
// to restore) is that person's decision, and waits for nobody else's.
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

// Automatic is the author of what no person started.
const Automatic = "Pricer"

// Gate publishes for one property, within one transaction.
type Gate struct {
	tx    *db.Tx
	actor string
	now   time.Time
	// onSale is zero before the property's first publication.
	onSale *hotel.Publication
}

// Open returns the gate through which actor publishes at the instant now.
func Open(ctx context.Context, tx *db.Tx, actor string, now time.Time) (*Gate, error) {
	onSale, err := orZero(tx.OnSale(ctx))
	return &Gate{tx: tx, actor: actor, now: now, onSale: onSale}, err
}

// Change runs f on a property's gate in a transaction of its own.
func Change(ctx context.Context, store *db.Store, property, actor string, now func() time.Time, f func(*db.Tx, *Gate) error) error {
	return store.Change(ctx, property, func(tx *db.Tx) error {
		g, err := Open(ctx, tx, actor, now())
		if err != nil {
			return err
		}
		return f(tx, g)
	})
}

func orZero(p *hotel.Publication, err error) (*hotel.Publication, error) {
	if errors.Is(err, hotel.ErrNotFound) {
		return &hotel.Publication{}, nil
	}
	return p, err
}

// OnSale returns the latest publication, which is zero if there is none.
func (g *Gate) OnSale() *hotel.Publication { return g.onSale }

// Day is the day on which overrides are made and expire: today at the hotel or,
// while a replay is on sale, the replayed morning.
func (g *Gate) Day() hotel.Date { return g.dayOf(g.onSale) }

func (g *Gate) dayOf(p *hotel.Publication) hotel.Date {
	if p.Replay {
		return p.Day
	}
	return g.tx.Property.Today(g.now)
}

// Amend publishes what is on sale again with the overrides, products, restrictions and
// inventory as they are now stored. If that changes nothing, nothing is published.
func (g *Gate) Amend(ctx context.Context, cause hotel.Cause, note string) error {
	next := *g.onSale
	next.Cause, next.Note = cause, note
	if err := g.pass(ctx, &next); err != nil {
		return err
	}
	return g.renewWaiting(ctx)
}

// Expire ends the overrides whose last day has passed.
func Expire(ctx context.Context, store *db.Store, property string, now func() time.Time) error {
	return Change(ctx, store, property, Automatic, now, func(_ *db.Tx, g *Gate) error { return g.Amend(ctx, hotel.ByExpiry, "") })
}

// NextExpiry returns the hotel's first midnight that ends one of those last days, or
// the zero time. Under a replay, a day that was over when it was published is one
// of the replay's own, and ends only when a later morning is run.
func NextExpiry(p *hotel.Property, replay bool, publishedAt time.Time, lastDays []hotel.Date) (first time.Time) {
	if len(lastDays) == 0 {
		return first
	}
	zone := p.Location()
	for _, day := range lastDays {
		if end := day.Add(1).Midnight(zone); (!replay || end.After(publishedAt)) && (first.IsZero() || end.Before(first)) {
			first = end
		}
	}
	return first
}

// complete fills in a candidate that has its recommended rates: the day, the
// overrides that still hold, the products, and the rates and restrictions that follow.
// It returns the nights whose override has ended.
func (g *Gate) complete(ctx context.Context, p *hotel.Publication) (ended []hotel.Date, err error) {
	overrides, err := g.tx.Overrides(ctx)
	if err != nil {
		return nil, err
	}
	property := &g.tx.Property
	p.Day, p.Products, p.Overrides = g.dayOf(p), property.Products(), nil
	p.PriceList = hotel.PriceList{AsOf: p.Recommended.AsOf, Base: p.Recommended.Base, Rates: slices.Clone(p.Recommended.Rates), Tests: slices.Clone(p.Recommended.Tests)}
	for _, o := range overrides {
		if o.Date < p.AsOf || g.expired(o, p.Day) {
			ended = append(ended, o.Date)
			continue
		}
		p.Overrides = append(p.Overrides, o)
		if i, ok := p.Index(o.Date); ok {
			p.Rates[i], p.Tests[i] = pricing.OverrideRate(property.Guardrails, p.Base[i], o.Decision), 0
		}
	}
	return ended, g.restrict(ctx, p)
}

// restrict gives p the restrictions that follow from what is stored now.
func (g *Gate) restrict(ctx context.Context, p *hotel.Publication) (err error) {
	if p.Manual, err = g.tx.ManualRestrictions(ctx, p.AsOf); err != nil {
		return err
	}
	outOfOrder, err := g.tx.OutOfOrder(ctx, hotel.Span{From: p.AsOf})
	if err != nil {
		return err
	}
	books, err := g.tx.CheckedBooks(ctx)
	p.Restrict(&g.tx.Property, outOfOrder, books.Booked)
	return err
}

// expired reports whether o's last day is before day, or, under a replay, has ended by the clock.
func (g *Gate) expired(o hotel.Override, day hotel.Date) bool {
	if o.ExpiresOn == 0 {
		return false
	}
	if o.ExpiresOn < day || !g.onSale.Replay {
		return o.ExpiresOn < day
	}
	due := NextExpiry(&g.tx.Property, true, g.onSale.At, []hotel.Date{o.ExpiresOn})
	return !due.IsZero() && !g.now.Before(due)
}

// pass is the one way on sale.
func (g *Gate) pass(ctx context.Context, p *hotel.Publication) error {
	ended, err := g.complete(ctx, p)
	if err == nil {
		err = g.tx.RetireOverrides(ctx, ended)
	}
	if err != nil {
		return err
	}
	if len(p.Rates) == 0 { // overrides and products wait for the first run
		return g.tx.Announce(ctx)
	}
	if p.Follow(g.onSale); p.Repeats(g.onSale) {
		return nil
	}
	p.Author, p.At = g.actor, g.now
	if err := g.tx.AppendPublication(ctx, p); err != nil {
		return err
	}
	g.onSale = p
	return g.Send(ctx)
}
