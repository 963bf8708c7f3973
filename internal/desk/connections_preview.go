package desk

import (
	"context"
	"errors"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
)

// PushPreview is what a connection's first push would send.
type PushPreview struct {
	PushConfirmation
	From     hotel.Date    `json:"from,omitzero"`
	To       hotel.Date    `json:"to,omitzero"`
	Currency string        `json:"currency" example:"EUR"`
	Lines    []PreviewLine `json:"lines"`
}

// PushConfirmation names the settings and the prices that a person has seen.
type PushConfirmation struct {
	Revision int64 `json:"revision" doc:"Of the connection."`
	Version  int64 `json:"version" doc:"Of the publication. Zero if there is none to send yet."`
}

// PreviewLine is one room type on one rate plan.
type PreviewLine struct {
	RoomType       string    `json:"room_type"`
	RatePlan       string    `json:"rate_plan"`
	VendorRoomType string    `json:"vendor_room_type" doc:"Its name in the other system, or else its code."`
	VendorRatePlan string    `json:"vendor_rate_plan"`
	Week           []float64 `json:"week" doc:"The rates of the first seven nights."`
	Lowest         float64   `json:"lowest"`
	Highest        float64   `json:"highest"`
}

// PreviewPush shows what a connection would be sent if it held nothing.
func (d *Desk) PreviewPush(ctx context.Context, id, name string) (PushPreview, error) {
	return db.Read(ctx, d.Store, id, func(tx *db.Tx) (PushPreview, error) {
		c, err := tx.Connection(ctx, name)
		if err != nil {
			return PushPreview{}, err
		}
		return d.previewPush(ctx, tx, &c)
	})
}

func (d *Desk) previewPush(ctx context.Context, tx *db.Tx, c *db.Connection) (PushPreview, error) {
	money := tx.Property.Currency
	preview := PushPreview{PushConfirmation: PushConfirmation{Revision: c.Revision}, Currency: money.Code, Lines: []PreviewLine{}}
	queued := exchange.StatusOf(*c).Delivery
	if queued == nil {
		return preview, nil
	}
	p, err := tx.Publication(ctx, queued.Version)
	if err != nil {
		return preview, err
	}
	offer := exchange.NewOffer(&c.Settings, p, tx.Property.Today(d.Now()))
	preview.Version, preview.From, preview.To = p.Version, offer.Nights.From, offer.Nights.To
	for _, l := range offer.Lines {
		line := PreviewLine{RoomType: l.Room.Code, RatePlan: l.Plan.Code, Week: []float64{},
			VendorRoomType: vendorName(c.Settings.RoomTypes, l.Vendor.RoomType), VendorRatePlan: vendorName(c.Settings.RatePlans, l.Vendor.RatePlan)}
		for night := preview.From; night <= preview.To; night++ {
			minor, err := offer.Rate(l, night)
			if err != nil {
				return preview, err
			}
			rate := money.Major(minor)
			if line.Highest = max(line.Highest, rate); night == preview.From || rate < line.Lowest {
				line.Lowest = rate
			}
			if len(line.Week) < 7 {
				line.Week = append(line.Week, rate)
			}
		}
		preview.Lines = append(preview.Lines, line)
	}
	return preview, nil
}

func vendorName(matches []hotel.Match, code string) string {
	for _, m := range matches {
		if m.VendorCode == code && m.VendorName != "" {
			return m.VendorName
		}
	}
	return code
}

// ConfirmPush lets a connection push from now on, if what was seen is still what it would send.
func (d *Desk) ConfirmPush(ctx context.Context, actor, id, name string, seen PushConfirmation) (Connection, error) {
	return d.changeConnection(ctx, actor, id, name, "confirmed a connection's first push", func(tx *db.Tx, c *db.Connection) error {
		now, err := d.previewPush(ctx, tx, c)
		if err == nil && now.PushConfirmation != seen {
			return hotel.Conflictf("the settings or the prices have changed since the preview; look at it again")
		}
		c.Unconfirmed = false
		return errors.Join(err, tx.PutConnection(ctx, c, exchange.Flows(&c.Settings), d.Now()))
	})
}
