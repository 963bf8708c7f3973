package desk

import (
	"strings"
	"time"

	"pricer/hotel"
)

// Product is a room type or a rate plan as users give it.
type Product struct {
	Code    string  `json:"code" example:"SUITE"`
	Name    string  `json:"name,omitempty" example:"Junior suite"`
	Percent float64 `json:"percent,omitempty" example:"25" doc:"25 is a quarter dearer; -10 is a tenth cheaper."`
	Amount  float64 `json:"amount,omitempty" example:"15" doc:"Added to each night, after the percentage."`
}

// Products are everything that is priced from the BAR.
type Products struct {
	RoomTypes []Product `json:"room_types" required:"false" doc:"Priced from the BAR."`
	RatePlans []Product `json:"rate_plans" required:"false" doc:"Priced from the room type's rate."`
}

// ProductsOf returns p's room types and rate plans.
func ProductsOf(p hotel.Property) Products {
	show := func(products []hotel.Product) []Product {
		shown := make([]Product, len(products))
		for i, x := range products {
			shown[i] = Product{x.Code, x.Name, x.Percent, p.Currency.Major(x.Amount)}
		}
		return shown
	}
	return Products{show(p.RoomTypes), show(p.RatePlans)}
}

// Replace makes these the property's room types and rate plans.
func (ps Products) Replace(p *hotel.Property) error {
	read := func(given []Product) (products []hotel.Product) {
		for _, x := range given {
			products = append(products, hotel.Product{Code: x.Code, Name: x.Name, Percent: x.Percent, Amount: p.Currency.Money(x.Amount)})
		}
		return products
	}
	p.RoomTypes, p.RatePlans = read(ps.RoomTypes), read(ps.RatePlans)
	return nil
}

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
}

// QuotedNight is one night of a Quote.
type QuotedNight struct {
	Date hotel.Date `json:"date"`
	Rate float64    `json:"rate" example:"104.16"`
}

// Quote prices a stay at the rates on sale. s must be the served snapshot.
func (s *Snapshot) Quote(stay Stay, now time.Time) (*Quote, error) {
	first := stay.Arrival.Sub(s.Served.AsOf)
	if stay.Nights < 1 || first < 0 || stay.Nights > len(s.Served.Rates)-first {
		return nil, hotel.Invalidf("give an arrival and at least one night, all between %s and %s", s.Served.AsOf, s.Served.AsOf.Add(len(s.Served.Rates)-1))
	}
	room, err := findProduct("room_type", s.Property.RoomTypes, stay.RoomType)
	if err != nil {
		return nil, err
	}
	plan, err := findProduct("rate_plan", s.Property.RatePlans, stay.RatePlan)
	if err != nil {
		return nil, err
	}
	money, total := s.Property.Currency, hotel.Money(0)
	q := &Quote{AsOf: s.Served.AsOf, Stale: s.Stale(now), Currency: money.Code, RoomType: room.Code, RatePlan: plan.Code, Nights: make([]QuotedNight, stay.Nights)}
	for i := range q.Nights {
		rate, err := hotel.ProductRate(s.Served.Rates[first+i], room, plan)
		if err != nil {
			return nil, err
		}
		q.Nights[i], total = QuotedNight{stay.Arrival.Add(i), money.Major(rate)}, total+rate
	}
	q.Total = money.Major(total)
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
