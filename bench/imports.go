package main

import (
	"fmt"
	"net/http"
	"os"
	"strconv"
)

func (b *bench) psql(sql string) result {
	return b.run("psql", os.Getenv("DATABASE_URL"), "-qX", "-v", "ON_ERROR_STOP=1", "-c", sql)
}

// empty gives each timed load the same start: no reservations and no checkpoint owing.
func (b *bench) empty() {
	b.psql("TRUNCATE properties, reservations, bar, competitor_rates, forecasts, decisions CASCADE")
	b.psql("CHECKPOINT")
}

func (b *bench) imports() {
	table("Import", "Reservations", "`pricer import`", "Memory", "The same file again", "`psql \\copy`", "Times psql")
	b.run("pricer", "migrate")
	for _, rows := range []int{100_000, 1_000_000} {
		file := b.save("reservations.csv", "genreservations", "-rows", strconv.Itoa(rows), "-seed", "7003")
		load := func() result { return b.run("pricer", "import", file, "--property", "large") }
		ours := b.typical(func() result { b.empty(); b.property("large", 5000); return load() })
		again := load()
		b.psql(fmt.Sprintf(`\copy reservations TO '%s' CSV`, b.path("copy.csv")))
		peer := b.typical(func() result {
			b.empty()
			return b.psql(fmt.Sprintf(`\copy reservations FROM '%s' CSV`, b.path("copy.csv")))
		})
		row("%d | %.2f s | %.0f MB | %.2f s | %.2f s | %.2f×", rows, ours.seconds, ours.megabytes, again.seconds, peer.seconds, ours.seconds/peer.seconds)
	}

	b.empty()
	b.property("large", 5000)
	b.property("empty", 5000)
	b.run("pricer", "import", b.path("reservations.csv"), "--property", "large")
	s := b.pricer()
	defer s.stop()
	post := func(property string) float64 {
		return 1000 * medianSeconds(201, func(i int) result {
			return s.call(http.DefaultClient, http.MethodPost, "/v1/properties/"+property+"/reservations",
				fmt.Sprintf(`[{"id":"posted-%d","booked_on":"2026-01-05","arrival":"2026-03-02","departure":"2026-03-04","rate":120}]`, i))
		})
	}
	large, empty := post("large"), post("empty")
	table("One reservation posted", "To a hotel with a million", "To an empty hotel", "Ratio")
	row("%.2f ms | %.2f ms | %.2f×", large, empty, large/empty)
	b.empty()
}
