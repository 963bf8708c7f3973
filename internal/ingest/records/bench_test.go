package records_test

import (
	"bytes"
	"os/exec"
	"testing"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// BenchmarkReadAndBatch is an import of 200,000 reservations without Postgres.
func BenchmarkReadAndBatch(b *testing.B) {
	file, err := exec.Command("go", "run", "pricer/bench/genreservations", "-rows", "200000").Output()
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		u, err := records.Read(b.Context(), bytes.NewReader(file), new(inn()), today, records.Options{Kind: hotel.ReservationRecords})
		if err != nil {
			b.Fatal(err)
		}
		for _, err := range u.Bookings() {
			if err != nil {
				b.Fatal(err)
			}
		}
		u.Close()
	}
}
