package features

import (
	"fmt"

	"pricer/hotel"
)

// Inputs are the numbers behind the six factors; TY is this year and LY last
// year. Prices are in major units. A nil input is unknown.
type Inputs struct {
	RoomsTY        *float64 `json:"rooms_ty" required:"false" doc:"Rooms on the books."`
	RoomsLY        *float64 `json:"rooms_ly" required:"false" doc:"Rooms on the books last year at the same days out."`
	PriceTY        *float64 `json:"price_ty" required:"false" doc:"Uploaded BAR, else the mean paid rate on the books."`
	PriceLY        *float64 `json:"price_ly" required:"false" doc:"The same, last year."`
	PickupTY       *float64 `json:"pickup_ty" required:"false" doc:"Net rooms gained a day over the last 7 days."`
	PickupLY       *float64 `json:"pickup_ly" required:"false" doc:"The same, last year."`
	ForecastTY     *float64 `json:"forecast_ty" required:"false" doc:"Forecast final rooms."`
	FinalLY        *float64 `json:"final_ly" required:"false" doc:"Last year's final rooms."`
	CompetitorRate *float64 `json:"competitor_rate" required:"false" doc:"Median of competitors' latest bookable rates."`
	Elasticity     *float64 `json:"elasticity" required:"false" doc:"Absolute price elasticity."`
}

// State is what a policy sees of one night on one morning.
type State struct {
	Date      hotel.Date `json:"date"` // zero in a what-if
	DaysOut   int        `json:"days_out"`
	HotelType hotel.Type `json:"hotel_type"`
	BaseBAR   float64    `json:"base_bar"` // in major units, like the prices in Inputs
	Inputs    `json:"inputs"`
}

// Factors are the six signs of a state: +1, -1, or 0 when unknown.
type Factors [6]int

// The position of each factor in Factors.
const (
	Pace = iota
	Price
	Pickup
	Outlook
	Competition
	Elastic
)

// Sides returns the two numbers that a factor compares; it is +1 when a > b.
// Pickup is reversed, as in the lecture: +1 means slower than last year.
func (s *State) Sides(factor int) (a, b float64, known bool) {
	one := 1.0
	sides := [len(Factors{})][2]*float64{
		Pace:        {s.RoomsTY, s.RoomsLY},
		Price:       {s.PriceTY, s.PriceLY},
		Pickup:      {s.PickupLY, s.PickupTY},
		Outlook:     {s.ForecastTY, s.FinalLY},
		Competition: {s.CompetitorRate, &s.BaseBAR},
		Elastic:     {s.Elasticity, &one},
	}[factor]
	if sides[0] == nil || sides[1] == nil {
		return 0, 0, false
	}
	return *sides[0], *sides[1], true
}

// Factors returns the six signs. A tie is -1.
func (s *State) Factors() Factors {
	var f Factors
	for i := range f {
		if a, b, known := s.Sides(i); a > b {
			f[i] = 1
		} else if known {
			f[i] = -1
		}
	}
	return f
}

// Bucket is a range of days out, numbered from 0, the nearest.
type Bucket int

// Buckets is the number of buckets.
const Buckets = 9

var bucketStarts = [Buckets]int{0, 4, 8, 15, 22, 31, 51, 71, 91}

// BucketOf returns the bucket that holds daysOut.
func BucketOf(daysOut int) Bucket {
	b := Bucket(0)
	for b+1 < Buckets && daysOut >= bucketStarts[b+1] {
		b++
	}
	return b
}

// Start returns the fewest days out in b.
func (b Bucket) Start() int { return bucketStarts[b] }

// String returns the range, as "4-7" or "91+".
func (b Bucket) String() string {
	if b == Buckets-1 {
		return fmt.Sprintf("%d+", b.Start())
	}
	return fmt.Sprintf("%d-%d", b.Start(), (b+1).Start()-1)
}

// MarshalText writes the range.
func (b Bucket) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (b *Bucket) UnmarshalText(text []byte) error {
	for *b = range Bucket(Buckets) {
		if b.String() == string(text) {
			return nil
		}
	}
	return hotel.Invalidf("bucket %q is not one of 0-3, 4-7, 8-14, 15-21, 22-30, 31-50, 51-70, 71-90 and 91+", text)
}
