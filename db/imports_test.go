package db_test

import (
	"cmp"
	"reflect"
	"slices"
	"testing"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
)

func TestHistoryComesBackAsItWasPut(t *testing.T) {
	t.Parallel()
	store := dbtest.New(t)
	dbtest.Property(t, store, "inn")
	dbtest.Property(t, store, "other")
	day := hotel.NewDate(2026, 3, 1)
	want := hotel.History{
		Reservations: []hotel.Reservation{
			{BookedOn: hotel.MinDate, Arrival: day, Departure: day, Rooms: 1, Total: -5, Status: hotel.NoShow},
			{ID: "a'é", BookedOn: day - 9, Arrival: day, Departure: day + 2, CancelledOn: day - 1, ModifiedOn: day + 30, Rooms: 3, Total: 70,
				Nightly: []hotel.Money{30, 40}, Status: hotel.Cancelled,
				Traits: hotel.Traits{Segment: "s", RoomType: "r", Channel: "c", Deposit: "d", CustomerType: "t"}},
		},
		BAR:             []hotel.BAR{{Date: day, Rate: 1501}},
		CompetitorRates: []hotel.CompetitorRate{{Competitor: "Lodge", Date: day, ShoppedOn: day - 1, SoldOut: true}},
		Forecasts:       []hotel.Forecast{{Date: day, MadeOn: day - 1, Rooms: 80.5}},
		Decisions:       []hotel.Decision{{Date: day, DecidedOn: day - 1, Adjustment: -0.1}},
	}
	var revisions []int64
	for _, id := range []string{"inn", "inn", "other"} {
		err := store.Change(t.Context(), id, func(tx *db.Tx) error {
			defer func() { revisions = append(revisions, tx.Revision) }()
			return ingest.PutHistory(t.Context(), tx, want, day, "test")
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	got, err := db.Read(t.Context(), store, "inn", func(tx *db.Tx) (hotel.History, error) { return tx.History(t.Context(), day) })
	slices.SortFunc(got.Reservations, func(a, b hotel.Reservation) int { return cmp.Compare(a.ID, b.ID) })
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
	var nulls int
	err = store.Pool.QueryRow(t.Context(), `SELECT count(*) FROM reservations WHERE num_nulls(id, segment, nightly, more, detail) = 5`).Scan(&nulls)
	if err != nil || nulls != 2 {
		t.Errorf("what is empty is NULL in %d rows, want 2; %v", nulls, err)
	}
	if revisions[0] == 0 || revisions[1] != revisions[0] {
		t.Errorf("revisions %v: the first import must count, and its repeat must not", revisions)
	}
}
