package desk

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/models/refine"
	"pricer/pricing"
	"pricer/zakrules"
)

// Refinement is a proposed change to a property's rule table.
type Refinement struct {
	ID string `json:"id" doc:"Names exactly these changes. Send it, with as_of, to adopt them."`
	refine.Proposal
}

// Hindsight returns the morning from which to look back on a property's history.
// Unless asOf names one, it is that of the run being served; with no run it is
// today's, or, if bookings stopped over four weeks ago, the one after the last.
func (d *Desk) Hindsight(ctx context.Context, id string, asOf hotel.Date) (*features.Morning, error) {
	const silence = 28
	s, err := d.Snapshot(ctx, id)
	if err != nil {
		return nil, err
	}
	asOf = cmp.Or(asOf, s.Run.AsOf)
	m, err := d.Morning(ctx, id, asOf)
	if err != nil || asOf != 0 || len(m.Holds) == 0 {
		return m, err
	}
	if last := m.Holds[len(m.Holds)-1].From; m.AsOf.Sub(last) > silence {
		return d.Morning(ctx, id, last+1)
	}
	return m, nil
}

// ProposeRules learns a better rule table from the nights before asOf, which
// defaults as in Hindsight. It stores nothing.
func (d *Desk) ProposeRules(ctx context.Context, id string, asOf hotel.Date) (*Refinement, error) {
	m, err := d.Hindsight(ctx, id, asOf)
	if err != nil {
		return nil, err
	}
	table, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (*zakrules.Table, error) { return tx.Table(ctx, hotel.MaxDate) })
	if err != nil {
		return nil, err
	}
	proposal, err := pricing.Refine(m, table)
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(fmt.Append(nil, proposal.AsOf, proposal.BaseVersion, proposal.Changes))
	return &Refinement{fmt.Sprintf("%x", digest[:8]), *proposal}, nil
}

// AdoptRules adopts the refinement of that ID, which ProposeRules gave as of that
// morning. Naming it makes sure that what is adopted is what the manager looked at.
func (d *Desk) AdoptRules(ctx context.Context, actor, id string, asOf hotel.Date, refinementID string) (*zakrules.Table, error) {
	r, err := d.ProposeRules(ctx, id, asOf)
	if err != nil {
		return nil, err
	}
	if r.ID != refinementID {
		return nil, errStaleRefinement
	}
	return d.Adopt(ctx, actor, id, r)
}

var errStaleRefinement = hotel.Conflictf("the table or the hotel's data has changed since those rules were proposed; ask for a new proposal and look it over")

// Adopt stores the refined table as a new version, unless it changes nothing, and
// returns the table in force. The next run prices with it, and the next that
// retrains teaches it to the learned policies.
func (d *Desk) Adopt(ctx context.Context, actor, id string, r *Refinement) (table *zakrules.Table, err error) {
	err = d.change(ctx, id, func(tx *db.Tx) error {
		if table, err = tx.Table(ctx, hotel.MaxDate); err != nil {
			return err
		}
		if table.Version != r.BaseVersion {
			return errStaleRefinement
		}
		if table, err = r.Apply(table); err != nil {
			return err
		}
		table, err = tx.AddTable(ctx, *table, actor, fmt.Sprintf("%d cells learned from %d nights before %s", len(r.Changes), r.Nights, r.AsOf))
		return err
	})
	return table, err
}
