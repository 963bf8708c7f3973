package api_test

import (
	"fmt"
	"math"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/hoteltest"
	"pricer/internal/ingest"
	"pricer/internal/serving"
)

// busyHistory is what a made-up hotel had recorded of its last year on the morning of firstDay.
func busyHistory() (known hotel.History) {
	const shift = 2 * hotel.Year // from the made-up hotel's own dates
	_, h := hoteltest.Hotel{Seed: 1, Rooms: 100, Nights: firstDay.Sub(hoteltest.Opening) - shift + hotel.Horizon, Demand: 0.8, Swing: 0.1}.Make()
	for _, r := range h.Reservations {
		r.BookedOn, r.Arrival, r.Departure = r.BookedOn+shift, r.Arrival+shift, r.Departure+shift
		if r.CancelledOn != 0 {
			r.CancelledOn += shift
		}
		if r.CancelledOn >= firstDay || r.Status == hotel.NoShow && r.Arrival >= firstDay {
			r.Status, r.CancelledOn = hotel.Confirmed, 0
		}
		if r.BookedOn < firstDay && r.Arrival > firstDay-hotel.Year-30 {
			known.Reservations = append(known.Reservations, r)
		}
	}
	return known
}

// busyInn is a hotel of 100 rooms with a history, priced on firstDay, and the first
// of its nights that then had 60 rooms booked.
func busyInn(t *testing.T, settings string) (timed, hotel.Date) {
	t.Helper()
	c := timedInn(t, "")
	c.ok(http.MethodPut, "inn", `{"rooms":100,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off"`+settings+`}`)
	if err := c.desk.Store.Change(t.Context(), "inn", func(tx *db.Tx) error { return ingest.PutHistory(t.Context(), tx, busyHistory(), firstDay, "test") }); err != nil {
		t.Fatal(err)
	}
	c.run("", db.Published)
	for night := firstDay + 7; night < firstDay+60; night++ {
		if booked := c.night(night).Booked; booked >= 45 && booked < 60 {
			c.book("top-up", 60-booked, firstDay-20, night, "")
			c.run(reprice, db.Published)
			return c, night
		}
	}
	t.Fatal("no night is about half full")
	return c, 0
}

func (c client) night(date hotel.Date) serving.Night {
	c.t.Helper()
	return decode[serving.Night](c.ok(http.MethodGet, "inn/rates/"+date.String(), ""))
}

func (c client) versionsBy(cause hotel.Cause) int {
	c.t.Helper()
	versions, err := c.desk.Versions(c.t.Context(), "inn", 0, time.Time{}, 100)
	if err != nil {
		c.t.Fatal(err)
	}
	return len(slices.DeleteFunc(versions, func(v db.Version) bool { return v.Cause != cause }))
}

func TestTodaysBookingsRaiseTheRateWithNoRunAskedFor(t *testing.T) {
	t.Parallel()
	c, night := busyInn(t, "")
	before := c.night(night)
	for upload := range 6 {
		c.book(fmt.Sprint("rush", upload, "-"), 6, firstDay, night, "")
	}
	c.work()
	eventually(t, "a higher rate", func() bool { return c.night(night).Rate > before.Rate })
	after := c.night(night)
	if before.Booked != 60 || after.Booked != 96 || after.Closed || !reflect.DeepEqual(after.State, before.State) {
		t.Errorf("the six factors stay the morning's, and 96 of 100 rooms leave the night open: %+v, was %+v", after, before)
	}
	if n := c.versionsBy(hotel.ByReprice); n != 1 {
		t.Errorf("six uploads made %d repricings", n)
	}
	c.run(reprice, db.Published)
	if again := c.night(night).Rate; again < after.Rate {
		t.Errorf("a run within the day forgot today's bookings: %v, was %v", again, after.Rate)
	}
}

func TestTheMoveLimitHoldsOverTheWholeDayAndSmallChangesStayUnpublished(t *testing.T) {
	t.Parallel()
	c, night := busyInn(t, `,"max_daily_move":0.05`)
	opening := c.rates("")
	c.book("far", 1, firstDay, firstDay+300, "")
	if c.repriced(); c.rates("").Version != opening.Version {
		t.Errorf("one booking, 300 days out, changed %+v", c.rates(fmt.Sprint("?since=", opening.Version)).Rates)
	}
	for wave := range 3 {
		c.book(fmt.Sprint("wave", wave, "-"), 13, firstDay, night, "")
		c.repriced()
	}
	for i, r := range c.rates("").Rates {
		if move := r.Rate/opening.Rates[i].Rate - 1; math.Abs(move) > 0.05+1e-9 || r.Date == night && move < 0.02 {
			t.Errorf("%s moved by %.4f over the day", r.Date, move)
		}
	}
}

func TestAFullNightClosesWhateverBecomesOfItsPrice(t *testing.T) {
	t.Parallel()
	c, night := busyInn(t, `,"reprice":false`)
	was := c.night(night).Rate
	rush := c.book("rush", 41, firstDay, night, "")
	c.repriced()
	if n := c.night(night); !n.Closed || n.Rate != was || c.versionsBy(hotel.ByBooks) != 1 {
		t.Errorf("with reprice off, 101 rooms of 100 give %+v", n)
	}
	c.ok(http.MethodDelete, fmt.Sprint("inn/imports/", rush), "")
	if c.repriced(); c.night(night).Closed {
		t.Error("the night stays closed without those bookings")
	}

	c.ok(http.MethodPut, "inn", `{"rooms":100,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off","publishing":"approval"}`)
	c.book("again", 36, firstDay, night, "")
	c.book("next", 100, firstDay, night+30, "")
	c.repriced()
	waiting := c.pending()
	if c.night(night).Rate != was || !c.night(night+30).Closed || waiting.Run.Cause != hotel.ByReprice {
		t.Fatalf("by approval, the price waits and the closure does not: %+v", waiting.Run)
	}
	if c.ok(http.MethodPost, approval(waiting.Run), ""); c.night(night).Rate <= was {
		t.Error("the approved repricing is not on sale")
	}
}

func TestAWrongUploadNeitherClosesNorRepricesAndAnUndoneRushIsTakenBack(t *testing.T) {
	t.Parallel()
	c, night := busyInn(t, "")
	opening := c.rates("")
	var rows []string
	for i := range 150 {
		rows = append(rows, fmt.Sprintf(`{"id":"twice%d","booked_on":"%s","arrival":"%s","departure":"%s","rooms":%d,"rate":120}`,
			i, firstDay, firstDay.Add(i), firstDay.Add(i+1), max(1, c.night(firstDay.Add(i)).Booked)))
	}
	wrong := decode[struct{ Import int64 }](c.ok(http.MethodPost, "inn/reservations", "["+strings.Join(rows, ",")+"]")).Import
	c.repriced()
	if now := c.rates(""); now.Version != opening.Version || !strings.Contains(now.Alert, "undo that import") {
		t.Fatalf("version %d, was %d, with the alert %q", now.Version, opening.Version, now.Alert)
	}
	c.ok(http.MethodDelete, fmt.Sprint("inn/imports/", wrong), "")
	rush := c.book("rush", 36, firstDay, night, "")
	if c.repriced(); c.rates("").Alert != "" || c.night(night).Rate <= opening.Rates[night-firstDay].Rate {
		t.Fatalf("good data is still held: %s", c.rates("").Alert)
	}
	c.ok(http.MethodDelete, fmt.Sprint("inn/imports/", rush), "")
	if c.repriced(); c.night(night).Rate != opening.Rates[night-firstDay].Rate {
		t.Errorf("without the rush the night costs %v, and opened at %v", c.night(night).Rate, opening.Rates[night-firstDay].Rate)
	}

	c.ok(http.MethodPost, fmt.Sprintf("inn/publications/%d/restore", opening.Version), `{}`)
	c.book("later", 36, firstDay, night, "")
	if c.repriced(); c.night(night).Rate != opening.Rates[night-firstDay].Rate {
		t.Error("a repricing overwrote the version that a person restored")
	}
}

func TestTakingRoomsOutOfOrderNeverLowersThePriceOfTheirNights(t *testing.T) {
	t.Parallel()
	c, _ := busyInn(t, "")
	before, raised := c.rates("").Rates, 0
	for step, rooms := range []int{1, 34, 65} {
		span := hotel.Span{From: firstDay.Add(5 + step), To: firstDay.Add(200 - 9*step)}
		c.ok(http.MethodPost, "inn/out-of-order", fmt.Sprintf(`[{"from":"%s","to":"%s","rooms":%d}]`, span.From, span.To, rooms))
		c.run(reprice, db.Published)
		after := c.rates("").Rates
		var fell []string
		for i, r := range after {
			if r.Rate < before[i].Rate && span.Covers(r.Date) {
				fell = append(fell, fmt.Sprintf("%s from %+v to %+v", r.Date, before[i].Price, r.Price))
			} else if r.Rate > before[i].Rate {
				raised++
			}
		}
		if fell != nil {
			t.Errorf("with %d more rooms out, %d nights fell, such as %s", rooms, len(fell), fell[:min(3, len(fell))])
		}
		before = after
	}
	if raised == 0 {
		t.Error("no price rose")
	}
}
