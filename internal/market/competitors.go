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

// shop appends what competitors ask on day for that many nights.
func (w *World) shop(rates []hotel.CompetitorRate, day hotel.Date, nights int) []hotel.CompetitorRate {
	const noise = 0.04
	r := w.random(shopStream, day)
	for date := day; date < min(day.Add(nights), w.End); date++ {
		n, town := w.nights[date-w.First], w.townRate(date, day)
		for _, c := range competitors {
			seen := hotel.CompetitorRate{Competitor: c.name, Date: date, ShoppedOn: day, SoldOut: n.usual*n.surge*noticed(date, day) > c.fills}
			if !seen.SoldOut {
				seen.Rate = w.whole(town * c.position * math.Exp(noise*r.NormFloat64()))
			}
			rates = append(rates, seen)
		}
	}
	return rates
}

// townRate returns the competitors' level for night on day, in major units.
func (w *World) townRate(night, day hotel.Date) float64 {
	return w.Worth.Rate(night) * math.Pow(w.nights[night-w.First].rivals, noticed(night, day))
}

// noticed returns how much of a night's surge the competitors have seen by day.
func noticed(night, day hotel.Date) float64 {
	const halfway = 30
	return halfway / float64(halfway+night-day)
}
