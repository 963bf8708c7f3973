package desk

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/serving"
	"pricer/pricing"
)

// Supplements are what public guests paid for each room type over the standard room, on the same nights.
type Supplements struct {
	Standard  string       `json:"standard,omitempty" example:"A" doc:"Absent if no reservation names a room type."`
	RoomTypes []Supplement `json:"room_types"`
}

// Supplement is a suggested price for one room type, in the form that a Product takes.
type Supplement struct {
	RoomType string   `json:"room_type" example:"F"`
	Stays    int      `json:"stays" doc:"The stays that it rests on."`
	Percent  float64  `json:"percent" example:"35" doc:"Over the whole year."`
	Seasons  []Season `json:"seasons" doc:"One for each month with enough stays."`
}

// Supplements suggests prices for the room types, from the books of a snapshot's morning or, before the first run, of today's.
func (d *Desk) Supplements(ctx context.Context, s *serving.Snapshot) (*Supplements, error) {
	m, err := db.Read(ctx, d.Store, s.Property.ID, func(tx *db.Tx) (*features.Morning, error) {
		return tx.Morning(ctx, cmp.Or(s.Run.AsOf, tx.Property.Today(d.Now())))
	})
	if err != nil {
		return nil, err
	}
	standard, found := pricing.Supplements(m)
	all := &Supplements{standard, []Supplement{}}
	for _, f := range found {
		shown := Supplement{f.RoomType, f.Stays, math.Round(100 * f.Overall), []Season{}}
		for month := time.January; month <= time.December; month++ {
			const leapYear, monthDay = 2024, "01-02"
			if share, known := f.ByMonth[month]; known {
				first, last := hotel.NewDate(leapYear, month, 1).Time(), hotel.NewDate(leapYear, month+1, 0).Time()
				shown.Seasons = append(shown.Seasons, Season{From: first.Format(monthDay), To: last.Format(monthDay), Percent: math.Round(100 * share)})
			}
		}
		all.RoomTypes = append(all.RoomTypes, shown)
	}
	return all, nil
}

// Adopt prices the room type as suggested, and adds it to p if it is new.
func (s Supplement) Adopt(p *hotel.Property) error {
	products := ProductsOf(*p)
	i := slices.IndexFunc(p.RoomTypes, func(room hotel.Product) bool { return room.IsCalled(s.RoomType) })
	if i < 0 {
		i, products.RoomTypes = len(p.RoomTypes), append(products.RoomTypes, Product{Code: s.RoomType})
	}
	room := &products.RoomTypes[i]
	room.Percent, room.Amount, room.Seasons = s.Percent, 0, s.Seasons
	return products.Replace(p)
}
