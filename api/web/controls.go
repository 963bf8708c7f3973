package web

import (
	"cmp"
	"slices"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

type controlsView struct {
	OutOfOrder []desk.OutOfOrder
	ByHand     []restrictionRange
	// The rest is zero before the first run.
	desk.Controls
	// Overbooked holds the nights on which overbooking earns most, by date.
	Overbooked []desk.NightControls
	MinStays   []desk.NightControls
	Hurdles    desk.Hurdles
}

// restrictionRange is a run of nights on which a person has set the same.
type restrictionRange struct {
	hotel.Span
	Words string
}

func controlsPage(v *visit) (err error) {
	s := v.Snapshot
	page := controlsView{ByHand: restrictionRanges(s.Manual)}
	if page.OutOfOrder, err = v.desk.OutOfOrder(v.ctx(), v.id(), hotel.Span{}); err != nil {
		return err
	}
	slices.SortStableFunc(page.OutOfOrder, func(a, b desk.OutOfOrder) int { // those that are over come last
		return min(b.To, s.Run.AsOf).Sub(min(a.To, s.Run.AsOf))
	})
	if s.Calendar == nil {
		return show(v, "controls", page)
	}
	if page.Hurdles = desk.HurdlesOf(s, hotel.Span{}); v.Query("format") == "csv" {
		return v.sendTable("hurdles", page.Hurdles.Page(s.Property.Currency))
	}
	page.Controls = desk.ControlsOf(s, hotel.Span{})
	page.Overbooked = mostGain(page.Nights)
	for _, n := range page.Nights {
		if n.MinStay > 1 && hotel.ManualOn(s.Manual, n.Date).MinStay == 0 {
			page.MinStays = append(page.MinStays, n)
		}
	}
	return show(v, "controls", page)
}

func mostGain(nights []desk.NightControls) []desk.NightControls {
	const shown = 30
	nights = slices.DeleteFunc(slices.Clone(nights), func(n desk.NightControls) bool { return n.OverbookingGain < 1 })
	slices.SortStableFunc(nights, func(a, b desk.NightControls) int { return cmp.Compare(b.OverbookingGain, a.OverbookingGain) })
	return slices.SortedFunc(slices.Values(nights[:min(shown, len(nights))]), func(a, b desk.NightControls) int { return a.Date.Sub(b.Date) })
}

// WalkChance returns a night's, as the templates' percent takes it.
func (controlsView) WalkChance(n desk.NightControls) float64 { return float64(n.WalkChance) }

func restrictionRanges(manual []hotel.ManualRestriction) (ranges []restrictionRange) {
	for _, m := range manual {
		words := serving.DescribeManual(m)
		if n := len(ranges) - 1; n >= 0 && ranges[n].To+1 == m.Date && ranges[n].Words == words {
			ranges[n].To = m.Date
		} else {
			ranges = append(ranges, restrictionRange{hotel.Span{From: m.Date, To: m.Date}, words})
		}
	}
	return ranges
}
