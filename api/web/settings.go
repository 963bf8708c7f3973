package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pricer/hotel"
	"pricer/internal/desk"
)

// settingsView fills a settings form.
type settingsView struct {
	Property hotel.Property
	Settings desk.Settings
}

func newPropertyPage(v *visit) error { return show(v, "new", settingsView{}) }

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

func createProperty(v *visit) error {
	f := v.fields()
	settings := basics(f)
	id := f.text("id")
	if id == "" {
		id = strings.Trim(notInID.ReplaceAllString(strings.ToLower(*settings.Name), "-"), "-")
	}
	taken, err := v.desk.Store.PropertyIDs(v.ctx())
	switch {
	case err != nil || f.err != nil:
		return cmp.Or(err, f.err)
	case slices.Contains(taken, id):
		return hotel.Conflictf("there is already a property with the id %q; choose another", id)
	}
	_, err = v.desk.SetProperty(v.ctx(), v.Key.Actor(), id, settings.Merge)
	return v.done(err, propertyLink(id)+"/setup", "created")
}

func basics(f *fields) desk.Settings {
	return desk.Settings{
		Name: new(f.text("name")), Rooms: new(f.whole("rooms")), Currency: new(f.text("currency")),
		Timezone: new(f.text("timezone")), Type: new(hotel.Type(f.text("type"))), BaseBAR: optional(f, "base_bar"),
	}
}

// optional reads a setting that an empty field unsets.
func optional(f *fields, name string) *float64 { return new(orZero(f.number(name))) }

func saveSettings(v *visit) error {
	f := v.fields()
	s := basics(f)
	s.Group, s.Schedule, s.PriceTests = new(f.text("group")), new(f.text("schedule")), new(f.text("price_tests") == "on")
	s.Elasticity, s.MinRate, s.MaxRate, s.Rounding = optional(f, "elasticity"), optional(f, "min_rate"), optional(f, "max_rate"), f.number("rounding")
	s.MaxDailyMove, s.MinAdjustment, s.MaxAdjustment = f.share("max_daily_move"), f.share("min_adjustment"), f.share("max_adjustment")
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.EditProperty(v.ctx(), v.Key.Actor(), v.id(), func(p *hotel.Property) error { return v.Key.Edit(p, s.MergeIfAsSeen(f.text("seen"))) })
	return v.done(err, v.Link("/setup"), "settings")
}
