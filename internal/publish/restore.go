package publish

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pricer/hotel"
)

// Restoration says how an earlier version goes back on sale.
type Restoration struct {
	KeepEdits bool `json:"keep_edits,omitempty" doc:"Keep today's overrides, restrictions, room types and rate plans. By default they too go back to that version's."`
	Confirm   bool `json:"confirm,omitempty" doc:"Needed for rates outside the present min_rate and max_rate."`
}

// Restore puts an earlier version on sale again, as a new one, and later runs move
// on from it. An override that has expired since does not come back.
func (g *Gate) Restore(ctx context.Context, version int64, how Restoration) error {
	old, err := g.tx.Publication(ctx, version)
	if err != nil {
		return err
	}
	if _, reaches := old.Index(max(old.AsOf, g.Day())); !reaches {
		return hotel.Conflictf("every night of version %d has passed", version)
	}
	next, err := g.revived(ctx, old)
	if err == nil && !how.Confirm {
		err = g.checkLimits(next.Recommended)
	}
	if err == nil && !how.KeepEdits {
		err = errors.Join(g.restoreOverrides(ctx, old), g.restoreProducts(ctx, old), g.restoreRestrictions(ctx, old))
	}
	if err != nil {
		return err
	}
	next.Cause, next.Note = hotel.ByRestore, fmt.Sprint("restored version ", version)
	if err := errors.Join(g.tx.SupersedeWaiting(ctx, hotel.MaxDate), g.tx.Audit(ctx, g.actor, next.Note, "as of "+old.AsOf.String())); err != nil {
		return err
	}
	return g.pass(ctx, next)
}

// revived returns the candidate that sells old's recommended rates from today. It
// goes back to old's calendar while that is recent and kept. Otherwise old's rates
// are laid over the calendar on sale, which keeps a whole year priced.
func (g *Gate) revived(ctx context.Context, old *hotel.Publication) (*hotel.Publication, error) {
	const recentDays = 30
	next := *old
	next.Day, next.Replay = max(g.onSale.Day, old.AsOf), g.onSale.Replay
	_, err := g.tx.Calendar(ctx, old.Run)
	if err == nil && g.onSale.AsOf.Sub(old.AsOf) <= recentDays {
		return &next, nil
	} else if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return nil, err
	}
	list := g.onSale.Recommended
	list.Rates, list.Tests = slices.Clone(list.Rates), slices.Clone(list.Tests)
	for i := range list.Rates {
		if j, ok := old.Index(list.AsOf.Add(i)); ok {
			list.Rates[i], list.Tests[i] = old.Recommended.Rates[j], 0
		}
	}
	next.Run, next.Recommended, next.Advice = g.onSale.Run, list, g.onSale.Advice
	return &next, nil
}

func (g *Gate) checkLimits(list hotel.PriceList) error {
	limits, money := g.tx.Property.Guardrails, g.tx.Property.Currency
	for i := max(0, g.Day().Sub(list.AsOf)); i < len(list.Rates); i++ {
		if rate := list.Rates[i]; rate < limits.MinRate || limits.MaxRate != 0 && rate > limits.MaxRate {
			return hotel.Unconfirmedf("that version sells %s at %s, outside the lowest and highest rate that are set now; confirm it if it is meant", list.AsOf.Add(i), money.Format(rate))
		}
	}
	return nil
}

func (g *Gate) restoreOverrides(ctx context.Context, old *hotel.Publication) error {
	var back []hotel.Override
	for _, o := range old.Overrides {
		if now, _ := hotel.OverrideOn(g.onSale.Overrides, o.Date); now != o {
			back = append(back, o)
		}
	}
	for _, o := range g.onSale.Overrides {
		if then, _ := hotel.OverrideOn(old.Overrides, o.Date); then != o {
			if _, err := g.tx.EndOverrides(ctx, o.Date, o.Date, g.Day()); err != nil {
				return err
			}
		}
	}
	if back == nil {
		return nil
	}
	return g.tx.SetOverrides(ctx, back)
}

func (g *Gate) restoreRestrictions(ctx context.Context, old *hotel.Publication) error {
	var back []hotel.ManualRestriction
	for _, m := range slices.Concat(g.onSale.Manual, old.Manual) {
		back = append(back, hotel.ManualOn(old.Manual, m.Date))
	}
	return g.tx.SetManualRestrictions(ctx, back)
}

func (g *Gate) restoreProducts(ctx context.Context, old *hotel.Publication) error {
	p := g.tx.Property
	p.RoomTypes, p.RatePlans = old.Products.RoomTypes, old.Products.RatePlans
	if p.Products().Equal(g.tx.Property.Products()) {
		return nil
	}
	return g.tx.SetProperty(ctx, p)
}

// Reissue follows the restore of a backup. Booking systems may hold versions that
// the database has forgotten, so what is on sale follows an empty publication whose
// version is the time in seconds, which outruns any count of changes.
func (g *Gate) Reissue(ctx context.Context) error {
	next := *g.onSale
	next.Cause, next.Note = hotel.ByBackup, ""
	g.onSale = &hotel.Publication{Version: max(next.Version, g.now.Unix()), Day: next.Day, Replay: next.Replay, At: next.At}
	return g.pass(ctx, &next)
}
