package ingest_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
	"pricer/internal/sharedtest"
)

func TestMain(m *testing.M) { os.Exit(dbtest.Main(m)) }

// ledger imports into one property and reads its books. Its dates are in 2026,
// and files write them as 26-05-01.
type ledger struct {
	t     *testing.T
	store *db.Store
	id    string
}

var (
	june1     = hotel.NewDate(2026, 6, 1)
	ledgerDay = hotel.NewDate(2026, 7, 1)
)

func newLedger(t *testing.T, store *db.Store) ledger {
	id := fmt.Sprint("p", rand.Uint64())
	dbtest.Property(t, store, id)
	return ledger{t, store, id}
}

func (l ledger) change(f func(tx *db.Tx) error) {
	l.t.Helper()
	if err := l.store.Change(l.t.Context(), l.id, f); err != nil {
		l.t.Fatal(err)
	}
}

// try imports a file of reservations.
func (l ledger) try(file string, o records.Options) (*records.Report, error) {
	o.Kind = hotel.ReservationRecords
	body := strings.NewReader(shortYear.ReplaceAllString(file, "20$0"))
	return ingest.Import(l.t.Context(), l.store, l.id, "test", ledgerDay.Time().Add(12*time.Hour), ingest.Upload{Body: body, Options: o})
}

var shortYear = regexp.MustCompile(`\b2\d-\d\d-\d\d`)

func (l ledger) put(file string, options ...records.Options) records.Report {
	l.t.Helper()
	report, err := l.try(file, append(options, records.Options{})[0])
	if err != nil {
		l.t.Fatalf("%v\n%.2000s", err, file)
	}
	return *report
}

func (l ledger) undo(id int64) {
	l.t.Helper()
	l.change(func(tx *db.Tx) error {
		_, err := tx.UndoImport(l.t.Context(), id, "test")
		return err
	})
}

// books returns "rooms/revenue" of the first three nights of June, on a morning in May.
func (l ledger) books(mayDay int) (text string) {
	l.t.Helper()
	l.change(func(tx *db.Tx) error {
		morning := hotel.NewDate(2026, 5, mayDay)
		reservations, err := tx.Reservations(l.t.Context(), morning)
		books := features.NewBooks(reservations, morning)
		for night := june1; night < june1+3; night++ {
			tally := books.Tally(night, morning)
			text += fmt.Sprintf(" %d/%d", tally.Rooms, tally.Revenue/100)
		}
		return err
	})
	return strings.TrimSuffix(strings.TrimSuffix(text[1:], " 0/0"), " 0/0")
}

// export makes a file from rows of "id,rate,status,cancelled_on", all booked on
// 1 May for the night of 1 June.
func export(rows ...string) string {
	return "booked_on,arrival,nights,id,rate,status,cancelled_on\n26-05-01,26-06-01,1," + strings.Join(rows, "\n26-05-01,26-06-01,1,")
}

// later is a row that shows an export to be from 20 May or after.
const later = "\n26-05-20,26-08-01,1,Z,1,ok,"

func TestOverlappingExports(t *testing.T) {
	t.Parallel()
	store := dbtest.New(t)
	const (
		stands, gone5, gone8, goneUndated = ",100,ok,", ",100,cancelled,26-05-05", ",100,cancelled,26-05-08", ",100,cancelled,"

		versions = "id,booked_on,arrival,nights,rate,modified_on,room\n"
		v1, v2   = versions + "A,26-05-01,26-06-01,1,100,,", versions + "A,26-05-01,26-06-01,2,90,26-05-05,"
		nights   = "id,booked_on,stay_date,rate\n"
		stay     = "id,booked_on,arrival,departure,stay_date,rate\n"
		rooms    = "id,booked_on,arrival,nights,room_type,rate,status,cancelled_on"
		a        = "\nA,26-05-01,26-06-01,1,"
		counted  = "id,booked_on,arrival,nights,rooms,rate,status,cancelled_on,modified_on"
		noID     = "booked_on,arrival,nights,rooms,rate,segment\n26-05-01,26-06-01,"
		json     = `[{"id":"A","booked_on":"26-05-01","arrival":"26-06-01","departure":"26-06-02","rate":100}]`
	)
	for name, c := range map[string]struct {
		files      []string
		may3, may9 string
	}{
		"booked 1 May, cancelled 5 May":             {[]string{export("A" + stands), export("A" + gone5)}, "1/100", "0/0"},
		"a stale export":                            {[]string{export("A" + gone5), export("A" + stands)}, "1/100", "0/0"},
		"the same export after a backdated":         {[]string{export("A"+stands) + later, export("A" + gone5), export("A"+stands) + later}, "1/100", "0/0"},
		"reinstated by a later export":              {[]string{export("A" + gone5), export("A"+stands) + later}, "1/100", "1/100"},
		"reinstated by a program":                   {[]string{export("A" + gone5), json}, "1/100", "1/100"},
		"undated, then a stale export":              {[]string{export("A"+stands) + later, export("A" + goneUndated), export("A"+stands) + later}, "0/0", "0/0"},
		"a cancellation keeps its date":             {[]string{export("A" + gone5), export("A"+goneUndated) + later}, "1/100", "0/0"},
		"a corrected price":                         {[]string{export("A" + stands), export("A,120,ok,")}, "1/120", "1/120"},
		"version 1 again after version 2":           {[]string{v1, v2, v1}, "1/100", "1/90 1/90"},
		"version 2 first":                           {[]string{v2, v1}, "1/100", "1/90 1/90"},
		"a version drops one of two rooms":          {[]string{v1 + "7\nA,26-05-01,26-06-02,2,50,,8", v2}, "1/100 1/50 1/50", "1/90 1/90"},
		"no ids, twice":                             {[]string{export(stands, stands, gone5), export(gone5, stands, stands)}, "3/300", "2/200"},
		"no ids, one more":                          {[]string{export(stands, stands), export(stands, stands, stands)}, "3/300", "3/300"},
		"no ids, one now cancelled":                 {[]string{export(stands, stands), export(gone5, stands)}, "2/200", "1/100"},
		"no ids, only the changed rows":             {[]string{export(stands, stands, stands), export(gone5), export(gone8), export(gone8)}, "3/300", "1/100"},
		"no ids, the right one is cancelled":        {[]string{export(",70,ok,", stands, ",80,ok,"), export(gone5)}, "3/250", "2/150"},
		"no ids, new prices":                        {[]string{export(stands, gone5), export(",0,cancelled,26-05-05", ",120,ok,")}, "2/220", "1/120"},
		"no ids, a stale export":                    {[]string{export(stands, gone5), export(stands, stands)}, "2/200", "1/100"},
		"no ids, a cancellation without date":       {[]string{export(stands, stands, gone5), export(goneUndated)}, "3/300", "2/200"},
		"ids after none":                            {[]string{export(stands, stands, ",70,ok,"), export("A"+stands, "B"+gone5, "C"+stands), export("A" + gone8)}, "4/370", "2/170"},
		"none after ids":                            {[]string{export("A"+stands, "B"+gone5), export(gone8, gone5, ",70,ok,"), export("A" + stands)}, "3/270", "1/70"},
		"rooms changed on different days":           {[]string{versions + a[1:] + "100,26-05-02,101" + a + "120,26-05-07,102"}, "2/220", "2/220"},
		"one of two rooms changed again":            {[]string{versions + a[1:] + "100,26-05-02,101" + a + "120,26-05-02,102" + a + "150,26-05-07,102"}, "2/220", "2/250"},
		"nights changed on different days":          {[]string{"id,booked_on,stay_date,rate,modified_on\nA,26-05-01,26-06-01,10,26-05-01\nA,26-05-01,26-06-02,20,26-05-08"}, "1/10 1/20", "1/10 1/20"},
		"an upgrade in a log of changes":            {[]string{rooms + ",modified_on" + a + "DBL,100,ok,,26-05-01" + a + "SUI,150,ok,,26-05-05"}, "1/100", "1/150"},
		"rooms of one type":                         {[]string{rooms + a + "DBL,100,ok," + a + "DBL,120,ok," + a + "DBL,120,ok," + a + "DBL" + gone5}, "4/440", "3/340"},
		"only the cancelled room":                   {[]string{rooms + a + "DBL,100,ok," + a + "SUI,150,ok,", rooms + a + "SUI,0,cancelled,26-05-05"}, "2/250", "1/100"},
		"only the cancelled room, as a version":     {[]string{rooms + a + "DBL,100,ok," + a + "DBL,100,ok,", rooms + ",modified_on" + a + "DBL" + gone5 + ",26-05-05"}, "2/200", "1/100"},
		"a cancellation that names no room":         {[]string{rooms + a + "DBL,100,ok," + a + "SUI,150,ok,", export("A" + gone5)}, "2/250", "0/0"},
		"an emptied cancellation":                   {[]string{counted + a + "8,100,ok,,", counted + a + "0,,cancelled,26-05-05,"}, "8/800", "0/0"},
		"an emptied cancellation with its rate":     {[]string{counted + a + "8,100,ok,,", counted + a + "0,100,cancelled,26-05-05,"}, "8/800", "0/0"},
		"the morning's version after the evening's": {[]string{counted + a + "3,100,ok,,26-05-02 17:00", counted + a + "1,100,ok,,26-05-02 9:00 AM"}, "3/300", "3/300"},
		"one day's versions, newest first":          {[]string{counted + a + "3,100,ok,,26-05-02T17:00:00Z" + a + "1,100,cancelled,,26-05-02T09:00:00Z"}, "3/300", "3/300"},
		"an id that lost its zeros":                 {[]string{export("00123" + stands), export("123" + stands)}, "1/100", "1/100"},
		"no ids, another booking altogether":        {[]string{noID + "1,5,100,group", noID + "1,1,150,direct"}, "6/650", "6/650"},
		"no ids, a night longer":                    {[]string{noID + "1,1,100,direct", noID + "2,1,100,direct"}, "1/100 1/100", "1/100 1/100"},
		"ids for some rows only":                    {[]string{export(stands, ",70,ok,"), export("A"+stands, ",70,ok,", "B,70,ok,")}, "3/240", "3/240"},
		"no ids, two channels": {[]string{"booked,arrival,nights,rate,source\n26-05-01,26-06-01,1,100,Direct",
			"booked,arrival,nights,rate,source\n26-05-01,26-06-01,1,80,Agent"}, "2/180", "2/180"},
		"nights, a window that moves on": {[]string{nights + "A,26-05-01,26-06-01,10\nA,26-05-01,26-06-02,20", nights + "A,26-05-01,26-06-02,25\nA,26-05-01,26-06-03,30"},
			"1/10 1/25 1/30", "1/10 1/25 1/30"},
		"nights, a stay cut short": {[]string{stay + "A,26-05-01,26-06-01,26-06-03,26-06-01,10\nA,26-05-01,26-06-01,26-06-03,26-06-02,20",
			stay + "A,26-05-01,26-06-01,26-06-02,26-06-01,10"}, "1/10", "1/10"},
	} {
		l := newLedger(t, store)
		for _, file := range c.files {
			l.put(file)
		}
		if may3, may9 := l.books(3), l.books(9); may3 != c.may3 || may9 != c.may9 {
			t.Errorf("%s: got %s on 3 May and %s on 9 May, want %s and %s", name, may3, may9, c.may3, c.may9)
		}
		if again := l.put(c.files[len(c.files)-1]); again.Added+again.Changed != 0 {
			t.Errorf("%s: the last file again gives %s", name, &again)
		}
	}
}

func TestUndoingACancellationLetsTheStaleExportThrough(t *testing.T) {
	t.Parallel()
	l := newLedger(t, dbtest.New(t))
	wrong := l.put(export("A,100,cancelled,26-05-05"))
	if stale := l.put(export("A,100,ok,")); !strings.Contains(stale.String(), "1 shown as standing, but left cancelled") {
		t.Errorf("the report does not say that the cancellation stayed:\n%s", &stale)
	}
	if l.undo(wrong.Import); l.books(9) != "1/100" {
		t.Errorf("got %s", l.books(9))
	}
}

// Whichever imports are undone, in whatever order, each reservation is as the
// last of the remaining imports that carried it has it.
func TestUndoInAnyOrder(t *testing.T) {
	t.Parallel()
	l, rng := newLedger(t, dbtest.New(t)), rand.New(rand.NewPCG(3, 0))
	var ids []int64
	var files []map[int]int
	for step := range 60 {
		if i := rng.IntN(len(ids) + 1); i < len(ids) && rng.IntN(5) < 2 {
			l.undo(ids[i])
			ids, files = append(ids[:i], ids[i+1:]...), append(files[:i], files[i+1:]...)
		} else {
			rates, rows := map[int]int{}, []string{}
			for _, id := range rng.Perm(150)[:1+rng.IntN(40)] {
				rates[id] = 1 + id*rng.IntN(3)
				rows = append(rows, fmt.Sprintf("R%d,%d,ok,", id, rates[id]))
			}
			ids, files = append(ids, l.put(export(rows...)).Import), append(files, rates)
		}
		rates, revenue := map[int]int{}, 0
		for _, file := range files {
			maps.Copy(rates, file)
		}
		for _, rate := range rates {
			revenue += rate
		}
		if want := fmt.Sprintf("%d/%d", len(rates), revenue); l.books(9) != want {
			t.Fatalf("step %d: got %s, want %s", step, l.books(9), want)
		}
	}
}

// The resort's rows have no ids, and many share their dates and rate.
func TestResortInPartsIsTheWholeResort(t *testing.T) {
	t.Parallel()
	resort, store := sharedtest.Resort(t), dbtest.New(t)
	for name, day := range map[string]func(r hotel.Reservation) hotel.Date{
		"booking":   func(r hotel.Reservation) hotel.Date { return r.BookedOn },
		"departure": func(r hotel.Reservation) hotel.Date { return r.Departure },
	} {
		l, added := newLedger(t, store), 0
		for _, first := range []bool{true, false} {
			var file strings.Builder
			file.WriteString("booked,arrival,departure,total,status,cancelled_on,segment\n")
			for _, r := range resort {
				if day(r) < hotel.NewDate(2016, 7, 15) == first {
					fmt.Fprintf(&file, "%s,%s,%s,%d,%s,%s,%s\n", r.BookedOn, r.Arrival, r.Departure, r.Total, r.Status, r.CancelledOn, r.Segment)
				}
			}
			added += l.put(file.String()).Added
		}
		if added != len(resort) {
			t.Errorf("split by day of %s: %d of %d reservations were added", name, added, len(resort))
		}
	}
}
