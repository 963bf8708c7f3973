package ingest_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"testing"

	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/ingest"
	"pricer/internal/ingest/records"
)

// benchmarkImport times the last of the files, each time into a new property that has had the others.
func benchmarkImport(b *testing.B, files ...[]byte) {
	store := dbtest.New(b)
	for n := 0; b.Loop(); n++ {
		b.StopTimer()
		id := fmt.Sprint("p", n)
		dbtest.Property(b, store, id)
		for i, file := range files {
			if i == len(files)-1 {
				b.StartTimer()
			}
			in := ingest.Upload{Body: bytes.NewReader(file), Options: records.Options{Kind: hotel.ReservationRecords, Complete: new(false)}}
			if _, err := ingest.Import(b.Context(), store, id, "test", ledgerDay.Time(), in); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkImport(b *testing.B) {
	file, err := exec.Command("go", "run", "pricer/bench/genreservations", "-rows", "500000").Output()
	if err != nil {
		b.Fatal(err)
	}
	benchmarkImport(b, file)
}

// BenchmarkWithoutIDs is the worst case for matching: every row has the same
// dates, and none is a version of a stored one.
func BenchmarkWithoutIDs(b *testing.B) {
	for _, rows := range []int{10_000, 100_000} {
		rng := rand.New(rand.NewPCG(1, 0))
		file := func(segment string, lowest int) []byte {
			text := []byte("booked_on,arrival,nights,rate,segment\n")
			for range rows {
				text = fmt.Appendf(text, "2026-05-01,2026-06-01,1,%d,%s\n", lowest+rng.IntN(5000), segment)
			}
			return text
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) { benchmarkImport(b, file("Group", 50), file("Direct", 6000)) })
	}
}
