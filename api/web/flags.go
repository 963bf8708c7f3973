package web

import "pricer/internal/desk"

func flagsPage(v *visit) error { return show(v, "flags", desk.Flagged(v.Snapshot)) }

func dismissFlags(v *visit) error {
	f := v.fields()
	span := f.span()
	if f.err != nil {
		return f.err
	}
	return v.done(v.desk.Dismiss(v.ctx(), v.Key.Actor(), v.id(), span), v.Link("/flags"), "dismissed")
}
