package backtest

import (
	"math"

	"pricer/internal/sheet"
)

// Pages lays the report out as tables: the errors, then the cancellations.
func (r *Report) Pages() []sheet.Page {
	errors := sheet.Page{Name: "Forecast error in rooms", Header: []string{
		"days_out", "nights", "forecast_mae", "last_year_mae", "recent_pickup_mae", "last_year_pickup_mae", "bias", "coverage", "width",
		"public_mae", "yieldable_mae", "contract_mae", "group_mae"}}
	for _, h := range r.Horizons {
		errors.Rows = append(errors.Rows, h.row(sheet.Int(h.DaysOut), sheet.Int(h.Nights)))
	}
	errors.Rows = append(errors.Rows, r.Mean.row(sheet.Text("mean"), sheet.Cell{}))

	losses := sheet.Page{Name: "Chance to cancel", Header: []string{"from", "to", "rooms", "predicted", "actual"}}
	for _, b := range r.Cancellations {
		losses.Rows = append(losses.Rows, []sheet.Cell{
			sheet.Decimal(b.From, 1), sheet.Decimal(b.To, 1), sheet.Int(b.Rooms), sheet.Decimal(b.Predicted, 2), sheet.Decimal(b.Actual, 2)})
	}
	return []sheet.Page{errors, losses}
}

func (s *Scores) row(cells ...sheet.Cell) []sheet.Cell {
	for _, score := range s.all() {
		value := math.NaN()
		if *score != nil {
			value = **score
		}
		cells = append(cells, sheet.Decimal(value, 2))
	}
	return cells
}
