package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest/tabular"
)

// settingsView fills a settings form.
type settingsView struct {
	Property hotel.Property
	Settings desk.Settings
}

func newPropertyPage(v *visit) error { return show(v, "new", settingsView{}) }

// latinLetters are those that are no plain letter with an accent.
var latinLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i")

// idFrom makes an id of a name: "Hôtel du Lac" is hotel-du-lac. A name in another
// script gives too little to tell hotels apart, so its id is numbered until it is free.
func idFrom(name string, taken []string) string {
	const longest = 56
	all := tabular.Words(latinLetters.Replace(strings.ToLower(name)))
	words := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return !hotel.ValidCode(word) })
	id := strings.Join(words, "-")
	id = strings.TrimSuffix(id[:min(len(id), longest)], "-")
	if len(words) > 0 && len(words) == len(all) {
		return id
	} else if !strings.ContainsFunc(id, unicode.IsLetter) {
		id = strings.TrimSuffix("hotel-"+id, "-")
	}
	for stem, n := id, 2; slices.Contains(taken, id); n++ {
		id = stem + "-" + strconv.Itoa(n)
	}
	return id
}

func createProperty(v *visit) error {
	f := v.fields()
	settings := basics(f)
	taken, err := v.desk.Store.PropertyIDs(v.ctx())
	id := cmp.Or(f.text("id"), idFrom(*settings.Name, taken))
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
	s.MaxOverbooking, s.WalkCost, s.Reprice = f.share("max_overbooking"), f.number("walk_cost"), f.yesOrNo("reprice")
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.EditProperty(v.ctx(), v.Key.Actor(), v.id(), func(p *hotel.Property) error { return v.Key.Edit(p, s.MergeIfAsSeen(f.text("seen"))) })
	return v.done(err, v.Link("/setup"), "settings")
}
