package exchange

import (
	"fmt"
	"hash/fnv"
	"slices"

	"pricer/hotel"
	"pricer/internal/connect"
)

// Line is a room type on a rate plan that a connection pushes.
type Line struct {
	Room, Plan hotel.Product
	Vendor     connect.Product
}

// Offer is a publication as one connection sells it.
type Offer struct {
	*hotel.Publication
	Lines []Line
	// Nights are those of the publication that are still to come. It runs backwards if none is.
	Nights hotel.Span
}

// Sellable returns the room types and rate plans that can be matched. The plain
// BAR is always a plan, and a hotel without room types has one with no code.
func Sellable(products hotel.Products) (rooms, plans []hotel.Product) {
	rooms, plans = products.RoomTypes, products.RatePlans
	if len(rooms) == 0 {
		rooms = []hotel.Product{{}}
	}
	if !slices.ContainsFunc(plans, func(plan hotel.Product) bool { return plan.Code == hotel.PlainBAR }) {
		plans = append([]hotel.Product{{Code: hotel.PlainBAR}}, plans...)
	}
	return rooms, plans
}

// NewOffer pairs each matched room type with each matched plan.
func NewOffer(c *hotel.Connection, p *hotel.Publication, today hotel.Date) Offer {
	o := Offer{Publication: p, Nights: hotel.Span{From: max(today, p.AsOf), To: p.AsOf.Add(len(p.Rates) - 1)}}
	if isUnmatched(c) {
		return o
	}
	rooms, plans := Sellable(p.Products)
	for _, room := range matched(rooms, c.RoomTypes) {
		for _, plan := range matched(plans, c.RatePlans) {
			o.Lines = append(o.Lines, Line{room.Product, plan.Product, connect.Product{RoomType: room.vendorCode, RatePlan: plan.vendorCode}})
		}
	}
	return o
}

type matchedProduct struct {
	hotel.Product
	vendorCode string
}

// matched returns every product under its own code if there are no matches.
func matched(products []hotel.Product, matches []hotel.Match) (found []matchedProduct) {
	if len(matches) == 0 {
		for _, p := range products {
			found = append(found, matchedProduct{p, p.Code})
		}
	}
	for _, m := range matches {
		if p, ok := productOf(products, m); ok {
			found = append(found, matchedProduct{p, m.VendorCode})
		}
	}
	return found
}

func productOf(products []hotel.Product, m hotel.Match) (hotel.Product, bool) {
	if i := slices.IndexFunc(products, func(p hotel.Product) bool { return p.Code == m.Code }); i >= 0 {
		return products[i], true
	}
	return hotel.Product{}, m.Code == ""
}

// checkMatches refuses a match of something that the hotel does not sell.
func checkMatches(c *hotel.Connection, products hotel.Products) error {
	rooms, plans := Sellable(products)
	for _, m := range c.RoomTypes {
		if _, ok := productOf(rooms, m); !ok {
			return hotel.Invalidf("the room type %q is matched, but the hotel has none of that code", m.Code)
		}
	}
	for _, m := range c.RatePlans {
		if _, ok := productOf(plans, m); !ok {
			return hotel.Invalidf("the rate plan %q is matched, but the hotel has none of that code", m.Code)
		}
	}
	return nil
}

// Rate returns a line's rate on one of the offer's nights.
func (o Offer) Rate(l Line, night hotel.Date) (hotel.Money, error) {
	return o.RateOf(night.Sub(o.AsOf), l.Room, l.Plan)
}

// Restriction returns a line's restriction on one of the offer's nights.
func (o Offer) Restriction(l Line, night hotel.Date) (connect.Restriction, error) {
	r := o.RestrictionsOf(night.Sub(o.AsOf), l.Room.Code)
	if r.MinStay < 2 {
		r.MinStay = 0
	}
	return connect.Restriction{Closed: r.Closed, ClosedToArrival: r.ClosedToArrival, MinStay: r.MinStay}, nil
}

func (o Offer) products() []connect.Product {
	products := make([]connect.Product, len(o.Lines))
	for i, l := range o.Lines {
		products[i] = l.Vendor
	}
	return products
}

// digests stands, night by night, for one topic's values on all of an offer's lines.
type digests map[hotel.Date]uint64

// unlike returns the digests of the offer's nights that differ from those held.
func unlike[T comparable](o Offer, held digests, value func(Line, hotel.Date) (T, error)) (digests, error) {
	changed := digests{}
	for night := o.Nights.From; night <= o.Nights.To; night++ {
		sum := fnv.New64a()
		for _, l := range o.Lines {
			v, err := value(l, night)
			if err != nil {
				return nil, err
			}
			fmt.Fprintln(sum, l.Vendor.RoomType, l.Vendor.RatePlan, v)
		}
		if sum.Sum64() != held[night] {
			changed[night] = sum.Sum64()
		}
	}
	return changed, nil
}

// rangesOf merges the values of those of the nights that are wanted. unlike has found that each has one.
func rangesOf[T comparable](o Offer, nights []hotel.Date, wanted digests, value func(Line, hotel.Date) (T, error)) (ranges []connect.Range[T]) {
	for _, l := range o.Lines {
		for _, night := range nights {
			if _, ok := wanted[night]; ok {
				v, _ := value(l, night)
				ranges = connect.Extend(ranges, l.Vendor, night, v)
			}
		}
	}
	return ranges
}
