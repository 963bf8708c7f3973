package zakrules_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/zakrules"
)

// The lecture's hotel, 5 days out.
func ExampleTable_Adjustment() {
	state := features.State{DaysOut: 5, BaseBAR: 130.2, Inputs: features.Inputs{
		RoomsTY: new(7302.64), RoomsLY: new(6423.42), PriceTY: new(130.2), PriceLY: new(126.4),
		PickupTY: new(2.43), PickupLY: new(4.32), ForecastTY: new(8400.0), FinalLY: new(7645.23),
		CompetitorRate: new(145.5), Elasticity: new(1.37),
	}}
	euro := hotel.Currency{Code: "EUR", Digits: 2}
	adjustment := zakrules.Default().Adjustment(&state)
	fmt.Println(state.Factors(), adjustment, euro.Format(euro.Money(state.BaseBAR).Adjust(adjustment)))
	// Output: [1 1 1 1 1 1] -0.18 106.76
}

func TestPublishedRowsMatchAndOnlyTheyAreCredited(t *testing.T) {
	text, err := os.ReadFile("../testdata/zak-published.csv")
	records, csvErr := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || csvErr != nil || len(records) != 22 {
		t.Fatal(err, csvErr, len(records))
	}
	table := zakrules.Default()
	for row, record := range records[1:] {
		var f features.Factors
		for i := range f {
			f[i], _ = strconv.Atoi(record[i])
		}
		points, _ := strconv.ParseFloat(strings.TrimSuffix(record[6], "%"), 64)
		if got := table.Delta(f, 0); got != points/100 || zakrules.RowFactors(row) != f {
			t.Errorf("row %d %v: got %v, want %v%%", row+1, f, got, points)
		}
	}
	for row, cells := range table.Cells {
		for b, cell := range cells {
			if credited := cell.Source == zakrules.Published; credited != (row < 21 && b == 0) || math.Abs(cell.Delta) > []float64{0.2, 0.18, 0.16, 0.14, 0.12, 0.1, 0.09, 0.08, 0.06}[b] {
				t.Errorf("row %d bucket %d: %+v", row+1, b, cell)
			}
		}
	}
}

func TestDerivedCells(t *testing.T) {
	table := zakrules.Default()
	for _, c := range []struct {
		row, bucket int
		want        float64
	}{
		{22, 0, 0.005},  // 0.7 × 1 is nearest to a half
		{26, 0, -0.105}, // 0.7 × -15
		{33, 0, 0.20},   // 20 + 4, at most 20
		{34, 0, -0.07},
		{64, 0, -0.015}, // 0.7 × -8 is nearest to -5.5, plus 4
		{2, 7, -0.044},  // -11 × 8/20
	} {
		if got := table.Cells[c.row-1][c.bucket].Delta; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if got := table.Delta(features.Factors{1, 1, 1, 1, 0, 0}, 0); got != 0.055 {
		t.Errorf("two unknown factors gave %v, want the mean of 20, -11, 16 and -3", got)
	}
}

func TestApply(t *testing.T) {
	first, second := zakrules.RowFactors(0), zakrules.RowFactors(1)
	table, err := zakrules.Default().Apply(zakrules.Edit{Rules: []zakrules.Rule{
		{Factors: first, Delta: 0.1}, {Factors: first, Bucket: 2, Delta: 0.03}, {Factors: second, Delta: -0.11},
	}}, zakrules.Uploaded)
	if err != nil {
		t.Fatal(err)
	}
	want := [3]zakrules.Cell{{Delta: 0.1, Source: zakrules.Uploaded}, {Delta: 0.09, Source: zakrules.Derived}, {Delta: 0.03, Source: zakrules.Uploaded}}
	if got := [3]zakrules.Cell(table.Cells[0][:3]); got != want || table.Cells[1][0].Source != zakrules.Published {
		t.Errorf("got %v, then %v", got, table.Cells[1][0])
	}
	for name, rules := range map[string][]zakrules.Rule{
		"contradiction":  {{Factors: first, Delta: 0.1}, {Factors: first, Delta: 0.2}},
		"unknown factor": {{Factors: features.Factors{1, 1, 1, 1, 1, 0}}},
		"points":         {{Factors: first, Delta: 18}},
	} {
		if _, err := table.Apply(zakrules.Edit{Rules: rules}, zakrules.Uploaded); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestARowInTheOtherConventionMovesNoOtherPrice(t *testing.T) {
	before := zakrules.Default()
	after, err := before.Apply(zakrules.Edit{Convention: zakrules.Markup, Rules: []zakrules.Rule{{Factors: zakrules.RowFactors(0), Delta: 0.1}}}, zakrules.Uploaded)
	if err != nil {
		t.Fatal(err)
	}
	if after.Convention != zakrules.Discount || after.Cells[0][0].Delta != -0.1 || after.Cells[0][1].Delta != -0.09 {
		t.Errorf("a markup of 10%% became the %s %v", after.Convention, after.Cells[0])
	}
	if after.Cells[0] = before.Cells[0]; *after != *before {
		t.Error("another row changed")
	}
}

func TestAWholeTableBringsItsConvention(t *testing.T) {
	before, edit := zakrules.Default(), zakrules.Edit{Convention: zakrules.Markup}
	for row, cells := range before.Cells {
		for b, cell := range cells {
			edit.Rules = append(edit.Rules, zakrules.Rule{Factors: zakrules.RowFactors(row), Bucket: features.Bucket(b), Delta: -cell.Delta})
		}
	}
	after, err := before.Apply(edit, zakrules.Uploaded)
	if err != nil || after.Convention != zakrules.Markup || after.Cells[0][0] != (zakrules.Cell{Delta: -0.2, Source: zakrules.Published}) {
		t.Fatalf("got %+v, %v", after, err)
	}
	after.Cells[0][0], after.Cells[1][0] = zakrules.Cell{Delta: 0.3, Source: zakrules.Learned}, zakrules.Cell{Delta: 0.3, Source: zakrules.Uploaded}
	if cells := after.Unlearn(before).Cells; cells[0][0].Delta != -0.2 || cells[1][0].Delta != 0.3 {
		t.Errorf("unlearning gives %v and %v, want the built-in fifth off and the upload", cells[0][0], cells[1][0])
	}
}
