package cli

import (
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/backtest"
)

type backtestCommand struct {
	Property  string     `required:"" help:"The property's id."`
	From      hotel.Date `placeholder:"DATE" help:"The first night. Default: a year before the last."`
	To        hotel.Date `placeholder:"DATE" help:"The last night. Default: the day of the latest booking."`
	RefitDays int        `default:"7" help:"Days from one fit of the model to the next. 1 is as the nightly run does it."`
	formatFlag
}

func (c *backtestCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	options := backtest.Options{From: c.From, To: c.To, RefitDays: c.RefitDays}
	var property hotel.Property
	history, err := db.Read(e.ctx, d.Store, c.Property, func(tx *db.Tx) (hotel.History, error) {
		property, options.AsOf = tx.Property, tx.Property.Today(d.Now())
		return tx.History(e.ctx, options.AsOf)
	})
	if err != nil {
		return err
	}
	report, err := backtest.Run(e.ctx, property, history, options)
	if err != nil {
		return err
	}
	e.say("Nights %s to %s, with the model refitted every %d days.", report.From, report.To, report.RefitDays)
	return show(e, c.Format, report, report.Pages()...)
}
