package pricing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pricer/features"
	"pricer/hotel"
	"pricer/zakrules"
)

// TableEffect is what a change of the rule table does to the nights of a calendar.
type TableEffect struct {
	Cells  int          `json:"cells" doc:"Cells that ask for another price."`
	Nights []TableNight `json:"nights" doc:"Nights of the served run whose state falls in one of those cells."`
	Notes  []string     `json:"notes" doc:"In words, why a price moves less than its cell, or not at all."`
}

// TableNight is the table's price for one night before and after a change. Both are
// within every guardrail but the daily move, which only spreads a change over days.
type TableNight struct {
	Date       hotel.Date `json:"date"`
	DaysOut    int        `json:"days_out"`
	BaseBAR    float64    `json:"base_bar"`
	Was        float64    `json:"was"`
	Rate       float64    `json:"rate"`
	Rows       int        `json:"rows" doc:"Rows whose mean is the price: more than 1 when a factor is unknown."`
	Limited    bool       `json:"limited,omitempty" doc:"A guardrail holds the new rate."`
	Overridden bool       `json:"overridden,omitempty" doc:"An override sets the night's price instead."`
}

// TableUse is where a property's table is put to use.
type TableUse struct {
	Guardrails hotel.Guardrails
	// Live is the policy whose prices are on sale.
	Live string
	// Calendar is nil before the first run.
	Calendar  *Calendar
	Overrides []hotel.Override
}

// Effect prices the calendar's states with both tables.
func (u TableUse) Effect(before, after *zakrules.Table) TableEffect {
	e := TableEffect{Nights: []TableNight{}, Notes: []string{}}
	var changed [zakrules.Rows][features.Buckets]bool
	for row := range changed {
		for b := range features.Bucket(features.Buckets) {
			if changed[row][b] = before.CellAdjustment(row, b) != after.CellAdjustment(row, b); changed[row][b] {
				e.Cells++
			}
		}
	}
	if e.Cells == 0 || u.Calendar == nil {
		return e
	}
	var diluted []Night
	others := map[int]bool{} // unchanged rows that are averaged with changed ones
	for _, n := range u.Calendar.Nights {
		rows, bucket := zakrules.MatchingRows(n.State.Factors()), features.BucketOf(n.State.DaysOut)
		same := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return changed[row][bucket] })
		if len(same) == len(rows) {
			continue
		}
		e.Nights = append(e.Nights, u.night(n, len(rows), before, after))
		for _, row := range same {
			others[row] = true
		}
		if len(same) > 0 {
			diluted = append(diluted, n)
		}
	}
	e.Notes = slices.DeleteFunc(append([]string{u.liveNote(), dilutionNote(diluted, slices.Sorted(maps.Keys(others)))}, e.heldNotes()...), isEmpty)
	return e
}

func isEmpty(s string) bool { return s == "" }

func (u TableUse) night(n Night, rows int, before, after *zakrules.Table) TableNight {
	was, _ := guard(u.Guardrails, n.Base.Rate, before.Adjustment(&n.State), anchor{})
	rate, acted := guard(u.Guardrails, n.Base.Rate, after.Adjustment(&n.State), anchor{})
	major := u.Calendar.Currency.Major
	return TableNight{
		Date: n.State.Date, DaysOut: n.State.DaysOut, BaseBAR: major(n.Base.Rate), Was: major(was), Rate: major(rate), Rows: rows, Limited: Limited(acted),
		Overridden: slices.ContainsFunc(u.Overrides, func(o hotel.Override) bool { return o.Date == n.State.Date }),
	}
}

// Notes says what stands between any cell of the table and the price on sale.
func (u TableUse) Notes() []string {
	notes := []string{u.liveNote()}
	if u.Calendar != nil {
		averaged := slices.DeleteFunc(slices.Clone(u.Calendar.Nights), func(n Night) bool { return len(zakrules.MatchingRows(n.State.Factors())) == 1 })
		if len(averaged) > 0 {
			notes = append(notes, averagingNote(averaged))
		}
	}
	return notes
}

func (u TableUse) liveNote() string {
	title := Describe(u.Live).Title
	if u.Live == (Zak{}).Name() {
		return "The table is the live policy. A change reaches guests with the next run, as fast as the limit on daily moves allows."
	} else if slices.Contains(LearnedNames(), u.Live) {
		return fmt.Sprintf("The live policy is %s, not the table. It follows a change only roughly, after a run that retrains, and not at days out where the manager's decisions have taken over.", title)
	}
	return fmt.Sprintf("The live policy is %s, which does not read the table. A change here moves no price on sale.", title)
}

func averagingNote(nights []Night) string {
	var unknown []string
	for factor, w := range wordings {
		if slices.ContainsFunc(nights, func(n Night) bool { return n.State.Factors()[factor] == 0 }) {
			unknown = append(unknown, strings.ToLower(w.name))
		}
	}
	return fmt.Sprintf("On %s a factor is unknown (%s), so the table's price is the mean of all the rows that match the others.",
		countNights(len(nights)), strings.Join(unknown, ", "))
}

func dilutionNote(nights []Night, others []int) string {
	if len(nights) == 0 {
		return ""
	}
	return averagingNote(nights) + " For the full effect, make the same change in " + nameRows(others) + "."
}

func (e *TableEffect) heldNotes() (notes []string) {
	if len(e.Nights) == 0 {
		return []string{"No night of the calendar is in a changed cell now. The change acts when one comes to that state at those days out."}
	}
	var limited, overridden int
	for _, n := range e.Nights {
		if n.Overridden {
			overridden++
		} else if n.Limited {
			limited++
		}
	}
	if limited > 0 {
		notes = append(notes, "A guardrail holds the price on "+countNights(limited)+".")
	}
	if overridden > 0 {
		notes = append(notes, "An override sets the price on "+countNights(overridden)+", whatever the table says.")
	}
	return notes
}

func countNights(n int) string {
	if n == 1 {
		return "1 night"
	}
	return fmt.Sprint(n, " nights")
}
