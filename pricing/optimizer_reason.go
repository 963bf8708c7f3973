package pricing

import (
	"fmt"
	"math"
	"strings"

	"pricer/hotel"
	"pricer/models/response"
)

// noticeable is the least room value or move, as a share of base BAR, that a reason mentions.
const noticeable = 0.005

// reason explains proposal p for the i-th night.
func (plan *plan) reason(s *Situation, i int, p Proposal) string {
	n := &plan.nights[i]
	sentences := []string{n.worth(s, i, p)}
	say := func(when bool, format string, share float64) {
		if when {
			sentences = append(sentences, fmt.Sprintf(format, 100*share))
		}
	}
	valued, others := n.value >= noticeable, 1-n.Expected(hotel.Public)/n.Unconstrained()
	say(valued && others >= 0.1, "Contracts and groups make up %.0f%% of its demand.", others)
	say(valued && n.Competitors > 1.1, "Competitors are unusually dear or full, which here has meant %.0f%% more demand.", n.Competitors-1)
	say(valued && n.Uplift != 0, "An event is expected to change demand by %+.0f%%.", n.Uplift)
	say(valued && n.Surge > 1.2 && !plan.young(s), "Its pace and its neighbours' point to public demand %.0f%% above the usual.", n.Surge-1)
	if plan.young(s) {
		sentences = append(sentences, "There is too little history to go on, so the forecast is rough.")
	} else if n.Novelty > 0.5 {
		sentences = append(sentences, "History does not hold this time of year, so the forecast is rough.")
	}
	if (n.Absent || n.Closed) && n.price < 1-noticeable {
		return strings.Join(append(sentences, "The books hold no data for this night, which is no reason for a discount."), " ")
	}
	say(n.shared >= 2*noticeable && n.unfilled < n.high, "Its guests also take rooms on a night that a guardrail holds down, which adds %.0f%% of BAR to that value.", n.shared)
	if math.Abs(n.ideal-1) >= noticeable {
		sentences = append(sentences, n.response(plan.belief.Estimate()))
	}
	say(math.Round(100*n.price) > math.Round(100*n.ideal), "Guests on the books paid more and some would rebook, so it stays at %+.0f%%.", p.Adjustment)
	return strings.Join(sentences, " ")
}

// enoughNights of history give a forecast that a reason need not excuse, and allow price tests.
const enoughNights = 56

func (plan *plan) young(s *Situation) bool {
	return s.Morning != nil && plan.model.Nights < enoughNights
}

// response says what the guests' response to price makes the best price, before guardrails.
func (n *nightPlan) response(e response.Estimate) string {
	said := fmt.Sprintf("Price elasticity is taken to be about %.1f (%.1f to %.1f)", e.Elasticity, e.Low, e.High)
	if n.Dearer >= 0.05 {
		said += fmt.Sprintf(" and competitors are %.0f%% dearer than usual", 100*n.Dearer)
	} else if n.Dearer <= -0.05 {
		said += fmt.Sprintf(" and competitors are %.0f%% cheaper than usual", -100*n.Dearer)
	}
	if n.value >= noticeable {
		return fmt.Sprintf("%s, so with that value the best price is %+.0f%%.", said, 100*(n.ideal-1))
	}
	return fmt.Sprintf("%s, so the best price is %+.0f%%.", said, 100*(n.ideal-1))
}

// worth says how full the night is heading, and what that makes a room worth.
func (n *nightPlan) worth(s *Situation, i int, p Proposal) string {
	rooms := n.Capacity
	if rooms == 0 {
		return "No room is in order."
	}
	full := fmt.Sprintf("At base BAR it is heading for %.0f%% full", 100*n.Unconstrained()/rooms)
	if s.Outlook != nil && s.Outlook[i].Known {
		full = fmt.Sprintf("Forecast %.0f%% full", 100*s.Outlook[i].Rooms/rooms)
		if n.Unconstrained() > rooms {
			full += fmt.Sprintf(", and at base BAR the books and the demand to come would need %.0f%% of the rooms", 100*n.Unconstrained()/rooms)
		}
	}
	switch {
	case n.value >= noticeable:
		return fmt.Sprintf("%s, so the last room is worth %s %s.", full, s.Property.Currency.Format(p.RoomValue), s.Property.Currency)
	case n.Unconstrained() < rooms:
		return full + ". It is unlikely to sell out, so there are rooms to spare."
	default:
		return full + "."
	}
}
