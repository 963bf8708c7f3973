package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"

	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/desk"
	"pricer/internal/report"
	"pricer/internal/serving"
	"pricer/internal/sheet"
)

// changesView shows every night that would change, as a calendar and as a table.
type changesView struct {
	Rows      serving.Changes
	Up, Down  int
	Months    []month
	Widest    string
	Columns   []column
	FileQuery string
}

// column is a heading that sorts the table.
type column struct {
	Title, Query string
	Order        string // as aria-sort has it, or empty
}

var changeColumns = []struct {
	name, title string
	value       func(serving.Change) float64
}{
	{"night", "Night", func(c serving.Change) float64 { return -float64(c.Date) }},
	{"was", "On sale now", func(c serving.Change) float64 { return c.Was }},
	{"rate", "Would be", func(c serving.Change) float64 { return c.Rate }},
	{"move", "Move", func(c serving.Change) float64 { return c.Move }},
	{"size", "Size of move", serving.Change.Size},
	{"base", "Base BAR", func(c serving.Change) float64 { return c.BaseBAR }},
}

// newChangesView sorts as the page's address says, by default the largest moves first.
func newChangesView(v *visit, changes serving.Changes) changesView {
	with := func(name, value string) string {
		query := v.r.URL.Query()
		query.Del("done")
		query.Set(name, value)
		return "?" + query.Encode()
	}
	view := changesView{Rows: slices.Clone(changes), FileQuery: with("format", "csv")}
	sort := cmp.Or(v.Query("sort"), "size")
	for _, c := range changeColumns {
		heading := column{Title: c.title, Query: with("sort", c.name)}
		if reversed := sort == "-"+c.name; reversed || sort == c.name {
			slices.SortStableFunc(view.Rows, func(a, b serving.Change) int { return cmp.Compare(c.value(b), c.value(a)) })
			if reversed {
				slices.Reverse(view.Rows)
			} else {
				heading.Query = with("sort", "-"+c.name)
			}
			if heading.Order = "descending"; reversed != (c.name == "night") {
				heading.Order = "ascending"
			}
		}
		view.Columns = append(view.Columns, heading)
	}
	view.layOut(changes)
	return view
}

func (view *changesView) layOut(changes serving.Changes) {
	widest := leastScale
	for _, c := range changes {
		if widest = max(widest, math.Ceil(20*math.Abs(c.Move))/20); c.Move > 0 {
			view.Up++
		} else if c.Move < 0 {
			view.Down++
		}
	}
	var nights []calendarNight
	for _, c := range changes {
		for len(nights) > 0 && nights[len(nights)-1].Date+1 < c.Date {
			nights = append(nights, calendarNight{Rate: serving.Rate{Date: nights[len(nights)-1].Date + 1}})
		}
		nights = append(nights, calendarNight{Rate: serving.Rate{Date: c.Date, Override: c.Override}, Shade: chart.Shade(c.Move, widest), Figure: chart.Compact(math.Round(c.Rate))})
	}
	view.Months, view.Widest = months(nights), chart.RoundPercent(widest)
}

func (v *visit) sendTable(name string, page sheet.Page) error {
	var out bytes.Buffer
	err := sheet.WriteCSV(&out, page)
	if err == nil {
		v.attach(v.id() + "-" + name + ".csv")
		v.send(sheet.CSVType, out.Bytes())
	}
	return err
}

type reviewView struct {
	*desk.Proposal
	Table changesView
	// Live holds the fields of the form that asked for another policy, if that is what is shown.
	Live url.Values
	// Cost is set for a change to the table or one of its imitators.
	Cost *report.Cost
}

// reviewPage shows the prices that wait for approval, or those of another live policy.
func reviewPage(v *visit) (err error) {
	var page reviewView
	if policy := v.Query("live_policy"); policy != "" {
		page.Live = url.Values{"live_policy": {policy}, "publishing": {v.Query("publishing")}, "seen": {v.Query("seen")}}
		if page.Cost, err = v.desk.LiveCost(v.ctx(), v.Snapshot, policy); err != nil {
			return err
		} else if page.Cost != nil && v.Snapshot.Served == nil {
			return show(v, "review", page)
		}
		page.Proposal, err = v.desk.PreviewPolicy(v.ctx(), v.id(), policy)
	} else if page.Proposal, err = v.desk.Pending(v.ctx(), v.id()); errors.Is(err, hotel.ErrNotFound) {
		return show(v, "review", page)
	} else if chosen := v.Snapshot.Property.LivePolicy; err == nil && v.Snapshot.Served != nil && chosen != v.Snapshot.Policy() {
		page.Cost, err = v.desk.LiveCost(v.ctx(), v.Snapshot, chosen)
	}
	switch {
	case err != nil:
		return err
	case v.Query("format") == "csv":
		return v.sendTable(fmt.Sprint("changes-", page.AsOf), page.Changes.Page(v.Snapshot.Property.Currency))
	}
	page.Table = newChangesView(v, page.Changes)
	return show(v, "review", page)
}

func approve(v *visit) error {
	f := v.fields()
	run := f.whole("run")
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.Approve(v.ctx(), v.Key.Actor(), v.id(), int64(run))
	return v.done(err, v.Link(""), "approved")
}

func reject(v *visit) error {
	f := v.fields()
	run := f.whole("run")
	if f.err != nil {
		return f.err
	}
	_, err := v.desk.Reject(v.ctx(), v.Key.Actor(), v.id(), int64(run), f.text("reason"))
	return v.done(err, v.Link("/act"), "rejected")
}

// chooseLive shows first what a new policy would put on sale, and what the table or an imitator may cost.
func chooseLive(v *visit) error {
	f := v.fields()
	policy, publishing := f.text("live_policy"), hotel.Publishing(f.text("publishing"))
	s, edit := v.Snapshot, desk.Settings{LivePolicy: &policy, Publishing: &publishing}.MergeIfAsSeen(f.text("seen"))
	switches, shown := s.Served != nil && publishing != hotel.Shadow && policy != s.Property.LivePolicy && policy != s.Policy(), 0
	if f.text("version") != "" {
		shown = f.whole("version")
	}
	if err := cmp.Or(f.err, edit(new(s.Property))); err != nil {
		return err
	}
	unpriced := s.Served == nil && policy != s.Property.LivePolicy && report.FollowsTable(policy)
	if unpriced && f.text("version") == "" || switches && shown == 0 && publishing != hotel.Approval {
		return v.redirect(v.Link("/review?") + url.Values{"live_policy": {policy}, "publishing": {string(publishing)}, "seen": {f.text("seen")}}.Encode())
	}
	switch err := v.desk.ChooseLive(v.ctx(), v.Key.Actor(), v.id(), int64(shown), edit); {
	case switches && publishing == hotel.Approval:
		return v.done(err, v.Link("/review"), "waiting")
	case switches:
		return v.done(err, v.Link("/act"), "policy")
	default:
		return v.done(err, v.Link("/act"), "live")
	}
}
