package web

import (
	"errors"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

type actView struct {
	Overrides []overrideRange
	Pending   *desk.Proposal
	Audit     []db.AuditEntry
	// OlderAudit is the id to page back from, if there are more.
	OlderAudit int64
}

// overrideRange is a run of nights with the same override.
type overrideRange struct {
	serving.Override
	To hotel.Date
}

func actPage(v *visit) (err error) {
	const recent = 100
	page := actView{Overrides: overrideRanges(v.Snapshot.OverridesWithin(hotel.Span{}))}
	if page.Audit, err = v.desk.AuditLog(v.ctx(), v.id(), v.before(), recent+1); err != nil {
		return err
	}
	if len(page.Audit) > recent {
		page.Audit, page.OlderAudit = page.Audit[:recent], page.Audit[recent-1].ID
	}
	if page.Pending, err = v.desk.Pending(v.ctx(), v.id()); err != nil && !errors.Is(err, hotel.ErrNotFound) {
		return err
	}
	return show(v, "act", page)
}

func overrideRanges(overrides []serving.Override) (ranges []overrideRange) {
	for _, o := range overrides {
		if n := len(ranges) - 1; n >= 0 && ranges[n].continuesWith(o) {
			ranges[n].To = o.Date
		} else {
			ranges = append(ranges, overrideRange{o, o.Date})
		}
	}
	return ranges
}

func (r overrideRange) continuesWith(o serving.Override) bool {
	return o.Date == r.To+1 && o.Rate == r.Rate && orZero(o.Adjustment) == orZero(r.Adjustment) && o.Reason == r.Reason && o.ExpiresOn == r.ExpiresOn
}
