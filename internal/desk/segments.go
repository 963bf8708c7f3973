package desk

import (
	"context"
	"slices"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/sheet"
)

// Segments are a hotel's market segments, the largest first.
type Segments struct {
	Segments []Segment `json:"segments"`
}

// Segment is a market segment and its kind of business.
type Segment struct {
	Name string `json:"name" example:"Offline TA/TO" doc:"As in the reservations; letter case and spacing do not matter."`
	Kind string `json:"kind" enum:"public,yieldable,contract,group"`

	Source     string   `json:"source,omitempty" enum:"declared,inferred" readOnly:"true"`
	Why        string   `json:"why,omitempty" readOnly:"true"`
	RoomNights int      `json:"room_nights" required:"false" readOnly:"true" doc:"Stayed in the last year, and on the books."`
	Rate       *float64 `json:"rate,omitempty" readOnly:"true" doc:"Their mean rate."`
}

// Declared reports whether the hotel gave the kind.
func (s Segment) Declared() bool { return s.Source == "declared" }

// Segments lists every segment that the reservations or the hotel have named.
func (d *Desk) Segments(ctx context.Context, id string) (Segments, error) {
	list := Segments{[]Segment{}}
	m, err := db.Read(ctx, d.Store, id, func(tx *db.Tx) (*features.Morning, error) {
		return tx.Morning(ctx, tx.Property.Today(d.Now())+1) // with today's bookings
	})
	if err != nil {
		return list, err
	}
	for _, s := range m.Segments {
		listed := Segment{Name: s.Name, Kind: s.Kind.String(), Source: "inferred", Why: s.Why, RoomNights: s.RoomNights}
		if s.Declared {
			listed.Source = "declared"
		}
		if s.RoomNights > 0 {
			listed.Rate = new(m.Property.Currency.Major(s.Revenue / hotel.Money(s.RoomNights)))
		}
		list.Segments = append(list.Segments, listed)
	}
	return list, nil
}

// Replace makes these the property's declared segments. The kinds of the rest are inferred.
func (list Segments) Replace(p *hotel.Property) error {
	p.Segments = make([]hotel.Segment, len(list.Segments))
	for i, s := range list.Segments {
		p.Segments[i].Name = s.Name
		if err := p.Segments[i].Kind.UnmarshalText([]byte(s.Kind)); err != nil {
			return err
		}
	}
	return nil
}

// Declare changes the kind of this segment alone. An empty kind leaves it to be inferred.
func (s Segment) Declare(p *hotel.Property) error {
	p.Segments = slices.DeleteFunc(slices.Clone(p.Segments), func(old hotel.Segment) bool { return hotel.SegmentKey(old.Name) == hotel.SegmentKey(s.Name) })
	if s.Kind == "" {
		return nil
	}
	p.Segments = append(p.Segments, hotel.Segment{Name: s.Name})
	return p.Segments[len(p.Segments)-1].Kind.UnmarshalText([]byte(s.Kind))
}

// Page lays the segments out as a table.
func (list Segments) Page() sheet.Page {
	page := sheet.Page{Name: "Segments", Header: []string{"name", "kind", "source", "room_nights", "why"}}
	for _, s := range list.Segments {
		page.Rows = append(page.Rows, []sheet.Cell{sheet.Text(s.Name), sheet.Text(s.Kind), sheet.Text(s.Source), sheet.Int(s.RoomNights), sheet.Text(s.Why)})
	}
	return page
}
