package publish

import (
	"context"
	"encoding/json"
	"time"

	"pricer/hotel"
)

// RatesMessage is the body of a webhook. It carries the whole calendar, so any one
// message brings a receiver up to date, and a newer one makes older ones needless.
type RatesMessage struct {
	Type      string      `json:"type" enum:"rates.published"`
	Timestamp time.Time   `json:"timestamp" doc:"When the message was queued."`
	Data      RatesOnSale `json:"data"`
}

// RatesOnSale is the BAR of every night, with the overrides in force.
type RatesOnSale struct {
	Property        string       `json:"property" example:"resort"`
	Version         int64        `json:"version" example:"12" doc:"Only ever goes up. Ignore a message whose version is below the one you hold."`
	ProductsVersion int64        `json:"products_version" example:"3" doc:"The version that last changed the room types and rate plans. When it goes up, read them again."`
	AsOf            hotel.Date   `json:"as_of"`
	Currency        string       `json:"currency" example:"EUR"`
	Rates           []RateOnSale `json:"rates"`
}

// RateOnSale is the BAR of one night, in major units, and its restrictions.
type RateOnSale struct {
	Date hotel.Date `json:"date"`
	Rate float64    `json:"rate" example:"104.16"`
	// What does not restrict is left out, to keep a webhook small.
	SellLimit       int      `json:"sell_limit,omitempty" example:"187" doc:"The most rooms that may be on the books."`
	Closed          bool     `json:"closed,omitempty"`
	MinStay         int      `json:"min_stay,omitempty" doc:"For arrivals that day; absent for none."`
	ClosedToArrival bool     `json:"closed_to_arrival,omitempty"`
	SoldOut         []string `json:"sold_out,omitempty" doc:"The room types that have no room left."`
}

// RatesOf returns a publication's BAR and restrictions by night.
func RatesOf(p *hotel.Publication, money hotel.Currency) []RateOnSale {
	rates := make([]RateOnSale, len(p.Rates))
	for i, rate := range p.Rates {
		r := p.RestrictionsOf(i, "")
		if r.MinStay == 1 {
			r.MinStay = 0
		}
		rates[i] = RateOnSale{p.AsOf.Add(i), money.Major(rate), r.SellLimit, r.Closed, r.MinStay, r.ClosedToArrival, p.SoldOutOn(i)}
	}
	return rates
}

// Message returns the RatesMessage for a publication that was queued at that instant.
func Message(p *hotel.Property, served *hotel.Publication, queuedAt time.Time) ([]byte, error) {
	data := RatesOnSale{Property: p.ID, Version: served.Version, ProductsVersion: served.ProductsVersion, AsOf: served.AsOf, Currency: p.Currency.Code}
	data.Rates = RatesOf(served, p.Currency)
	return json.Marshal(RatesMessage{Type: "rates.published", Timestamp: queuedAt.UTC(), Data: data})
}

// Send queues what is on sale for each connection that has not been sent it. A replay is never sent,
// and nothing is in shadow mode.
func (g *Gate) Send(ctx context.Context) error {
	tx, served, now := g.tx, g.onSale, g.now
	if served.Version == 0 || served.Replay || tx.Property.Publishing == hotel.Shadow {
		return nil
	}
	if served.Cause == hotel.ByBackup {
		if err := tx.ForgetPushes(ctx); err != nil {
			return err
		}
	}
	return tx.QueueDeliveries(ctx, served, now)
}
