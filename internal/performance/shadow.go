package performance

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
)

// ShadowMethod says how the difference in shadow mode is estimated.
const ShadowMethod = "Pricer sells your past nights again, booking by booking, at the price that it had on the day of each booking. " +
	"Public guests come in greater or smaller numbers, contracts and groups pay what they paid, and no night sells more rooms than it has. " +
	"Nobody has paid these prices, so how your guests respond is mostly assumed, from how often you sell out and from hotels at large. " +
	"On sale, Pricer would also have corrected its prices as bookings answered them, which is not counted. It is an estimate, not a measurement."

// Shadow is Pricer's prices beside the hotel's own.
type Shadow struct {
	AsOf     hotel.Date `json:"as_of"`
	Currency string     `json:"currency" example:"EUR"`
	Lift
	Method string        `json:"method"`
	Months []MonthLift   `json:"months"`
	Rates  []ShadowNight `json:"rates"`
}

// ShadowNight is one night's two prices.
type ShadowNight struct {
	Date    hotel.Date `json:"date"`
	Pricer  float64    `json:"pricer" doc:"For a past night, the mean over the days on which the public booked it; else the latest."`
	Charged *float64   `json:"charged" doc:"The uploaded BAR or, without one, what the public paid for a standard room."`
	Rooms   int        `json:"rooms" doc:"On the books."`
}

// Difference returns Pricer's price over the one charged, which must be known, as a share of it.
func (n ShadowNight) Difference() float64 { return n.Pricer / *n.Charged - 1 }

// Shadowed is the time that a hotel has spent in shadow mode.
type Shadowed struct {
	experiment *Experiment
	asOf       hotel.Date
	nights     []ShadowNight
}

// InShadow sets the lists that shadow mode made, oldest first, against what the hotel charged.
func InShadow(m *features.Morning, model *demand.Model, lists []hotel.PriceList) *Shadowed {
	s := &Shadowed{asOf: m.AsOf, experiment: &Experiment{money: m.Property.Currency}}
	if len(lists) == 0 {
		return s
	}
	first, latest := lists[0].AsOf, &lists[len(lists)-1]
	daily := listsByDay(first, m.AsOf+1, func(day hotel.Date) *hotel.PriceList { return shadowOn(m, lists, day) })
	shadowed := func(day hotel.Date) bool { return day >= first && daily.lists[day-first] != nil }
	charged := m.Charged(first, latest.AsOf.Sub(first)+len(latest.Rates), shadowed)
	s.experiment.counts = shadowed
	s.experiment.replay(m, model, first, func(night, day hotel.Date) (float64, float64) {
		const furthest = 2 // times the base, above or below; a mean beyond it rests on odd bookings
		list, i := daily.find(night, day)
		if list == nil || night.Sub(first) >= len(charged) || charged[night-first] == 0 {
			return 1, daily.price(night, day)
		}
		return max(1.0/furthest, min(furthest, float64(charged[night-first])/float64(list.Base[i]))), daily.price(night, day)
	})
	asked, money := meanAsked(m, daily), m.Property.Currency
	for i, own := range charged {
		night := first.Add(i)
		if list, j := daily.find(night, min(night, m.AsOf)); list != nil {
			n := ShadowNight{Date: night, Pricer: money.Major(list.Rates[j]), Rooms: m.Rooms(night, m.AsOf)}
			if night < m.AsOf && asked[i].rooms > 0 {
				n.Pricer = money.Major(hotel.Money(math.Round(float64(asked[i].revenue) / float64(asked[i].rooms))))
			}
			if own != 0 {
				n.Charged = new(money.Major(own))
			}
			s.nights = append(s.nights, n)
		}
	}
	return s
}

// shadowOn returns the latest list of day, unless it is stale or a later one has been published.
func shadowOn(m *features.Morning, lists []hotel.PriceList, day hotel.Date) *hotel.PriceList {
	const life = 31 // days
	upTo := func(lists []hotel.PriceList) int {
		n, _ := slices.BinarySearchFunc(lists, day+1, func(l hotel.PriceList, day hotel.Date) int { return l.AsOf.Sub(day) })
		return n
	}
	list := &lists[upTo(lists)-1]
	if n := upTo(m.PriceLists); day.Sub(list.AsOf) >= life || n > 0 && m.PriceLists[n-1].AsOf > list.AsOf {
		return nil
	}
	return list
}

// meanAsked sums, for each past night, the public's rooms and the listed rates on the days of their booking.
func meanAsked(m *features.Morning, daily dailyLists) []tally {
	asked := make([]tally, m.AsOf-daily.first)
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := h.Arrival; night < min(h.Departure, m.AsOf) && h.BookedOn >= daily.first && h.Kind() == hotel.Public; night++ {
			if list, j := daily.find(night, h.BookedOn); list != nil {
				t := &asked[night-daily.first]
				t.rooms, t.revenue = t.rooms+int(h.Rooms), t.revenue+hotel.Money(h.Rooms)*list.Rates[j]
			}
		}
	}
	return asked
}

// Report returns the nights of span.
func (s *Shadowed) Report(span hotel.Span) *Shadow {
	e := s.experiment
	r := &Shadow{AsOf: s.asOf, Currency: e.money.Code, Lift: e.Lift(span), Method: ShadowMethod, Months: e.Months(span), Rates: []ShadowNight{}}
	for _, n := range s.nights {
		if n.Date >= span.From && (span.To == 0 || n.Date <= span.To) {
			r.Rates = append(r.Rates, n)
		}
	}
	return r
}
