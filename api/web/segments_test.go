package web_test

import (
	"net/http"
	"testing"

	"pricer/db"
	"pricer/internal/desk"
)

func TestSegmentsAreInferredUntilDeclaredAndAnOldTabChangesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.signedIn(db.AdminRole, "")
	v.post("/new", "name", "Inn", "rooms", "12", "currency", "EUR", "timezone", "UTC", "type", "city")
	v.get("/p/inn/segments").is(http.StatusOK, "name no segments")
	v.upload("/p/inn/imports", "stays.csv", "id,booked_on,arrival,departure,rate,segment\n"+
		"1,2024-02-01,2024-04-03,2024-04-04,80,Online\n2,2024-02-01,2024-04-03,2024-04-04,60,<b>Tours</b>\n", "kind", "reservations")
	v.get("/p/inn/segments").is(http.StatusOK, "<b>Tours</b>", "Its name says so.")

	v.post("/p/inn/segments", "name", "<b>Tours</b>", "kind", "yieldable", "was", "").is(http.StatusOK, "The kind is saved")
	v.post("/p/inn/segments", "name", "<b>Tours</b>", "kind", "group", "was", "").is(http.StatusPreconditionFailed, "not saved")
	v.post("/p/inn/segments", "name", "Online", "kind", "cheap", "was", "").is(http.StatusUnprocessableEntity, "is not public")
	got := ask[desk.Segments](v, "inn/segments").Segments
	if len(got) != 2 || got[0].Kind != "yieldable" || got[0].Source != "declared" || got[1].Kind != "public" || got[1].Source != "inferred" || got[1].RoomNights != 1 {
		t.Errorf("the API lists %+v", got)
	}
}
