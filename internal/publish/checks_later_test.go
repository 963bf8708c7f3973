package publish

import (
	"slices"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/hoteltest"
)

func TestAFirstImportIsCheckedBeforeItReprices(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.City(5).Make()
	p.BaseBAR = 12000
	r := records{p, h, hoteltest.Opening + 700}
	start := &Start{baselines: []baseline{published(t, features.NewMorning(p, hotel.History{}, r.today))}}
	if got := start.CheckDay(features.NewMorning(p, hotel.History{Reservations: h.Reservations}, r.today), nil); got.Held() {
		t.Errorf("the whole history: %s", got.message())
	}
	r.keep(func(_ int, x *hotel.Reservation) bool { return x.Departure >= r.today })
	got := start.CheckDay(features.NewMorning(p, hotel.History{Reservations: r.Reservations}, r.today), nil)
	if !strings.Contains(got.message(), "hardly any past stays") {
		t.Errorf("only the future: got %q", got.findings)
	}
}

func TestDoubledBooksStayHeldUntilTheyAreConfirmed(t *testing.T) {
	t.Parallel()
	p, h := hoteltest.City(5).Make()
	p.Rooms *= 2 // so that they are not over capacity
	today := hoteltest.Opening + 700
	b := published(t, features.NewMorning(p, h, today))
	for _, x := range slices.Clone(h.Reservations) {
		if x.BookedOn < today && x.Arrival >= today && x.Status == hotel.Confirmed {
			x.BookedOn = today
			h.Reservations = append(h.Reservations, x, x)
		}
	}
	for days := 1; days <= 3; days++ {
		if got := verdict(b, features.NewMorning(p, h, today.Add(days))); !strings.Contains(got, "The bookings of "+today.String()) {
			t.Errorf("after %d days: got %q", days, got)
		}
	}
	m := features.NewMorning(p, h, today+3)
	confirmed := published(t, m)
	confirmed.accepted = (&Start{baselines: []baseline{b}}).Check(m, nil, true).accepted
	if got := verdict(confirmed, features.NewMorning(p, h, today+4)); got != "" {
		t.Errorf("once confirmed: %s", got)
	}
}
