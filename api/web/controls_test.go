package web_test

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"pricer/api"
	"pricer/db"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

func TestARangeIsSelectedAndRestrictedOnAPhone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	b, v := newBrowser(t, s), s.signedIn(db.WriteRole, "")
	b.load(chromedp.Navigate(s.url))
	b.load(enter("key", v.secret+"\r"))
	b.load(chromedp.Navigate(s.url + "/dashboard/p/inn/calendar"))
	tap := func(days int) action { return click(`[data-night="` + s.today.Add(days).String() + `"]`) }

	check(t, chromedp.Do(b.ctx, tap(4), tap(2), click("#range details:last-of-type summary")))
	b.sees("#range h2", "3 nights")
	b.load(enter("min_stay", "2\r"))
	b.sees("[role=status]", "in force")
	check(t, chromedp.Do(b.ctx, tap(3), tap(5), click("#range summary")))
	b.load(enter("amount", "180\r"))
	b.sees("h1", "Calendar")

	for i, r := range ask[serving.Rates](v, "inn/rates").Rates[:7] {
		if (r.MinStay == 2) != (2 <= i && i <= 4) || (r.Rate == 180) != (3 <= i && i <= 5) {
			t.Errorf("night %d is served as %+v", i, r)
		}
	}
	for _, page := range []string{"controls", "groups?nights=2&rooms=5&rate=90&arrival=" + s.today.Add(9).String(), "products", "flags"} {
		b.load(chromedp.Navigate(s.url + "/dashboard/p/inn/" + page))
	}
}

func TestTheControlsPageTakesRoomsOutAndLiftsRestrictions(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v, night := s.signedIn(db.WriteRole, ""), s.today.Add(9).String()
	v.post("/p/inn/out-of-order", "from", night, "rooms", "21", "reason", "<Flood>").is(http.StatusUnprocessableEntity, "the hotel has 20", `value="<Flood>"`)
	v.post("/p/inn/out-of-order", "from", night, "all", "yes", "reason", "<Flood>").is(http.StatusOK, "out of order", "<Flood>").lacks("<Flood>")
	v.get("/p/inn/nights/"+night).is(http.StatusOK, "Out of order: 20 of 20 rooms (<Flood>).", "Sell limit 0")
	v.post("/p/inn/out-of-order/remove", "entry", "1").is(http.StatusOK, "back in order")

	v.post("/p/inn/restrictions", "from", night, "overbooking", "2").is(http.StatusOK, "Overbook by that much?", "Nothing has changed yet")
	v.post("/p/inn/restrictions", "from", night, "overbooking", "2", "confirm", "yes").is(http.StatusOK, "Overbooking of 2")
	if got := ask[serving.Night](v, "inn/rates/"+night); got.SellLimit != 22 {
		t.Errorf("the sell limit is %d", got.SellLimit)
	}
	v.post("/p/inn/restrictions/lift", "from", night, "seen", `"stale"`).is(http.StatusPreconditionFailed, "changed the restrictions")
	v.post("/p/inn/restrictions/lift", "from", night).is(http.StatusOK, "restricted as recommended")
}

func TestRoomTypesSeasonsAndEventsAreEditedAsLists(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v := s.signedIn(db.WriteRole, "")
	save := func(list, seen string, fields ...string) reply {
		return v.send(http.MethodPost, "/dashboard/p/inn/products/"+list, formType, strings.NewReader("seen="+seen+"&"+strings.Join(fields, "&")))
	}
	first := html.UnescapeString(regexp.MustCompile(`name="seen" value="([^"]+)"`).FindStringSubmatch(v.get("/p/inn/products").body)[1])
	save("room-types", first, "code=JS&name=Suite&percent=25&amount=&rooms=3", "code=&name=&percent=&amount=&rooms=").is(http.StatusOK, "are saved")
	save("rate-plans", first, "code=BB&amount=15").is(http.StatusPreconditionFailed, "Nothing is saved")
	save("seasons", "", "product=Room+type+JS&from=7/1&to=08-31&percent=10").is(http.StatusUnprocessableEntity, "as 07-15", `value="7/1"`)
	save("seasons", "", "product=Room+type+JS&from=07-01&to=08-31&percent=10").is(http.StatusOK)
	save("room-types", "", "code=SUITE&name=Suite&percent=30&amount=&rooms=3").is(http.StatusOK)
	save("events", "", "name=Fair&from=2031-05-01&to=2031-05-03&uplift=50").is(http.StatusOK, "events are saved")

	rooms := ask[desk.Products](v, "inn/products").RoomTypes
	if len(rooms) != 1 || rooms[0].Code != "SUITE" || rooms[0].Rooms != 3 || !slices.Equal(rooms[0].Seasons, []desk.Season{{From: "07-01", To: "08-31", Percent: 10}}) {
		t.Errorf("a room type keeps its seasons under a new code: %+v", rooms)
	}
	if events := ask[api.Events](v, "inn/events").Events; len(events) != 1 || events[0].Uplift != 0.5 {
		t.Errorf("the events are %+v", events)
	}
}
