package cli

import (
	"cmp"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
	"pricer/internal/sheet"
)

type outOfOrderCommand struct {
	List   outOfOrderList   `cmd:"" default:"withargs" help:"List rooms out of order and closures."`
	Add    outOfOrderAdd    `cmd:"" help:"Take rooms out of order, or close the hotel."`
	Remove outOfOrderRemove `cmd:"" help:"Put rooms back in order."`
}

// nightsFlags are one night of a property, or a range.
type nightsFlags struct {
	Property string     `required:"" help:"The property's id."`
	From     hotel.Date `required:"" placeholder:"DATE" help:"First night."`
	To       hotel.Date `placeholder:"DATE" help:"Last night. Default: the first."`
}

func (f nightsFlags) span() hotel.Span { return hotel.Span{From: f.From, To: cmp.Or(f.To, f.From)} }

type outOfOrderList struct {
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *outOfOrderList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	entries, err := d.OutOfOrder(e.ctx, c.Property, hotel.Span{})
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"id", "from", "to", "rooms", "room_type", "reason", "source"}}
	for _, o := range entries {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Int(int(o.ID)), sheet.Day(o.From), sheet.Day(o.To), sheet.Int(o.Rooms),
			sheet.Text(o.RoomType), sheet.Text(o.Reason), sheet.Text(o.Source)})
	}
	return show(e, c.Format, entries, page)
}

type outOfOrderAdd struct {
	nightsFlags
	Rooms    int    `required:"" xor:"rooms" help:"How many rooms."`
	All      bool   `required:"" xor:"rooms" help:"Close the whole hotel."`
	RoomType string `help:"The code of their room type."`
	Reason   string `help:"Why."`
}

func (c *outOfOrderAdd) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	s, err := d.Snapshot(e.ctx, c.Property)
	if err != nil {
		return err
	}
	if c.All {
		c.Rooms = s.Property.Rooms
	}
	taken, err := d.TakeOutOfOrder(e.ctx, e.actor(), c.Property, []desk.OutOfOrder{{From: c.From, To: c.span().To, Rooms: c.Rooms, RoomType: c.RoomType, Reason: c.Reason}})
	if err == nil {
		e.say("Entry %d: %s.", taken[0].ID, taken[0])
	}
	return err
}

type outOfOrderRemove struct {
	ID       int64  `arg:"" help:"The entry's id."`
	Property string `required:"" help:"The property's id."`
}

func (c *outOfOrderRemove) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if err = d.PutBackInOrder(e.ctx, e.actor(), c.Property, c.ID); err == nil {
		e.say("The rooms are back in order.")
	}
	return err
}

type restrictionsCommand struct {
	List restrictionsList `cmd:"" default:"withargs" help:"List the restrictions that people have set."`
	Set  restrictionsSet  `cmd:"" help:"Set restrictions by hand. Those that are not given stay as they are."`
	Lift restrictionsLift `cmd:"" help:"Give nights back to the recommendation."`
}

type restrictionsList struct {
	Property string `required:"" help:"The property's id."`
	formatFlag
}

func (c *restrictionsList) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	s, err := d.Snapshot(e.ctx, c.Property)
	if err != nil {
		return err
	}
	page := sheet.Page{Header: []string{"date", "restrictions"}}
	for _, m := range s.Manual {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Day(m.Date), sheet.Text(serving.DescribeManual(m))})
	}
	return show(e, c.Format, desk.RestrictionsWithin(s.Manual, hotel.Span{}), page)
}

// restrictionFlags converts to desk.RestrictionRequest.
type restrictionFlags struct {
	Closed          *bool    `negatable:"" help:"Sell no stay that includes the night."`
	ClosedToArrival *bool    `negatable:"" help:"Sell no stay that starts that day."`
	MinStay         *int     `help:"Fewest nights for arrivals that day; 1 for none, 0 for as recommended."`
	Overbooking     *int     `help:"Rooms to sell beyond those in order; below zero, rooms to hold back."`
	SellLimit       *int     `help:"Instead of --overbooking: the most rooms on the books."`
	Yieldable       *string  `help:"open, closed or recommended: whether the yieldable segments may book."`
	Weekdays        []string `help:"Only these nights of the range, as fri,sat."`
	Reason          string   `help:"Why."`
	Confirm         bool     `help:"Overbook by more than max_overbooking."`
}

type restrictionsSet struct {
	nightsFlags
	Request restrictionFlags `embed:""`
}

func (c *restrictionsSet) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if err = d.Restrict(e.ctx, e.actor(), c.Property, c.span(), "", desk.RestrictionRequest(c.Request)); err == nil {
		e.say("Restricted %s.", c.span())
	}
	return err
}

type restrictionsLift struct{ nightsFlags }

func (c *restrictionsLift) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	if err = d.LiftRestrictions(e.ctx, e.actor(), c.Property, c.span(), ""); err == nil {
		e.say("Nothing is set by hand on %s now.", c.span())
	}
	return err
}
