package web

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

type actView struct {
	Overrides []overrideRange
	Pending   *pending
	Audit     []db.AuditEntry
}

// overrideRange is a run of nights with the same override.
type overrideRange struct {
	serving.Override
	To hotel.Date
}

// pending is a calendar that waits for approval, against the one being served.
type pending struct {
	Run     db.Run
	Changed int
	Largest []move
}

type move struct {
	serving.Rate
	Was, Change float64 // Was is zero for a night that is not on sale yet
}

func actPage(v *visit) (err error) {
	const recent = 100
	page := actView{Overrides: overrideRanges(v.Snapshot.OverridesWithin(hotel.Span{}))}
	if page.Audit, err = v.desk.AuditLog(v.ctx(), v.id(), recent); err != nil {
		return err
	}
	if page.Pending, err = pendingRun(v); err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return err
	}
	return show(v, "act", page)
}

func overrideRanges(overrides []serving.Override) (ranges []overrideRange) {
	for _, o := range overrides {
		if n := len(ranges) - 1; n >= 0 && ranges[n].continuesWith(o) {
			ranges[n].To = o.Date
		} else {
			ranges = append(ranges, overrideRange{o, o.Date})
		}
	}
	return ranges
}

func (r overrideRange) continuesWith(o serving.Override) bool {
	return o.Date == r.To+1 && o.Rate == r.Rate && orZero(o.Adjustment) == orZero(r.Adjustment) && o.Reason == r.Reason && o.ExpiresOn == r.ExpiresOn
}

func pendingRun(v *visit) (*pending, error) {
	const shown = 10
	s, err := v.desk.Pending(v.ctx(), v.id())
	if err != nil {
		return nil, err
	}
	s.Property, s.Overrides = v.Snapshot.Property, v.Snapshot.Overrides // as approval would serve it
	rates, err := s.Rates("", v.desk.Now())
	if err != nil {
		return nil, err
	}
	var moves []move
	for _, rate := range rates.Rates {
		m := move{Rate: rate}
		if served := v.Snapshot.Served; served != nil && rate.Date.Sub(served.AsOf) < len(served.Rates) {
			m.Was = s.Calendar.Currency.Major(served.Rates[rate.Date.Sub(served.AsOf)])
			m.Change = rate.Rate/m.Was - 1
		}
		if m.Was != rate.Rate {
			moves = append(moves, m)
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(math.Abs(b.Change), math.Abs(a.Change)) })
	return &pending{s.Run, len(moves), moves[:min(shown, len(moves))]}, nil
}

func approve(v *visit) error {
	f := v.fields()
	run := f.whole("run")
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.Approve(v.ctx(), v.Key.Actor(), v.id(), int64(run))
	return v.done(err, v.Link(""), "approved")
}

func chooseLive(v *visit) error {
	f := v.fields()
	live := desk.Settings{LivePolicy: new(f.text("live_policy")), Publishing: new(hotel.Publishing(f.text("publishing")))}
	_, err := v.desk.EditProperty(v.ctx(), v.Key.Actor(), v.id(), live.Merge)
	return v.done(err, v.Link("/act"), "live")
}
