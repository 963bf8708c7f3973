// Package backtest replays the demand forecast over a hotel's own history, and
// scores it beside the methods that hotels use today.
package backtest

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
)

// daysOut are the horizons at which each night is forecast.
var daysOut = [...]int{1, 7, 14, 30, 60, 90}

const (
	// warmUp is the least history before the first night of a default span.
	warmUp = 28
	// forecastNights reach well past the furthest horizon, since a night learns from those after it.
	forecastNights = 150
	// maxNights is the longest span.
	maxNights = 5 * hotel.Horizon
)

// Options choose what to test. Only AsOf is required.
type Options struct {
	// AsOf is the morning from which the nights are scored, usually today's.
	AsOf hotel.Date
	// From and To are the first and last night. The default is the last 365 up to
	// the day of the latest booking.
	From, To hotel.Date
	// RefitDays is how long a model is used before the next is fitted: 7 by default.
	RefitDays int
}

// Run forecasts each night from the mornings before it, with the Fit and Forecast
// of the nightly run and only what was known on each morning. The report is the
// same however many cores share the work.
func Run(ctx context.Context, p hotel.Property, h hotel.History, o Options) (*Report, error) {
	t := trial{property: p, history: h, Options: o, final: features.NewMorning(p, h, o.AsOf)}
	if err := t.settle(); err != nil {
		return nil, err
	}
	t.countKinds()
	first := t.From.Add(-slices.Max(daysOut[:]))
	stints := make([]stint, (t.To.Sub(first)-1)/t.RefitDays+1)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range stints {
		group.Go(func() error { return t.serve(ctx, first.Add(i*t.RefitDays), &stints[i]) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	report := t.report(stints)
	if report.Mean.Forecast == nil {
		return nil, hotel.Invalidf("no night from %s to %s has enough history before it to be forecast; choose later nights", t.From, t.To)
	}
	return report, nil
}

type trial struct {
	Options
	property hotel.Property
	history  hotel.History
	final    *features.Morning
	// byKind holds the final rooms of each night from From to To.
	byKind [][hotel.Kinds]float64
}

// settle fills in the defaults and refuses a span that cannot be scored.
func (t *trial) settle() error {
	holds, first := t.final.Holds, t.final.FirstNight()
	if len(holds) == 0 {
		return hotel.Invalidf("property %q has no reservations to test on; import some first", t.property.ID)
	}
	t.To = cmp.Or(t.To, holds[len(holds)-1].From)
	t.From = cmp.Or(t.From, max(t.To-hotel.Horizon+1, min(t.To, first+warmUp)))
	t.RefitDays = cmp.Or(t.RefitDays, 7)
	switch {
	case t.RefitDays < 1 || t.RefitDays > hotel.Horizon:
		return hotel.Invalidf("a model must be refitted every 1 to %d days", hotel.Horizon)
	case t.To >= t.AsOf:
		return hotel.Invalidf("the night of %s is not over; end on %s or earlier", t.To, t.AsOf-1)
	case t.From > t.To:
		return hotel.Invalidf("the first night, %s, is after the last, %s", t.From, t.To)
	case t.From < first:
		return hotel.Invalidf("the history starts on %s; start on that night or later", first)
	case !t.final.Covers(t.To, t.To):
		return hotel.Invalidf("the history ends before %s; end on %s or earlier", t.To, holds[len(holds)-1].From)
	case t.To.Sub(t.From) >= maxNights:
		return hotel.TooLargef("a backtest covers at most %d nights; choose a shorter span", maxNights)
	}
	return nil
}

func (t *trial) countKinds() {
	t.byKind = make([][hotel.Kinds]float64, t.To-t.From+1)
	for i := range t.final.Holds {
		h := &t.final.Holds[i]
		for night := max(h.Arrival, t.From); night < min(h.Departure, t.To+1) && h.Until == features.Open; night++ {
			t.byKind[night-t.From][h.Kind()] += float64(h.Rooms)
		}
	}
}

// A stint is what one fitted model said until the next replaced it.
type stint struct {
	calls []call
	bands [bands]band
}

// A call is one night's forecast from one morning, beside the baselines'.
type call struct {
	horizon     int // in daysOut
	final       float64
	finalByKind [hotel.Kinds]float64
	demand.Final
	lastYear, recentPickup, lastYearPickup *float64
}

// serve fits a model on the morning of first and forecasts with it every morning
// of its stint.
func (t *trial) serve(ctx context.Context, first hotel.Date, s *stint) (err error) {
	var model *demand.Model
	for day := first; day < min(first.Add(t.RefitDays), t.To); day++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		m := features.NewMorning(t.property, t.history, day)
		if model == nil {
			if model, err = demand.Fit(m); err != nil {
				return fmt.Errorf("fitting the forecast as of %s: %w", day, err)
			}
			s.bands = t.calibrate(model.Cancel, day)
		}
		guests := &model.Belief(t.property.Elasticity, 1).Guests
		forecasts := model.Finals(m, model.Forecast(m, forecastNights, guests), guests)
		for i, days := range daysOut {
			if night := day.Add(days); t.From <= night && night <= t.To && forecasts[days].Known {
				s.calls = append(s.calls, t.withBaselines(call{horizon: i, Final: forecasts[days]}, m, night))
			}
		}
	}
	return nil
}

func (t *trial) withBaselines(c call, m *features.Morning, night hotel.Date) call {
	capped := func(rooms float64, known bool) *float64 {
		if !known {
			return nil
		}
		return new(min(rooms, float64(t.property.Rooms)))
	}
	c.final, c.finalByKind = float64(t.final.Final(night)), t.byKind[night-t.From]
	c.lastYear = capped(float64(m.Final(night.LastYear())), m.Covers(night.LastYear(), night.LastYear()))
	c.recentPickup = capped(m.RecentPickup(night, m.AsOf))
	c.lastYearPickup = capped(m.LastYearPickup(night, m.AsOf))
	return c
}
