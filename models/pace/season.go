package pace

import (
	"math"

	"pricer/features"
	"pricer/hotel"
)

const (
	// seasonWidth and weekdayWidth are the standard deviations, in nights, of the
	// kernels that smooth the level and the weekly pattern.
	seasonWidth, weekdayWidth = 9, 35
	// olderYear is the weight of a year against the one after it.
	olderYear = 0.7
	// outlier caps a night at that multiple of the median of the weeks around it.
	outlier = 1.5
)

// Season is the usual demand of each night of a 52-week year.
type Season struct {
	Rooms [hotel.Year]float64 `json:"rooms"`
	// Unseen runs from 0 to 1 where history holds no nights at that time of year,
	// and Rooms is only that of the latest weeks.
	Unseen [hotel.Year]float64 `json:"unseen"`
	// Events holds the factor on the nights of each listed event that has been seen.
	Events map[string]float64 `json:"events"`
}

func dayOfYear(night hotel.Date) int { return int(night) % hotel.Year }

func eventOn(events []hotel.Event, night hotel.Date) (name string, listed bool) {
	for _, e := range events {
		if e.From <= night && night <= e.To {
			return e.Name, true
		}
	}
	return "", false
}

func (s *Season) usual(night hotel.Date, events []hotel.Event) float64 {
	name, _ := eventOn(events, night)
	if factor, seen := s.Events[name]; seen {
		return factor * s.Rooms[dayOfYear(night)]
	}
	return s.Rooms[dayOfYear(night)]
}

// level is the whole demand of a night that is over.
type level struct {
	night         hotel.Date
	rooms, weight float64
}

// levelsOf scales each night's bookings up to its whole demand, and older years
// to the latest.
func levelsOf(entries []entry, curves *Curves) []level {
	const wellSeen = 0.25
	levels := make([]level, len(entries))
	for i := range entries {
		e := &entries[i]
		levels[i].night = e.night
		if seen := e.seen(curves.shares(e.night)); seen > wellSeen/10 {
			levels[i].rooms, levels[i].weight = e.rooms()/seen, min(1, seen/wellSeen)
		}
	}
	for end, weight := len(levels)-hotel.Year, olderYear; end > 0; end, weight = end-hotel.Year, weight*olderYear {
		start := max(0, end-hotel.Year)
		factor := growth(levels[start:end], levels[start+hotel.Year:])
		for i := start; i < end; i++ {
			levels[i].rooms *= factor
			levels[i].weight *= weight
		}
	}
	return levels
}

// growth returns the ratio of demand a year later to demand then, near 1 if few nights tell.
func growth(then, later []level) float64 {
	const priorNights, limit = 14, 3
	var before, after, nights float64
	for i, l := range then {
		weight := l.weight * later[i].weight
		before, after, nights = before+weight*l.rooms, after+weight*later[i].rooms, nights+weight
	}
	if before == 0 {
		return 1
	}
	return math.Pow(max(1.0/limit, min(limit, after/before)), nights/(nights+priorNights))
}

// fitSeason smooths the levels around the year. guess stands in for no history at all.
func fitSeason(levels []level, events []hotel.Event, guess float64) Season {
	const latestNights = 56
	ordinary := append([]level(nil), levels...)
	for i, l := range ordinary {
		if _, listed := eventOn(events, l.night); listed {
			ordinary[i].weight = 0
		}
	}
	weekly := weeklyPattern(ordinary)
	var year wheel
	latest := ratio{guess / 10, 0.1}
	for i, rooms := range withoutOutliers(ordinary, weekly) {
		l := ordinary[i]
		r := ratio{l.weight * rooms, l.weight * weekly[dayOfYear(l.night)]}
		year[dayOfYear(l.night)].add(1, r)
		if i >= len(levels)-latestNights {
			latest.add(1, r)
		}
	}
	var s Season
	for day, r := range year.smooth(seasonWidth, 1) {
		const latestWeight, wellSeen = 0.05, 4
		s.Rooms[day] = weekly[day] * r.toward(latest.over/latest.under, latestWeight)
		s.Unseen[day] = max(0, 1-r.under/wellSeen)
	}
	s.fitEvents(levels, events)
	s.keepRecurring(ordinary)
	return s
}

// weeklyPattern returns each night's demand over the mean of its week, which may
// differ between summer and winter.
func weeklyPattern(levels []level) *[hotel.Year]float64 {
	var year wheel
	var overall [7]ratio
	var all ratio
	for i := 3; i+3 < len(levels); i++ {
		var week ratio
		for _, l := range levels[i-3 : i+4] {
			week.add(l.weight, ratio{l.rooms, 1})
		}
		if l := levels[i]; l.weight > 0 {
			r := ratio{l.rooms, week.over / week.under}
			year[dayOfYear(l.night)].add(l.weight, r)
			overall[dayOfYear(l.night)%7].add(l.weight, r)
			all.add(1, ratio{r.under, 1})
		}
	}
	const overallNights = 8
	night := all.toward(1, 1)
	var pattern [hotel.Year]float64
	for day, r := range year.smooth(weekdayWidth, 7) {
		pattern[day] = r.toward(overall[day%7].toward(1, night/2), overallNights*night)
	}
	return &pattern
}

// withoutOutliers returns the rooms of each level, capped so that one surge does
// not raise the weeks around it in every later year.
func withoutOutliers(levels []level, weekly *[hotel.Year]float64) []float64 {
	const span, chance = 14, 3
	rooms := make([]float64, len(levels))
	var around []float64
	for i, l := range levels {
		around = around[:0]
		for _, near := range levels[max(0, i-span):min(len(levels), i+span+1)] {
			if near.weight > 0 {
				around = append(around, near.rooms/weekly[dayOfYear(near.night)])
			}
		}
		if l.weight > 0 {
			rooms[i] = min(l.rooms, outlier*features.Median(around)*weekly[dayOfYear(l.night)]+chance)
		}
	}
	return rooms
}

func (s *Season) fitEvents(levels []level, events []hotel.Event) {
	const priorRooms = 10
	seen := make(map[string]ratio)
	for _, l := range levels {
		if name, listed := eventOn(events, l.night); listed {
			r := seen[name]
			r.add(l.weight, ratio{l.rooms, s.Rooms[dayOfYear(l.night)]})
			seen[name] = r
		}
	}
	s.Events = make(map[string]float64, len(seen))
	for name, r := range seen {
		s.Events[name] = r.toward(1, priorRooms)
	}
}

// keepRecurring adds back the part of each night's departure from the smooth
// season that comes again, as New Year's Eve does. That part is the regression
// of one year's departures on the year's before.
func (s *Season) keepRecurring(levels []level) {
	const guess, guessNights = 0.15, 60
	miss := func(l level) float64 { return l.rooms - s.Rooms[dayOfYear(l.night)] }
	var year wheel
	var again, square ratio
	for i, l := range levels {
		year[dayOfYear(l.night)].add(l.weight, ratio{miss(l), 1})
		square.add(l.weight, ratio{miss(l) * miss(l), 1})
		if i >= hotel.Year {
			before := levels[i-hotel.Year]
			again.add(l.weight*before.weight, ratio{miss(l) * miss(before), miss(before) * miss(before)})
		}
	}
	share := max(0, min(0.9, again.toward(guess, guessNights*square.toward(1, 1))))
	for day, r := range year {
		s.Rooms[day] = max(0, s.Rooms[day]+share*r.over/(1-share+share*r.under))
	}
}
