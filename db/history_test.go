package db_test

import (
	"testing"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/sharedtest"
)

func BenchmarkHistoryOfTheResort(b *testing.B) {
	h, store, asOf := hotel.History{Reservations: sharedtest.Resort(b)}, dbtest.New(b), hotel.NewDate(2017, 9, 1)
	dbtest.Property(b, store, "resort")
	err := store.Change(b.Context(), "resort", func(tx *db.Tx) error { return ingest.PutHistory(b.Context(), tx, h, asOf, "test") })
	for b.Loop() && err == nil {
		h, err = db.Read(b.Context(), store, "resort", func(tx *db.Tx) (hotel.History, error) { return tx.History(b.Context(), asOf) })
	}
	if err != nil || len(h.Reservations) != 40_060 {
		b.Fatal(len(h.Reservations), err)
	}
}
