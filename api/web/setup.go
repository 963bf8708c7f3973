package web

import (
	"slices"
	"strconv"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest/records"
)

type setupView struct {
	settingsView
	Kinds   []kind
	Imports []db.Import
	// OlderImports is the id to page back from, if there are more.
	OlderImports int64
	// Imported is the import that the visitor has just made, if any.
	Imported *db.Import
	Mappings []db.RememberedMapping
	Runs     []db.Run
	File     mappingView
	// Today is the latest morning that can be run. OldData is the day of the
	// latest booking, if every stay is over and a run today would mean nothing.
	Today, OldData hotel.Date
	// Morning is the replay to suggest, if any.
	Morning hotel.Date
}

type kind struct {
	Kind  hotel.RecordKind
	Title string
}

var kinds = []kind{
	{hotel.ReservationRecords, "Reservations"}, {hotel.BARRecords, "Your BAR by night"}, {hotel.CompetitorRateRecords, "Competitors' rates"},
	{hotel.ForecastRecords, "Your own forecasts"}, {hotel.DecisionRecords, "Past pricing decisions"},
}

// KindTitle names a kind of record.
func (setupView) KindTitle(of hotel.RecordKind) string {
	return kinds[slices.IndexFunc(kinds, func(k kind) bool { return k.Kind == of })].Title
}

// Meaning says what a remembered mapping means, in the words of the menu that it was chosen from.
func (setupView) Meaning(m db.RememberedMapping) string {
	choices := slices.Concat(statusTitles, fixedChoices["complete"])
	if m.Topic == hotel.ColumnMapping {
		choices = []choice{{Value: records.Ignore, Title: "Left out"}}
		for _, f := range records.Fields(m.Kind) {
			choices = append(choices, choice{Value: f.Name, Title: f.Title})
		}
	}
	if i := slices.IndexFunc(choices, func(c choice) bool { return c.Value == m.Meaning }); i >= 0 {
		return choices[i].Title
	}
	return m.Meaning
}

func setupPage(v *visit) error {
	return showSetup(v, newMappingView(records.Options{}, nil, &records.Unsettled{}))
}

func showSetup(v *visit, file mappingView) (err error) {
	const recent = 10
	p := v.Snapshot.Property
	page := setupView{settingsView: settingsView{p, desk.SettingsOf(p)}, Kinds: kinds, File: file, Today: p.Today(v.desk.Now())}
	if page.Imports, err = v.desk.Imports(v.ctx(), p.ID, v.before(), recent+1); err != nil {
		return err
	}
	if len(page.Imports) > recent {
		page.Imports, page.OlderImports = page.Imports[:recent], page.Imports[recent-1].ID
	}
	if i := slices.IndexFunc(page.Imports, func(i db.Import) bool { return strconv.FormatInt(i.ID, 10) == v.Query("import") }); i >= 0 {
		page.Imported = &page.Imports[i]
	}
	if page.Mappings, err = v.desk.Mappings(v.ctx(), p.ID); err != nil {
		return err
	}
	if page.Runs, err = v.desk.Runs(v.ctx(), p.ID, recent); err != nil {
		return err
	}
	if page.OldData, err = db.Read(v.ctx(), v.desk.Store, p.ID, func(tx *db.Tx) (hotel.Date, error) { return oldData(v, tx, page.Today) }); err != nil {
		return err
	}
	if run := v.Snapshot.Run; run.Replay && page.OldData >= run.AsOf {
		page.Morning = run.AsOf
	}
	return show(v, "setup", page)
}

// oldData returns the day of the latest booking if that is long ago and no stay is
// still to come. A small hotel can go weeks without a booking and be up to date.
func oldData(v *visit, tx *db.Tx, today hotel.Date) (hotel.Date, error) {
	const quietDays = 14
	latest, err := tx.LatestBooking(v.ctx())
	if err != nil || today.Sub(latest) <= quietDays {
		return 0, err
	}
	if current, err := tx.HasStaysFrom(v.ctx(), today); err != nil || current {
		return 0, err
	}
	return latest, nil
}

// before returns the id below which a list that is being paged goes on, or zero.
func (v *visit) before() int64 {
	id, _ := strconv.ParseInt(v.Query("before"), 10, 64)
	return max(id, 0)
}
