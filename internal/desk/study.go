package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/performance"
	"pricer/internal/serving"
	"pricer/jobs"
	"pricer/models/demand"
	"pricer/pricing"
)

// subject is what a report is about: a property on one morning, and that morning's run if there is one.
type subject struct {
	*serving.Snapshot
	asOf   hotel.Date
	budget []hotel.Budget
	// state changes with anything, but the budget, that a report is made from.
	state string
}

// subjectOf takes the morning of the latest run for a zero asOf, or today's before the first.
func (d *Desk) subjectOf(ctx context.Context, id string, asOf hotel.Date) (s subject, err error) {
	if s.Snapshot, err = d.Snapshot(ctx, id); err != nil {
		return s, err
	}
	s.Snapshot = s.Latest()
	if s.asOf, err = jobs.Morning(&s.Property, cmp.Or(asOf, s.Run.AsOf), d.Now()); err != nil {
		return s, err
	}
	if s.asOf != s.Run.AsOf {
		p := s.Property
		if s.Snapshot, err = d.PricedFor(ctx, db.WriteRole, id, s.asOf); errors.Is(err, hotel.ErrNotFound) {
			s.Snapshot = &serving.Snapshot{Property: p}
		} else if err != nil {
			return s, err
		}
	}
	return s, d.Store.View(ctx, id, func(tx *db.Tx) (err error) {
		s.state = fmt.Sprintln(id, s.asOf, s.Run.ID, tx.Revision, tx.Announced)
		s.budget, err = tx.Budget(ctx)
		return err
	})
}

// study holds a subject's records, and works each answer out when it is first asked for.
type study struct {
	morning   *features.Morning
	outlook   func() []performance.NightForecast
	impact    func() *performance.Experiment
	overrides func() []performance.OverrideOutcome
	shadowed  func() *performance.Shadowed
}

// studies keeps the records of a few mornings, which are large, and the portfolio's reports, which are small.
type studies struct {
	loading sync.Mutex
	records *lru.Cache[string, loadingStudy]
	reports *lru.Cache[string, *performance.Report]
}

type loadingStudy struct {
	state string
	get   func() (*study, error)
}

func newStudies() *studies {
	const mornings, reports = 4, 1024
	s := &studies{}
	s.records, _ = lru.New[string, loadingStudy](mornings) // it refuses only a size below one
	s.reports, _ = lru.New[string, *performance.Report](reports)
	return s
}

// study loads once for all the requests that wait on it.
func (d *Desk) study(ctx context.Context, s subject) (*study, error) {
	key := s.Property.ID + "@" + s.asOf.String()
	d.studies.loading.Lock()
	kept, _ := d.studies.records.Get(key)
	if kept.state != s.state {
		kept = loadingStudy{s.state, sync.OnceValues(func() (*study, error) { return d.loadStudy(context.WithoutCancel(ctx), s) })}
		d.studies.records.Add(key, kept)
	}
	d.studies.loading.Unlock()
	found, err := kept.get()
	if err != nil {
		d.studies.records.Remove(key)
	}
	return found, err
}

func (d *Desk) loadStudy(ctx context.Context, s subject) (*study, error) {
	var model *demand.Model
	if s.Calendar != nil {
		stored, err := db.Model[pricing.Demand](ctx, d.Store, s.Run.DemandID)
		if err != nil {
			return nil, err
		}
		model = stored.Model
	}
	return db.Read(ctx, d.Store, s.Property.ID, func(tx *db.Tx) (*study, error) {
		m, err := tx.Morning(ctx, s.asOf)
		if err != nil {
			return nil, err
		}
		overridden, err := tx.OverriddenDays(ctx, s.asOf)
		if err != nil {
			return nil, err
		}
		shadow, err := tx.ShadowPrices(ctx, s.asOf)
		return &study{
			morning:   m,
			outlook:   sync.OnceValue(func() []performance.NightForecast { return performance.Revenues(m, model, s.Calendar, s.selling(m)) }),
			impact:    sync.OnceValue(func() *performance.Experiment { return performance.AgainstBase(m, model) }),
			overrides: sync.OnceValue(func() []performance.OverrideOutcome { return performance.Overrides(m, model, overridden) }),
			shadowed:  sync.OnceValue(func() *performance.Shadowed { return performance.InShadow(m, model, shadow) }),
		}, err
	})
}

// selling returns the prices that the rooms still to come will be sold at, or nil for the
// hotel's own. They are Pricer's if guests have been seen to pay its prices.
func (s subject) selling(m *features.Morning) *hotel.PriceList {
	list := m.OnSale(m.AsOf - 1)
	if list != nil && s.Served != nil {
		return &s.Served.PriceList
	}
	return list
}
