package report

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/backtest"
	"pricer/internal/simulate"
	"pricer/pricing"
	"pricer/zakrules"
)

// Trials are the slow parts of a comparison. Where the history is too short for
// one, it is nil and the text beside it says so.
type Trials struct {
	Backtest     *backtest.Report `json:"backtest,omitempty"`
	NoBacktest   string           `json:"no_backtest,omitempty" doc:"Why there is no backtest."`
	Simulation   *simulate.Report `json:"simulation,omitempty"`
	NoSimulation string           `json:"no_simulation,omitempty" doc:"Why there is no simulation."`
}

// The backtest is a short one, to take seconds.
const (
	backtestNights = 91
	refitDays      = 46
)

// Try backtests the forecast and simulates the policies on what a property knew
// on the morning of asOf.
func Try(ctx context.Context, p hotel.Property, h hotel.History, table *zakrules.Table, asOf hotel.Date) (t Trials, err error) {
	m := features.NewMorning(p, h, asOf)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		t.Backtest, err = backtest.Run(ctx, p, h, shortBacktest(m))
		if errors.Is(err, hotel.ErrInvalid) { // its advice is about choosing nights, which a report's reader cannot
			t.NoBacktest, err = "no past night has enough bookings before it to be forecast; import at least two months of reservations", nil
		}
		return err
	})
	group.Go(func() error {
		options, err := simulate.Like(m, table)
		if err == nil {
			options.Policies = pricing.Names()
			t.Simulation, err = simulate.Compare(ctx, options.Quick())
		}
		if errors.Is(err, hotel.ErrInvalid) {
			t.NoSimulation, err = err.Error(), nil
		}
		return err
	})
	err = group.Wait()
	return t, err
}

// shortBacktest covers the last nights before the latest booking, or with less
// history than that leaves the choice to the backtest.
func shortBacktest(m *features.Morning) backtest.Options {
	o := backtest.Options{AsOf: m.AsOf, RefitDays: refitDays}
	if n := len(m.Holds); n > 0 && m.Holds[n-1].From.Sub(m.FirstNight()) > 2*backtestNights {
		o.From = m.Holds[n-1].From.Add(1 - backtestNights)
	}
	return o
}
