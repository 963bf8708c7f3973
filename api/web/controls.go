package web

import (
	"slices"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

type controlsView struct {
	OutOfOrder []desk.OutOfOrder
	ByHand     []restrictionRange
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
	return show(v, "controls", page)
}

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
