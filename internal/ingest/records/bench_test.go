package records_test

import (
	"bytes"
	"os/exec"
	"testing"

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
		u, err := records.Read(b.Context(), bytes.NewReader(file), new(inn()), today, records.Options{Kind: records.Reservations})
		if err != nil {
			b.Fatal(err)
		}
		for _, err := range u.Bookings(0).Batches {
			if err != nil {
				b.Fatal(err)
			}
		}
		u.Close()
	}
}
