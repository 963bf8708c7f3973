package simulate

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"pricer/internal/sheet"
)

// Percent writes a share as "+5.2% ± 0.4".
func (e Estimate) Percent() string {
	if e.High == nil {
		return fmt.Sprintf("%+.1f%%", 100*e.Mean)
	}
	return fmt.Sprintf("%+.1f%% ± %.1f", 100*e.Mean, 100*(*e.High-e.Mean))
}

// String lays the report out as a table for each market.
func (r *Report) String() string {
	const lifts = "lift over best card\tover own BAR"
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\nMeans over %d seeds from %d, %d nights each, with 95%% intervals.\n", r.Notice, r.Seeds, r.FirstSeed, r.Days)
	for _, m := range r.Markets {
		fmt.Fprintf(w, "\n%s: %s (%d rooms, %s)\npolicy\trevenue\tRevPAR\toccupancy\tADR\twalked\t%s\n", m.Market, m.About, m.Rooms, m.Currency, lifts)
		for _, p := range m.Policies {
			fmt.Fprintf(w, "%s\t%.0f\t%.2f\t%.1f%%\t%.2f\t%.2f%%\t%s\t%s\n",
				p.Policy, p.Revenue.Mean, p.RevPAR.Mean, 100*p.Occupancy.Mean, p.ADR.Mean, 100*p.Walked, p.Lift.Percent(), p.LiftOverOwn.Percent())
		}
	}
	if len(r.Markets) > 1 {
		fmt.Fprintf(w, "\nAverage over the markets\npolicy\t%s\n", lifts)
		for _, p := range r.Average {
			fmt.Fprintf(w, "%s\t%s\t%s\n", p.Policy, p.Lift.Percent(), p.LiftOverOwn.Percent())
		}
	}
	_ = w.Flush() // a strings.Builder never fails
	return text.String()
}

// Page returns one row for each market and policy.
func (r *Report) Page() sheet.Page {
	page := sheet.Page{Name: "Simulated", Header: []string{"basis", "market", "policy"}}
	for _, name := range []string{"revenue", "revpar", "occupancy", "adr", "lift", "lift_over_own_bar"} {
		page.Header = append(page.Header, name, name+"_low", name+"_high")
	}
	for _, m := range r.Markets {
		for _, p := range m.Policies {
			row := []sheet.Cell{sheet.Text("simulated"), sheet.Text(m.Market), sheet.Text(p.Policy)}
			for _, e := range []Estimate{p.Revenue, p.RevPAR, p.Occupancy, p.ADR, p.Lift, p.LiftOverOwn} {
				row = append(row, sheet.Decimal(e.Mean, 4), sheet.Optional(e.Low, 4), sheet.Optional(e.High, 4))
			}
			page.Rows = append(page.Rows, row)
		}
	}
	return page
}
