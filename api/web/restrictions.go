package web

import (
	"errors"
	"slices"

	"pricer/hotel"
	"pricer/internal/desk"
)

// RestrictionsSeen is what a form sends to show which restrictions of those nights its page had.
func (v *visit) RestrictionsSeen(from, to hotel.Date) string {
	return desk.RestrictionsTag(desk.RestrictionsWithin(v.Snapshot.Manual, hotel.Span{From: from, To: to}))
}

// Ticked reports whether a refused form had that box ticked.
func (v *visit) Ticked(name, value string) bool {
	return slices.Contains(v.r.PostForm[name], value)
}

// Weekdays names the nights that a restriction can be kept to.
func (*visit) Weekdays() []string { return []string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"} }

func restrict(v *visit) error {
	f := v.fields()
	span := f.span()
	request := desk.RestrictionRequest{
		Closed: f.yesOrNo("closed"), ClosedToArrival: f.yesOrNo("closed_to_arrival"), MinStay: f.optionalWhole("min_stay"),
		Overbooking: f.optionalWhole("overbooking"), Weekdays: f.values["weekdays"], Reason: f.text("why"), Confirm: f.text("confirm") != "",
	}
	if access := f.text("yieldable"); access != "" {
		request.Yieldable = &access
	}
	if f.err != nil {
		return f.err
	}
	back := v.origin(v.r.PathValue("date"), "/controls")
	err := v.desk.Restrict(v.ctx(), v.Key.Actor(), v.id(), span, desk.Seen(f.text("seen")), request)
	if errors.Is(err, hotel.ErrUnconfirmed) {
		v.r.PostForm.Set("confirm", "yes")
		return show(v, "confirm", confirmation{"Overbook by that much?", err.Error(), "Yes, overbook", v.r.URL.Path, back, v.r.PostForm})
	}
	if served := v.Snapshot.Served; served == nil || span.To >= served.AsOf.Add(len(served.Rates)) {
		return v.done(err, back, "restricted-later")
	}
	return v.done(err, back, "restricted")
}

func liftRestrictions(v *visit) error {
	f := v.fields()
	span := f.span()
	if f.err != nil {
		return f.err
	}
	return v.done(v.desk.LiftRestrictions(v.ctx(), v.Key.Actor(), v.id(), span, desk.Seen(f.text("seen"))), v.origin(f.text("night"), "/controls"), "lifted")
}

func takeOutOfOrder(v *visit) error {
	f := v.fields()
	span := f.span()
	entry := desk.OutOfOrder{From: span.From, To: span.To, Rooms: v.Snapshot.Property.Rooms, Reason: f.text("reason")}
	if f.text("all") == "" {
		entry.Rooms, entry.RoomType = f.whole("rooms"), f.text("room_type")
	}
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.TakeOutOfOrder(v.ctx(), v.Key.Actor(), v.id(), []desk.OutOfOrder{entry})
	return v.done(err, v.Link("/controls"), "out-of-order")
}

func putBackInOrder(v *visit) error {
	f := v.fields()
	entry := f.whole("entry")
	if f.err != nil {
		return f.err
	}
	return v.done(v.desk.PutBackInOrder(v.ctx(), v.Key.Actor(), v.id(), int64(entry)), v.Link("/controls"), "in-order")
}
