package connect

import (
	"time"

	"pricer/hotel"
)

// Product is a room type on a rate plan, in the vendor's codes.
type Product struct{ RoomType, RatePlan string }

// Restriction limits the stays that a product is sold for. The zero value limits none.
type Restriction struct {
	Closed, ClosedToArrival bool
	// MinStay is for arrivals on that day. It is zero, or at least two.
	MinStay int
}

// Range is the same rate or restriction of one product on consecutive nights.
type Range[T comparable] struct {
	Product
	Nights hotel.Span
	Value  T
}

// Extend adds a night to ranges, as part of the last if it is like that one and follows it.
func Extend[T comparable](ranges []Range[T], product Product, night hotel.Date, value T) []Range[T] {
	if n := len(ranges) - 1; n >= 0 && ranges[n].Product == product && ranges[n].Value == value && ranges[n].Nights.To == night-1 {
		ranges[n].Nights.To = night
		return ranges
	}
	return append(ranges, Range[T]{product, hotel.Span{From: night, To: night}, value})
}

// Update is what a system has yet to be told of a publication, or a part of that.
type Update struct {
	Publication *hotel.Publication
	// Message and QueuedAt are the same on every attempt at one publication.
	Message  string
	QueuedAt time.Time

	Rates        []Range[hotel.Money]
	Restrictions []Range[Restriction]
}
