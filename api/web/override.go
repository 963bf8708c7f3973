package web

import (
	"errors"
	"net/url"

	"pricer/hotel"
	"pricer/internal/desk"
)

// confirmation asks again about a price outside the bounds.
type confirmation struct {
	Warning, Action, Back string
	Form                  url.Values
}

func override(v *visit) error {
	f := v.fields()
	span := hotel.Span{From: f.date("from"), To: f.date("to")}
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
	err := v.desk.Override(v.ctx(), v.Key.Actor(), v.id(), span, request)
	if errors.Is(err, desk.ErrUnconfirmed) {
		return show(v, "confirm", confirmation{err.Error(), v.r.URL.Path, v.origin(v.r.PathValue("date")), v.r.PostForm})
	}
	return v.done(err, v.origin(v.r.PathValue("date")), "override")
}

func endOverrides(v *visit) error {
	f := v.fields()
	span := hotel.Span{From: f.date("from"), To: f.date("to")}
	if f.err != nil {
		return f.err
	}
	return v.done(v.desk.EndOverrides(v.ctx(), v.Key.Actor(), v.id(), span), v.origin(f.text("night")), "ended")
}

// origin returns the page that an override's form was on: a night's, or else Act.
func (v *visit) origin(night string) string {
	if date, err := hotel.ParseDate(night); err == nil {
		return v.NightLink(date)
	}
	return v.Link("/act")
}
