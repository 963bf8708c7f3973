package pricing

import (
	"fmt"
	"math"
	"strings"

	"pricer/models/response"
)

// noticeable is the least room value or move, as a share of base BAR, that a reason mentions.
const noticeable = 0.005

// reason explains proposal p for the i-th night.
func (plan *strategy) reason(s *Situation, i int, p Proposal) string {
	n := &plan.Nights[i]
	sentences := []string{n.worth(s, i, p)}
	if plan.History == 1 && n.Value >= noticeable && n.Rivals > 1.1 {
		sentences = append(sentences, fmt.Sprintf("Competitors are unusually dear or full, which here has meant %.0f%% more demand.", 100*(n.Rivals-1)))
	}
	if plan.History == 1 && n.Value >= noticeable && n.Surge > 1.2 {
		sentences = append(sentences, fmt.Sprintf("Its pace and its neighbours' point to demand %.0f%% above the usual.", 100*(n.Surge-1)))
	}
	if plan.History < 1 {
		sentences = append(sentences, "There is too little history to go on, so the price stays near base BAR.")
	} else if n.Unseen > 0.5 && math.Abs(n.Price-1) >= noticeable {
		sentences = append(sentences, "History does not hold this time of year, so the price stays nearer base BAR.")
	}
	if n.Absent && n.Price < 1-noticeable {
		sentences = append(sentences, "The books hold no data for this night, which is no reason for a discount.")
	} else if math.Abs(n.Unfilled-1) >= noticeable {
		sentences = append(sentences, n.response(plan.Estimate()))
	}
	if n.Spilled >= 2*noticeable {
		sentences = append(sentences, fmt.Sprintf("Its guests also take rooms on a night that a guardrail holds down, which adds %.0f%%.", 100*n.Spilled))
	}
	if !n.Absent && math.Abs(p.Adjustment-plan.wanted(n)) > deadBand+noticeable {
		sentences = append(sentences, "The price moved the other way yesterday, so it turns back in two steps.")
	}
	return strings.Join(sentences, " ")
}

// response says what the guests' response to price makes the best price, before guardrails.
func (n *nightPlan) response(e response.Estimate) string {
	said := fmt.Sprintf("Price elasticity is about %.1f (%.1f to %.1f)", e.Elasticity, e.Low, e.High)
	if n.Dearer >= 0.05 {
		said += fmt.Sprintf(" and competitors are %.0f%% dearer than usual", 100*n.Dearer)
	} else if n.Dearer <= -0.05 {
		said += fmt.Sprintf(" and competitors are %.0f%% cheaper than usual", -100*n.Dearer)
	}
	if n.Value >= noticeable {
		return fmt.Sprintf("%s, so with that value the best price is %+.0f%%.", said, 100*(n.Price-1))
	}
	return fmt.Sprintf("%s, so the best price is %+.0f%%.", said, 100*(n.Price-1))
}

// worth says how full the night is heading, and what that makes a room worth.
func (n *nightPlan) worth(s *Situation, i int, p Proposal) string {
	rooms := float64(s.Property.Rooms)
	full := fmt.Sprintf("At base BAR it is heading for %.0f%% full", 100*n.Staying(n.Books)/rooms)
	if s.Outlook != nil && s.Outlook[i].Known {
		full = fmt.Sprintf("Forecast %.0f%% full", 100*s.Outlook[i].Rooms/rooms)
		if demand := n.Staying(n.Books); demand > rooms {
			full += fmt.Sprintf(", and at base BAR the books and the demand to come would need %.0f%% of the rooms", 100*demand/rooms)
		}
	}
	switch {
	case n.Value >= noticeable:
		return fmt.Sprintf("%s, so the last room is worth %s %s.", full, s.Property.Currency.Format(p.RoomValue), s.Property.Currency)
	case n.Staying(n.Books) < rooms:
		return full + ". It is unlikely to sell out, so there are rooms to spare."
	default:
		return full + "."
	}
}
