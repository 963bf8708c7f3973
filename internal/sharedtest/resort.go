package sharedtest

import (
	"os"
	"testing"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// ResortProperty returns the settings of the resort whose reservations Resort returns.
func ResortProperty() hotel.Property {
	p := hotel.NewProperty("resort")
	p.Rooms, p.Currency, p.Timezone, p.Type = 187, hotel.Currency{Code: "EUR", Digits: 2}, "Europe/Lisbon", hotel.Resort
	return p
}

// Resort returns the 40,060 reservations of a real resort, as the importer reads
// them: hotel H1 of Antonio, de Almeida and Nunes, "Hotel booking demand
// datasets", Data in Brief 22 (2019). They have no ids.
func Resort(t testing.TB) []hotel.Reservation {
	t.Helper()
	file, err := os.Open(Path(t, "data/resort.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	upload, err := records.Read(t.Context(), file, new(ResortProperty()), hotel.MaxDate, records.Options{Kind: hotel.ReservationRecords})
	if err != nil {
		t.Fatal(err)
	}
	defer upload.Close()
	var reservations []hotel.Reservation
	for batch, err := range upload.Bookings() {
		if err != nil {
			t.Fatal(err)
		}
		for _, group := range batch {
			for _, booking := range group.Records {
				reservations = append(reservations, booking.Reservation)
			}
		}
	}
	return reservations
}
