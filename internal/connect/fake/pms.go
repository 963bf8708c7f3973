// Package fake is a made-up PMS that keeps a hotel's books and rates in memory, and
// answers as Cloudbeds' and Mews' documents say that those do. It serves the tests
// and the demo, and shares no type with the connectors that it checks.
package fake

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"pricer/hotel"
)

// The PMS's credential, room types and rate plans.
const (
	Token = "token-of-the-fake"

	Double = "301"
	Suite  = "302"

	Flexible  = "base"
	Corporate = "corporate"
	Breakfast = "breakfast" // derived from Flexible

	// StartingRate is every rate until it is set.
	StartingRate hotel.Money = 7700
	// Guest is who every reservation is for.
	Guest = "Guest Notforstoring"
)

var (
	roomNames = map[string]string{Double: "Double", Suite: "Suite"}
	planNames = map[string]string{Flexible: "Flexible", Corporate: "Corporate", Breakfast: "With breakfast"}
)

// Cell is one night of a room type on a plan.
type Cell struct {
	Room, Plan string
	Night      hotel.Date
}

// Limits are a cell's restrictions. MinStay is zero, or at least two.
type Limits struct {
	Closed, ClosedToArrival bool
	MinStay                 int
}

// PMS is safe to share. Set its fields before it is.
type PMS struct {
	// OnRate, if set, hears of every rate that a call sets.
	OnRate func(Cell, hotel.Money)

	property hotel.Property
	zone     *time.Location
	now      func() time.Time

	mu       sync.Mutex
	token    string
	bookings map[string]booking
	rates    map[Cell]hotel.Money
	limits   map[Cell]Limits
	outages  []hotel.Span // of one double each
	jobs     []*rateJob
}

// booking has a Nightly, which is the same for each of its rooms.
type booking struct {
	hotel.Reservation
	changed time.Time
}

func (b booking) rate(i int) hotel.Money { return b.Nightly[i] / hotel.Money(b.Rooms) }

// New returns an empty PMS for the hotel.
func New(p hotel.Property, now func() time.Time) *PMS {
	return &PMS{property: p, zone: p.Location(), now: now, token: Token,
		bookings: map[string]booking{}, rates: map[Cell]hotel.Money{}, limits: map[Cell]Limits{}}
}

func (p *PMS) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

// Book adds or replaces a reservation, and dates the change.
func (p *PMS) Book(r hotel.Reservation, changed time.Time) {
	p.locked(func() { p.bookings[r.ID] = booking{r, changed} })
}

// Amend replaces a reservation, and leaves its time of change as it was.
func (p *PMS) Amend(r hotel.Reservation) {
	p.locked(func() { p.bookings[r.ID] = booking{r, p.bookings[r.ID].changed} })
}

// TakeOutOfOrder blocks one double on those nights.
func (p *PMS) TakeOutOfOrder(nights hotel.Span) {
	p.locked(func() { p.outages = append(p.outages, nights) })
}

// Accept makes token the only credential that opens the PMS.
func (p *PMS) Accept(token string) { p.locked(func() { p.token = token }) }

// SetRate changes a rate, as a person at the front desk would.
func (p *PMS) SetRate(c Cell, rate hotel.Money) { p.locked(func() { p.rates[c] = rate }) }

// Holds returns a cell's rate and restrictions.
func (p *PMS) Holds(c Cell) (rate hotel.Money, limits Limits) {
	p.locked(func() { rate, limits = p.rate(c), p.limits[c] })
	return rate, limits
}

func (p *PMS) rate(c Cell) hotel.Money { return cmp.Or(p.rates[c], StartingRate) }

func (p *PMS) setRate(c Cell, major float64) {
	if p.rates[c] = p.property.Currency.Money(major); p.OnRate != nil {
		p.OnRate(c, p.rates[c])
	}
}

func (p *PMS) limit(c Cell, change func(*Limits)) {
	limits := p.limits[c]
	change(&limits)
	p.limits[c] = limits
}

// selected returns bookings in the order of their ids.
func (p *PMS) selected(wanted func(booking) bool) (found []booking) {
	for _, b := range p.bookings {
		if wanted(b) {
			found = append(found, b)
		}
	}
	slices.SortFunc(found, func(a, b booking) int { return cmp.Compare(a.ID, b.ID) })
	return found
}

// at returns an hour of a day at the hotel, in UTC.
func (p *PMS) at(day hotel.Date, hour int) time.Time {
	year, month, date := day.Time().Date()
	return time.Date(year, month, date, hour, 0, 0, 0, p.zone).UTC()
}

func codes(names map[string]string) []string { return slices.Sorted(maps.Keys(names)) }

// object is JSON, spelled out as the vendor's document has it.
type object = map[string]any

func reply(w http.ResponseWriter, status int, answer object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // a caller that has gone needs no answer
}
