package schedule

import (
	"slices"
	"testing"
	"time"

	"pricer/db"
	"pricer/hotel"
)

// firings sweeps every ten minutes, except while down, and returns the local times of the runs.
func firings(t *testing.T, zone, expression, from string, days int, down func(time.Time) bool) (runs []string) {
	t.Helper()
	s := db.Schedule{Property: hotel.Property{Timezone: zone, Schedule: expression}}
	start, err := time.ParseInLocation("2006-01-02 15:04", from, s.Property.Location())
	if err != nil {
		t.Fatal(err)
	}
	s.Since = start
	for now := start; now.Before(start.AddDate(0, 0, days)); now = now.Add(10 * time.Minute) {
		if today, isDue := Due(s, now.UTC()); isDue && (down == nil || !down(now)) {
			s.LastAsOf, runs = today, append(runs, now.Format("02 15:04"))
		}
	}
	return runs
}

func TestOnceALocalDay(t *testing.T) {
	for name, c := range map[string]struct {
		zone, expression, from string
		down                   func(time.Time) bool
		want                   []string
	}{
		"first due after creation": {"Asia/Bangkok", "0 3 * * *", "2026-05-10 08:00", nil, []string{"11 03:00", "12 03:00", "13 03:00"}},
		"clocks go forward":        {"Europe/Berlin", "30 2 * * *", "2026-03-28 00:00", nil, []string{"28 02:30", "29 03:00", "30 02:30"}},
		"clocks go back":           {"Europe/Berlin", "30 2 * * *", "2026-10-24 00:00", nil, []string{"24 02:30", "25 02:30", "26 02:30"}},
		"midnight is skipped":      {"America/Santiago", "0 0 * * *", "2026-09-04 12:00", nil, []string{"05 00:00", "06 01:00", "07 00:00"}},
		"fires every hour":         {"UTC", "0 * * * *", "2026-05-10 22:30", nil, []string{"10 23:00", "11 00:00", "12 00:00", "13 00:00"}},
		"Sunday is 7 too":          {"UTC", "0 3 * * 7", "2026-05-09 00:00", nil, []string{"10 03:00"}},
		"a range up to 7":          {"UTC", "0 3 * * 6-7", "2026-05-09 00:00", nil, []string{"09 03:00", "10 03:00"}},
		"off":                      {"UTC", "off", "2026-05-10 00:00", nil, nil},
		"after downtime": {"UTC", "0 3 * * *", "2026-05-10 00:00",
			func(now time.Time) bool { return now.Day() == 11 || now.Day() == 12 && now.Hour() < 9 }, []string{"10 03:00", "12 09:00"}},
	} {
		if got := firings(t, c.zone, c.expression, c.from, 3, c.down); !slices.Equal(got, c.want) {
			t.Errorf("%s: ran at %q, want %q", name, got, c.want)
		}
	}
}

func TestCheck(t *testing.T) {
	for expression, valid := range map[string]bool{"0 3 * * *": true, "@daily": true, "off": true, "0 0 29 2 *": true,
		"": false, "0 0 30 2 *": false, "CRON_TZ=UTC": false, "TZ=UTC 0 3 * * *": false, "at three": false} {
		if err := Check(expression); (err == nil) != valid {
			t.Errorf("%q: got %v", expression, err)
		}
	}
}

func TestStaleAt(t *testing.T) {
	p, run := hotel.Property{Timezone: "Asia/Bangkok", Schedule: "0 3 * * *"}, db.Run{AsOf: hotel.NewDate(2026, 5, 10)}
	if got := StaleAt(&p, run).Format(time.RFC3339); got != "2026-05-11T04:00:00+07:00" {
		t.Errorf("with a schedule: %s", got)
	}
	p.Schedule = hotel.ScheduleOff
	if got := StaleAt(&p, run).Format(time.RFC3339); got != "2026-05-11T00:00:00+07:00" {
		t.Errorf("without: %s", got)
	}
}
