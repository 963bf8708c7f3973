package serving

import (
	"strings"
	"time"

	"pricer/hotel"
)

// Stay is what a guest asks the price of. An empty RoomType and RatePlan are the plain BAR.
type Stay struct {
	Arrival            hotel.Date
	Nights             int
	RoomType, RatePlan string
}

// Quote is the price of a stay.
type Quote struct {
	AsOf     hotel.Date    `json:"as_of"`
	Stale    bool          `json:"stale"`
	Currency string        `json:"currency" example:"EUR"`
	RoomType string        `json:"room_type,omitempty"`
	RatePlan string        `json:"rate_plan,omitempty"`
	Nights   []QuotedNight `json:"nights"`
	Total    float64       `json:"total" example:"208.32" doc:"The sum of the nights."`
	Bookable bool          `json:"bookable" doc:"The restrictions allow this stay."`
	Reason   string        `json:"reason,omitempty" example:"2027-03-06 is closed" doc:"Why it is not bookable."`
}

// QuotedNight is one night of a Quote.
type QuotedNight struct {
	Date hotel.Date `json:"date"`
	Rate float64    `json:"rate" example:"104.16"`
}

// Products returns those on sale or, for a calendar that is not, the property's.
func (s *Snapshot) Products() hotel.Products {
	if s.Served != nil {
		return s.Served.Products
	}
	return s.Property.Products()
}

// Quote prices a stay at the rates on sale. s must be the served snapshot.
func (s *Snapshot) Quote(stay Stay, now time.Time) (*Quote, error) {
	first := stay.Arrival.Sub(s.Served.AsOf)
	if stay.Nights < 1 || first < 0 || stay.Nights > len(s.Served.Rates)-first {
		return nil, hotel.Invalidf("give an arrival and at least one night, all between %s and %s", s.Served.AsOf, s.Served.AsOf.Add(len(s.Served.Rates)-1))
	}
	room, err := findProduct("room_type", s.Served.Products.RoomTypes, stay.RoomType)
	if err != nil {
		return nil, err
	}
	plan, err := findProduct("rate_plan", s.Served.Products.RatePlans, stay.RatePlan)
	if err != nil {
		return nil, err
	}
	money, total := s.Property.Currency, hotel.Money(0)
	q := &Quote{AsOf: s.Served.AsOf, Stale: s.Stale(now), Currency: money.Code, RoomType: room.Code, RatePlan: plan.Code, Nights: make([]QuotedNight, stay.Nights)}
	for i := range q.Nights {
		rate, err := s.Served.RateOf(first+i, room, plan)
		if err != nil {
			return nil, err
		}
		q.Nights[i], total = QuotedNight{stay.Arrival.Add(i), money.Major(rate)}, total+rate
	}
	q.Total, q.Reason = money.Major(total), s.obstacle(first, stay.Nights, room.Code)
	q.Bookable = q.Reason == ""
	return q, nil
}

func findProduct(field string, products []hotel.Product, code string) (hotel.Product, error) {
	if code == "" {
		return hotel.Product{}, nil
	}
	var codes []string
	for _, p := range products {
		if p.Code == code {
			return p, nil
		}
		codes = append(codes, p.Code)
	}
	return hotel.Product{}, hotel.Invalidf("%s %q is not among [%s]; PUT /products sets them", field, code, strings.Join(codes, ", "))
}
