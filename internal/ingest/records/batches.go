package records

import (
	"slices"

	"pricer/hotel"
)

// Bookings yields the reservations of an upload. Like the other kinds, they can be taken once.
func (u *Upload) Bookings() Batches[Booking] { return folded(u, &u.lines, u.fold) }

// BAR yields the nights of a BAR calendar.
func (u *Upload) BAR() Batches[hotel.BAR] { return latestWins(u, &u.bar, SameBAR) }

// CompetitorRates yields the rates of a rate shop.
func (u *Upload) CompetitorRates() Batches[hotel.CompetitorRate] {
	return latestWins(u, &u.shops, SameShop)
}

// Forecasts yields the hotel's forecasts.
func (u *Upload) Forecasts() Batches[hotel.Forecast] {
	return latestWins(u, &u.forecasts, SameForecast)
}

// Decisions yields the decisions of a log.
func (u *Upload) Decisions() Batches[hotel.Decision] {
	return latestWins(u, &u.decisions, SameDecision)
}

// SameBAR reports whether two records are about the same thing, so that the later replaces the earlier.
func SameBAR(a, b hotel.BAR) bool { return a.Date == b.Date }

// SameShop is SameBAR for competitor rates.
func SameShop(a, b hotel.CompetitorRate) bool {
	return a.Competitor == b.Competitor && a.Date == b.Date && a.ShoppedOn == b.ShoppedOn
}

// SameForecast is SameBAR for forecasts.
func SameForecast(a, b hotel.Forecast) bool { return a.Date == b.Date && a.MadeOn == b.MadeOn }

// SameDecision is SameBAR for decisions.
func SameDecision(a, b hotel.Decision) bool { return a.Date == b.Date && a.DecidedOn == b.DecidedOn }

// latestWins keeps the last of a file's records about one thing.
func latestWins[T comparable](u *Upload, g *grouper[T], same func(a, b T) bool) Batches[T] {
	return folded(u, g, func(kept, records []T) []T {
		start := len(kept)
		for _, r := range records {
			if i := slices.IndexFunc(kept[start:], func(s T) bool { return same(r, s) }); i < 0 {
				kept = append(kept, r)
			} else if kept[start+i] != r {
				kept[start+i] = r
				u.Report.Note(overwritten)
			}
		}
		return kept
	})
}

// folded yields a grouper's batches after fold has appended each group's records
// to those of the batch. The report is complete after the last.
func folded[Row, T any](u *Upload, g *grouper[Row], fold func(records []T, rows []Row) []T) Batches[T] {
	return func(yield func([]Group[T], error) bool) {
		var groups []Group[T]
		var records []T
		for batch, err := range g.batches {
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
		u.summariseBooks()
	}
}
