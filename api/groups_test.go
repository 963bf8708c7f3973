package api_test

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

func TestAGroupIsQuotedAgainstTheRoomsThatAreLeft(t *testing.T) {
	t.Parallel()
	c, night := busyInn(t, "")
	quote := func(rooms int, more string) desk.GroupQuote {
		return decode[desk.GroupQuote](c.ok(http.MethodPost, "inn/group-quote", fmt.Sprintf(`{"arrival":"%s","nights":1,"rooms":%d%s}`, night, rooms, more)))
	}
	small, large := quote(5, ""), quote(40, `,"rate":10`)
	if !large.Fits || large.Nights[0].Free != 40 || large.BreakEven <= small.BreakEven || large.Suggested < large.BreakEven || small.Gain != nil {
		t.Fatalf("5 rooms: %+v; 40: %+v", small, large)
	}
	lost := large.Nights[0].Displaced + large.Nights[0].Shoulders
	if want := 10*large.StayedRooms - lost; math.Abs(*large.Gain-want) > 1 {
		t.Errorf("at 10 a room the gain is %v, want %v", *large.Gain, want)
	}
	cheapest := large.Alternatives[0].Arrival
	c.ok(http.MethodPut, "inn/restrictions/"+cheapest.String(), `{"closed":true}`)
	c.ok(http.MethodPost, "inn/out-of-order", fmt.Sprintf(`[{"from":"%s","to":"%[1]s","rooms":1}]`, night))
	if q := quote(40, ""); q.Fits || !strings.HasSuffix(q.Reason, "are 39") || slices.ContainsFunc(q.Alternatives, func(r desk.GroupRates) bool { return r.Arrival == cheapest }) {
		t.Errorf("with a room out of order, and %s closed: %+v", cheapest, q)
	}
	c.do(http.MethodPost, "inn/group-quote", `{"arrival":"2031-01-01","nights":1,"rooms":5}`).refused(http.StatusUnprocessableEntity, "within the priced nights")
}

func TestOverbookingAndHurdlesAreRecommendedAndCanBeOverridden(t *testing.T) {
	t.Parallel()
	c, night := busyInn(t, "")
	var tours []string
	for i := range 300 {
		day := firstDay.Add(i - 280)
		tours = append(tours, fmt.Sprintf(`{"id":"T%d","booked_on":"%s","arrival":"%s","departure":"%s","rate":30,"segment":"Tours"}`, i, day-50, day, day+1))
	}
	c.ok(http.MethodPost, "inn/reservations", "["+strings.Join(tours, ",")+"]")
	c.book("full", 36, firstDay-10, night, "")
	c.ok(http.MethodPut, "inn/segments", `{"segments":[{"name":"Tours","kind":"yieldable"}]}`)
	c.run("", db.Published)
	closed := func(date hotel.Date) []desk.Hurdle {
		return decode[desk.Hurdles](c.ok(http.MethodGet, fmt.Sprintf("inn/hurdles?from=%s&to=%[1]s", date), "")).Hurdles
	}
	if h := closed(night); len(h) != 1 || h[0].Segment != "Tours" || h[0].Rate != 30 || h[0].RoomValue <= 30 {
		t.Errorf("a night that is all but full has the hurdles %+v", h)
	}
	c.ok(http.MethodPut, "inn/restrictions/"+night.String(), `{"yieldable":"open"}`)
	c.ok(http.MethodPut, "inn/restrictions/"+(night+200).String(), `{"yieldable":"closed"}`)
	if len(closed(night)) != 0 || !closed(night + 200)[0].ByHand {
		t.Errorf("by hand: %+v and %+v", closed(night), closed(night+200))
	}

	if off := decode[desk.Controls](c.ok(http.MethodGet, "inn/controls", "")); off.OverbookingGain <= 0 || off.Nights[night-firstDay].SellLimit != 100 {
		t.Errorf("off, overbooking would gain %v, and the night has %+v", off.OverbookingGain, off.Nights[night-firstDay])
	}
	const settings = `{"rooms":100,"currency":"EUR","timezone":"Europe/Lisbon","schedule":"off","max_overbooking":%g}`
	c.ok(http.MethodPut, "inn", fmt.Sprintf(settings, 0.1))
	c.repriced()
	night = slices.MaxFunc(c.rates("").Rates, func(a, b serving.Rate) int { return a.SellLimit - b.SellLimit }).Date
	if n := c.night(night); n.SellLimit <= 100 || n.SellLimit > 110 || !strings.Contains(strings.Join(n.Reasons, " "), "walking a guest") {
		t.Errorf("on, the night has %+v and says %q", n.Inventory, n.Reasons)
	}
	if c.ok(http.MethodPut, "inn", fmt.Sprintf(settings, 0.0)); c.night(night).SellLimit != 100 {
		t.Error("turning overbooking off must not wait")
	}
}
