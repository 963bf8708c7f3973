package demand_test

import (
	"fmt"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
)

// Each night, the public books four rooms a week ahead, and a firm two on the day before.
func ExampleModel_Forecast() {
	today, p := hotel.NewDate(2026, 6, 1), hotel.NewProperty("inn")
	p.Rooms, p.BaseBAR = 20, 100_00
	var h hotel.History
	for night := today - 400; night < today+30; night++ {
		stay := hotel.Reservation{BookedOn: night - 7, Arrival: night, Departure: night + 1, Rooms: 4, Total: 400_00, Status: hotel.Confirmed}
		firm := stay
		firm.BookedOn, firm.Rooms, firm.Total, firm.Segment = night-1, 2, 140_00, "Corporate"
		h.Reservations = append(h.Reservations, stay, firm)
	}
	m := features.NewMorning(p, h, today)
	model, _ := demand.Fit(m)
	n := model.Forecast(m, 30, &model.Belief(0, 1).Guests)[20]
	fmt.Printf("public %.0f, contract %.0f at %.1f of BAR\n", n.Expected(hotel.Public), n.Expected(hotel.Contract), n.Pays[hotel.Contract])
	// Output: public 4, contract 2 at 0.7 of BAR
}
