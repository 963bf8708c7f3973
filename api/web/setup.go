package web

import (
	"errors"
	"strconv"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
)

type setupView struct {
	settingsView
	Kinds   []kind
	Imports []db.Import
	Runs    []db.Run
	Preview preview
	// Today is the latest morning that can be run. OldData is the day of the
	// latest booking, if that is too long ago for a run today to mean anything.
	Today, OldData hotel.Date
	// Morning is the replay to suggest, if any.
	Morning hotel.Date
}

type kind struct {
	Kind  records.Kind
	Title string
}

var kinds = []kind{
	{records.Reservations, "Reservations"}, {records.BAR, "Your BAR by night"}, {records.CompetitorRates, "Competitors' rates"},
	{records.Forecasts, "Your own forecasts"}, {records.Decisions, "Past pricing decisions"},
}

// preview is how a file would be read, or why it cannot be.
type preview struct {
	*records.Report
	Problem string
	// Ask names the form's field that would settle the problem.
	Ask string
}

func setupPage(v *visit) error { return showSetup(v, preview{}) }

func showSetup(v *visit, file preview) (err error) {
	const recent, staleDays = 10, 14
	p := v.Snapshot.Property
	page := setupView{settingsView: settingsView{p, desk.SettingsOf(p)}, Kinds: kinds, Preview: file, Today: p.Today(v.desk.Now())}
	if page.Imports, err = v.desk.Imports(v.ctx(), p.ID, 0, recent); err != nil {
		return err
	}
	if page.Runs, err = v.desk.Runs(v.ctx(), p.ID, recent); err != nil {
		return err
	}
	latest, err := db.Read(v.ctx(), v.desk.Store, p.ID, func(tx *db.Tx) (hotel.Date, error) { return tx.LatestBooking(v.ctx()) })
	if err != nil {
		return err
	}
	if page.Today.Sub(latest) > staleDays {
		page.OldData = latest
	}
	if run := v.Snapshot.Run; run.Replay && page.OldData >= run.AsOf {
		page.Morning = run.AsOf
	}
	return show(v, "setup", page)
}

// withFile hands use the form's file.
func (v *visit) withFile(use func(desk.Upload) error) error {
	file, header, err := v.r.FormFile("file")
	if err != nil {
		return hotel.Invalidf("choose a file first")
	}
	defer file.Close()
	return use(desk.Upload{Body: file, Name: header.Filename})
}

// importFile stores the file or, for a preview, shows how it would be read.
func importFile(v *visit) error {
	return v.withFile(func(upload desk.Upload) error {
		f := v.fields()
		if upload.Options, upload.DryRun = importOptions(f), f.text("step") == "preview"; f.err != nil {
			return f.err
		}
		report, err := v.desk.Import(v.ctx(), v.Key.Actor(), v.id(), upload)
		if !upload.DryRun {
			return v.done(err, v.Link("/setup"), "imported")
		}
		file := preview{Report: report}
		if err != nil {
			_, file.Problem = v.desk.Status(err)
			if question, ok := errors.AsType[*hotel.Error](err); ok {
				file.Ask = question.Field
			}
		}
		return showSetup(v, file)
	})
}

func importOptions(f *fields) records.Options {
	lines := func(name string) []string {
		return strings.FieldsFunc(f.text(name), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	return records.Options{
		Kind: records.Kind(f.text("kind")), Map: lines("map"), Status: lines("status"), DateOrder: tabular.Order(f.text("date_order")),
		Decimal: f.text("decimal"), Sheet: f.text("sheet"), Hotel: f.text("hotel"), Dated: f.date("dated"), SkipBadRows: f.text("skip_bad_rows") != "",
	}
}

func undoImport(v *visit) error {
	number, err := strconv.ParseInt(v.r.PathValue("import"), 10, 64)
	if err != nil {
		return noSuchPage(v)
	}
	_, err = v.desk.UndoImport(v.ctx(), v.Key.Actor(), v.id(), number)
	return v.done(err, v.Link("/setup"), "undone")
}
