// Package market simulates the guests of one hotel. It knows nothing of the
// models that Pricer fits: guests are individuals, each with dates, a budget and
// a mind to cancel, and demand is whatever they add up to.
package market

import (
	"math"
	"time"

	"pricer/hotel"
)

// Market describes a hotel and the guests who consider it.
type Market struct {
	// Property is the hotel. Its ID names the market.
	hotel.Property
	About string
	// Reach is the number of days ahead from which guests book.
	Reach int
	// BAR is the hotel's own rate card, which need not be a good one.
	BAR Card
	// Best is the fixed card that earns most, as SearchCard finds it.
	Best Card
	// Worth is the going rate in town, to which guests' budgets are relative.
	Worth Card
	// Season scales the number of shoppers in the middle of each month.
	Season   [12]float64
	Segments []Segment
	Surges   Surges
	// RoomTypes and Plans are what the guests who pay BAR choose from. With none, they pay BAR exactly.
	RoomTypes, Plans []Choice
	// Rebooking is the share of them who cancel and book again when their stay becomes cheaper.
	Rebooking float64

	// NoBAR is set if the hotel uploads no BAR, and NoShops if it shops no competitors.
	NoBAR, NoShops bool
	// Ignoring is the number of days for which the hotel runs a policy without selling at its prices.
	Ignoring int
}

// Choice is a room type or a rate plan.
type Choice struct {
	Name string
	// Share of guests take it, and pay Multiple times BAR. Their budgets are that much larger too.
	Share, Multiple float64
}

// Yield returns the mean multiple of BAR that guests pay.
func (m *Market) Yield() float64 {
	mean := func(choices []Choice) (sum float64) {
		for _, c := range choices {
			sum += c.Share * (c.Multiple - 1)
		}
		return 1 + sum
	}
	return mean(m.RoomTypes) * mean(m.Plans)
}

// FixedRate returns what a segment that does not pay BAR pays for a night, on
// average and in minor units. It changes by the month alone.
func (m *Market) FixedRate(s *Segment, night hotel.Date) float64 {
	return s.Budget * float64(m.Currency.Money(m.Worth.Months[night.Time().Month()-1]))
}

// Surges describes the demand that no calendar foretells and no year repeats.
type Surges struct {
	// Mood is the standard deviation of a slow swing in log demand, and Jitter
	// that of each night's own.
	Mood, Jitter float64
	// Events is the number a year of one-off events, which last one to five
	// nights and multiply demand by up to Peak.
	Events, Peak float64
}

// Segment is one kind of guest.
type Segment struct {
	Name string
	// Kind is public for guests who pay BAR. The others book whenever they are let in.
	Kind hotel.Kind
	// Shoppers is the number of parties that consider arriving on an ordinary
	// day, for each room of the hotel. Weekdays scales it, from Sunday.
	Shoppers float64
	Weekdays [7]float64
	// Lead times follow a Weibull law of this scale, in days, and shape, cut at Reach.
	Lead, LeadShape float64
	// Stays holds the shares of stays of 1, 2, ... nights.
	Stays []float64
	// Party is the number of rooms that one party takes. A group's is drawn evenly
	// from a third of it to five thirds.
	Party int
	// Budgets are log-normal, with this median, as a multiple of Worth, and log spread.
	// For a fixed rate they are its mean, and the step between its three accounts.
	Budget, Spread float64
	// Cancel is the chance that a booking made far ahead is cancelled.
	Cancel, NoShow float64
	// Wash is the mean share of a group's rooms that it gives back.
	Wash float64
}

// Buys returns the share of shoppers who would pay that multiple of Worth.
func (s *Segment) Buys(price float64) float64 {
	return math.Erfc(math.Log(price/s.Budget)/(s.Spread*math.Sqrt2)) / 2
}

// Cancels returns the chance that a booking made lead days ahead is cancelled.
// Each day up to the arrival is then as likely as any other.
func (s *Segment) Cancels(lead int) float64 {
	const halfway = 10
	return s.Cancel * float64(lead) / float64(lead+halfway)
}

// Leads returns the share of shoppers who look 0, 1, ... reach-1 days ahead.
func (s *Segment) Leads(reach int) []float64 {
	within := func(days int) float64 { return -math.Expm1(-math.Pow(float64(days)/s.Lead, s.LeadShape)) }
	shares := make([]float64, reach)
	for lead := range shares {
		shares[lead] = (within(lead+1) - within(lead)) / within(reach)
	}
	return shares
}

// LongestStay returns the most nights that any guest stays.
func (m *Market) LongestStay() int {
	longest := 0
	for _, s := range m.Segments {
		longest = max(longest, len(s.Stays))
	}
	return longest
}

// OwnBAR returns the hotel's own rate for night.
func (m *Market) OwnBAR(night hotel.Date) hotel.Money { return m.whole(m.BAR.Rate(night)) }

// whole rounds a rate in major units as hotels do, to a whole number of them.
func (m *Market) whole(rate float64) hotel.Money { return m.Currency.Money(max(1, math.Round(rate))) }

// season runs in a straight line from the middle of one month to the next.
func (m *Market) season(night hotel.Date) float64 {
	_, month, day := night.Time().Date()
	at := float64(month-time.January) + (float64(day)-15.5)/31 + 12
	whole, part := math.Modf(at)
	return (1-part)*m.Season[int(whole)%12] + part*m.Season[(int(whole)+1)%12]
}
