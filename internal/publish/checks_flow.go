package publish

import (
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
)

const (
	// usualDays are the days that give the flow of bookings its usual range.
	usualDays = 56
	// longestWindow is the longest stretch that a silence is compared with.
	longestWindow = 28
	// missed is how many bookings the quietest usual stretch must have had for none
	// to be a silence, and how many more for each stray one that did come in.
	missed = 8
	// exportDays is how old the first export may be, since it was made by hand.
	exportDays = 14
)

// flow counts the bookings made on the days before a morning.
type flow []int

// flowOf returns f with f[d] the bookings of the last d days.
func flowOf(b *features.Books) flow {
	f := make(flow, 2*hotel.Year+usualDays+1)
	for i := len(b.Holds) - 1; i >= 0 && b.AsOf.Sub(b.Holds[i].From) < len(f); i-- {
		f[b.AsOf.Sub(b.Holds[i].From)]++
	}
	for d := 1; d < len(f); d++ {
		f[d] += f[d-1]
	}
	return f
}

// within returns the bookings of that many days, which ended ago days before the morning.
func (f flow) within(days, ago int) int { return f[ago+days] - f[ago] }

// quietest returns the fewest bookings in any stretch as long as the last days, in the weeks before them.
func (f flow) quietest(days int) int {
	window, least := min(days, longestWindow), math.MaxInt
	for ago := days; ago+window <= days+usualDays; ago++ {
		least = min(least, f.within(window, ago))
	}
	return least
}

// feedSilent finds the last days far quieter than any others of their length in
// the eight weeks before, which allows for weekends and for small hotels. A hotel
// that was as quiet at this time last year is out of season, and records that
// ended over a year ago are a history, not a feed.
func feedSilent(m *features.Morning, b baseline) finding {
	f, shortest := flowOf(m.Books), 2
	if !b.sawBooks() {
		shortest = exportDays
	}
	var found finding
	for days, strongest := shortest, 0.0; days <= hotel.Year; days++ {
		came, usual, since := f.within(days, 0), f.quietest(days), m.AsOf.Add(-days)
		strength := float64(usual) / float64(missed*(1+came))
		if strength < max(1, strongest) || m.Covers(since.LastYear(), since.LastYear()) && 4*f.within(days, hotel.Year) < usual {
			continue
		}
		strongest, found = strength, saw("From %s on, the number of new bookings is %d, where even a quiet stretch has %d; the feed looks silent. Import the latest reservations.", since, came, usual)
		found.key, found.lasts = "silent feed", 7
	}
	return found
}

// historyMissing judges a first import, which has no earlier run to be compared with.
func historyMissing(m *features.Morning, b baseline) finding {
	if b.sawBooks() || len(m.Holds) == 0 || b.calendar != nil && m.Holds[0].From >= b.calendar.AsOf {
		return finding{}
	}
	for _, look := range []func(*features.Morning) finding{onlyFuture, staysMissing, ceilingTooLow} {
		if f := look(m); f.seen != "" {
			f.key = "part of the history"
			return f
		}
	}
	return finding{}
}

// finals returns the rooms of each night from first up to, not including, end, and their sum.
func finals(m *features.Morning, first, end hotel.Date) (rooms []float64, sum float64) {
	for night := first; night < end; night++ {
		rooms, sum = append(rooms, float64(m.Final(night))), sum+float64(m.Final(night))
	}
	return rooms, sum
}

// onlyFuture finds a hotel that is busy from tonight on, and hardly had a guest before last week.
func onlyFuture(m *features.Morning) finding {
	const week, busy = 7, 0.1
	_, past := finals(m, m.AsOf.LastYear(), m.AsOf-week)
	_, soon := finals(m, m.AsOf, m.AsOf+week)
	coming, all := finals(m, m.AsOf, m.AsOf.Add(hotel.Horizon))
	booked := slices.DeleteFunc(coming, func(rooms float64) bool { return rooms == 0 })
	if len(booked) < longestWindow || soon < max(fewRoomNights, busy*week*float64(m.Property.Rooms)) || past >= soon {
		return finding{}
	}
	return saw("The reservations hold %.0f room nights to come and hardly any past stays, so there is nothing to measure them against. Import the last year or two as well, with cancellations.", all)
}

// staysMissing finds the last four weeks, or the last half year, at a fraction of the same nights last year.
func staysMissing(m *features.Morning) finding {
	const fraction = 0.3
	for _, span := range []struct{ weeks, leastOccupancy float64 }{{4, 0.2}, {26, 0.1}} {
		first := m.AsOf.Add(-7 * int(span.weeks))
		_, now := finals(m, first, m.AsOf)
		_, then := finals(m, first.LastYear(), m.AsOf.LastYear())
		if then >= span.leastOccupancy*7*span.weeks*float64(m.Property.Rooms) && now <= fraction*then {
			return saw("The last %.0f weeks have %.0f room nights, against %.0f a year earlier. The file may have been cut short; import the rest.", span.weeks, now, then)
		}
	}
	return finding{}
}

// ceilingTooLow finds a hotel that looks sold out at about half its rooms, as a
// busy one does when rows are missing throughout: its fullest nights crowd under
// one figure, closer than chance would put them, while the others spread out below.
func ceilingTooLow(m *features.Morning) finding {
	const margin, crowding, deviations = 0.12, 0.35, 1.4
	if m.FirstNight() > m.AsOf.LastYear() {
		return finding{}
	}
	nights, _ := finals(m, m.AsOf.LastYear(), m.AsOf)
	slices.Sort(nights)
	at := func(percent int) float64 { return nights[len(nights)*percent/100] }
	top, rest := at(95)-at(70), at(70)-at(20)
	if math.Abs(at(95)/float64(m.Property.Rooms)-0.5) > margin || top == 0 || top > min(crowding*rest, deviations*math.Sqrt(at(95))) {
		return finding{}
	}
	return saw("The hotel looks sold out at about %.0f rooms, and is set to %d. Rows may be missing from the file; import them, or correct the number of rooms.", at(95), m.Property.Rooms)
}
