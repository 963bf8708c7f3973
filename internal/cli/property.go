package cli

import (
	"errors"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/report"
	"pricer/internal/sheet"
)

type propertyCommand struct {
	Set  propertySet  `cmd:"" help:"Create a property, or change the given settings of one."`
	Show propertyShow `cmd:"" help:"Print a property's settings as JSON."`
	List propertyList `cmd:"" help:"List the properties."`
}

// settingFlags converts to desk.Settings.
type settingFlags struct {
	Name     *string     `help:"The hotel's name, as rate shops spell it."`
	Rooms    *int        `help:"Rooms for sale. Required for a new property."`
	Currency *string     `help:"ISO 4217 code. Required for a new property."`
	Timezone *string     `help:"IANA name, such as Europe/Lisbon. Required for a new property."`
	Type     *hotel.Type `help:"city (default) or resort."`
	Group    *string     `help:"Properties of one group are trained together."`

	BaseBAR    *float64          `name:"base-bar" help:"Base of nights with no uploaded BAR; 0 derives it from paid rates."`
	Elasticity *float64          `help:"Absolute price elasticity; 0 leaves it to the estimate."`
	PriceTests *bool             `negatable:"" help:"Let the optimiser make small random price tests (default on)."`
	LivePolicy *string           `help:"The policy whose prices are served (default optimizer)."`
	Publishing *hotel.Publishing `help:"autopilot (default), approval or shadow."`
	Schedule   *string           `help:"Cron expression in the property's time zone (default '0 3 * * *'), or off."`

	MaxDailyMove  *float64 `help:"Largest move from the previous morning's rate (default 0.15)."`
	MinAdjustment *float64 `help:"Lowest adjustment (default -0.3)."`
	MaxAdjustment *float64 `help:"Highest adjustment (default 0.5)."`
	MinRate       *float64 `help:"Lowest rate; 0 for none."`
	MaxRate       *float64 `help:"Highest rate; 0 for none."`
	Rounding      *float64 `help:"Rates are multiples of this (default one minor unit)."`

	MaxOverbooking *float64 `help:"Most that may be sold beyond the rooms in order, as a share of them (default 0)."`
	WalkCost       *float64 `help:"Cost of walking a guest, beside the lost stay, in nights of BAR (default 2)."`
	Reprice        *bool    `negatable:"" help:"Let today's bookings move today's prices (default on)."`
}

type propertySet struct {
	ID       string       `arg:"" help:"The property's id."`
	Settings settingFlags `embed:""`
}

func (c *propertySet) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if err := c.sayCost(e, d); err != nil {
		return err
	}
	p, err := d.SetProperty(e.ctx, e.actor(), c.ID, desk.Settings(c.Settings).Merge)
	if err != nil {
		return err
	}
	e.say("Saved %s: %d rooms, %s, %s.", p.ID, p.Rooms, p.Currency, p.Timezone)
	s, err := d.Snapshot(e.ctx, p.ID)
	if err != nil {
		return err
	}
	for _, remark := range desk.Remarks(s) {
		e.say("%s", remark)
	}
	return nil
}

// sayCost says what a property's change to the table or an imitator costs in simulation.
func (c *propertySet) sayCost(e *env, d *desk.Desk) error {
	policy := c.Settings.LivePolicy
	if policy == nil || !report.FollowsTable(*policy) {
		return nil
	}
	s, err := d.Snapshot(e.ctx, c.ID)
	if errors.Is(err, hotel.ErrNotFound) || err == nil && s.Property.LivePolicy == *policy {
		return nil
	} else if err != nil {
		return err
	}
	e.say("%s: simulating what %s costs", c.ID, *policy)
	cost, err := d.LiveCost(e.ctx, s, *policy)
	if err == nil {
		e.say("%s", cost.Summary)
	}
	return err
}

type propertyShow struct {
	ID string `arg:"" help:"The property's id."`
}

func (c *propertyShow) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	s, err := d.Snapshot(e.ctx, c.ID)
	if err != nil {
		return err
	}
	return show(e, "json", desk.PropertyOf(s.Property))
}

type propertyList struct{ formatFlag }

func (c *propertyList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	properties, err := d.Store.Properties(e.ctx)
	if err != nil {
		return err
	}
	shown := []desk.Property{}
	page := sheet.Page{Header: []string{"id", "name", "rooms", "currency", "timezone", "live_policy", "schedule"}}
	for _, p := range properties {
		shown = append(shown, desk.PropertyOf(p))
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(p.ID), sheet.Text(p.Name), sheet.Int(p.Rooms), sheet.Text(p.Currency.Code),
			sheet.Text(p.Timezone), sheet.Text(p.LivePolicy), sheet.Text(p.Schedule)})
	}
	return show(e, c.Format, shown, page)
}
