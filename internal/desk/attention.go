package desk

import (
	"cmp"
	"context"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
)

// Attention is a night that needs a person.
type Attention struct {
	serving.Rate
	Flags []Flag `json:"flags"`
	// urgency is the sum of the flags' sizes, which count less the further off the night is.
	urgency float64
}

// Flag is one concern about a night, and about the nights next to it that share it.
type Flag struct {
	Concern Concern    `json:"concern" enum:"oversold,big move,at a bound,near sell-out,far behind"`
	Detail  string     `json:"detail"`
	From    hotel.Date `json:"from" doc:"The first night of the stretch with this concern. The flag is on its most pressing night."`
	To      hotel.Date `json:"to" doc:"The last night of the stretch."`
	sizes   []float64  // of each night of the stretch
}

const (
	// stretchGap is the most nights without a concern inside one stretch, so that the weekends of a season are one flag.
	stretchGap = 6
	// A dismissal holds for dismissalDays, or until the concern is worse by the factor worseBy.
	dismissalDays, worseBy = 14, 1.25
)

// Flagged lists every night of a snapshot's calendar that needs a person, by date.
func Flagged(s *serving.Snapshot) []Attention {
	all := []Attention{}
	if s.Calendar == nil {
		return all
	}
	live, _ := s.Live()
	for _, c := range concerns {
		sizes := make([]float64, len(live.Prices))
		for i := range sizes {
			sizes[i] = c.size(watch{s, i, &s.Calendar.Nights[i], &live.Prices[i]})
		}
		for start, end := range stretches(sizes) {
			i := start + slices.Index(sizes[start:end], slices.Max(sizes[start:end]))
			w, first := watch{s, i, &s.Calendar.Nights[i], &live.Prices[i]}, s.Calendar.AsOf
			at, known := slices.BinarySearchFunc(all, first.Add(i), func(a Attention, night hotel.Date) int { return a.Date.Sub(night) })
			if !known {
				all = slices.Insert(all, at, Attention{Rate: s.Rate(live, i)})
			}
			all[at].Flags = append(all[at].Flags, Flag{c.Concern, c.describe(w), first.Add(start), first.Add(end - 1), sizes[start:end]})
			all[at].urgency += min(sizes[i], 2) * c.weight / w.remoteness()
		}
	}
	return all
}

// size is zero for a night that is not flagged: the concern is too slight, a person
// has dismissed it or, unless the night is oversold, has set the price.
func (c concern) size(w watch) float64 {
	size, night := c.measure(w), w.night.State.Date
	if size < 1 {
		return 0
	}
	_, decided := w.Override(night)
	if decided && c.Concern != Oversold || slices.ContainsFunc(w.Dismissals, func(d db.Dismissal) bool {
		age := w.Calendar.AsOf.Sub(d.AsOf)
		return d.Date == night && d.Concern == string(c.Concern) && size < worseBy*d.Size && age < dismissalDays && (age == 0 || c.Concern != BigMove)
	}) {
		return 0
	}
	return size
}

// stretches yields the half-open ranges that hold the sizes above zero.
func stretches(sizes []float64) func(func(int, int) bool) {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(sizes); start++ {
			if sizes[start] == 0 {
				continue
			}
			end := start + 1
			for i := end; i < len(sizes) && i-end <= stretchGap; i++ {
				if sizes[i] > 0 {
					end = i + 1
				}
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// attention returns the most pressing nights, by date, and how many are flagged in all.
func attention(s *serving.Snapshot, most int) (picked []Attention, flagged int) {
	all := Flagged(s)
	slices.SortStableFunc(all, func(a, b Attention) int { return cmp.Compare(b.urgency, a.urgency) })
	picked = all[:min(most, len(all))]
	slices.SortFunc(picked, func(a, b Attention) int { return cmp.Compare(a.Date, b.Date) })
	return picked, len(all)
}

// Dismiss takes the flags off the nights of span, with the stretches that they stand for.
func (d *Desk) Dismiss(ctx context.Context, actor, id string, span hotel.Span) error {
	span.To = cmp.Or(span.To, span.From)
	s, err := d.Priced(ctx, id, 0)
	if err := cmp.Or(err, span.Check()); err != nil {
		return err
	}
	var dismissals []db.Dismissal
	for _, night := range Flagged(s) {
		for _, f := range night.Flags {
			for i, size := range f.sizes {
				if size > 0 && span.Covers(night.Date) {
					dismissals = append(dismissals, db.Dismissal{Date: f.From.Add(i), Concern: string(f.Concern), Size: size, AsOf: s.Calendar.AsOf})
				}
			}
		}
	}
	if dismissals == nil {
		return nil
	}
	return d.change(ctx, id, func(tx *db.Tx) error {
		return cmp.Or(tx.Dismiss(ctx, dismissals, s.Calendar.AsOf), tx.Audit(ctx, actor, "dismissed the flags of "+span.String(), ""))
	})
}
