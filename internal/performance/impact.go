package performance

import (
	"fmt"
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/models/demand"
	"pricer/models/impact"
)

// leastNights is the fewest from which a difference in revenue is estimated.
const leastNights = 14

// ImpactMethod says how a lift is estimated.
const ImpactMethod = "Pricer sells your past nights again at base BAR, booking by booking. " +
	"Public guests come in greater or smaller numbers, as the price tests and the demand model say that they respond to price. " +
	"Contracts and groups pay what they paid. Guests whom a full house turned away are added from like dates, and no night can sell more rooms than it has, " +
	"so a night that would have sold out anyway gains only its higher rate. " +
	"The interval covers the doubt about how guests respond, and the luck of who came. " +
	"Only nights on which guests were paying Pricer’s prices count. Restrictions and overbooking are not counted. It is an estimate, not a measurement."

// Verdict says what an interval allows one to conclude.
type Verdict string

// The verdicts.
const (
	Gain     Verdict = "gain"
	Loss     Verdict = "loss"
	Unclear  Verdict = "unclear"   // the interval holds zero
	TooEarly Verdict = "too_early" // there is no estimate
)

// Lift is the revenue at Pricer's prices over that at others, as a share of the latter.
type Lift struct {
	Estimate *float64 `json:"estimate" example:"0.041" doc:"Null while there are too few nights to tell."`
	Low      *float64 `json:"low" example:"0.012" doc:"Lower end of the 90% interval."`
	High     *float64 `json:"high" example:"0.07"`
	Verdict  Verdict  `json:"verdict" enum:"gain,loss,unclear,too_early"`
	Summary  string   `json:"summary"`
	Nights   int      `json:"nights" doc:"The nights that count."`
	Revenue  float64  `json:"revenue" doc:"What they earned."`
	Amount   *float64 `json:"amount" doc:"The estimate in money."`
}

// Known reports whether there is an estimate.
func (l Lift) Known() bool { return l.Estimate != nil }

// liftOf reads a comparison, in which Pricer's prices are either those that were charged or the others.
func liftOf(c impact.Comparison, money hotel.Currency, charged bool) Lift {
	l := Lift{Nights: c.Nights, Revenue: money.MajorOf(c.Actual), Verdict: TooEarly}
	if c.Nights < leastNights || c.Actual <= 0 || c.Low <= 0 {
		l.Summary = fmt.Sprintf("Pricer cannot tell yet. It needs %d past nights with bookings, and has %d.", leastNights, c.Nights)
		return l
	}
	estimate, low, high, amount := c.Actual/c.Other-1, c.Actual/c.High-1, c.Actual/c.Low-1, c.Actual-c.Other
	if !charged {
		estimate, low, high, amount = c.Other/c.Actual-1, c.Low/c.Actual-1, c.High/c.Actual-1, -amount
	}
	l.Estimate, l.Low, l.High, l.Amount = new(rounded(estimate, 5)), new(rounded(low, 5)), new(rounded(high, 5)), new(math.Round(money.MajorOf(amount)))
	switch {
	case low > 0:
		l.Verdict, l.Summary = Gain, "Very likely a gain"
	case high < 0:
		l.Verdict, l.Summary = Loss, "Very likely a loss"
	default:
		l.Verdict, l.Summary = Unclear, "Pricer cannot tell yet whether it is a gain or a loss"
	}
	l.Summary += fmt.Sprintf(": between %s and %s of room revenue.", chart.Change(low), chart.Change(high))
	return l
}

// MonthLift is the lift of one month's nights.
type MonthLift struct {
	From hotel.Date `json:"from"`
	To   hotel.Date `json:"to"`
	Lift
}

// Experiment is a hotel's past set against other prices. The zero Experiment has no nights.
type Experiment struct {
	replays *impact.Replays
	money   hotel.Currency
	nights  hotel.Span
	counts  func(night hotel.Date) bool
	// charged is true if Pricer's prices were those that guests paid.
	charged bool
}

// AgainstBase sets the nights that were sold at Pricer's prices against base BAR.
func AgainstBase(m *features.Morning, model *demand.Model) *Experiment {
	e := &Experiment{money: m.Property.Currency, charged: true, counts: func(night hotel.Date) bool { return m.OnSale(night) != nil }}
	if len(m.PriceLists) == 0 {
		return e
	}
	onSale := listsByDay(m.PriceLists[0].AsOf, m.AsOf, m.OnSale)
	return e.replay(m, model, onSale.first, func(night, day hotel.Date) (float64, float64) { return onSale.price(night, day), 1 })
}

// replay starts at the first night that counts, from first on and within the demand model's memory.
func (e *Experiment) replay(m *features.Morning, model *demand.Model, first hotel.Date, prices impact.Prices) *Experiment {
	for first = max(first, m.AsOf-3*hotel.Year); first < m.AsOf && !e.counts(first); {
		first++
	}
	if first < m.AsOf && model != nil {
		e.nights, e.replays = hotel.Span{From: first, To: m.AsOf - 1}, impact.Replay(m, model, first, prices)
	}
	return e
}

// Within returns the part of span that the experiment covers. It is empty if To is before From.
func (e *Experiment) Within(span hotel.Span) hotel.Span {
	if span.From = max(span.From, e.nights.From); span.To == 0 || span.To > e.nights.To {
		span.To = e.nights.To
	}
	return span
}

func (e *Experiment) compare(span hotel.Span) impact.Comparison {
	if span = e.Within(span); e.replays == nil {
		return impact.Comparison{}
	}
	return e.replays.Compare(func(night hotel.Date) bool { return span.From <= night && night <= span.To && e.counts(night) })
}

// Lift returns that of the nights of span.
func (e *Experiment) Lift(span hotel.Span) Lift { return liftOf(e.compare(span), e.money, e.charged) }

// Months returns the lift of each month of span that has one.
func (e *Experiment) Months(span hotel.Span) []MonthLift {
	months := []MonthLift{}
	if e.replays == nil {
		return months
	}
	for _, month := range Month.cut(e.Within(span)) {
		if l := e.Lift(month); l.Known() {
			months = append(months, MonthLift{month.From, month.To, l})
		}
	}
	return months
}

// dailyLists holds the price list of each day from first on, or nil.
type dailyLists struct {
	first hotel.Date
	lists []*hotel.PriceList
}

func listsByDay(first, end hotel.Date, on func(day hotel.Date) *hotel.PriceList) dailyLists {
	d := dailyLists{first: first}
	for day := first; day < end; day++ {
		d.lists = append(d.lists, on(day))
	}
	return d
}

// find returns the list of day and the place of night in it, or nil.
func (d dailyLists) find(night, day hotel.Date) (*hotel.PriceList, int) {
	if at := day.Sub(d.first); at >= 0 && at < len(d.lists) && d.lists[at] != nil {
		if i, listed := d.lists[at].Index(night); listed && d.lists[at].Base[i] > 0 && d.lists[at].Rates[i] > 0 {
			return d.lists[at], i
		}
	}
	return nil, 0
}

// price returns a night's rate on a day as a multiple of its base, or 1 if it had none.
func (d dailyLists) price(night, day hotel.Date) float64 {
	if list, i := d.find(night, day); list != nil {
		return float64(list.Rates[i]) / float64(list.Base[i])
	}
	return 1
}

func rounded(x float64, digits int) float64 {
	unit := math.Pow10(digits)
	return math.Round(x*unit) / unit
}
