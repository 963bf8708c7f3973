package jobs

import (
	"fmt"

	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
)

const holdAdvice = "The last calendar stays on sale. Mend the data and the run follows by itself; if the data is right, start a run by hand."

// suspicion says why the books look broken rather than bad, or "" if they do
// not. Unless a previous calendar reaches this morning there is nothing better to keep.
func suspicion(m *features.Morning, previous *pricing.Calendar) string {
	if previous == nil || m.AsOf.Sub(previous.AsOf) >= len(previous.Nights) {
		return ""
	}
	if was, now := sameNights(m, previous); was >= 10 && now <= was/2 {
		return fmt.Sprintf("The books fell from %d room nights to %d since %s. %s", was, now, previous.AsOf, holdAdvice)
	}
	if last, silent := silence(m.Books); silent {
		return fmt.Sprintf("No booking or cancellation has come in since %s; the feed looks silent. %s", last, holdAdvice)
	}
	return ""
}

// sameNights sums the rooms on the books for the nights that both mornings price.
func sameNights(m *features.Morning, previous *pricing.Calendar) (was, now int) {
	for _, n := range previous.Nights {
		if n.State.Date >= m.AsOf && n.State.RoomsTY != nil {
			was += int(*n.State.RoomsTY)
			now += m.Rooms(n.State.Date, m.AsOf)
		}
	}
	return was, now
}

// silence returns the last day with a booking, change or cancellation, and
// whether the quiet since is too long for chance: two whole days or more in which
// the four weeks before would have brought eight bookings. A hotel with less than
// a booking a week is never judged silent.
func silence(b *features.Books) (last hotel.Date, silent bool) {
	const usualDays, leastDays, leastMissed, leastUsual = 28, 2, 8, 4
	for i := range b.Holds {
		if last = max(last, b.Holds[i].From); b.Holds[i].Until != features.Open {
			last = max(last, b.Holds[i].Until)
		}
	}
	usual := 0
	for i := len(b.Holds) - 1; i >= 0 && b.Holds[i].From > last-usualDays; i-- {
		usual++
	}
	quiet := b.AsOf.Sub(last) - 1
	return last, usual >= leastUsual && quiet >= leastDays && quiet*usual >= leastMissed*usualDays
}
