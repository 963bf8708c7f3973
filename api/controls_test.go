package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pricer/api"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

// book posts that many one-night reservations of a room type, and returns the import's id.
func (c client) book(prefix string, count int, bookedOn, night hotel.Date, roomType string) int64 {
	c.t.Helper()
	rows := make([]string, count)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"id":"%s%d","booked_on":"%s","arrival":"%s","departure":"%s","rooms":1,"rate":120,"room_type":%q}`, prefix, i, bookedOn, night, night+1, roomType)
	}
	return decode[struct{ Import int64 }](c.ok(http.MethodPost, "inn/reservations", "["+strings.Join(rows, ",")+"]")).Import
}

// repriced does what a worker would do within seconds.
func (c client) repriced() {
	c.t.Helper()
	if err := c.desk.Runner.Reprice(c.t.Context(), "inn"); err != nil {
		c.t.Fatal(err)
	}
	c.desk.Invalidate("inn")
}

func (c client) restricts(night hotel.Date, want hotel.Restrictions) {
	c.t.Helper()
	if got := c.rateOn(night.String()).Restrictions; got != want {
		c.t.Errorf("%s has %+v, want %+v", night, got, want)
	}
}

// quotes checks why a stay cannot be booked. An empty reason is a stay that can.
func (c client) quotes(arrival hotel.Date, nights int, roomType, reason string) {
	c.t.Helper()
	q := decode[serving.Quote](c.ok(http.MethodGet, fmt.Sprintf("inn/quote?arrival=%s&nights=%d&room_type=%s", arrival, nights, roomType), ""))
	if q.Bookable != (reason == "") || q.Reason != reason {
		c.t.Errorf("%d nights from %s: bookable %v, %q; want %q", nights, arrival, q.Bookable, q.Reason, reason)
	}
}

func TestRestrictionsByHandReachRatesQuotesAndHistory(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	c.run("", db.Published)
	friday, before := hotel.NewDate(2026, 3, 6), c.rates("").Version
	c.ok(http.MethodPut, "inn/restrictions/2026-03-02?to=2026-03-15", `{"min_stay":2,"weekdays":["Fri"],"reason":"Weekends"}`)
	c.ok(http.MethodPut, "inn/restrictions/2026-03-07", `{"closed_to_arrival":true}`)
	c.ok(http.MethodPut, "inn/restrictions/2026-03-09", `{"closed":true,"reason":"Private party"}`)
	c.ok(http.MethodPut, "inn/restrictions/2026-03-06", `{"sell_limit":35}`)
	if changed := c.rates(fmt.Sprint("?since=", before)).Rates; len(changed) != 4 {
		t.Errorf("%d nights changed, want two Fridays, the Saturday and the Monday", len(changed))
	}
	c.run(reprice, db.Published)

	c.restricts(friday-1, hotel.Restrictions{SellLimit: 40, MinStay: 1})
	c.restricts(friday, hotel.Restrictions{SellLimit: 35, MinStay: 2})
	c.quotes(friday, 1, "", "the minimum stay from 2026-03-06 is 2 nights")
	c.quotes(friday, 3, "", "")
	c.quotes(friday-1, 2, "", "")
	c.quotes(friday+1, 1, "", "2026-03-07 is closed to arrival")
	c.quotes(friday, 4, "", "2026-03-09 is closed")
	if n := decode[serving.Night](c.ok(http.MethodGet, "inn/rates/2026-03-09", "")); !n.Closed || !slices.Contains(n.Reasons, "Set by hand: closed (Private party).") {
		t.Errorf("the night says %q", n.Reasons)
	}

	stale := c.ok(http.MethodGet, "inn/restrictions", "").header.Get("ETag")
	c.ok(http.MethodDelete, "inn/restrictions/2026-03-09", "", "If-Match", stale)
	c.quotes(friday, 4, "", "")
	c.do(http.MethodPut, "inn/restrictions/2026-03-09", `{"min_stay":3}`, "If-Match", stale).refused(http.StatusPreconditionFailed, "changed")
	first := decode[desk.Publication](c.ok(http.MethodGet, fmt.Sprint("inn/publications/", before), ""))
	if len(first.Changes) != 3 || first.Changes[0].Restricted != "open, was at least 2 nights; sell limit 40, was 35" {
		t.Errorf("restoring would change %+v", first.Changes)
	}
	c.ok(http.MethodPost, fmt.Sprintf("inn/publications/%d/restore", before), `{}`)
	c.restricts(friday, hotel.Restrictions{SellLimit: 40, MinStay: 1})

	for body, words := range map[string]string{
		`{}`: "at least one", `{"min_stay":400}`: "from 1 to 90", `{"overbooking":3}`: "confirm", `{"sell_limit":-1}`: "between 0 and",
		`{"closed":true,"weekdays":["sun"]}`: "none of those weekdays", `{"closed":true,"weekdays":["samedi"]}`: "not a weekday",
	} {
		c.do(http.MethodPut, "inn/restrictions/2026-03-06", body).refused(http.StatusUnprocessableEntity, words)
	}
}

func TestRoomsOutOfOrderLowerTheSellLimitAtOnce(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	night := firstDay + 10
	c.book("A", 30, firstDay-3, night, "")
	c.run(`{"confirm":true}`, db.Published)
	const entries = `[{"from":"2026-03-01","to":"2026-03-11","rooms":6,"reason":"Paint"},{"from":"2026-03-11","to":"2026-03-12","rooms":5},{"from":"2026-04-01","to":"2026-04-30","rooms":40}]`
	taken := decode[[]desk.OutOfOrder](c.ok(http.MethodPost, "inn/out-of-order", entries))
	c.ok(http.MethodPost, "inn/out-of-order", entries) // a request that is repeated adds nothing

	c.restricts(night-1, hotel.Restrictions{SellLimit: 34, MinStay: 1})
	c.restricts(night, hotel.Restrictions{SellLimit: 29, Closed: true, MinStay: 1})
	c.restricts(night+1, hotel.Restrictions{SellLimit: 35, MinStay: 1})
	c.restricts(night+2, hotel.Restrictions{SellLimit: 40, MinStay: 1})
	c.restricts(hotel.NewDate(2026, 4, 30), hotel.Restrictions{Closed: true, MinStay: 1})
	c.quotes(night, 1, "", "2026-03-11 is closed: it is sold out")

	c.do(http.MethodPost, "inn/out-of-order", `[{"from":"2026-05-01","to":"2026-05-02","rooms":1},{"from":"2026-05-01","to":"2026-05-02","rooms":41}]`).
		refused(http.StatusUnprocessableEntity, "entry 2: 41 rooms")
	c.do(http.MethodPost, "inn/out-of-order", `[{"from":"2026-05-02","to":"2026-05-01","rooms":1}]`).refused(http.StatusUnprocessableEntity, "before the first")

	c.clock.Add(4 * 24 * 60 * 60)
	c.ok(http.MethodDelete, fmt.Sprint("inn/out-of-order/", taken[0].ID), "")
	c.restricts(night, hotel.Restrictions{SellLimit: 35, MinStay: 1})
	if left := decode[[]desk.OutOfOrder](c.ok(http.MethodGet, "inn/out-of-order", "")); len(left) != 3 || left[0].To != firstDay+3 {
		t.Errorf("the nights that have passed should stay on record: %+v", left)
	}
}

func TestARoomTypeClosesWhenItIsSoldOutAndCostsMoreInSeason(t *testing.T) {
	t.Parallel()
	c := timedInn(t, `,"live_policy":"zak","min_adjustment":0,"max_adjustment":0`)
	night := firstDay + 10
	c.ok(http.MethodPut, "inn/products", `{"room_types":[{"code":"STD"},{"code":"JS","name":"Junior suite","percent":20,"rooms":3,"seasons":[{"from":"12-20","to":"03-11","percent":50}]}]}`)
	c.book("A", 2, firstDay-3, night, "junior  SUITE")
	c.run(`{"confirm":true}`, db.Published)
	c.quotes(night, 2, "JS", "")
	if q := decode[serving.Quote](c.ok(http.MethodGet, "inn/quote?arrival=2026-03-11&nights=2&room_type=JS", "")); q.Total != 180+144 {
		t.Errorf("the last night of the season and the next cost %+v", q.Nights)
	}
	if ota := string(c.ok(http.MethodGet, "inn/rates?format=ota&from=2026-03-11&to=2026-03-11", "").body); !strings.Contains(ota, `"180.00"`) {
		t.Errorf("the season is missing from %s", ota)
	}

	c.book("B", 1, firstDay, night, "js")
	c.repriced()
	c.quotes(night-1, 2, "JS", "room type JS is sold out on 2026-03-11")
	c.quotes(night-1, 2, "STD", "")
	c.ok(http.MethodPost, "inn/out-of-order", `[{"from":"2026-03-20","to":"2026-03-20","rooms":3,"room_type":"Junior suite"}]`)
	c.quotes(night+9, 1, "JS", "room type JS is sold out on 2026-03-20")

	c.do(http.MethodPost, "inn/out-of-order", `[{"from":"2026-03-20","to":"2026-03-20","rooms":3,"room_type":"Villa"}]`).refused(http.StatusUnprocessableEntity, "not one of STD, JS")
	c.do(http.MethodPut, "inn/products", `{"room_types":[{"code":"JS","seasons":[{"from":"12-20","to":"01-05"},{"from":"01-05","to":"02-01"}]}]}`).refused(http.StatusUnprocessableEntity, "overlap")
}

func TestFlagsAreListedAndDismissedUntilTheyGetWorse(t *testing.T) {
	t.Parallel()
	c := timedInn(t, `,"reprice":false`)
	c.run("", db.Published)
	oversold := func() (nights []hotel.Date) {
		c.repriced()
		for _, n := range decode[api.Flags](c.ok(http.MethodGet, "inn/flags", "")).Nights {
			if n.Flags[0].Concern == desk.Oversold {
				nights = append(nights, n.Date)
			}
		}
		return nights
	}
	night := firstDay + 20
	c.book("A", 42, firstDay, night, "")
	c.book("B", 41, firstDay, night+1, "")
	if got := oversold(); !slices.Equal(got, []hotel.Date{night}) {
		t.Fatalf("two oversold nights in a row are one flag, on the worse; got %v", got)
	}
	c.ok(http.MethodDelete, "inn/flags/"+night.String(), "")
	if got := oversold(); got != nil {
		t.Errorf("%v is still flagged", got)
	}
	c.book("C", 3, firstDay, night+1, "")
	if got := oversold(); !slices.Equal(got, []hotel.Date{night + 1}) {
		t.Errorf("a night that got worse should be flagged again; got %v", got)
	}
}

func TestWhatIfOfARealNightAgreesWithItsPrice(t *testing.T) {
	t.Parallel()
	c := pricedInn(t, "")
	for _, date := range []string{"2026-03-01", "2026-03-07", "2026-06-13"} {
		night := decode[serving.Night](c.ok(http.MethodGet, "inn/rates/"+date, ""))
		for policy, price := range decode[desk.Outcome](c.ok(http.MethodPost, "inn/what-if", `{"date":"`+date+`"}`)).Policies {
			if price.Rate != night.Policies[policy].Rate {
				t.Errorf("%s, %s: %v, and the night has %v", date, policy, price.Rate, night.Policies[policy].Rate)
			}
		}
	}
	fuller := decode[desk.Outcome](c.ok(http.MethodPost, "inn/what-if", `{"date":"2026-03-20","inputs":{"rooms_ty":38,"forecast_ty":60}}`))
	if got, was := fuller.Policies["optimizer"].Rate, c.rateOn("2026-03-20").Rate; got <= was {
		t.Errorf("a night that is nearly full costs %v, and %v as it is", got, was)
	}
	c.do(http.MethodPost, "inn/what-if", `{"days_out":3}`).refused(http.StatusUnprocessableEntity, "base_bar")
}
