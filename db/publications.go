package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

const publicationColumns = `version, products_version, changed, cause, author, note, published_at, day, replay, run, read_at, policy,
	as_of, base, rates, tests, recommended, recommended_tests, changed_in, overrides, products,
	sell_limit, closed, min_stay, closed_to_arrival, controls`

// readUndoneImport is true of a publication or run, called p, whose prices were
// made from an import that has since been undone.
const readUndoneImport = `EXISTS (SELECT FROM imports WHERE property = p.property AND undone_at > p.read_at AND created_at < p.read_at AND added + changed + lacking > 0)`

// storedOverride is an element of publications.overrides.
type storedOverride struct {
	Date       hotel.Date  `json:"date"`
	DecidedOn  hotel.Date  `json:"decided_on"`
	Rate       hotel.Money `json:"rate"`
	Adjustment float64     `json:"adjustment"`
	Reason     string      `json:"reason"`
	ExpiresOn  hotel.Date  `json:"expires_on"`
}

// AppendPublication puts p on sale and tells every server. The linter lets only
// package publish call it.
func (tx *Tx) AppendPublication(ctx context.Context, p *hotel.Publication) error {
	overrides := make([]storedOverride, len(p.Overrides))
	for i, o := range p.Overrides {
		overrides[i] = storedOverride{o.Date, o.DecidedOn, o.Rate, o.Adjustment, o.Reason, o.ExpiresOn}
	}
	r := columnsOf(p.Restrictions)
	_, err := tx.pg.Exec(ctx, `
		INSERT INTO publications (property, `+publicationColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22,
		        $23, $24, $25, $26, $27)`,
		tx.key, p.Version, p.ProductsVersion, p.Changed, p.Cause, p.Author, p.Note, p.At, p.Day, p.Replay, p.Run, p.ReadAt, p.Policy,
		p.AsOf, p.Base, p.Rates, p.Tests, p.Recommended.Rates, p.Recommended.Tests, p.ChangedIn, overrides, p.Products,
		r.sellLimit, r.closed, r.minStay, r.closedToArrival, storedControls{p.Advice, p.Manual, p.SoldOut})
	if err != nil {
		return fmt.Errorf("storing the publication: %w", err)
	}
	return tx.Announce(ctx)
}

// OnSale returns the latest publication, or hotel.ErrNotFound.
func (tx *Tx) OnSale(ctx context.Context) (*hotel.Publication, error) {
	return tx.firstPublication(ctx, `ORDER BY id DESC`)
}

// Publication returns one version, or hotel.ErrNotFound.
func (tx *Tx) Publication(ctx context.Context, version int64) (*hotel.Publication, error) {
	p, err := tx.firstPublication(ctx, `AND version = $2 ORDER BY `+readUndoneImport+`, id DESC`, version)
	if errors.Is(err, hotel.ErrNotFound) {
		return nil, hotel.NotFoundf("%s has no version %d", tx.Property.ID, version)
	}
	return p, err
}

// LastGood returns the latest publication that owes nothing to an import that has
// been undone, or hotel.ErrNotFound.
func (tx *Tx) LastGood(ctx context.Context) (*hotel.Publication, error) {
	return tx.firstPublication(ctx, `AND NOT `+readUndoneImport+` ORDER BY id DESC`)
}

// PublicationBefore returns the publication that a morning's prices move on from,
// or hotel.ErrNotFound: the latest that is of an earlier morning and is good in
// the sense of LastGood, or that a person has restored.
func (tx *Tx) PublicationBefore(ctx context.Context, asOf hotel.Date) (*hotel.Publication, error) {
	return tx.firstPublication(ctx, `AND (cause = 'restore' AND as_of <= $2 OR as_of < $2 AND NOT `+readUndoneImport+`) ORDER BY id DESC`, asOf)
}

func (tx *Tx) firstPublication(ctx context.Context, clause string, args ...any) (*hotel.Publication, error) {
	var p hotel.Publication
	var overrides []storedOverride
	var r restrictionColumns
	var controls *storedControls
	err := tx.pg.QueryRow(ctx, `SELECT `+publicationColumns+` FROM publications p WHERE property = $1 `+clause+` LIMIT 1`, append([]any{tx.key}, args...)...).
		Scan(&p.Version, &p.ProductsVersion, &p.Changed, &p.Cause, &p.Author, &p.Note, &p.At, &p.Day, &p.Replay, &p.Run, &p.ReadAt, &p.Policy,
			&p.AsOf, &p.Base, &p.Rates, &p.Tests, &p.Recommended.Rates, &p.Recommended.Tests, &p.ChangedIn, &overrides, &p.Products,
			&r.sellLimit, &r.closed, &r.minStay, &r.closedToArrival, &controls)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, hotel.ErrNotFound
	} else if err != nil {
		return nil, fmt.Errorf("loading a publication: %w", err)
	}
	p.Recommended.AsOf, p.Recommended.Base = p.AsOf, p.Base
	if p.Restrictions = r.restrictions(); controls != nil {
		p.Advice, p.Manual, p.SoldOut = controls.Advice, controls.Manual, controls.SoldOut
	}
	for _, o := range overrides {
		decision := hotel.Decision{Date: o.Date, DecidedOn: o.DecidedOn, Rate: o.Rate, Adjustment: o.Adjustment}
		p.Overrides = append(p.Overrides, hotel.Override{Decision: decision, Reason: o.Reason, ExpiresOn: o.ExpiresOn})
	}
	return &p, nil
}

// UndoneSince reports whether an import that was in the records at that moment has been undone.
func (tx *Tx) UndoneSince(ctx context.Context, readAt time.Time) (undone bool, err error) {
	err = tx.pg.QueryRow(ctx, `SELECT `+readUndoneImport+` FROM (SELECT $1::integer AS property, $2::timestamptz AS read_at) p`, tx.key, readAt).Scan(&undone)
	return undone, err
}

// LastDecision identifies the latest publication that is not an amendment of the
// one before, or is zero.
func (tx *Tx) LastDecision(ctx context.Context) (id int64, err error) {
	err = tx.pg.QueryRow(ctx, `
		SELECT coalesce((SELECT id FROM publications WHERE property = $1 AND cause IN ('run', 'policy', 'restore') ORDER BY id DESC LIMIT 1), 0)`,
		tx.key).Scan(&id)
	return id, err
}

// Decision returns the publication that LastDecision identified, or hotel.ErrNotFound.
func (tx *Tx) Decision(ctx context.Context, id int64) (*hotel.Publication, error) {
	return tx.firstPublication(ctx, `AND id = $2`, id)
}

// Version is a publication without its prices.
type Version struct {
	Version int64       `json:"version" example:"12"`
	At      time.Time   `json:"published_at"`
	Cause   hotel.Cause `json:"cause" enum:"run,policy,override,expiry,products,restriction,inventory,reprice,books,restore,backup"`
	Author  string      `json:"author" doc:"Who started or approved it; Pricer for a schedule or a midnight."`
	Note    string      `json:"note,omitempty"`
	AsOf    hotel.Date  `json:"as_of"`
	Run     int64       `json:"run"`
	Policy  string      `json:"policy" example:"optimizer"`
	Changed int         `json:"changed_nights" doc:"Nights that differ from the version before."`
	Undone  bool        `json:"undone_import,omitempty" doc:"The prices were made from an import that has since been undone."`
}

// Versions lists publications, newest first. A before or until that is not zero
// keeps the versions below it, or those published by then.
func (tx *Tx) Versions(ctx context.Context, before int64, until time.Time, limit int) ([]Version, error) {
	return collect[Version](tx.pg.Query(ctx, `
		SELECT version, published_at, cause, author, note, as_of, run, policy, changed, `+readUndoneImport+`
		FROM publications p WHERE property = $1 AND changed > 0 AND ($2::bigint = 0 OR version < $2) AND ($3 OR published_at <= $4)
		ORDER BY id DESC LIMIT $5`, tx.key, before, until.IsZero(), until, limit))
}
