package desk

import "pricer/hotel"

// Product is a room type or a rate plan as users give it.
type Product struct {
	Code    string   `json:"code" example:"SUITE"`
	Name    string   `json:"name,omitempty" example:"Junior suite"`
	Percent float64  `json:"percent,omitempty" example:"25" doc:"25 is a quarter dearer; -10 is a tenth cheaper."`
	Amount  float64  `json:"amount,omitempty" example:"15" doc:"Added to each night, after the percentage."`
	Rooms   int      `json:"rooms,omitempty" example:"6" doc:"How many a room type has. It closes when reservations under its code or name take them all."`
	Seasons []Season `json:"seasons,omitempty" doc:"On a season's nights its percent and amount replace the product's own."`
}

// Season is a product's price on the same nights of every year.
type Season struct {
	From    string  `json:"from" example:"07-01" doc:"The month and day of the first night."`
	To      string  `json:"to" example:"08-31" doc:"The same of the last night. A season may run over the new year."`
	Percent float64 `json:"percent,omitempty" example:"20"`
	Amount  float64 `json:"amount,omitempty"`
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
			shown[i] = Product{x.Code, x.Name, x.Percent, p.Currency.Major(x.Amount), x.Rooms, seasonsOf(x.Seasons, p.Currency)}
		}
		return shown
	}
	return Products{show(p.RoomTypes), show(p.RatePlans)}
}

func seasonsOf(seasons []hotel.Season, money hotel.Currency) (shown []Season) {
	for _, s := range seasons {
		shown = append(shown, Season{s.From, s.To, s.Percent, money.Major(s.Amount)})
	}
	return shown
}

// Replace makes these the property's room types and rate plans.
func (ps Products) Replace(p *hotel.Property) error {
	read := func(given []Product) (products []hotel.Product) {
		for _, x := range given {
			product := hotel.Product{Code: x.Code, Name: x.Name, Percent: x.Percent, Amount: p.Currency.Money(x.Amount), Rooms: x.Rooms}
			for _, s := range x.Seasons {
				product.Seasons = append(product.Seasons, hotel.Season{From: s.From, To: s.To, Percent: s.Percent, Amount: p.Currency.Money(s.Amount)})
			}
			products = append(products, product)
		}
		return products
	}
	p.RoomTypes, p.RatePlans = read(ps.RoomTypes), read(ps.RatePlans)
	return nil
}
