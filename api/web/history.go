package web

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/desk"
	"pricer/internal/publish"
	"pricer/internal/serving"
)

var causeWords = map[hotel.Cause]string{
	hotel.ByRun: "A run", hotel.ByPolicy: "A new live policy", hotel.ByOverride: "An override", hotel.ByExpiry: "An override expired",
	hotel.ByRestriction: "A restriction", hotel.ByInventory: "The rooms for sale", hotel.ByReprice: "Today’s bookings", hotel.ByBooks: "A night filled or had room again",
	hotel.ByProducts: "Room types or rate plans", hotel.ByRestore: "An earlier version", hotel.ByBackup: "A backup was restored",
}

// Cause says what led to a publication.
func (*visit) Cause(c hotel.Cause) string { return causeWords[c] }

type historyView struct {
	Versions []db.Version
	// Older is the version below which the next page starts, or zero.
	Older int64
}

func historyPage(v *visit) (err error) {
	const shown, minute = 50, "2006-01-02T15:04"
	var until time.Time
	if at := v.Query("at"); at != "" {
		if until, err = time.ParseInLocation(minute, at, v.Snapshot.Property.Location()); err != nil {
			return hotel.Invalidf("%q is not a date and time", at)
		}
		until = until.Add(time.Minute - time.Microsecond)
	}
	before, _ := strconv.ParseInt(v.Query("before"), 10, 64) // anything else is the first page
	var page historyView
	if page.Versions, err = v.desk.Versions(v.ctx(), v.id(), before, until, shown+1); err != nil {
		return err
	}
	if len(page.Versions) > shown {
		page.Versions, page.Older = page.Versions[:shown], page.Versions[shown-1].Version
	}
	return show(v, "history", page)
}

func (v *visit) version() (int64, error) {
	version, err := strconv.ParseInt(v.r.PathValue("version"), 10, 64)
	if err != nil {
		return 0, noSuchPage(v)
	}
	return version, nil
}

type versionView struct {
	*desk.Publication
	Months []month
	Table  changesView
}

func versionPage(v *visit) error {
	version, err := v.version()
	if err != nil {
		return err
	}
	p, err := v.desk.Publication(v.ctx(), v.id(), version)
	if err != nil {
		return err
	}
	switch money := v.Snapshot.Property.Currency; v.Query("format") {
	case "csv":
		return v.sendTable(fmt.Sprint("changes-to-version-", version), p.Changes.Page(money))
	case "rates":
		return v.sendTable(fmt.Sprint("version-", version), p.Page(money))
	}
	nights := make([]calendarNight, len(p.Rates))
	for i, r := range p.Rates {
		nights[i] = calendarNight{Rate: serving.Rate{Date: r.Date, Restrictions: hotel.Restrictions{Closed: r.Closed, MinStay: r.MinStay, ClosedToArrival: r.ClosedToArrival}},
			Shade: chart.Shade(0, 1), Figure: chart.Compact(math.Round(r.Rate))}
		nights[i].Override = slices.ContainsFunc(p.Overrides, func(o serving.Override) bool { return o.Date == r.Date })
	}
	return show(v, "version", versionView{p, months(nights), newChangesView(v, p.Changes)})
}

func restoreVersion(v *visit) error {
	version, err := v.version()
	f := v.fields()
	seen, how := f.whole("on_sale"), publish.Restoration{KeepEdits: f.text("keep_edits") != "", Confirm: f.text("confirm") != ""}
	if err := cmp.Or(err, f.err); err != nil {
		return err
	}
	_, err = v.desk.Restore(v.ctx(), v.Key.Actor(), v.id(), version, int64(seen), how)
	if errors.Is(err, hotel.ErrUnconfirmed) {
		return v.confirmPrice(err, v.Link("/history"))
	}
	return v.done(err, v.Link("/history"), "restored")
}
