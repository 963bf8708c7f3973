package desk

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest/tabular"
	"pricer/internal/serving"
	"pricer/pricing"
)

// PortfolioPage is the number of properties that one Portfolio lists.
const PortfolioPage = 50

// Portfolio is the morning of many properties.
type Portfolio struct {
	Properties int `json:"properties" doc:"Those that match the search. The totals cover them all."`
	Rooms      int `json:"rooms"`
	Troubled   int `json:"troubled" doc:"Properties with a check that is failing or has a warning."`
	// Totals has an entry for each currency, the one with most rooms first.
	Totals []Total          `json:"totals"`
	Page   []PortfolioEntry `json:"page" doc:"Up to 50 properties, the most troubled first."`
}

// Total sums the properties of one currency whose calendar is current.
type Total struct {
	Currency   string   `json:"currency" example:"EUR"`
	Properties int      `json:"properties"`
	Rooms      int      `json:"rooms"`
	ThisYear   *Trading `json:"this_year"`
	LastYear   *Trading `json:"last_year,omitempty" doc:"Absent unless every one of them has a last year."`
}

// PortfolioEntry is one property's morning, with only its most pressing night.
type PortfolioEntry struct {
	Property hotel.Property `json:"-"`
	ID       string         `json:"id" example:"resort"`
	Name     string         `json:"name"`
	Today
}

// line is a property's snapshot with its checks.
type line struct {
	*serving.Snapshot
	outcome Checks
}

// Portfolio sums up the properties that viewer opens and whose id, name or group
// holds search, and lists one page of them, counted from 1.
func (d *Desk) Portfolio(ctx context.Context, viewer *db.Key, search string, page int) (*Portfolio, error) {
	ids, err := d.Store.PropertyIDs(ctx)
	if err != nil {
		return nil, err
	}
	lines, err := d.lines(ctx, slices.DeleteFunc(ids, func(id string) bool { return !viewer.Allows(db.ReadRole, id) }))
	if err != nil {
		return nil, err
	}
	search = strings.Join(tabular.Words(search), " ")
	lines = slices.DeleteFunc(lines, func(l line) bool {
		return search != "" && !strings.Contains(strings.Join(tabular.Words(l.Property.ID+" "+l.Property.Name+" "+l.Property.Group), " "), search)
	})
	slices.SortStableFunc(lines, func(a, b line) int {
		return cmp.Or(b.outcome.trouble()-a.outcome.trouble(), cmp.Compare(a.Property.Name, b.Property.Name))
	})
	p := &Portfolio{Properties: len(lines), Totals: d.totals(lines), Page: []PortfolioEntry{}}
	for i, l := range lines {
		p.Rooms, p.Troubled = p.Rooms+l.Property.Rooms, p.Troubled+min(1, l.outcome.trouble())
		if i/PortfolioPage == page-1 {
			p.Page = append(p.Page, PortfolioEntry{l.Property, l.Property.ID, l.Property.Name, *l.today(1)})
		}
	}
	return p, nil
}

func (d *Desk) lines(ctx context.Context, ids []string) ([]line, error) {
	activities, err := d.Store.Activities(ctx, ids)
	if err != nil {
		return nil, err
	}
	connections, err := d.connectionsOf(ctx, ids)
	if err != nil {
		return nil, err
	}
	now, lines := d.Now(), make([]line, 0, len(activities))
	for _, a := range activities {
		s, err := d.Snapshot(ctx, a.Property)
		if errors.Is(err, hotel.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		lines = append(lines, line{s, Checks{importCheck(s, a, connections[a.Property], now), runCheck(s, a, now), deliveryCheck(connections[a.Property])}})
	}
	return lines, nil
}

// totals leaves out replays and stale calendars, whose yesterday is another day.
func (d *Desk) totals(lines []line) []Total {
	byCurrency := map[hotel.Currency][]line{}
	for _, l := range lines {
		if l.Calendar != nil && !l.Stale(d.Now()) {
			byCurrency[l.Property.Currency] = append(byCurrency[l.Property.Currency], l)
		}
	}
	totals := []Total{}
	for money, lines := range byCurrency {
		totals = append(totals, total(money, lines))
	}
	slices.SortFunc(totals, func(a, b Total) int { return cmp.Or(b.Rooms-a.Rooms, cmp.Compare(a.Currency, b.Currency)) })
	return totals
}

func total(money hotel.Currency, lines []line) Total {
	t := Total{Currency: money.Code, Properties: len(lines)}
	thisYear, lastYear := &pricing.Trading{}, &pricing.Trading{}
	for _, l := range lines {
		t.Rooms += l.Property.Rooms
		thisYear, lastYear = plus(thisYear, &l.Calendar.Recap.ThisYear), plus(lastYear, l.Calendar.Recap.LastYear)
	}
	t.ThisYear, t.LastYear = tradingOf(thisYear, t.Rooms, money), tradingOf(lastYear, t.Rooms, money)
	return t
}

// plus adds t to sum. Unknown plus anything is unknown.
func plus(sum, t *pricing.Trading) *pricing.Trading {
	if sum == nil || t == nil {
		return nil
	}
	add := func(a, b pricing.Pickup) pricing.Pickup {
		return pricing.Pickup{Net: a.Net + b.Net, Cancelled: a.Cancelled + b.Cancelled, Revenue: a.Revenue + b.Revenue}
	}
	sum.Day, sum.Week = add(sum.Day, t.Day), add(sum.Week, t.Week)
	a, b := &sum.LastNight, t.LastNight
	a.Rooms, a.Revenue, a.PaidRooms, a.PaidRevenue = a.Rooms+b.Rooms, a.Revenue+b.Revenue, a.PaidRooms+b.PaidRooms, a.PaidRevenue+b.PaidRevenue
	return sum
}
