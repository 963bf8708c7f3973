package cli

import (
	"fmt"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/market"
	"pricer/internal/simulate"
	"pricer/zakrules"
)

type simulateCommand struct {
	Market     []string           `xor:"market" placeholder:"NAME" help:"Built-in markets: city, resort, soft, small, inelastic, quiet, mixed-resort, mixed-city, no-bar, late-start. Default: all."`
	Property   string             `xor:"market" placeholder:"ID" help:"Simulate a market calibrated to this property's history instead."`
	AsOf       hotel.Date         `placeholder:"DATE" help:"With --property, calibrate to the year before this morning. Default: that of the run being served, else the latest."`
	Policy     []string           `placeholder:"NAME" help:"Policies to set beside the fixed cards: occupancy-ladder, forecast-ladder, textbook, zak, refined, neural, kernel, tree, myopic, lookahead, optimizer, informed, or all. Default: all but the slow refined, neural, kernel and tree."`
	Control    []simulate.Control `placeholder:"NAME" help:"Controls that the hotel follows beside the prices: hurdles, groups, overbooking, min-stay. Default: none."`
	Seeds      int                `placeholder:"N" help:"Worlds to draw in each market. Default: 3."`
	FirstSeed  uint64             `placeholder:"N" help:"The first of their seeds. Default: 1000."`
	Days       int                `placeholder:"N" help:"Nights to measure in each world. Default: 182."`
	PriorScale float64            `placeholder:"X" help:"Multiply the optimiser's prior on price elasticity, to see what a wrong one costs."`
	Quick      bool               `help:"A rough answer in seconds: at most 50 rooms, retraining every four weeks, and by default two policies and 28 nights."`
	formatFlag
}

func (c *simulateCommand) Run(e *env) error {
	o, err := c.markets(e)
	if err != nil {
		return err
	}
	o.Policies, o.Seeds, o.FirstSeed, o.Days, o.PriorScale = c.Policy, c.Seeds, c.FirstSeed, c.Days, c.PriorScale
	if o.Controls = c.Control; c.Quick {
		o = o.Quick()
	}
	o.Progress = func(done, total int) {
		if done*10/total > (done-1)*10/total {
			e.say("simulated %d of %d trials", done, total)
		}
	}
	report, err := simulate.Compare(e.ctx, o)
	if err != nil {
		return err
	}
	if c.Format == "table" {
		_, err = fmt.Fprint(e.stdout, report)
		return err
	}
	return show(e, c.Format, report, report.Page())
}

func (c *simulateCommand) markets(e *env) (o simulate.Options, err error) {
	if c.Property != "" {
		return c.calibrated(e)
	}
	if c.AsOf != 0 {
		return o, hotel.Invalidf("--as-of needs --property")
	}
	for _, name := range c.Market {
		m, err := market.Find(name)
		if err != nil {
			return o, err
		}
		o.Markets = append(o.Markets, m)
	}
	return o, nil
}

func (c *simulateCommand) calibrated(e *env) (o simulate.Options, err error) {
	d, err := e.desk()
	if err != nil {
		return o, err
	}
	m, err := d.Hindsight(e.ctx, c.Property, c.AsOf)
	if err != nil {
		return o, err
	}
	table, err := db.Read(e.ctx, d.Store, c.Property, func(tx *db.Tx) (*zakrules.Table, error) { return tx.Table(e.ctx, m.AsOf) })
	if err != nil {
		return o, err
	}
	return simulate.Like(m, table)
}
