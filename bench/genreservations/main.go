// Genreservations prints a made-up reservations export, the same for the same flags.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"pricer/hotel"
)

func main() {
	rows := flag.Int("rows", 1_000_000, "how many reservations")
	seed := flag.Uint64("seed", 1, "which ones")
	flag.Parse()

	segments := []string{"Leisure", "Corporate", "Group", "Online"}
	roomTypes := []string{"Single", "Double", "Suite"}
	rng, out := rand.New(rand.NewPCG(*seed, 0)), bufio.NewWriter(os.Stdout)
	fmt.Fprintln(out, "id,booked_on,arrival,departure,rooms,rate,status,cancelled_on,segment,room_type")
	for i := range *rows {
		arrival, lead := hotel.NewDate(2023, 1, 1).Add(rng.IntN(3*hotel.Year)), min(int(rng.ExpFloat64()*45), 500)
		status, cancelledOn := hotel.Confirmed, hotel.Date(0)
		if rng.IntN(4) == 0 {
			status, cancelledOn = hotel.Cancelled, arrival.Add(-rng.IntN(lead+1))
		}
		fmt.Fprintf(out, "R%08d,%s,%s,%s,%d,%.2f,%s,%s,%s,%s\n", i, arrival.Add(-lead), arrival, arrival.Add(1+rng.IntN(6)),
			1+rng.IntN(10)/9, 60+rng.Float64()*140, status, cancelledOn, segments[rng.IntN(len(segments))], roomTypes[rng.IntN(len(roomTypes))])
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}
