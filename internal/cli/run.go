package cli

import (
	"errors"
	"fmt"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/sheet"
	"pricer/jobs"
)

type runCommand struct {
	Property string     `help:"The property's id. Default: every property."`
	AsOf     hotel.Date `placeholder:"DATE" help:"The morning to price from. Default: today at the hotel. An earlier one replays history."`
	Retrain  bool       `default:"true" negatable:"" help:"Train the models again; --no-retrain reprices with the stored ones."`
	Confirm  bool       `help:"Let the run through whatever the checks find. The audit log records it."`
	formatFlag
}

// propertyRun is what the command prints of one run.
type propertyRun struct {
	Property string `json:"property"`
	db.Run
}

func (c *runCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	properties := []hotel.Property{{ID: c.Property}}
	if c.Property == "" {
		if properties, err = d.Store.Properties(e.ctx); err == nil && len(properties) == 0 {
			return errors.New("there is no property yet; create one with `pricer property set`")
		}
	}
	var runs []propertyRun
	for _, p := range properties {
		run, runErr := runAloud(e, d, jobs.Request{Property: p.ID, AsOf: c.AsOf, Reprice: !c.Retrain, Actor: e.actor(), Confirm: c.Confirm})
		if err = errors.Join(err, runErr); runErr == nil {
			runs = append(runs, propertyRun{p.ID, run})
		} else if e.ctx.Err() != nil {
			break
		}
	}
	if len(runs) == 0 {
		return err
	}
	return errors.Join(err, show(e, c.Format, runs, scoresPage(runs)))
}

// runAloud runs a property and says how it is going.
func runAloud(e *env, d *desk.Desk, req jobs.Request) (db.Run, error) {
	req.Progress = func(stage string) { e.say("%s: %s", req.Property, stage) }
	run, err := d.Run(e.ctx, req)
	if err != nil {
		return run, fmt.Errorf("running %s: %w", req.Property, err)
	}
	if run.Status == db.Held {
		return run, fmt.Errorf("%s is held: %s (Add --confirm.)", req.Property, run.Message)
	}
	e.say("%s: %d nights as of %s, %s in %.2f s", req.Property, hotel.Horizon, run.AsOf, run.Status, run.Seconds)
	return run, nil
}

func scoresPage(runs []propertyRun) sheet.Page {
	page := sheet.Page{Header: []string{"property", "policy", "pairs", "parameters", "train_rmse", "cv_rmse", "verdict"}}
	for _, run := range runs {
		for _, s := range run.Scores {
			page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(run.Property), sheet.Text(s.Policy), sheet.Int(s.Pairs),
				sheet.Decimal(s.Parameters, 0), sheet.Optional(s.TrainRMSE, 4), sheet.Optional(s.CVRMSE, 4), sheet.Text(string(s.Verdict))})
		}
	}
	return page
}
