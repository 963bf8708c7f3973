package desk

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/publish"
	"pricer/internal/serving"
)

// RestrictionRequest sets restrictions by hand. What it leaves out stays as it is.
type RestrictionRequest struct {
	Closed          *bool    `json:"closed,omitempty" doc:"false lifts a person's closure. A night that is sold out stays closed until its sell limit is raised."`
	ClosedToArrival *bool    `json:"closed_to_arrival,omitempty"`
	MinStay         *int     `json:"min_stay,omitempty" example:"2" doc:"For arrivals that day. 1 lifts a recommended minimum; 0 goes back to the recommendation."`
	Overbooking     *int     `json:"overbooking,omitempty" doc:"Rooms to sell beyond those in order; below zero, rooms to hold back."`
	SellLimit       *int     `json:"sell_limit,omitempty" doc:"Instead of overbooking. It is kept as the difference from the rooms in order, and follows them."`
	Yieldable       *string  `json:"yieldable,omitempty" enum:"open,closed,recommended" doc:"Whether the yieldable segments may book, whatever the hurdle."`
	Weekdays        []string `json:"weekdays,omitempty" example:"[\"fri\",\"sat\"]" doc:"Only these nights of the range."`
	Reason          string   `json:"reason,omitempty" example:"Wedding in town"`
	Confirm         bool     `json:"confirm,omitempty" doc:"Needed to overbook by more than max_overbooking."`
}

// Restriction is what a person has set for one night.
type Restriction struct {
	Date            hotel.Date   `json:"date"`
	Closed          bool         `json:"closed,omitempty"`
	ClosedToArrival bool         `json:"closed_to_arrival,omitempty"`
	MinStay         int          `json:"min_stay,omitempty" example:"2"`
	Overbooking     *int         `json:"overbooking,omitempty"`
	Yieldable       hotel.Access `json:"yieldable,omitempty" enum:"open,closed"`
	Reason          string       `json:"reason,omitempty"`
}

// RestrictionsWithin lists those of the nights of span.
func RestrictionsWithin(manual []hotel.ManualRestriction, span hotel.Span) []Restriction {
	shown := []Restriction{}
	for _, m := range manual {
		if !span.Covers(m.Date) {
			continue
		}
		r := Restriction{m.Date, m.Closed, m.ClosedToArrival, m.MinStay, nil, m.Yieldable, m.Reason}
		if m.SetsOverbooking {
			r.Overbooking = &m.Overbooking
		}
		shown = append(shown, r)
	}
	return shown
}

// RestrictionsTag changes with any of the restrictions.
func RestrictionsTag(restrictions []Restriction) string { return tagOf(restrictions) }

// maxMinStay is the longest minimum stay.
const maxMinStay = 90

// Restrict sets restrictions on the nights of span. They are served at once, and outlive later runs.
func (d *Desk) Restrict(ctx context.Context, actor, id string, span hotel.Span, seen Seen, req RestrictionRequest) error {
	span.To = cmp.Or(span.To, span.From)
	return d.changeRestrictions(ctx, actor, id, span, seen, func(tx *db.Tx, day hotel.Date, stored []hotel.ManualRestriction) ([]hotel.ManualRestriction, string, error) {
		weekdays, err := parseWeekdays(req.Weekdays)
		if err := cmp.Or(err, req.check(span, day)); err != nil {
			return nil, "", err
		}
		outOfOrder, err := tx.OutOfOrder(ctx, span)
		if err != nil {
			return nil, "", err
		}
		var set []hotel.ManualRestriction
		for i, capacity := range hotel.Capacity(tx.Property.Rooms, outOfOrder, span.From, span.To.Sub(span.From)+1) {
			if night := span.From.Add(i); weekdays == nil || slices.Contains(weekdays, night.Weekday()) {
				m, err := req.apply(hotel.ManualOn(stored, night), &tx.Property, capacity)
				if err != nil {
					return nil, "", err
				}
				set = append(set, m)
			}
		}
		if set == nil {
			return nil, "", hotel.Invalidf("none of those weekdays falls in %s", span)
		}
		return set, strings.TrimSpace("restricted " + span.String() + " " + strings.Join(req.Weekdays, ", ")), nil
	})
}

// LiftRestrictions gives the nights of span back to the recommendation.
func (d *Desk) LiftRestrictions(ctx context.Context, actor, id string, span hotel.Span, seen Seen) error {
	span.To = cmp.Or(span.To, span.From)
	return d.changeRestrictions(ctx, actor, id, span, seen, func(_ *db.Tx, _ hotel.Date, stored []hotel.ManualRestriction) (lifted []hotel.ManualRestriction, _ string, _ error) {
		for _, r := range RestrictionsWithin(stored, span) {
			lifted = append(lifted, hotel.ManualRestriction{Date: r.Date})
		}
		return lifted, "lifted the restrictions of " + span.String(), nil
	})
}

// restrictionEdit returns the nights to store, and what the audit log should call that.
type restrictionEdit func(tx *db.Tx, day hotel.Date, stored []hotel.ManualRestriction) ([]hotel.ManualRestriction, string, error)

// changeRestrictions makes the edit if seen has the tag of the restrictions of span, or of all.
func (d *Desk) changeRestrictions(ctx context.Context, actor, id string, span hotel.Span, seen Seen, edit restrictionEdit) error {
	if err := span.Check(); err != nil {
		return err
	}
	return d.publish(ctx, actor, id, func(tx *db.Tx, gate *publish.Gate) error {
		stored, err := tx.ManualRestrictions(ctx, gate.OnSale().AsOf)
		if err != nil {
			return err
		}
		if !seen.Matches(RestrictionsTag(RestrictionsWithin(stored, span))) && !seen.Matches(RestrictionsTag(RestrictionsWithin(stored, hotel.Span{}))) {
			return hotel.Changedf("someone has changed the restrictions since they were shown; look at them again")
		}
		set, action, err := edit(tx, gate.Day(), stored)
		if err != nil || set == nil {
			return err
		}
		detail := serving.DescribeManual(set[0])
		if err := errors.Join(tx.SetManualRestrictions(ctx, set), tx.Audit(ctx, actor, action, detail), tx.Announce(ctx)); err != nil {
			return err
		}
		return gate.Amend(ctx, hotel.ByRestriction, strings.TrimSuffix(action+": "+detail, ": "))
	})
}

func (r RestrictionRequest) check(span hotel.Span, day hotel.Date) error {
	switch last := day.Add(2 * hotel.Horizon); {
	case r.Closed == nil && r.ClosedToArrival == nil && r.MinStay == nil && r.Overbooking == nil && r.SellLimit == nil && r.Yieldable == nil:
		return hotel.Invalidf("give at least one restriction")
	case r.Overbooking != nil && r.SellLimit != nil:
		return hotel.Invalidf("give overbooking or a sell limit, not both")
	case span.From < day || span.To > last:
		return hotel.Invalidf("a restriction is for nights from %s to %s", day, last)
	case r.MinStay != nil && (*r.MinStay < 0 || *r.MinStay > maxMinStay):
		return hotel.Invalidf("a minimum stay is from 1 to %d nights", maxMinStay)
	case r.Yieldable != nil && !slices.Contains([]string{"open", "closed", "recommended"}, *r.Yieldable):
		return hotel.Invalidf("yieldable %q is not open, closed or recommended", *r.Yieldable)
	}
	return hotel.CheckText("reason", r.Reason)
}

func (r RestrictionRequest) apply(m hotel.ManualRestriction, p *hotel.Property, capacity int) (hotel.ManualRestriction, error) {
	set(&m.Closed, r.Closed)
	set(&m.ClosedToArrival, r.ClosedToArrival)
	set(&m.MinStay, r.MinStay)
	if m.Reason = cmp.Or(r.Reason, m.Reason); r.Yieldable != nil {
		m.Yieldable = hotel.Access(strings.TrimPrefix(*r.Yieldable, "recommended"))
	}
	if r.SellLimit != nil {
		r.Overbooking = new(*r.SellLimit - capacity)
	}
	if r.Overbooking == nil {
		return m, nil
	}
	switch m.SetsOverbooking, m.Overbooking = true, *r.Overbooking; {
	case m.Overbooking < -p.Rooms || m.Overbooking > p.Rooms || r.SellLimit != nil && *r.SellLimit < 0:
		return m, hotel.Invalidf("the sell limit must be between 0 and twice the hotel's %d rooms", p.Rooms)
	case m.Overbooking > p.MostOverbooked(capacity) && capacity > 0 && !r.Confirm:
		return m, hotel.Unconfirmedf("that overbooks %s by %d, where the settings allow %d; confirm it if it is meant", m.Date, m.Overbooking, p.MostOverbooked(capacity))
	}
	return m, nil
}

// parseWeekdays reads English names, whole or by their first three letters.
func parseWeekdays(names []string) (days []time.Weekday, err error) {
	for i, name := range names {
		for day := range time.Weekday(7) {
			if strings.EqualFold(name, day.String()) || strings.EqualFold(name, day.String()[:3]) {
				days = append(days, day)
			}
		}
		if len(days) == i {
			return nil, hotel.Invalidf("%q is not a weekday; write mon, tue, wed, thu, fri, sat or sun", name)
		}
	}
	return days, nil
}
