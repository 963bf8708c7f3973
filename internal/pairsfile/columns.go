// Package pairsfile reads and writes state-action pairs as a table: one row for
// each pair, with an empty cell for an input that is unknown.
package pairsfile

import (
	"slices"
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

// The columns, in the order of header.
const (
	date = iota
	daysOut
	hotelType
	baseBAR
	roomsTY
	roomsLY
	priceTY
	priceLY
	pickupTY
	pickupLY
	forecastTY
	finalLY
	competitorRate
	elasticity
	adjustment
	source

	firstInput, inputCount = roomsTY, adjustment - roomsTY
)

var header = [...]string{
	"date", "days_out", "hotel_type", "base_bar",
	"rooms_ty", "rooms_ly", "price_ty", "price_ly", "pickup_ty", "pickup_ly", "forecast_ty", "final_ly", "competitor_rate", "elasticity",
	"adjustment", "source",
}

// inputs returns the fields behind the columns from firstInput on.
func inputs(in *features.Inputs) [inputCount]**float64 {
	return [...]**float64{
		&in.RoomsTY, &in.RoomsLY, &in.PriceTY, &in.PriceLY, &in.PickupTY, &in.PickupLY, &in.ForecastTY, &in.FinalLY, &in.CompetitorRate, &in.Elasticity,
	}
}

func isPrice(column int) bool {
	return column == baseBAR || column == priceTY || column == priceLY || column == competitorRate
}

var keys = func() (keys []string) {
	for _, name := range header {
		keys = append(keys, tabular.Key(name))
	}
	return keys
}()

func columnOf(name string) int { return slices.Index(keys, tabular.Key(name)) }

func countColumns(names []string) (count int) {
	for _, name := range names {
		if columnOf(name) >= 0 {
			count++
		}
	}
	return count
}

// layout says where in a file each column is, or -1.
type layout [len(header)]int

// findLayout locates the columns. An input's column may be left out, but not
// beside a column of unknown name, which is likely to be it misspelt.
func findLayout(names []string, required ...int) (layout, error) {
	var at layout
	for column := range at {
		at[column] = -1
	}
	var strangers []string
	for i, name := range names {
		switch column := columnOf(name); {
		case column >= 0 && at[column] >= 0:
			return at, hotel.Invalidf("has the column %q twice; remove one", header[column])
		case column >= 0:
			at[column] = i
		case name != "":
			strangers = append(strangers, name)
		}
	}
	for column, name := range header {
		switch {
		case at[column] >= 0:
		case slices.Contains(required, column):
			return at, hotel.Invalidf("has no column %q; %s", name, columnHelp)
		case column >= firstInput && column < adjustment && strangers != nil:
			return at, hotel.Invalidf("has no column %q; if it is one of %q, rename that, or else add it with empty cells", name, strangers)
		}
	}
	return at, nil
}

var columnHelp = "a pairs file has the columns " + strings.Join(header[:source], ", ") + " and optionally source"
