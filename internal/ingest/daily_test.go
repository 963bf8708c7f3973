package ingest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
	"pricer/internal/market"
)

var complete, incomplete = records.Options{Complete: new(true)}, records.Options{Complete: new(false)}

// asks reports whether err is a question that option answers.
func asks(err error, option string) bool {
	open, ok := errors.AsType[*records.Unsettled](err)
	return ok && open.Questions[0].Option == option
}

// standing makes a list of reservations that stand, all for the night of 1 June and booked on the day of May that is their number.
func standing(numbers ...int) string {
	file := "id,booked_on,arrival,nights,rate"
	for _, n := range numbers {
		file += fmt.Sprintf("\nS%d,26-05-%02[1]d,26-06-01,1,100", n)
	}
	return file
}

func TestACompleteFileIsAskedAboutOnce(t *testing.T) {
	t.Parallel()
	l := newLedger(t, dbtest.New(t))
	l.put(standing(1, 2, 3, 4, 5, 6))
	l.put("Confirmation code,Booked,Start date,Nights,Earnings\nHM1,26-05-02,26-06-01,1,70")
	l.put(standing(1)[:32] + "\nJuly,26-05-02,26-07-20,1,100")
	if _, err := l.try(standing(1, 2, 4, 5, 6, 7), records.Options{}); !asks(err, "complete") || l.books(30) != "7/670" {
		t.Fatalf("got %v and %s", err, l.books(30))
	}
	first := l.put(standing(1, 2, 4, 5, 6, 7), complete)
	if first.Lacking != 1 || l.books(5) != "5/470" || l.books(30) != "7/670" {
		t.Errorf("got %s on 5 May, %s on 30 May and %s", l.books(5), l.books(30), &first)
	}
	for _, step := range []struct{ what, file, want string }{
		{"the next day's", standing(2, 4, 5, 6, 7, 8), "7/670"},
		{"an earlier one again", standing(1, 2, 4, 5, 6, 7), "7/670"},
		{"only what is new", standing(9), "8/770"},
		{"one that has a reservation back", standing(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), "11/1070"},
	} {
		if report := l.put(step.file); l.books(30) != step.want {
			t.Errorf("%s: got %s after %s", step.what, l.books(30), &report)
		}
	}
	if _, err := l.try(standing(1, 2, 3, 10), records.Options{}); !asks(err, "complete") {
		t.Errorf("a file that lacks most of the books gives %v", err)
	}
	skipping := l.put(strings.Replace(standing(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), "02,26-06-01,1", "02,26-06-01,one", 1), records.Options{SkipBadRows: true})
	if skipping.Skipped != 1 || skipping.Lacking != 0 {
		t.Errorf("a bad row was taken for a cancellation: %s", &skipping)
	}
}

func TestUndoTakesBackACompleteFileAndItsAnswer(t *testing.T) {
	t.Parallel()
	l := newLedger(t, dbtest.New(t))
	l.put(standing(1, 2, 3, 4, 5))
	l.undo(l.put(standing(1, 2, 4, 5), complete).Import)
	if _, err := l.try(standing(1, 2, 4, 5), records.Options{}); !asks(err, "complete") || l.books(30) != "5/500" {
		t.Errorf("got %v and %s", err, l.books(30))
	}
	l.put(standing(1, 2, 4, 5), incomplete)
	if l.put(standing(1, 2, 4, 5, 6)); l.books(30) != "6/600" {
		t.Errorf("got %s", l.books(30))
	}
}

func TestTypedRecordsCanBeCompleteForASpan(t *testing.T) {
	t.Parallel()
	l := newLedger(t, dbtest.New(t))
	stay := func(id string, night hotel.Date) hotel.Reservation {
		return hotel.Reservation{ID: id, BookedOn: june1 - 30, Arrival: night, Departure: night + 1, Rooms: 1, Total: 10000, Status: hotel.Confirmed}
	}
	for _, in := range []ingest.Upload{
		{History: hotel.History{Reservations: []hotel.Reservation{stay("A", june1), stay("B", june1+1), stay("C", june1+2)}}},
		{Options: records.Options{Complete: new(true), Span: hotel.Span{From: june1 + 1, To: june1 + 1}}},
	} {
		in.Kind = hotel.ReservationRecords
		if _, err := ingest.Import(t.Context(), l.store, l.id, "test", ledgerDay.Time(), in); err != nil {
			t.Fatal(err)
		}
	}
	if got := l.books(30); got != "1/100 0/0 1/100" {
		t.Errorf("got %s", got)
	}
}

func TestACorrectedMappingReplacesTheImport(t *testing.T) {
	t.Parallel()
	l := newLedger(t, dbtest.New(t))
	const file = "Taken,Paid on,In,nights,rate\n26-05-01,26-05-03,26-06-01,1,100"
	wrong := l.put(file, records.Options{Map: []string{"booked_on=Paid on", "arrival=In"}})
	corrected := records.Options{Map: []string{"booked_on=Taken"}, DryRun: true}
	if preview := l.put(file, corrected); len(preview.Replaces) != 1 || l.books(2) != "0/0" || l.books(9) != "1/100" {
		t.Errorf("the dry run gives %s, and leaves %s", &preview, l.books(9))
	}
	corrected.DryRun = false
	if right := l.put(file, corrected); fmt.Sprint(right.Replaces) != fmt.Sprint([]int64{wrong.Import}) || l.books(2) != "1/100" || l.books(9) != "1/100" {
		t.Errorf("got %s and %s", &right, l.books(9))
	}
	if again := l.put(file); again.Unchanged != 1 || again.Replaces != nil {
		t.Errorf("with both mappings remembered, got %s", &again)
	}
}

func TestSomeRoomsOfAReservation(t *testing.T) {
	t.Parallel()
	store := dbtest.New(t)
	group := func(rooms ...string) string {
		return "id,booked_on,arrival,rate,room,nights\nG,26-05-01,26-06-01,10," + strings.Join(rooms, "\nG,26-05-01,26-06-01,10,")
	}
	byNight := "id,booked_on,stay_date,rate,room\nG,26-05-01,26-06-01,"
	payment := func(day, amount string) string {
		return "Date,Type,Confirmation code,Booking date,Start date,Nights,Amount\n" + day + ",Reservation,H1,26-05-01,26-06-01,2," + amount
	}
	four := group("101,1", "102,1", "103,1", "104,1")
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"one room extended":         {[]string{four, group("101,2")}, "4/40 1/10"},
		"and then another":          {[]string{four, group("101,2"), group("102,2")}, "4/40 2/20"},
		"one of two":                {[]string{group("101,1", "102,1"), group("102,2")}, "2/20 1/10"},
		"one room listed unchanged": {[]string{four, group("103,1")}, "4/40"},
		"listed whole, less one":    {[]string{four, group("101,1", "102,1", "104,1")}, "3/30"},
		"a room is moved":           {[]string{group("101,1", "102,1"), group("101,1", "205,1")}, "2/20"},
		"rooms of one type":         {[]string{group("Twin,1", "Twin,1", "Twin,1"), group("Twin,2")}, "3/30 1/10"},
		"two legs become one":       {[]string{group("101,1") + "\nG,26-05-01,26-06-02,10,102,1", group("101,2")}, "1/10 1/10"},
		"a night of one room":       {[]string{byNight + "10,101\nG,26-05-01,26-06-01,10,102", byNight + "15,102"}, "2/25"},
		"instalments in two files":  {[]string{payment("26-06-01", "120"), payment("26-06-02", "80")}, "1/100 1/100"},
		"a number used again":       {[]string{group("101,1"), "id,booked_on,arrival,nights,rate\nG,25-05-01,25-06-01,1,99"}, "1/10"},
		"and then corrected": {[]string{"id,booked_on,arrival,nights,rate\nG,25-05-01,25-06-01,1,99\nG,26-05-01,26-06-01,1,5",
			group("101,2"), "id,booked_on,arrival,nights,rate\nG,25-05-01,25-06-01,1,98"}, "1/10 1/10"},
	} {
		l := newLedger(t, store)
		for _, file := range c.files {
			l.put(file)
		}
		if again := l.put(c.files[len(c.files)-1]); l.books(30) != c.want || again.Added+again.Changed > 0 {
			t.Errorf("%s: got %s, want %s; the last file again gives %s", name, l.books(30), c.want, &again)
		}
	}
}

// dailyExport is a way in which a hotel's system lists its reservations on a morning.
type dailyExport struct {
	withoutIDs, ofChanges bool
	lists                 func(r hotel.Reservation, morning hotel.Date) bool
}

func goneBy(r hotel.Reservation, morning hotel.Date) bool {
	day, leaves := r.LeavesOn()
	return leaves && day < morning
}

func (e dailyExport) file(all []hotel.Reservation, morning hotel.Date, first bool, rng *rand.Rand) string {
	var file strings.Builder
	file.WriteString("Reservation,Created,Arrival,Departure,Rooms,Total,Status\n")
	for _, i := range rng.Perm(len(all)) {
		r, id, status := all[i], fmt.Sprint("R", i), "Confirmed"
		if e.withoutIDs {
			id = ""
		}
		if goneBy(r, morning) {
			status = "Cancelled"
		}
		if r.BookedOn < morning && (first || e.lists(r, morning)) && (e.ofChanges || !goneBy(r, morning)) {
			fmt.Fprintf(&file, "%s,%s,%s,%s,%d,%.2f,%s\n", id, r.BookedOn, r.Arrival, r.Departure, r.Rooms, float64(r.Total)/100, status)
		}
	}
	return file.String()
}

// The hotel answers the question whether its file is complete, if it is asked. It must be asked just once, or for changes never.
func TestSixtyDaysOfExportsLeaveTheTrueBooks(t *testing.T) {
	t.Parallel()
	store, start := dbtest.New(t), ledgerDay-70
	var all []hotel.Reservation
	for _, r := range market.Small(15, ledgerDay).History.Reservations {
		if r.Departure > start-20 && r.ModifiedOn == 0 && r.Status != hotel.NoShow { // an export from today on never shows a no-show go
			r.Nightly = nil
			all = append(all, r)
		}
	}
	for name, e := range map[string]dailyExport{
		"all that stands":         {lists: func(hotel.Reservation, hotel.Date) bool { return true }},
		"in house and to come":    {lists: func(r hotel.Reservation, morning hotel.Date) bool { return r.Departure >= morning }},
		"the same, without ids":   {withoutIDs: true, lists: func(r hotel.Reservation, morning hotel.Date) bool { return r.Departure >= morning }},
		"arrivals from yesterday": {lists: func(r hotel.Reservation, morning hotel.Date) bool { return r.Arrival >= morning-1 }},
		"two days of changes": {ofChanges: true,
			lists: func(r hotel.Reservation, morning hotel.Date) bool {
				return r.BookedOn >= morning-2 || goneBy(r, morning) && !goneBy(r, morning-2)
			}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l, rng, asked := newLedger(t, store), rand.New(rand.NewPCG(6, 0)), 0
			for morning := start; morning <= start+60; morning++ {
				file := e.file(all, morning, morning == start, rng)
				_, err := l.try(file, records.Options{})
				if asks(err, "complete") {
					asked++
					_, err = l.try(file, complete)
				}
				if err != nil {
					t.Fatal(morning, err)
				}
			}
			end := start + 60
			stored, err := db.Read(t.Context(), store, l.id, func(tx *db.Tx) ([]hotel.Reservation, error) { return tx.Reservations(t.Context(), end) })
			if err != nil || asked > 1 || e.ofChanges != (asked == 0) {
				t.Fatalf("asked %d times; %v", asked, err)
			}
			got, want := features.NewBooks(stored, end), features.NewBooks(all, end)
			for night := start - 20; night < end+hotel.Year; night++ {
				if got, want := got.Tally(night, end), want.Tally(night, end); got.Rooms != want.Rooms || got.Revenue != want.Revenue {
					t.Fatalf("%s: got %v, want %v", night, got, want)
				}
			}
		})
	}
}
