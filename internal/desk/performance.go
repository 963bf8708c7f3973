package desk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/performance"
)

// Performance reports a property's business on the morning of asOf, by default its latest
// run's. It needs a run of that morning only for the forecast.
func (d *Desk) Performance(ctx context.Context, id string, asOf hotel.Date, q performance.Query) (*performance.Report, error) {
	s, err := d.subjectOf(ctx, id, asOf)
	if err != nil {
		return nil, err
	}
	return d.performance(ctx, s, q)
}

func (d *Desk) performance(ctx context.Context, s subject, q performance.Query) (*performance.Report, error) {
	q, err := q.Complete(s.asOf)
	if err != nil {
		return nil, err
	}
	study, err := d.study(ctx, s)
	if err != nil {
		return nil, err
	}
	return performance.Sources{Morning: study.morning, Outlook: study.outlook(), Budget: s.budget}.Report(q), nil
}

// PortfolioPerformance sums the properties that viewer opens, each on the morning of asOf or else of its own latest run.
func (d *Desk) PortfolioPerformance(ctx context.Context, viewer *db.Key, asOf hotel.Date, q performance.Query) (*performance.Portfolio, error) {
	ids, err := d.Store.PropertyIDs(ctx)
	if err != nil {
		return nil, err
	}
	var subjects []subject
	var latest hotel.Date
	for _, id := range slices.DeleteFunc(ids, func(id string) bool { return !viewer.Allows(db.ReadRole, id) }) {
		s, err := d.subjectOf(ctx, id, asOf)
		if err != nil && !errors.Is(err, hotel.ErrNotFound) {
			return nil, err
		} else if err == nil {
			subjects, latest = append(subjects, s), max(latest, s.asOf)
		}
	}
	if q, err = q.Complete(cmp.Or(latest, hotel.DateOf(d.Now()))); err != nil {
		return nil, err
	}
	p := &performance.Portfolio{Currencies: []performance.RollUp{}}
	for _, s := range subjects {
		r, err := d.keptPerformance(ctx, s, performance.Query{By: q.By, Span: q.Span, Since: min(q.Since, s.asOf)})
		if err != nil {
			return nil, err
		}
		p.Add(s.Property.Name, r)
	}
	return p, nil
}

// keptPerformance spares a portfolio from reading every property's records again.
func (d *Desk) keptPerformance(ctx context.Context, s subject, q performance.Query) (*performance.Report, error) {
	const mostPeriods = 60
	budget, err := json.Marshal(s.budget)
	if err != nil {
		return nil, err
	}
	key := fmt.Sprintln(s.state, q.By, q.From, q.To, q.Since, string(budget))
	if r, kept := d.studies.reports.Get(key); kept {
		return r, nil
	}
	r, err := d.performance(ctx, s, q)
	if err == nil && len(r.Periods) <= mostPeriods {
		d.studies.reports.Add(key, r)
	}
	return r, err
}

func (d *Desk) latestStudy(ctx context.Context, id string, span hotel.Span) (*study, error) {
	s, err := d.subjectOf(ctx, id, 0)
	if err := cmp.Or(err, span.Check()); err != nil {
		return nil, err
	}
	return d.study(ctx, s)
}

// Impact estimates what Pricer's prices earned on the past nights of span.
func (d *Desk) Impact(ctx context.Context, id string, span hotel.Span) (*performance.Impact, error) {
	study, err := d.latestStudy(ctx, id, span)
	if err != nil {
		return nil, err
	}
	m := study.morning
	past := hotel.Span{From: max(span.From, hotel.MinDate), To: min(cmp.Or(span.To, hotel.MaxDate), m.AsOf-1)}
	forecasts, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]hotel.PastForecast, error) { return tx.PastForecasts(ctx, past) })
	if err != nil {
		return nil, err
	}
	return &performance.Impact{
		AsOf: m.AsOf, Currency: m.Property.Currency.Code, Method: performance.ImpactMethod,
		Lift: study.impact().Lift(span), Months: study.impact().Months(span), Forecasts: performance.Score(m.Books, forecasts),
		Overrides: slices.DeleteFunc(slices.Clone(study.overrides()), func(o performance.OverrideOutcome) bool { return o.Date < past.From || o.Date > past.To }),
	}, nil
}

// Shadow sets the prices that shadow mode made for the nights of span beside the hotel's own.
func (d *Desk) Shadow(ctx context.Context, id string, span hotel.Span) (*performance.Shadow, error) {
	study, err := d.latestStudy(ctx, id, span)
	if err != nil {
		return nil, err
	}
	return study.shadowed().Report(span), nil
}
