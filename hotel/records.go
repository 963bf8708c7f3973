package hotel

// BAR is the hotel's own best available rate for a night.
type BAR struct {
	Date Date
	Rate Money
}

// Validate returns an *Error that names the first field at fault.
func (b BAR) Validate() error {
	if !b.Date.Valid() {
		return badDate("date")
	}
	return checkRate("rate", b.Rate)
}

// CompetitorRate is what one competitor asked for a night on the day it was shopped.
type CompetitorRate struct {
	Competitor string
	Date       Date
	ShoppedOn  Date
	Rate       Money // zero when SoldOut
	SoldOut    bool  // no room could be booked: sold out, closed or restricted
}

// Validate returns an *Error that names the first field at fault.
func (c CompetitorRate) Validate() error {
	switch {
	case c.Competitor == "":
		return invalidField("competitor", "the competitor needs a name")
	case !c.Date.Valid():
		return badDate("date")
	case !c.ShoppedOn.Valid():
		return badDate("shopped_on")
	case c.SoldOut:
		return nil
	}
	return checkRate("rate", c.Rate)
}

// Forecast is the hotel's own forecast of a night's final rooms.
type Forecast struct {
	Date   Date
	MadeOn Date
	Rooms  float64
}

// Validate returns an *Error that names the first field at fault.
func (f Forecast) Validate() error {
	switch {
	case !f.Date.Valid():
		return badDate("date")
	case !f.MadeOn.Valid():
		return badDate("made_on")
	case !(f.Rooms >= 0 && f.Rooms <= MaxRooms):
		return invalidField("rooms", "%g rooms is not between 0 and %d", f.Rooms, MaxRooms)
	}
	return nil
}

// Decision is the price that a revenue manager chose for a night on one day:
// a Rate, or, when that is zero, an Adjustment of the base BAR.
type Decision struct {
	Date       Date
	DecidedOn  Date
	Rate       Money
	Adjustment float64
}

// Validate returns an *Error that names the first field at fault.
func (d Decision) Validate() error {
	switch {
	case !d.Date.Valid():
		return badDate("date")
	case !d.DecidedOn.Valid():
		return badDate("decided_on")
	case d.DecidedOn > d.Date:
		return invalidField("decided_on", "%s is after the night, %s", d.DecidedOn, d.Date)
	case d.Rate != 0:
		return checkRate("rate", d.Rate)
	case !(d.Adjustment > -1 && d.Adjustment <= MaxAdjustment):
		return invalidField("adjustment", "adjustment %g is not above -1 and at most %d; write 10%% as 0.1", d.Adjustment, MaxAdjustment)
	}
	return nil
}

// Price returns the rate that d asks for, given the night's base BAR.
func (d Decision) Price(base Money) Money {
	if d.Rate != 0 {
		return d.Rate
	}
	return max(1, base.Adjust(d.Adjustment))
}

// MaxAdjustment bounds any adjustment: four is five times the base BAR.
const MaxAdjustment = 4

// Override is a decision that is served in place of the live policy's price.
type Override struct {
	Decision
	Reason    string
	ExpiresOn Date // the last day on which it holds; zero for no end
}

// PriceList is what Pricer published on one morning. Index i is the night AsOf + i.
type PriceList struct {
	AsOf  Date
	Base  []Money
	Rates []Money
	// Tests holds the random price test in each rate: the rate is 1 + Tests[i]
	// times what it would have been. It is zero for a night that was not tested.
	Tests []float32
	// Restrictions has one entry a night, or is nil if they were not recorded.
	Restrictions []Restrictions
}

// History is everything recorded about one property, in any order.
type History struct {
	Reservations    []Reservation
	BAR             []BAR
	CompetitorRates []CompetitorRate
	Forecasts       []Forecast
	Decisions       []Decision
	PriceLists      []PriceList
	OutOfOrder      []OutOfOrder
}

func checkRate(field string, rate Money) error {
	if rate <= 0 || rate > MaxMoney {
		return invalidField(field, "%s must be a room price above zero", field)
	}
	return nil
}
