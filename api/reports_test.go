package api_test

import (
	"bytes"
	"encoding/csv"
	"net/http"
	"regexp"
	"testing"

	"github.com/xuri/excelize/v2"

	"pricer/internal/report"
)

func TestComparisonWithNoHistorySaysSoInEveryFormat(t *testing.T) {
	t.Parallel()
	const path = "inn/reports/comparison"
	c := newClient(t)
	c.inn(`,"base_bar":100`)
	c.do(http.MethodGet, path, "").refused(http.StatusNotFound, "no published prices")
	c.ok(http.MethodPost, "inn/runs", `{}`)
	c.do(http.MethodGet, path+"?format=pdf", "").refused(http.StatusUnprocessableEntity, "json, csv, xlsx or html")

	got := decode[report.Comparison](c.ok(http.MethodGet, path, ""))
	if len(got.Policies) != 5 || got.NoBacktest == "" || got.NoSimulation == "" {
		t.Errorf("got %+v", got)
	}
	rows, err := csv.NewReader(bytes.NewReader(c.ok(http.MethodGet, path+"?format=csv", "").body)).ReadAll()
	if err != nil || len(rows) != 6 || rows[4][2] != "optimizer" {
		t.Errorf("%v in %v", err, rows)
	}
	book, err := excelize.OpenReader(bytes.NewReader(c.ok(http.MethodGet, path+"?format=xlsx", "").body))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	if prices, err := book.GetRows("Prices"); err != nil || len(prices) != 366 || book.GetSheetName(0) != "Conclusion" {
		t.Errorf("%v, %d rows of prices, sheets %v", err, len(prices), book.GetSheetList())
	}
	page := c.ok(http.MethodGet, path+"?format=html", "").body
	if outside := regexp.MustCompile(`src=|href="[^d?]|url\(|@import`).Find(page); outside != nil || bytes.Count(page, []byte("The history is too short")) != 2 {
		t.Errorf("the page refers to %q, or hides what is missing", outside)
	}
}
