package desk

import "pricer/hotel"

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
