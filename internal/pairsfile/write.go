package pairsfile

import (
	"io"

	"pricer/internal/sheet"
	"pricer/models"
)

// Write writes the pairs as CSV, with every digit that Read needs to get them back.
func Write(w io.Writer, pairs []models.Pair) error {
	page := sheet.Page{Header: header[:], Rows: make([][]sheet.Cell, len(pairs))}
	for i := range pairs {
		p, row := &pairs[i], make([]sheet.Cell, len(header))
		row[date], row[daysOut], row[hotelType] = sheet.Day(p.Date), sheet.Int(p.DaysOut), sheet.Text(string(p.HotelType))
		row[baseBAR], row[adjustment], row[source] = sheet.Decimal(p.BaseBAR, -1), sheet.Decimal(p.Adjustment, -1), sheet.Text(string(p.Source))
		for j, input := range inputs(&p.Inputs) {
			if *input != nil {
				row[firstInput+j] = sheet.Decimal(**input, -1)
			}
		}
		page.Rows[i] = row
	}
	return sheet.WriteCSV(w, page)
}
