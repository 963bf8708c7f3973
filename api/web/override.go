package web

import (
	"errors"
	"net/url"
	"strings"

	"pricer/hotel"
	"pricer/internal/desk"
)

// confirmation asks before a form is carried out. Saying yes sends the form again.
type confirmation struct {
	Question, Warning, Yes string
	Action, Back           string
	Form                   url.Values
}

func (v *visit) confirmPrice(warning error, back string) error {
	v.r.PostForm.Set("confirm", "yes")
	return show(v, "confirm", confirmation{"Is that price right?", warning.Error(), "Yes, sell at this price", v.r.URL.Path, back, v.r.PostForm})
}

// OverridesSeen is what a form sends to show which overrides of those nights its page had.
func (v *visit) OverridesSeen(from, to hotel.Date) string {
	return desk.OverridesTag(v.Snapshot.OverridesWithin(hotel.Span{From: from, To: to}))
}

// SettingsSeen is the same for the settings.
func (v *visit) SettingsSeen() string { return desk.SettingsSeen(v.Snapshot.Property) }

func override(v *visit) error {
	f := v.fields()
	span := f.span()
	request := desk.OverrideRequest{Reason: f.text("reason"), ExpiresOn: f.date("expires_on"), Confirm: f.text("confirm") != ""}
	switch how := f.text("how"); how {
	case "rate":
		request.Rate = f.number("amount")
	case "adjustment":
		request.Adjustment = f.share("amount")
	default:
		request.Policy = how
	}
	switch {
	case f.err != nil:
		return f.err
	case (request.Policy == "") == (f.text("amount") == ""):
		return hotel.Invalidf("give an amount for a rate or a change of the base BAR, or leave it empty to take a policy's price")
	}
	back := v.origin(v.r.PathValue("date"), "/act")
	if f.text("seen") == "" { // the page did not show what these nights have
		v.r.PostForm.Set("seen", v.OverridesSeen(span.From, span.To))
		if there := v.Snapshot.OverridesWithin(span); len(there) > 0 {
			warning := "there is an override already: " + desk.DescribeOverrides(there, v.Snapshot.Property.Currency)
			return show(v, "confirm", confirmation{"Replace the override?", warning, "Yes, replace it", v.r.URL.Path, back, v.r.PostForm})
		}
	}
	_, err := v.desk.Override(v.ctx(), v.Key.Actor(), v.id(), span, desk.Seen(v.r.PostForm.Get("seen")), request)
	if errors.Is(err, hotel.ErrUnconfirmed) {
		return v.confirmPrice(err, back)
	}
	if served := v.Snapshot.Served; served == nil || span.To >= served.AsOf.Add(len(served.Rates)) {
		return v.done(err, back, "override-later")
	}
	return v.done(err, back, "override")
}

func endOverrides(v *visit) error {
	f := v.fields()
	span := f.span()
	if f.err != nil {
		return f.err
	}
	return v.done(v.desk.EndOverrides(v.ctx(), v.Key.Actor(), v.id(), span, desk.Seen(f.text("seen"))), v.origin(f.text("night"), "/act"), "ended")
}

// origin returns the page that a form was on: a night's, the calendar, or else the usual one.
func (v *visit) origin(night, usual string) string {
	if date, err := hotel.ParseDate(night); err == nil {
		return v.NightLink(date)
	}
	if strings.HasPrefix(v.r.URL.Path, v.Link("/calendar/")) {
		return v.Link("/calendar")
	}
	return v.Link(usual)
}
