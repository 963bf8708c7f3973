package market

import (
	"math"
	"time"

	"pricer/hotel"
)

// The hotel shops its competitors once a week.
const (
	shopDay    = time.Monday
	shopNights = 60
)

// competitors holds each one's rate as a multiple of the town's, and the demand
// at which it fills.
var competitors = []struct {
	name            string
	position, fills float64
}{{"Harbour House", 0.96, 2.1}, {"The Linden", 1.08, 2.5}, {"Grand Meridian", 1.24, 3}}

// shop appends what competitors ask on day for that many nights. They too notice
// a surge only as the night draws near.
func (w *World) shop(rates []hotel.CompetitorRate, day hotel.Date, nights int) []hotel.CompetitorRate {
	const noticeDays, noise = 30.0, 0.04
	r := w.random(shopStream, day)
	for date := day; date < min(day.Add(nights), w.End); date++ {
		n, noticed := w.nights[date-w.First], noticeDays/(noticeDays+float64(date-day))
		town := w.Worth.Rate(date) * math.Pow(n.rivals, noticed)
		for _, c := range competitors {
			seen := hotel.CompetitorRate{Competitor: c.name, Date: date, ShoppedOn: day, SoldOut: n.usual*n.surge*noticed > c.fills}
			if !seen.SoldOut {
				seen.Rate = w.whole(town * c.position * math.Exp(noise*r.NormFloat64()))
			}
			rates = append(rates, seen)
		}
	}
	return rates
}
