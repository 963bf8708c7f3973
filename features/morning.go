package features

import (
	"cmp"
	"slices"
	"sync"

	"pricer/hotel"
)

const (
	pickupDays = 7
	// ShopLife is the number of days for which a shopped competitor rate counts.
	ShopLife = 14
)

// Morning is everything known about a property on the morning of AsOf. It is
// safe to share.
type Morning struct {
	*Books
	Property hotel.Property
	// Decisions are the manager's, ordered by day and night. They are read-only.
	Decisions []hotel.Decision
	// PriceLists are those published on earlier mornings, oldest first. They are read-only.
	PriceLists []hotel.PriceList
	// Segments are those seen or declared, the largest first. They are read-only.
	Segments []Segment

	bar        map[hotel.Date]hotel.Money
	outOfOrder []hotel.OutOfOrder
	shops      map[hotel.Date][]*hotel.CompetitorRate
	forecasts  map[hotel.Date][]*hotel.Forecast

	derived     func() *derivedBase
	supplements func() supplements
	onSale      func() []bool
}

// NewMorning keeps of h what is dated before asOf. It shares h's memory and
// never changes it.
func NewMorning(p hotel.Property, h hotel.History, asOf hotel.Date) *Morning {
	m := &Morning{
		Books:      NewBooks(h.Reservations, asOf),
		Property:   p,
		outOfOrder: h.OutOfOrder,
		bar:        make(map[hotel.Date]hotel.Money, len(h.BAR)),
		shops:      make(map[hotel.Date][]*hotel.CompetitorRate),
		forecasts:  make(map[hotel.Date][]*hotel.Forecast),
	}
	m.derived, m.supplements, m.onSale = sync.OnceValue(m.deriveBase), sync.OnceValue(m.findSupplements), sync.OnceValue(m.findOnSale)
	for _, b := range h.BAR {
		m.bar[b.Date] = b.Rate
	}
	for i := range h.CompetitorRates {
		if c := &h.CompetitorRates[i]; c.ShoppedOn < asOf {
			m.shops[c.Date] = append(m.shops[c.Date], c)
		}
	}
	for i := range h.Forecasts {
		if f := &h.Forecasts[i]; f.MadeOn < asOf {
			m.forecasts[f.Date] = append(m.forecasts[f.Date], f)
		}
	}
	m.Decisions = slices.DeleteFunc(slices.Clone(h.Decisions), func(d hotel.Decision) bool { return d.DecidedOn >= asOf })
	slices.SortFunc(m.Decisions, func(a, b hotel.Decision) int {
		return cmp.Or(a.DecidedOn.Sub(b.DecidedOn), a.Date.Sub(b.Date), cmp.Compare(a.Rate, b.Rate), cmp.Compare(a.Adjustment, b.Adjustment))
	})
	m.PriceLists = slices.DeleteFunc(slices.Clone(h.PriceLists), func(l hotel.PriceList) bool { return l.AsOf >= asOf })
	slices.SortFunc(m.PriceLists, func(a, b hotel.PriceList) int { return a.AsOf.Sub(b.AsOf) })
	m.findSegments()
	m.findRebookings()
	return m
}

// Estimates are the models' parts of a state. The hotel's own figures win over them.
type Estimates struct {
	Forecast   *float64
	Elasticity *float64
}

// State returns night as seen on the morning of day, which is at most AsOf. Its
// BaseBAR is zero when the night has no base.
func (m *Morning) State(night, day hotel.Date, ours Estimates) State {
	money := m.Property.Currency
	s := State{Date: night, DaysOut: night.Sub(day), HotelType: m.Property.Type, BaseBAR: money.Major(m.BaseBAR(night).Rate)}

	s.RoomsTY, s.PickupTY, s.PriceTY = m.position(night, day)
	lastYear := night.LastYear()
	if m.Covers(lastYear, day.LastYear()) {
		s.RoomsLY, s.PickupLY, s.PriceLY = m.position(lastYear, day.LastYear())
	}
	if lastYear < day && m.Covers(lastYear, lastYear) {
		s.FinalLY = new(float64(m.Rooms(lastYear, day)))
	}
	if ty, ly := m.bar[night], m.bar[lastYear]; ty != 0 && ly != 0 {
		s.PriceTY, s.PriceLY = new(money.Major(ty)), new(money.Major(ly))
	}
	s.ForecastTY = cmp.Or(m.uploadedForecast(night, day), ours.Forecast)
	s.CompetitorRate = m.competitorRate(night, day)
	s.Elasticity = ours.Elasticity
	if m.Property.Elasticity > 0 {
		s.Elasticity = new(m.Property.Elasticity)
	}
	return s
}

func (m *Morning) position(night, day hotel.Date) (rooms, pickup, price *float64) {
	now := m.Tally(night, day)
	if now.PaidRooms > 0 {
		price = new(m.Property.Currency.MajorOf(float64(now.PaidRevenue) / float64(now.PaidRooms)))
	}
	return new(float64(now.Rooms)), new(float64(now.Rooms-m.Rooms(night, day-pickupDays)) / pickupDays), price
}

func (m *Morning) uploadedForecast(night, day hotel.Date) *float64 {
	var latest *hotel.Forecast
	for _, f := range m.forecasts[night] {
		if f.MadeOn < day && (latest == nil || f.MadeOn > latest.MadeOn) {
			latest = f
		}
	}
	if latest == nil {
		return nil
	}
	return new(latest.Rooms)
}

// Competitors returns each competitor's latest shop of night in the ShopLife
// days before day, by name.
func (m *Morning) Competitors(night, day hotel.Date) []hotel.CompetitorRate {
	var latest []hotel.CompetitorRate
	for _, c := range m.shops[night] {
		if c.ShoppedOn < day && c.ShoppedOn >= day-ShopLife {
			latest = append(latest, *c)
		}
	}
	slices.SortFunc(latest, func(a, b hotel.CompetitorRate) int {
		return cmp.Or(cmp.Compare(a.Competitor, b.Competitor), b.ShoppedOn.Sub(a.ShoppedOn))
	})
	return slices.CompactFunc(latest, func(a, b hotel.CompetitorRate) bool { return a.Competitor == b.Competitor })
}

func (m *Morning) competitorRate(night, day hotel.Date) *float64 {
	var rates []float64
	for _, c := range m.Competitors(night, day) {
		if !c.SoldOut {
			rates = append(rates, float64(c.Rate))
		}
	}
	if len(rates) == 0 {
		return nil
	}
	return new(m.Property.Currency.MajorOf(Median(rates)))
}

// Median returns the median of at least one value, and sorts them in doing so.
func Median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// Shopped reports whether the hotel has any competitor rates.
func (m *Morning) Shopped() bool { return len(m.shops) > 0 }

// Capacity returns the rooms that are in order on each of that many nights from first on.
func (m *Morning) Capacity(first hotel.Date, nights int) []int {
	return hotel.Capacity(m.Property.Rooms, m.outOfOrder, first, nights)
}
