package records

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
)

func (u *Upload) addDecision(d hotel.Decision) error {
	if d.Rate != 0 {
		d.Adjustment = 0
	}
	if err := d.Validate(); err != nil {
		return err
	}
	u.Report.noteIf(d.DecidedOn > u.Today, bookedAhead)
	if u.Report.cover(d.Date, d.Date); u.Report.wantsPreview() {
		rate, adjustment := u.property.Currency.Format(d.Rate), ""
		if d.Rate == 0 {
			rate, adjustment = "", strconv.FormatFloat(d.Adjustment, 'f', -1, 64)
		}
		u.Report.preview("date decided_on rate adjustment", d.Date.String(), d.DecidedOn.String(), rate, adjustment)
	}
	return u.decisions.add(keyOf("", d.Date, d.DecidedOn), d)
}

func decisionRows(s *scan) rowReader {
	points := s.has(fAdjustment) && s.adjustmentsArePoints()
	read := func() {
		d := hotel.Decision{Date: s.date(fDate), DecidedOn: s.options.Dated}
		if s.cell(fDated) != "" || d.DecidedOn == 0 {
			d.DecidedOn = s.date(fDated)
		}
		if s.cell(fRate) != "" || !s.has(fAdjustment) {
			if d.Rate = s.money(fRate); d.Rate == 0 {
				s.fail(s.columns[fRate], "a rate must be a room price above zero")
			}
		} else {
			d.Adjustment = s.adjustment(points)
		}
		if s.fault == nil {
			s.check(s.addDecision(d))
		}
	}
	s.require(fDate)
	if s.require(fRate, fAdjustment); s.options.Dated == 0 {
		s.require(fDated)
	}
	return rowReader{read: read}
}

// adjustmentsArePoints reports whether 10 means 10%. A workbook shows 0.1 as 10%
// under the same header, so the numbers must bear the header out.
func (s *scan) adjustmentsArePoints() bool {
	header := strings.ToLower(s.header(fAdjustment))
	return (strings.Contains(header, "%") || strings.Contains(header, "pct") || strings.Contains(header, "percent")) &&
		slices.ContainsFunc(s.sample, func(row tabular.Row) bool {
			value, unit, _ := tabular.Amount(row.Cell(s.columns[fAdjustment]), tabular.Point)
			return unit == "" && math.Abs(value) >= 1
		})
}

func (s *scan) adjustment(points bool) float64 {
	if s.cell(fAdjustment) == "" {
		s.fail(s.columns[fAdjustment], "give an adjustment, such as 10%% or 0.1, or a rate")
	}
	value, unit := s.amount(s.columns[fAdjustment], s.cell(fAdjustment))
	if unit != "" && unit != "%" {
		s.fail(s.columns[fAdjustment], "an adjustment is a share of the BAR, such as 10%% or 0.1")
	}
	if unit == "%" || points {
		return value / 100
	}
	return value
}
