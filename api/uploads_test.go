package api_test

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"testing"

	"pricer/api"
	"pricer/db"
	"pricer/internal/desk"
	"pricer/internal/ingest/records"
	"pricer/internal/rulefile"
)

func exported(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../testdata/exports/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// marchBooks returns the nights of March 2026 that have rooms, as CSV.
func (c client) marchBooks() string {
	text := "date,rooms,revenue\n"
	answer := c.ok(http.MethodGet, "inn/books?from=2026-03-01&to=2026-03-31&as_of=2026-04-01", "")
	for _, night := range decode[struct{ Books []desk.Booked }](answer).Books {
		if night.Rooms > 0 {
			text += fmt.Sprintf("%s,%d,%.2f\n", night.Date, night.Rooms, night.Revenue)
		}
	}
	return text
}

func form(files ...string) (body, contentType string) {
	var b bytes.Buffer
	w := multipart.NewWriter(&b)
	for _, file := range files {
		part, _ := w.CreateFormFile("file", "march.xlsx")
		_, _ = part.Write([]byte(file))
	}
	w.Close()
	return b.String(), w.FormDataContentType()
}

func TestEveryExportGivesTheExpectedBooks(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	want := strings.ReplaceAll(exported(t, "expected-books.csv"), "\r", "")
	for _, name := range []string{"plain.csv", "ota-extranet.csv", "semicolon-day-first.csv", "month-first.tsv", "row-per-night.csv", "pms-workbook.xlsx"} {
		first := decode[records.Report](c.ok(http.MethodPost, "inn/reservations", exported(t, name), "Content-Type", "application/x-www-form-urlencoded"))
		body, contentType := form(exported(t, name))
		again := decode[records.Report](c.ok(http.MethodPost, "inn/reservations", body, "Content-Type", contentType))
		if got := c.marchBooks(); got != want || first.Added != 8 || again.Unchanged != 8 {
			t.Errorf("%s: got %+v, %+v and\n%s", name, first, again, got)
		}
		if c.ok(http.MethodDelete, fmt.Sprint("inn/imports/", first.Import), ""); c.marchBooks() != want {
			t.Errorf("%s: undoing the first import lost what the second carried", name)
		}
		c.ok(http.MethodDelete, fmt.Sprint("inn/imports/", again.Import), "")
		c.do(http.MethodDelete, fmt.Sprint("inn/imports/", again.Import), "").refused(http.StatusConflict, "already undone")
	}
	if imports := decode[api.Imports](c.ok(http.MethodGet, "inn/imports", "")).Imports; len(imports) != 12 || imports[0].Source != "march.xlsx" {
		t.Errorf("got %+v", imports)
	}
}

func TestRefusedUploadsAndDryRunsStoreNothing(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	plain := exported(t, "plain.csv")
	twoFiles, contentType := form(plain, plain)
	c.ok(http.MethodPost, "inn/reservations?dry_run=true", plain)
	c.do(http.MethodPost, "inn/reservations?dryrun=true", plain).refused(http.StatusUnprocessableEntity, "dryrun")
	c.do(http.MethodPost, "inn/reservations", plain+"B,2026-01-01,2026-03-02,2026-03-01,1,5,ok,").refused(http.StatusUnprocessableEntity, "row 10")
	c.do(http.MethodPost, "inn/reservations", exported(t, "ambiguous-dates.csv")).refused(http.StatusUnprocessableEntity, "date_order")
	c.do(http.MethodPost, "inn/reservations", twoFiles, "Content-Type", contentType).refused(http.StatusUnprocessableEntity, "one file")
	c.do(http.MethodPost, "inn/reservations", twoFiles[:400], "Content-Type", contentType).refused(http.StatusUnprocessableEntity, "cut short")
	c.do(http.MethodPost, "nowhere/reservations", plain).refused(http.StatusNotFound, "nowhere")
	c.do(http.MethodPost, "inn/reservations", plain, "Authorization", "Bearer "+c.newKey(db.ReadRole, "")).refused(http.StatusForbidden, "write")
	if got := c.ok(http.MethodGet, "inn/imports", ""); len(decode[api.Imports](got).Imports) > 0 || c.marchBooks() != "date,rooms,revenue\n" {
		t.Errorf("got %s and\n%s", got.body, c.marchBooks())
	}
}

func TestJSONRecordsReachTheState(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	const stay = `"booked_on":"2026-01-05","arrival":"2026-03-02","departure":"2026-03-04","rooms":2`
	c.ok(http.MethodPost, "inn/reservations", `[{"id":"1",`+stay+`,"rate":15.01},{"id":"2",`+stay+`,"total":400},{"id":"3",`+stay+`,"nightly_rates":[10,20]}]`)
	if got := c.marchBooks(); got != "date,rooms,revenue\n2026-03-02,6,250.02\n2026-03-03,6,270.02\n" {
		t.Error(got)
	}
	c.ok(http.MethodPost, "inn/bar", `[{"date":"2026-03-02","rate":130.2}]`)
	c.ok(http.MethodPost, "inn/competitor-rates?shopped_on=2026-02-19", "date,Lodge\n2026-03-02,140")
	c.ok(http.MethodPost, "inn/competitor-rates", `[{"competitor":"LODGE","date":"2026-03-02","shopped_on":"2026-02-20","rate":145.5}]`)
	c.ok(http.MethodPost, "inn/forecasts", `[{"date":"2026-03-02","made_on":"2026-02-20","rooms":84}]`)
	c.ok(http.MethodPost, "inn/decisions", `[{"date":"2026-03-02","decided_on":"2026-02-20","adjustment":0}]`)
	c.ok(http.MethodPost, "inn/runs", `{"as_of":"2026-02-25"}`)
	state := string(c.ok(http.MethodGet, "inn/states?from=2026-03-02&to=2026-03-02", "").body)
	for _, want := range []string{`"competitor_rate":145.5`, `"forecast_ty":84`, `"rooms_ty":6`} {
		if !strings.Contains(state, want) {
			t.Errorf("%s lacks %s", state, want)
		}
	}
}

func TestGuestsNeverReachTheDatabase(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	c.ok(http.MethodPost, "inn/reservations", exported(t, "ota-extranet.csv"))
	c.ok(http.MethodPost, "inn/reservations", exported(t, "pms-workbook.xlsx"))
	var everything string
	err := c.desk.Store.Pool.QueryRow(t.Context(), `SELECT schema_to_xml('public', false, false, '')::text`).Scan(&everything)
	if err != nil || !strings.Contains(everything, "A107") || strings.Contains(everything, "Guest 1") || strings.Contains(everything, "+00 000") {
		t.Errorf("%v in %s", err, everything)
	}
}

func TestRulesAreVersioned(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	first := func(r reply) string {
		table := decode[rulefile.RuleTable](r)
		return fmt.Sprint(table.Version, *table.Rules[0].Delta, " ", table.Rules[0].Source)
	}
	const edit = `{"rules":[{"factors":[1,1,1,1,1,1],"bucket":"0-3","delta":0.05}]}`
	for i, step := range [][4]string{
		{http.MethodPut, "inn/rules", exported(t, "../zak-published.csv"), "0 0.2 published"},
		{http.MethodPut, "inn/rules?dry_run=true", edit, "0 0.05 uploaded"},
		{http.MethodGet, "inn/rules", "", "0 0.2 published"},
		{http.MethodPut, "inn/rules", edit, "1 0.05 uploaded"},
		{http.MethodGet, "inn/rules?version=0", "", "0 0.2 published"},
		{http.MethodPut, "inn/rules", string(c.ok(http.MethodGet, "inn/rules?format=xlsx", "").body), "2 0.2 uploaded"},
		{http.MethodPost, "inn/rules/versions/1/restore", "", "3 0.05 uploaded"},
	} {
		if got := first(c.ok(step[0], step[1], step[2])); got != step[3] {
			t.Errorf("step %d: got %s, want %s", i, got, step[3])
		}
	}
	c.do(http.MethodGet, "inn/rules?version=9", "").refused(http.StatusNotFound, "version 9")
}
