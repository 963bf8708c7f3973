package web

import (
	"slices"

	"pricer/hotel"
	"pricer/internal/desk"
)

func segmentsPage(v *visit) error {
	list, err := v.desk.Segments(v.ctx(), v.id())
	if err != nil {
		return err
	}
	return show(v, "segments", list)
}

// declareSegment changes one row, unless someone else has changed it since the page was drawn.
func declareSegment(v *visit) error {
	f := v.fields()
	s := desk.Segment{Name: f.text("name"), Kind: f.text("kind")}
	_, err := v.desk.EditProperty(v.ctx(), v.Key.Actor(), v.id(), func(p *hotel.Property) error {
		now := ""
		if i := slices.IndexFunc(p.Segments, func(d hotel.Segment) bool { return hotel.SegmentKey(d.Name) == hotel.SegmentKey(s.Name) }); i >= 0 {
			now = p.Segments[i].Kind.String()
		}
		if now != f.text("was") && now != s.Kind {
			return hotel.Changedf("someone changed %s while your page was open, so your choice is not saved. The list shows theirs", s.Name)
		}
		return s.Declare(p)
	})
	return v.done(err, v.Link("/segments"), "segment")
}
