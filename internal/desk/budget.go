package desk

import (
	"context"
	"fmt"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/budgetfile"
	"pricer/internal/ingest"
	"pricer/internal/ingest/tabular"
)

const monthLayout = "2006-01"

// Budget is a property's plan, by month.
type Budget struct {
	Currency string             `json:"currency" example:"EUR"`
	Months   []budgetfile.Month `json:"months"`
}

func budgetOf(months []hotel.Budget, money hotel.Currency) *Budget {
	b := &Budget{Currency: money.Code, Months: make([]budgetfile.Month, len(months))}
	for i, m := range months {
		if b.Months[i].Month = m.Month.Time().Format(monthLayout); m.Rooms != nil {
			b.Months[i].Rooms = new(float64(*m.Rooms))
		}
		if m.Revenue != nil {
			b.Months[i].Revenue = new(money.Major(*m.Revenue))
		}
	}
	return b
}

// Budget returns every month that has one.
func (d *Desk) Budget(ctx context.Context, id string) (*Budget, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (*Budget, error) {
		months, err := tx.Budget(ctx)
		return budgetOf(months, tx.Property.Currency), err
	})
}

// ImportBudget stores the figures of an upload, all or none, and returns them as they were read.
func (d *Desk) ImportBudget(ctx context.Context, actor, id string, in ingest.Upload, decimal tabular.Mark) (*Budget, error) {
	s, err := d.Snapshot(ctx, id)
	if err != nil {
		return nil, err
	}
	months, err := budgetfile.Read(in.Body, &s.Property, budgetfile.Options{Sheet: in.Sheet, Decimal: decimal})
	if err != nil {
		return nil, err
	}
	read := budgetOf(months, s.Property.Currency)
	if in.DryRun {
		return read, nil
	}
	return read, d.Store.Change(ctx, id, func(tx *db.Tx) error {
		if err := tx.SetBudget(ctx, months); err != nil {
			return err
		}
		return tx.Audit(ctx, actor, "set the budget", fmt.Sprint(read.Months[0].Month, " to ", read.Months[len(months)-1].Month))
	})
}

// RemoveBudget removes that of a month, which is written as 2027-03.
func (d *Desk) RemoveBudget(ctx context.Context, actor, id, month string) error {
	first, err := time.Parse(monthLayout, month)
	if err != nil || !hotel.DateOf(first).Valid() {
		return hotel.Invalidf("%q is not a month; write it as 2027-03", month)
	}
	return d.Store.Change(ctx, id, func(tx *db.Tx) error {
		if had, err := tx.RemoveBudget(ctx, hotel.DateOf(first)); err != nil {
			return err
		} else if !had {
			return hotel.NotFoundf("%s has no budget", month)
		}
		return tx.Audit(ctx, actor, "removed a month's budget", month)
	})
}
