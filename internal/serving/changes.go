package serving

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"pricer/hotel"
	"pricer/internal/sheet"
)

// Change is a night's rate in one publication against another's.
type Change struct {
	Date       hotel.Date `json:"date"`
	Was        float64    `json:"was,omitempty" example:"110" doc:"Absent for a night that is new."`
	Rate       float64    `json:"rate" example:"121"`
	Move       float64    `json:"move" example:"0.1" doc:"rate = was × (1 + move)."`
	BaseBAR    float64    `json:"base_bar" example:"115"`
	Override   bool       `json:"override,omitempty"`
	Beneath    float64    `json:"after_override,omitempty" doc:"The rate that follows when the override ends."`
	Restricted string     `json:"restrictions,omitempty" example:"at least 2 nights, was open" doc:"How the restrictions change, if they do."`
}

// Size returns the move without its direction.
func (c Change) Size() float64 { return math.Abs(c.Move) }

// Changes are ordered by night.
type Changes []Change

// Compare lists the nights of next whose rate or restrictions differ from before's, or whose rate will once its override ends.
func Compare(before, next *hotel.Publication, money hotel.Currency) Changes {
	changes := Changes{}
	for i, rate := range next.Rates {
		c := Change{Date: next.AsOf.Add(i), Rate: money.Major(rate), BaseBAR: money.Major(next.Base[i])}
		if _, c.Override = hotel.OverrideOn(next.Overrides, c.Date); c.Override {
			c.Beneath = money.Major(next.Recommended.Rates[i])
		}
		j, known := before.Index(c.Date)
		if known {
			c.Was, c.Move = money.Major(before.Rates[j]), rate.Over(before.Rates[j])
			c.Restricted = compareRestrictions(before.RestrictionsOf(j, ""), next.RestrictionsOf(i, ""))
		} else {
			c.Restricted = Describe(next.RestrictionsOf(i, ""))
		}
		if !known || c.Move != 0 || c.Restricted != "" || c.Override && next.Recommended.Rates[i] != before.Recommended.Rates[j] {
			changes = append(changes, c)
		}
	}
	return changes
}

func compareRestrictions(was, now hotel.Restrictions) string {
	var changes []string
	if a, b := Describe(was), Describe(now); a != b {
		changes = append(changes, cmp.Or(b, "open")+", was "+cmp.Or(a, "open"))
	}
	if was.SellLimit != now.SellLimit && (was.SellLimit > 0 || was.Closed) && (now.SellLimit > 0 || now.Closed) { // else it was not recorded
		changes = append(changes, fmt.Sprintf("sell limit %d, was %d", now.SellLimit, was.SellLimit))
	}
	return strings.Join(changes, "; ")
}

// Page lays the changes out as a table.
func (changes Changes) Page(money hotel.Currency) sheet.Page {
	amount := func(x float64) sheet.Cell {
		if x == 0 {
			return sheet.Text("")
		}
		return sheet.Decimal(x, money.Digits)
	}
	page := sheet.Page{Name: "Changes", Header: []string{"date", "was", "rate", "move", "base_bar", "after_override", "currency", "restrictions"}}
	for _, c := range changes {
		page.Rows = append(page.Rows, []sheet.Cell{
			sheet.Day(c.Date), amount(c.Was), amount(c.Rate), sheet.Decimal(c.Move, 4), amount(c.BaseBAR), amount(c.Beneath), sheet.Text(money.Code), sheet.Text(c.Restricted),
		})
	}
	return page
}
