package web_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"pricer/api"
	"pricer/db"
	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/desk"
	"pricer/internal/market"
	"pricer/internal/report"
	"pricer/internal/rulefile"
	"pricer/jobs"
	"pricer/models/diagnose"
	"pricer/zakrules"
)

const ruleHeader = "pace,price,pickup,forecast,competitor,elastic,"

// The inn has no history, so every factor is unknown and its price is the mean of all 64 rows.
func TestAnEditIsPreviewedAndSaysWhatHoldsItBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	v := s.signedIn(db.WriteRole, "")
	version := func() int { return ask[rulefile.RuleTable](v, "inn/rules").Version }
	v.get("/p/inn/rules").is(http.StatusOK, "does not read the table", "On 365 nights a factor is unknown").lacks("Go back to the built-in")

	v.post("/p/inn/rules/rows/1", "0-3", "44", "step", "preview", "seen", "0").is(http.StatusOK,
		"nothing is saved yet", "9 cells change. They hold 365 nights", "mean of 64 rows", "make the same change in 63 rows", "moves no price on sale", `value="44"`)
	edit := strings.NewReader(`{"convention":"markup","rules":[{"factors":[1,1,1,1,1,1],"delta":0.44}]}`)
	answer := v.send(http.MethodPut, "/v1/properties/inn/rules?dry_run=true", "application/json", edit, "Authorization", "Bearer "+v.secret).is(http.StatusOK)
	var was, rate float64 // from -20% to +44% in one row of 64 is one point of 150
	if _, err := fmt.Sscanf(regexp.MustCompile(`"was":.*`).FindString(answer.body), `"was":%g,"rate":%g`, &was, &rate); err != nil || rate-was != 1.5 || version() != 0 {
		t.Errorf("the first night goes from %v to %v (%v), at version %d", was, rate, err, version())
	}

	v.post("/p/inn/rules/rows/1", "0-3", "44", "seen", "0").is(http.StatusOK, "The table is saved", "What this one changes", "Go back to the built-in table")
	v.post("/p/inn/rules/rows/1", "0-3", "-5", "seen", "0").is(http.StatusPreconditionFailed, "has changed since you opened it", `value="-5"`, "now +44.0%")
	v.post("/p/inn/rules/rows/1", "0-3", "44", "seen", "1").is(http.StatusOK, "nothing has changed")

	auth, row := "Bearer "+v.secret, ruleHeader+"delta\n1,1,1,1,1,1,5%"
	first := v.send(http.MethodGet, "/v1/properties/inn/rules?version=0", "", nil, "Authorization", auth).Header.Get("ETag")
	v.send(http.MethodPut, "/v1/properties/inn/rules", "text/csv", strings.NewReader(row), "Authorization", auth, "If-Match", first).is(http.StatusPreconditionFailed, "version 1")

	file := ruleHeader + "0-3 days,4-7 days\n1,1,1,1,1,-1,18,0.18\n"
	v.upload("/p/inn/rules/file", "mine.csv", file).is(http.StatusUnprocessableEntity, "half a percent, or 50%?")
	preview := v.upload("/p/inn/rules/file", "mine.csv", file, "fractions", "share", "step", "preview").is(http.StatusOK, "Nothing has changed yet", "was +11.0%")
	v.post("/p/inn/rules/file", "previewed", html.UnescapeString(preview.value("previewed")), "name", "mine.csv", "seen", preview.value("seen")).is(http.StatusOK, "uploaded mine.csv")
	if rules := ask[rulefile.RuleTable](v, "inn/rules").Rules; *rules[9].Delta != 0.18 || *rules[10].Delta != 0.18 {
		t.Errorf("row 2 starts with %v and %v", *rules[9].Delta, *rules[10].Delta)
	}
	v.post("/p/inn/rules/restore", "restore", "0", "seen", "2").is(http.StatusOK, "restored the built-in table").lacks("Go back to the built-in")
}

func TestAReplayKeepsEditsAndLeavesOutWhatWasLearnedLater(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.inn("inn")
	learned := zakrules.Default()
	for row := range learned.Cells {
		learned.Cells[row][0], learned.Cells[row][1] = zakrules.Cell{Delta: 0.25, Source: zakrules.Learned}, zakrules.Cell{Delta: 0.25, Source: zakrules.Learned}
	}
	learned.LearnedOn = s.today
	check(t, s.desk.Store.Change(t.Context(), "inn", func(tx *db.Tx) error { _, err := tx.AddTable(t.Context(), *learned, "test", ""); return err }))
	v, file := s.signedIn(db.WriteRole, ""), ruleHeader+"4-7 days\n"
	for row := range zakrules.Rows {
		file += strings.ReplaceAll(strings.Trim(fmt.Sprint(zakrules.RowFactors(row)), "[]"), " ", ",") + ",10%\n"
	}
	v.upload("/p/inn/rules/file", "mine.csv", file).is(http.StatusOK)
	_, err := s.desk.Run(t.Context(), jobs.Request{Property: "inn", AsOf: s.today - 9})
	check(t, err)
	replay, err := s.desk.Priced(t.Context(), "inn", s.today-9)
	check(t, err)
	prices := replay.Calendar.Sheet("zak").Prices
	if prices[0].Rate < 140_00 || prices[5].Rate != 135_00 || !strings.Contains(prices[0].Reason, "leaves out the cells learned on "+s.today.String()) {
		t.Errorf("tonight is %+v, and five days out %+v", prices[0], prices[5])
	}
}

func TestEachHotelOfAGroupSeesItsOwnTable(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v, flat := s.signedIn(db.WriteRole, ""), map[string]float64{"north": 0.1, "south": -0.05}
	for id, adjustment := range flat {
		sample := market.Small(1, s.today)
		sample.Property.ID, sample.Property.Group, sample.History.Decisions = id, "chain", nil
		s.open(sample)
		table := zakrules.Default()
		for row := range table.Cells {
			for b := range table.Cells[row] {
				table.Cells[row][b].Delta = -adjustment
			}
		}
		check(t, s.desk.Store.Change(t.Context(), id, func(tx *db.Tx) error { _, err := tx.AddTable(t.Context(), *table, "test", ""); return err }))
	}
	for id, want := range flat {
		_, err := s.desk.Run(t.Context(), jobs.Request{Property: id})
		check(t, err)
		table, kernel := ask[diagnose.Report](v, id+"/models/zak/diagnostics"), ask[diagnose.Report](v, id+"/models/kernel/diagnostics")
		if got := table.Surfaces[0].Adjustments[0][0]; got != want || table.Pairs != 2500 || kernel.Pairs != 5000 {
			t.Errorf("%s sees a table of %v on %d pairs, and a kernel on %d", id, got, table.Pairs, kernel.Pairs)
		}
	}
}

// text returns a page's words and figures, with one space between cells.
func (r reply) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(r.body, " "))), " ")
}

func TestThePageTheAPIAndTheReportAgree(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	sample := market.Small(1, s.today)
	s.open(sample)
	v, id := s.signedIn(db.ReadRole, ""), sample.Property.ID
	root := "/p/" + id
	models, page := v.get(root+"/models").is(http.StatusOK, "/report?format=csv").text(), v.get(root+"/report").is(http.StatusOK, `href="?format=csv"`).text()
	rows, err := csv.NewReader(strings.NewReader(v.get(root + "/report?format=csv").body)).ReadAll()
	check(t, err)
	book, err := excelize.OpenReader(strings.NewReader(v.get(root + "/report?format=xlsx").body))
	check(t, err)
	defer book.Close()
	sideBySide, err := book.GetRows("Policies", excelize.Options{RawCellValue: true})
	check(t, err)
	comparison := ask[report.Comparison](v, id+"/reports/comparison")

	percent := func(x float64) string { return fmt.Sprintf("%.2f%%", 100*x) }
	whole := func(n int) string {
		return regexp.MustCompile(`(\d)(\d{3})$`).ReplaceAllString(strconv.Itoa(n), "$1,$2")
	}
	for _, score := range ask[api.Models](v, id+"/models").Models {
		r := ask[diagnose.Report](v, id+"/models/"+score.Policy+"/diagnostics")
		i := slices.IndexFunc(comparison.Policies, func(p report.PolicySummary) bool { return p.Policy == r.Policy })
		fit, latest := comparison.Policies[i].Fit, "–"
		want := fmt.Sprint(r.Verdict, r.Pairs, r.PairsUsed, r.Parameters, *r.TrainRMSE, *r.CVRMSE, r.Summary)
		if fmt.Sprint(score.Verdict, score.Pairs, score.PairsUsed, score.Parameters, *score.TrainRMSE, *score.CVRMSE, score.Summary) != want ||
			fmt.Sprint(fit.Verdict, fit.Pairs, fit.PairsUsed, fit.Parameters, *fit.TrainRMSE, *fit.CVRMSE, fit.Summary) != want || r.PairsUsed == r.Pairs {
			t.Errorf("%s: the diagnostics say %s, the list %+v and the report %+v", r.Policy, want, score, fit)
		}
		figures := map[string]float64{"pairs": float64(r.Pairs), "pairs_used": float64(r.PairsUsed), "train_rmse": *r.TrainRMSE, "cv_rmse": *r.CVRMSE, "baseline_rmse": *r.BaselineRMSE}
		if r.Holdout != nil {
			latest, figures["holdout_rmse"] = percent(r.Holdout.RMSE)+" flat "+percent(r.Holdout.BaselineRMSE), r.Holdout.RMSE
			if end := r.LearningCurve[len(r.LearningCurve)-1]; end.Pairs != r.PairsUsed || end.TestRMSE != *r.CVRMSE {
				t.Errorf("%s: the learning curve ends at %+v", r.Policy, end)
			}
		}
		for name, figure := range figures {
			inBook := sideBySide[slices.IndexFunc(sideBySide, func(row []string) bool { return row[0] == name })][i+1]
			for _, cell := range []string{rows[i+1][slices.Index(rows[0], name)], inBook} {
				if got, _ := strconv.ParseFloat(cell, 64); fmt.Sprintf("%.4f", got) != fmt.Sprintf("%.4f", figure) {
					t.Errorf("%s: %s is %s in a file, and %v in the API", r.Policy, name, cell, figure)
				}
			}
		}
		said := []string{r.Summary, whole(r.PairsUsed) + " of " + whole(r.Pairs), strings.Join([]string{percent(*r.TrainRMSE), percent(*r.CVRMSE), "flat", percent(*r.BaselineRMSE), latest}, " ")}
		if r.Policy == "tree" {
			said = append(said, strings.Join(r.Rules[0].When, "; "))
		}
		for _, words := range said {
			if !strings.Contains(models, words) || !strings.Contains(page, words) {
				t.Errorf("%s: the Models page or the report does not say %q", r.Policy, words)
			}
		}
	}

	simulated, err := book.GetRows("Simulation", excelize.Options{RawCellValue: true})
	check(t, err)
	for i, r := range comparison.Results() {
		if got, _ := strconv.ParseFloat(simulated[i+1][4], 64); simulated[i+1][0] != r.Policy || math.Abs(got-r.LiftOverOwn.Mean) > 1e-4 {
			t.Errorf("the workbook has %v for %s, whose lift is %v", simulated[i+1], r.Policy, r.LiftOverOwn.Mean)
		}
	}

	writer := s.signedIn(db.WriteRole, "")
	cost := ask[desk.Proposal](writer, id+"/live/preview?live_policy=tree").SimulatedCost
	lifts := map[string]float64{}
	for _, r := range comparison.Results() {
		lifts[r.Policy] = r.LiftOverOwn.Mean
	}
	if cost.Lift.Mean != lifts["tree"] || cost.OptimizerLift.Mean != lifts["optimizer"] {
		t.Errorf("the preview says %+v, and the report %v", cost, lifts)
	}
	writer.post(root+"/live", "live_policy", "tree", "publishing", "autopilot").is(http.StatusOK, cost.Summary, "not on sale")
	writer.get(root + "/review?live_policy=optimizer").is(http.StatusOK).lacks("simulated cost")

	grid, coverage := v.get(root+"/rules").text(), ask[diagnose.Report](v, id+"/models/zak/diagnostics").Coverage
	for row, cells := range slices.Collect(slices.Chunk(ask[rulefile.RuleTable](v, id+"/rules").Rules, 9)) {
		var line []string
		for b, cell := range cells {
			line = append(line, chart.Change(-*cell.Delta), fmt.Sprint(coverage.States[row][b], "×"))
		}
		if !strings.Contains(grid, strings.Join(line, " ")) {
			t.Errorf("the Rules page does not show row %d as %v", row+1, line)
		}
	}
}

func TestTheTablesCostIsShownBeforeTheFirstRunToo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	v := s.signedIn(db.AdminRole, "")
	v.post("/new", "id", "inn", "name", "Inn", "rooms", "5", "currency", "EUR", "timezone", "UTC", "type", "resort").is(http.StatusOK)
	live := func() string { return *ask[desk.Property](v, "inn").LivePolicy }
	review := v.post("/p/inn/live", "live_policy", "zak", "publishing", string(hotel.Autopilot)).is(http.StatusOK, "Its simulated cost", "than the optimiser", "too little history")
	if live() != "optimizer" {
		t.Error("the table went live before its cost was shown")
	}
	v.post("/p/inn/live", "live_policy", "zak", "publishing", string(hotel.Autopilot), "version", review.value("version")).is(http.StatusOK)
	if live() != "zak" {
		t.Error("the table did not go live")
	}
}
