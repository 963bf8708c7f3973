package performance

import (
	"math"

	"pricer/features"
	"pricer/hotel"
	"pricer/models/demand"
	"pricer/pricing"
)

// Forecast is of a period's final figures, with their 80% intervals. Nights that are
// over count as they ended. All of it is nil if a night to come has no forecast.
type Forecast struct {
	ForecastRooms   *float64 `json:"forecast_rooms" example:"4630.5" doc:"Final rooms. Null if no run has forecast every night to come."`
	RoomsLow        *float64 `json:"forecast_rooms_low" doc:"Lower end of the 80% interval."`
	RoomsHigh       *float64 `json:"forecast_rooms_high"`
	ForecastRevenue *float64 `json:"forecast_revenue" example:"351200.25"`
	RevenueLow      *float64 `json:"forecast_revenue_low"`
	RevenueHigh     *float64 `json:"forecast_revenue_high"`
}

// NightForecast is a run's forecast of one night, in rooms and in minor units.
type NightForecast struct {
	pricing.Outlook
	Revenue float64
	// Rate is that of the rooms still to come, and ToCome their revenue.
	Rate, ToCome float64
}

const (
	// Errors of two nights d days apart are correlated by exp(-d/errorDays).
	errorDays = 21
	// rateDoubt is the half width of the 80% interval of the rate still to come, as a share of it.
	rateDoubt = 0.08
)

// Revenues puts a price on a run's forecast of rooms. The books earn their own rates, each
// booking by its chance to stay. Each kind of business still to come pays its usual multiple
// of BAR, and the public of Pricer's rate where that is on sale.
func Revenues(m *features.Morning, model *demand.Model, c *pricing.Calendar, onSale *hotel.PriceList) []NightForecast {
	if model == nil {
		return nil
	}
	type books struct{ rooms, revenue float64 }
	held := make([][hotel.Kinds]books, len(c.Nights))
	for r := range model.Cancel.Risks(m.Books, m.AsOf) {
		if r.Until != features.Open {
			continue
		}
		chance := r.Chance(m.AsOf)
		for night := max(r.Arrival, m.AsOf); night < min(r.Departure, m.AsOf.Add(len(held))); night++ {
			b := &held[night-m.AsOf][r.Kind()]
			b.rooms, b.revenue = b.rooms+chance*float64(r.Rooms), b.revenue+chance*float64(r.Revenue(night))
		}
	}
	nights := make([]NightForecast, len(c.Nights))
	for i, night := range c.Nights {
		n, pickup := NightForecast{Outlook: night.Outlook}, 0.0
		for kind := range hotel.Kinds {
			bar := night.Base.Rate
			if kind == hotel.Public && onSale != nil {
				if j, listed := onSale.Index(m.AsOf.Add(i)); listed {
					bar = onSale.Rates[j]
				}
			}
			rate := float64(bar) * model.Pays(kind, m.AsOf.Add(i))
			n.ToCome, pickup = n.ToCome+float64(n.Pickup[kind])*rate, pickup+float64(n.Pickup[kind])
			if b := held[i][kind]; b.rooms > 0 {
				rate = b.revenue / b.rooms
			}
			n.Revenue += float64(n.Held[kind]) * rate
		}
		if n.Revenue += n.ToCome; n.Rooms > 0 {
			const oneRoom = 1 // at the night's mean rate, for a night with no pickup
			n.Rate = (n.ToCome + oneRoom*n.Revenue/n.Rooms) / (pickup + oneRoom)
		}
		n.Known = n.Known && (n.Rooms == 0 || n.Held != [hotel.Kinds]float32{} || pickup > 0) // an old run has no kinds
		nights[i] = n
	}
	return nights
}

// spread sums errors that are correlated from one night to the next.
type spread struct{ variance, carried float64 }

func (s *spread) add(deviation float64) {
	s.carried *= math.Exp(-1.0 / errorDays)
	s.variance += deviation * (deviation + 2*s.carried)
	s.carried += deviation
}

func (s Sources) forecast(span hotel.Span) Forecast {
	past := s.sum(hotel.Span{From: span.From, To: min(span.To, s.AsOf-1)}, s.AsOf)
	rooms, revenue, toCome := float64(past.rooms), float64(past.revenue), 0.0
	var fewer, more, less, extra spread
	for i := max(0, span.From.Sub(s.AsOf)); i <= span.To.Sub(s.AsOf); i++ {
		if i >= len(s.Outlook) || !s.Outlook[i].Known {
			return Forecast{}
		}
		n := &s.Outlook[i]
		rooms, revenue, toCome = rooms+n.Rooms, revenue+n.Revenue, toCome+n.ToCome
		fewer.add(n.Rooms - n.Low)
		more.add(n.High - n.Rooms)
		less.add((n.Rooms - n.Low) * n.Rate)
		extra.add((n.High - n.Rooms) * n.Rate)
	}
	money, rates := s.Property.Currency, rateDoubt*toCome
	inRooms := func(x float64) *float64 { return new(rounded(x, 1)) }
	inMoney := func(x float64) *float64 { return new(rounded(money.MajorOf(x), money.Digits)) }
	return Forecast{
		inRooms(rooms), inRooms(rooms - math.Sqrt(fewer.variance)), inRooms(rooms + math.Sqrt(more.variance)),
		inMoney(revenue), inMoney(max(min(revenue, float64(past.revenue)), revenue-math.Hypot(math.Sqrt(less.variance), rates))), inMoney(revenue + math.Hypot(math.Sqrt(extra.variance), rates)),
	}
}
