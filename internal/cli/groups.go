package cli

import (
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/sheet"
)

type hurdlesCommand struct {
	Property string     `required:"" help:"The property's id."`
	From     hotel.Date `placeholder:"DATE" help:"First night."`
	To       hotel.Date `placeholder:"DATE" help:"Last night."`
	formatFlag
}

func (c *hurdlesCommand) Run(e *env) error {
	span := hotel.Span{From: c.From, To: c.To}
	if err := span.Check(); err != nil {
		return err
	}
	d, err := e.desk()
	if err != nil {
		return err
	}
	s, err := d.Priced(e.ctx, c.Property, 0)
	if err != nil {
		return err
	}
	hurdles := desk.HurdlesOf(s, span)
	if len(hurdles.Segments) == 0 {
		e.say("The last run knew no yieldable segment; `pricer segments` declares them.")
	}
	return show(e, c.Format, hurdles, hurdles.Page(s.Property.Currency))
}

type groupQuoteCommand struct {
	Property string     `required:"" help:"The property's id."`
	Arrival  hotel.Date `required:"" placeholder:"DATE" help:"The group's first night."`
	Nights   int        `required:"" help:"How many nights it stays."`
	Rooms    int        `required:"" help:"How many rooms it asks for."`
	Rate     *float64   `help:"What it offers for a room and a night."`
	formatFlag
}

func (c *groupQuoteCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	q, err := d.QuoteGroup(e.ctx, c.Property, desk.GroupRequest{Arrival: c.Arrival, Nights: c.Nights, Rooms: c.Rooms, Rate: c.Rate})
	if err != nil {
		return err
	}
	money, err := hotel.ParseCurrency(q.Currency)
	if err != nil {
		return err
	}
	if q.Stale {
		e.say("This quote is as of %s, not today.", q.AsOf)
	}
	if !q.Fits {
		e.say("The group does not fit: %s.", q.Reason)
	}
	amount := func(x float64) sheet.Cell { return sheet.Decimal(x, money.Digits) }
	row := func(r desk.GroupRates) []sheet.Cell {
		return []sheet.Cell{sheet.Day(r.Arrival), amount(r.BreakEven), amount(r.Suggested), sheet.Text(q.Currency)}
	}
	quote := sheet.Page{Name: "Quote", Header: []string{"arrival", "break_even_rate", "suggested_rate", "currency", "gain"},
		Rows: [][]sheet.Cell{append(row(q.GroupRates), sheet.Optional(q.Gain, money.Digits))}}
	nights := sheet.Page{Name: "Nights", Header: []string{"date", "rate", "free_rooms", "displaced_revenue", "shoulder_revenue"}}
	for _, n := range q.Nights {
		nights.Rows = append(nights.Rows, []sheet.Cell{sheet.Day(n.Date), amount(n.Rate), sheet.Int(n.Free), amount(n.Displaced), amount(n.Shoulders)})
	}
	others := sheet.Page{Name: "Cheaper arrivals", Header: quote.Header[:4]}
	for _, other := range q.Alternatives {
		others.Rows = append(others.Rows, row(other))
	}
	return show(e, c.Format, q, quote, nights, others)
}
