// Package schedule reads a property's cron expression: when a run is due, and
// when a calendar is overdue.
package schedule

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"pricer/db"
	"pricer/hotel"
)

// Check refuses a schedule that is not "off" or a cron expression that fires.
func Check(expression string) error {
	if expression == hotel.ScheduleOff {
		return nil
	}
	if _, fires := nextFiring(expression, hotel.MinDate.Time()); !fires {
		return hotel.Invalidf("schedule %q is not \"off\" or a cron expression that ever fires, such as \"0 3 * * *\" (minute, hour, day, month, weekday)", expression)
	}
	return nil
}

// nextFiring works on wall-clock time, written as UTC. A wall clock has no gap
// or overlap to cron, so a time that a clock change skips falls due as the
// clocks jump past it.
func nextFiring(expression string, after time.Time) (time.Time, bool) {
	if strings.Contains(expression, "TZ=") { // the zone is the property's
		return time.Time{}, false
	}
	schedule, err := cron.ParseStandard(sundayAsZero(expression))
	if err != nil {
		return time.Time{}, false
	}
	next := schedule.Next(after)
	return next, !next.IsZero()
}

// sundayAsZero rewrites the weekday 7, which crontabs allow and the parser does not.
func sundayAsZero(expression string) string {
	fields := strings.Fields(expression)
	if len(fields) != 5 {
		return expression
	}
	days := strings.Split(fields[4], ",")
	for i, day := range days {
		span, every, _ := strings.Cut(day, "/")
		first, ends := strings.CutSuffix(span, "-7")
		from, fromErr := strconv.Atoi(first)
		step, stepErr := strconv.Atoi(cmp.Or(every, "1"))
		switch {
		case day == "7" || day == "7-7":
			days[i] = "0"
		case ends && fromErr == nil && stepErr == nil && step > 0:
			if days[i] = fmt.Sprintf("%d-6/%d", from, step); (7-from)%step == 0 {
				days[i] += ",0"
			}
		}
	}
	return strings.Join(append(fields[:4], strings.Join(days, ",")), " ")
}

func wallClock(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.Add(time.Duration(offset) * time.Second).UTC()
}

// Due returns the morning to run now, if the schedule has fired since its last
// run. However many firings were missed, that is one run, for today.
func Due(s db.Schedule, now time.Time) (hotel.Date, bool) {
	zone := s.Property.Location()
	wall, after := wallClock(now, zone), wallClock(s.Since, zone)
	today := hotel.DateOf(wall)
	if s.LastAsOf == today {
		return today, s.Retry && s.Property.Schedule != hotel.ScheduleOff
	}
	if ended := lastInstant(s.LastAsOf); ended.After(after) {
		after = ended
	}
	next, fires := nextFiring(s.Property.Schedule, after)
	return today, fires && !next.After(wall)
}

func lastInstant(day hotel.Date) time.Time { return day.Add(1).Time().Add(-time.Second) }

// StaleAt returns the instant from which a run's calendar is out of date: the
// end of its day, or an hour after the next day's scheduled run is due.
func StaleAt(p *hotel.Property, run db.Run) time.Time {
	wall := run.AsOf.Add(1).Time()
	if next, fires := nextFiring(p.Schedule, lastInstant(run.AsOf)); fires && !run.Replay && hotel.DateOf(next) == run.AsOf+1 {
		wall = next.Add(time.Hour)
	}
	return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, p.Location())
}
