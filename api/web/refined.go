package web

import (
	"cmp"
	"errors"
	"slices"

	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/models/refine"
	"pricer/zakrules"
)

type refinedView struct {
	grid
	*desk.Refinement
	// Weightiest holds, for each bucket, the change that most demand has passed through.
	Weightiest []refinedCell
	// Missing says why there is no Refinement.
	Missing string
}

type refinedCell struct {
	refine.Change
	Row                 int
	State               []sign
	Was, Now, Low, High float64 // price changes
}

func refinedPage(v *visit) error {
	r, err := v.desk.ProposeRules(v.ctx(), v.id(), 0)
	if errors.Is(err, hotel.ErrInvalid) {
		return show(v, "refined", refinedView{Missing: err.Error()})
	} else if err != nil {
		return err
	}
	present, err := v.desk.Rules(v.ctx(), v.id(), r.BaseVersion)
	if err != nil {
		return err
	}
	proposed, err := r.Apply(present)
	if err != nil {
		return err
	}
	page := refinedView{grid: newGrid(proposed, present, nil), Refinement: r}
	changes := slices.SortedStableFunc(slices.Values(r.Changes), func(a, b refine.Change) int {
		return cmp.Or(cmp.Compare(a.Bucket, b.Bucket), cmp.Compare(b.Rooms, a.Rooms))
	})
	for _, c := range slices.CompactFunc(changes, func(a, b refine.Change) bool { return a.Bucket == b.Bucket }) {
		change := r.Convention.Adjustment
		page.Weightiest = append(page.Weightiest, refinedCell{c, zakrules.MatchingRows(c.Factors)[0] + 1, signs(c.Factors),
			change(c.Was), change(c.Delta), min(change(c.Low), change(c.High)), max(change(c.Low), change(c.High))})
	}
	return show(v, "refined", page)
}

func adoptRefined(v *visit) error {
	f := v.fields()
	asOf := f.date("as_of")
	if f.err == nil {
		_, f.err = v.desk.AdoptRules(v.ctx(), v.Key.Actor(), v.id(), asOf, f.text("refinement"))
	}
	return v.done(f.err, v.Link("/rules"), "rules")
}
