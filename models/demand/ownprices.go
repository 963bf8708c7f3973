package demand

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/response"
)

// ownSlope returns how demand moved with the hotel's own prices from night to
// night, or nil unless those look random.
func (d *Model) ownSlope(m *features.Morning, past []entry) *response.Slope {
	first, end := history(m)
	prices := uploadedPrices(m, first, end)
	if !response.LooksRandom(prices) {
		if prices = paidPrices(m, first, end); !response.LooksRandom(prices) {
			return nil
		}
	}
	stays, demands := make([]float64, len(prices)), make([]float64, len(prices))
	public := &d.Kinds[hotel.Public]
	for i := range past {
		e := &past[i]
		stays[i], demands[i] = math.NaN(), math.NaN()
		if seen := e.seen(hotel.Public, public.Curves.shares(e.night)); seen > 0 && i >= reach && i+reach < len(prices) {
			stays[i], demands[i] = blend(&public.Stays[e.night.Weekday()], prices[i-reach:]), math.Log((e.rooms(hotel.Public)+0.5)/seen)
		}
	}
	return response.FitSlope(stays, demands)
}

// blend returns the mean price of the stays that hold a night, passing over
// the nights that none of them reaches.
func blend(s *Stays, prices []float64) (mean float64) {
	for j, weight := range s.Blend {
		if weight > 0 {
			mean += weight * prices[j]
		}
	}
	return mean
}

// uploadedPrices returns the log of each night's uploaded BAR, or NaN.
func uploadedPrices(m *features.Morning, first, end hotel.Date) []float64 {
	prices := make([]float64, end-first)
	for i := range prices {
		prices[i] = math.NaN()
		if base := m.BaseBAR(first.Add(i)); base.Source == features.Uploaded {
			prices[i] = math.Log(float64(base.Rate))
		}
	}
	return prices
}

// paidPrices returns the log of the one rate that each night's public guests paid. It
// is NaN where Pricer set the rate or they paid several, whose mix follows demand.
func paidPrices(m *features.Morning, first, end hotel.Date) []float64 {
	const sameRate = 1.02
	least, most := make([]float64, end-first), make([]float64, end-first)
	floats.AddConst(math.Inf(1), least)
	for i := range m.Holds {
		h := &m.Holds[i]
		for night := max(first, h.Arrival); night < min(end, h.Departure); night++ {
			if rate := float64(h.Revenue(night)) / float64(h.Rooms); rate > 0 && h.Kind() == hotel.Public {
				least[night-first], most[night-first] = min(least[night-first], rate), max(most[night-first], rate)
			}
		}
	}
	prices := make([]float64, end-first)
	for i := range prices {
		prices[i] = math.NaN()
		if m.OnSale(first.Add(i)) == nil && most[i] > 0 && most[i] < sameRate*least[i] {
			prices[i] = math.Log(most[i])
		}
	}
	return prices
}
