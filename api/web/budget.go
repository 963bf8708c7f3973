package web

import (
	"bytes"
	"cmp"
	"encoding/json"

	"pricer/internal/budgetfile"
	"pricer/internal/ingest"
)

func budgetPage(v *visit) error {
	budget, err := v.desk.Budget(v.ctx(), v.id())
	if err != nil {
		return err
	}
	return show(v, "budget", budget)
}

func importBudget(v *visit) error {
	return v.withFile(func(upload ingest.Upload) error {
		upload.Sheet = v.fields().text("sheet")
		_, err := v.desk.ImportBudget(v.ctx(), v.Key.Actor(), v.id(), upload, 0)
		return v.done(err, v.Link("/budget"), "budget")
	})
}

// setBudget takes one month from a form, by the way of an upload.
func setBudget(v *visit) error {
	f := v.fields()
	body, err := json.Marshal([]budgetfile.Month{{Month: f.text("month"), Rooms: f.number("rooms"), Revenue: f.number("revenue")}})
	if err = cmp.Or(f.err, err); err == nil {
		_, err = v.desk.ImportBudget(v.ctx(), v.Key.Actor(), v.id(), ingest.Upload{Body: bytes.NewReader(body)}, 0)
	}
	return v.done(err, v.Link("/budget"), "budget")
}

func removeBudget(v *visit) error {
	return v.done(v.desk.RemoveBudget(v.ctx(), v.Key.Actor(), v.id(), v.fields().text("remove")), v.Link("/budget"), "budget")
}
