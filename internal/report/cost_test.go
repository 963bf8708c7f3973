package report_test

import (
	"math"
	"strings"
	"testing"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/report"
	"pricer/zakrules"
)

// A table that gives a quarter off every night must lose in a city that fills.
func TestAHotelWithoutHistoryIsShownTheCostOfItsOwnTable(t *testing.T) {
	t.Parallel()
	p, table := hotel.NewProperty("inn"), zakrules.Default()
	p.Rooms, p.Currency, p.BaseBAR = 20, euro, 10000
	for row := range table.Cells {
		for b := range table.Cells[row] {
			table.Cells[row][b].Delta = 0.25
		}
	}
	c, err := report.SimulateCost(t.Context(), features.NewMorning(p, hotel.History{}, asOf), table, "zak")
	if err != nil {
		t.Fatal(err)
	}
	if want := (1+c.Lift.Mean)/(1+c.OptimizerLift.Mean) - 1; c.Calibrated || c.Difference > -0.03 || math.Abs(c.Difference-want) > 1e-9 ||
		!strings.Contains(c.Summary, "less than the optimiser") || !strings.Contains(c.Summary, "too little history") {
		t.Errorf("got %+v", c)
	}
}
