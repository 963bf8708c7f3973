package jobs

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"pricer/db"
	"pricer/hotel"
	"pricer/models"
	"pricer/models/demand"
	"pricer/pricing"
)

// tablePairs is the number of table pairs that an expert learns from, shared
// among a group's members; each has at least leastPairs.
const tablePairs, leastPairs = 5000, 50

// models returns the models for a run, trained or stored, and notes their ids in it.
func (r *Runner) models(ctx context.Context, req Request, in *inputs, run *db.Run) (*pricing.Models, error) {
	if !req.Reprice {
		req.report("training")
	}
	var m pricing.Models
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() (err error) {
		m.Demand, run.DemandID, err = r.demand(ctx, req, in)
		return err
	})
	g.Go(func() (err error) {
		m.Expert, run.ExpertID, err = r.expert(ctx, req, in)
		return err
	})
	return &m, g.Wait()
}

// demand fits the model again even to reprice, if the stored one was fitted to another
// picture of the hotel, or to an import that has since been undone.
func (r *Runner) demand(ctx context.Context, req Request, in *inputs) (*pricing.Demand, int64, error) {
	want := db.ModelInfo{Owner: "demand/" + req.Property, AsOf: req.AsOf, Inputs: demand.Premises(in.morning)}
	usable := func(stored db.ModelInfo) bool {
		if !req.Reprice || stored.Inputs != want.Inputs {
			return false
		}
		undone, err := db.Read(ctx, r.store, req.Property, func(tx *db.Tx) (bool, error) { return tx.UndoneSince(ctx, stored.CreatedAt) })
		return err == nil && !undone
	}
	return obtain(ctx, r.store, want, usable, func() (*pricing.Demand, error) { return in.demand(), nil })
}

// expert trains a group once a morning: the first member to run does it for all.
// A run that someone asked for trains it again if any member's data has changed.
func (r *Runner) expert(ctx context.Context, req Request, in *inputs) (expert *pricing.Expert, id int64, err error) {
	want := db.ModelInfo{Owner: "expert/" + req.Property, AsOf: req.AsOf, Inputs: in.members.Digest()}
	group := in.morning.Property.Group
	if group != "" {
		want.Owner = "group/" + group
	}
	usable := func(stored db.ModelInfo) bool {
		return req.Reprice || group != "" && stored.AsOf == want.AsOf && (req.Scheduled || stored.Inputs == want.Inputs)
	}
	err = r.store.Exclusively(ctx, want.Owner, func() (err error) {
		expert, id, err = obtain(ctx, r.store, want, usable, func() (*pricing.Expert, error) {
			pairs, err := r.pairs(ctx, in)
			if err != nil {
				return nil, err
			}
			return pricing.TrainExpert(pairs), nil
		})
		return err
	})
	if err == nil {
		expert, err = expert.For(req.Property)
	}
	return expert, id, err
}

// obtain returns the latest stored model if it is usable, and else trains and stores one.
func obtain[T any](ctx context.Context, store *db.Store, want db.ModelInfo, usable func(db.ModelInfo) bool, train func() (*T, error)) (*T, int64, error) {
	stored, err := store.LatestModel(ctx, want.Owner, want.AsOf)
	if err == nil && usable(stored) {
		model, err := db.Model[T](ctx, store, stored.ID)
		return model, stored.ID, err
	}
	if err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return nil, 0, err
	}
	model, err := train()
	if err != nil {
		return nil, 0, err
	}
	id, err := db.AddModel(ctx, store, want, model)
	return model, id, err
}

// Pairs returns the pairs that a run as of that morning trains on, its whole group's.
func (r *Runner) Pairs(ctx context.Context, property string, asOf hotel.Date) ([]models.Pair, error) {
	in, err := db.Read(ctx, r.store, property, func(tx *db.Tx) (*inputs, error) {
		asOf, err := Morning(&tx.Property, asOf, r.now())
		if err != nil {
			return nil, err
		}
		return load(ctx, tx, asOf, false)
	})
	if err != nil {
		return nil, err
	}
	return r.pairs(ctx, in)
}

// pairs loads the other members one at a time, so a group's size costs no memory.
func (r *Runner) pairs(ctx context.Context, in *inputs) ([]models.Pair, error) {
	var pairs []models.Pair
	for _, member := range in.members {
		own := in.knowledge
		if member.ID != own.morning.Property.ID {
			var err error
			own, err = db.Read(ctx, r.store, member.ID, func(tx *db.Tx) (knowledge, error) { return loadKnowledge(ctx, tx, in.morning.AsOf, false) })
			if err != nil {
				return nil, err
			}
		}
		pairs = append(pairs, pricing.Pairs(own.morning, own.table, own.demand(), max(leastPairs, tablePairs/len(in.members)))...)
	}
	return pairs, nil
}
