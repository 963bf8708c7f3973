package desk

import (
	"context"
	"errors"
	"slices"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/serving"
	"pricer/internal/sheet"
)

// publish runs f on a property's gate. The next request to this desk sees the result.
func (d *Desk) publish(ctx context.Context, actor, id string, f func(*db.Tx, *publish.Gate) error) error {
	defer d.Invalidate(id)
	return publish.Change(ctx, d.Store, id, actor, d.Now, f)
}

// Versions lists what was on sale, newest first, as db.Tx.Versions does.
func (d *Desk) Versions(ctx context.Context, id string, before int64, until time.Time, limit int) ([]db.Version, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) ([]db.Version, error) { return tx.Versions(ctx, before, until, limit) })
}

// Publication is all that one version sold.
type Publication struct {
	db.Version
	Currency string               `json:"currency" example:"EUR"`
	Rates    []publish.RateOnSale `json:"rates"`
	Products
	Overrides    []serving.Override `json:"overrides"`
	Restrictions []Restriction      `json:"restrictions" doc:"Those that people had set."`
	Changes      serving.Changes    `json:"changes" doc:"Every night whose rate or restrictions differ from those on sale now."`
}

// Page lays the rates out as a table.
func (p *Publication) Page(money hotel.Currency) sheet.Page {
	page := sheet.Page{Name: "Rates", Header: []string{"date", "rate", "currency"}}
	for _, r := range p.Rates {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Day(r.Date), sheet.Decimal(r.Rate, money.Digits), sheet.Text(money.Code)})
	}
	return page
}

// Publication returns one version.
func (d *Desk) Publication(ctx context.Context, id string, version int64) (*Publication, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (*Publication, error) { return publication(ctx, tx, version) })
}

func publication(ctx context.Context, tx *db.Tx, version int64) (*Publication, error) {
	p, err := tx.Publication(ctx, version)
	if err != nil {
		return nil, err
	}
	onSale, err := tx.OnSale(ctx)
	if err != nil {
		return nil, err
	}
	versions, err := tx.Versions(ctx, version+1, time.Time{}, 1)
	if err != nil {
		return nil, err
	}
	then, money := tx.Property, tx.Property.Currency
	then.RoomTypes, then.RatePlans = p.Products.RoomTypes, p.Products.RatePlans
	changes := slices.DeleteFunc(serving.Compare(onSale, p, money), func(c serving.Change) bool { return c.Date < onSale.AsOf })
	return &Publication{versions[0], money.Code, publish.RatesOf(p, money), ProductsOf(then), serving.OverridesOf(p.Overrides, money),
		RestrictionsWithin(p.Manual, hotel.Span{}), changes}, nil
}

// Restore puts an earlier version on sale again, and returns what is then on sale.
// If seen is not zero, it must be the version that is on sale now.
func (d *Desk) Restore(ctx context.Context, actor, id string, version, seen int64, how publish.Restoration) (restored *Publication, err error) {
	err = d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		if err := stillOnSale(gate, seen); err != nil {
			return err
		}
		if err := gate.Restore(ctx, version, how); err != nil {
			return err
		}
		restored, err = publication(ctx, tx, gate.OnSale().Version)
		return err
	})
	return restored, err
}

func stillOnSale(gate *publish.Gate, seen int64) error {
	if now := gate.OnSale(); seen != 0 && now.Version != seen {
		return hotel.Changedf("version %d, by %s, has gone on sale since version %d was shown; look at the changes again", now.Version, now.Author, seen)
	}
	return nil
}

// FinishRestore gives every property's rates a new version, and sends them again,
// if the database has been restored from a backup and that is still to be done.
func (d *Desk) FinishRestore(ctx context.Context, actor string) error {
	if due, err := d.Store.ReissueDue(ctx); err != nil || !due {
		return err
	}
	ids, err := d.Store.PropertyIDs(ctx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		err := d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
			return errors.Join(tx.Audit(ctx, actor, "restored a backup", ""), gate.Reissue(ctx))
		})
		if err != nil {
			return err
		}
	}
	return d.Store.Reissued(ctx)
}
