package records

import (
	"iter"
	"slices"

	"pricer/hotel"
)

// Effect is what a record does to the stored ones.
type Effect int

// The effects.
const (
	Adds     Effect = iota
	Replaces        // the stored record gives way
	Repeats         // the stored record says the same
	Yields          // the stored record is newer, and stays
)

// Step is one record with its effect. Stored is the index of the stored record
// that it is a version of, unless it Adds.
type Step[T any] struct {
	Record *T
	Effect Effect
	Stored int
}

// Feed hands an upload's records to the store, once.
type Feed[T any] struct {
	// Batches reuses its slices from one batch to the next.
	Batches iter.Seq2[[]Group[T], error]
	// Merge appends a step for each of a group's records, given the stored
	// records that have the group's key.
	Merge func(steps []Step[T], stored, incoming []T) []Step[T]
}

// BAR returns the feed of a BAR upload.
func (u *Upload) BAR() Feed[hotel.BAR] {
	return latestWins(u, &u.bar, func(a, b hotel.BAR) bool { return a.Date == b.Date })
}

// CompetitorRates returns the feed of a rate shop.
func (u *Upload) CompetitorRates() Feed[hotel.CompetitorRate] {
	return latestWins(u, &u.shops, func(a, b hotel.CompetitorRate) bool {
		return a.Competitor == b.Competitor && a.Date == b.Date && a.ShoppedOn == b.ShoppedOn
	})
}

// Forecasts returns the feed of a forecast upload.
func (u *Upload) Forecasts() Feed[hotel.Forecast] {
	return latestWins(u, &u.forecasts, func(a, b hotel.Forecast) bool { return a.Date == b.Date && a.MadeOn == b.MadeOn })
}

// Decisions returns the feed of a decision log.
func (u *Upload) Decisions() Feed[hotel.Decision] {
	return latestWins(u, &u.decisions, func(a, b hotel.Decision) bool { return a.Date == b.Date && a.DecidedOn == b.DecidedOn })
}

// latestWins feeds records of which a later one replaces an earlier one about
// the same thing, within a file and from one file to the next.
func latestWins[T comparable](u *Upload, p *pile[T], same func(a, b T) bool) Feed[T] {
	find := func(records []T, r T) int { return slices.IndexFunc(records, func(s T) bool { return same(r, s) }) }
	fold := func(kept, records []T) []T {
		start := len(kept)
		for _, r := range records {
			if i := find(kept[start:], r); i < 0 {
				kept = append(kept, r)
			} else if kept[start+i] != r {
				kept[start+i] = r
				u.Report.note(overwritten)
			}
		}
		return kept
	}
	merge := func(steps []Step[T], stored, incoming []T) []Step[T] {
		for i, r := range incoming {
			step := Step[T]{Record: &incoming[i], Stored: find(stored, r)}
			if step.Stored >= 0 && stored[step.Stored] == r {
				step.Effect = Repeats
			} else if step.Stored >= 0 {
				step.Effect = Replaces
			}
			steps = append(steps, step)
		}
		return steps
	}
	return Feed[T]{folded(u, p, fold), merge}
}

// folded yields a pile's batches after fold has appended each group's records
// to those of the batch.
func folded[Row, T any](u *Upload, p *pile[Row], fold func(records []T, rows []Row) []T) iter.Seq2[[]Group[T], error] {
	return func(yield func([]Group[T], error) bool) {
		var groups []Group[T]
		var records []T
		for batch, err := range p.batches() {
			groups, records = groups[:0], slices.Grow(records[:0], len(batch))
			for _, g := range batch {
				start := len(records)
				records = fold(records, g.Records)
				groups = append(groups, Group[T]{g.Key, slices.Clip(records[start:])})
			}
			if !yield(groups, err) {
				return
			}
			u.Report.Records += len(records)
			u.progress("stored", u.Report.Records-len(records), u.Report.Records)
		}
	}
}
