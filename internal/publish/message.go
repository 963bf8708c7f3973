package publish

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"pricer/db"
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
	Property string       `json:"property" example:"resort"`
	Version  int64        `json:"version" example:"12" doc:"Only ever goes up. Ignore a message whose version is below the one you hold."`
	AsOf     hotel.Date   `json:"as_of"`
	Currency string       `json:"currency" example:"EUR"`
	Rates    []RateOnSale `json:"rates"`
}

// RateOnSale is the BAR of one night, in major units.
type RateOnSale struct {
	Date hotel.Date `json:"date"`
	Rate float64    `json:"rate" example:"104.16"`
}

func ratesMessage(p *hotel.Property, served *db.Publication, now time.Time) ([]byte, error) {
	data := RatesOnSale{Property: p.ID, Version: served.Version, AsOf: served.AsOf, Currency: p.Currency.Code}
	for i, rate := range served.Rates {
		data.Rates = append(data.Rates, RateOnSale{served.AsOf.Add(i), p.Currency.Major(rate)})
	}
	return json.Marshal(RatesMessage{Type: "rates.published", Timestamp: now.UTC(), Data: data})
}

// QueueServed queues the rates on sale for a receiver that has not been sent them.
func QueueServed(ctx context.Context, tx *db.Tx, now time.Time) error {
	served, err := tx.Served(ctx)
	if errors.Is(err, hotel.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	run, err := tx.Run(ctx, served.Run)
	if err != nil {
		return err
	}
	return queueMessage(ctx, tx, run, served, now)
}

// queueMessage does nothing for a replay, or if the receiver was sent this version.
// A scheduled run that the queue carried past midnight is late, not a replay.
func queueMessage(ctx context.Context, tx *db.Tx, run db.Run, served *db.Publication, now time.Time) error {
	if run.Replay && !run.Scheduled {
		return nil
	}
	if owed, err := tx.OweVersion(ctx, served.Version); err != nil || !owed {
		return err
	}
	payload, err := ratesMessage(&tx.Property, served, now)
	if err != nil {
		return err
	}
	id, err := tx.AddDelivery(ctx, served, payload)
	if err == nil {
		_, err = tx.Enqueue(ctx, DeliveryJob{Property: tx.Property.ID, Delivery: id}, time.Time{})
	}
	return err
}

// DeliveryQueue is apart from the runs', so that slow receivers hold none of them up.
const DeliveryQueue = "deliveries"

// DeliveryJob is the River job that sends one message.
type DeliveryJob struct {
	Property string `json:"property"`
	Delivery int64  `json:"delivery"`
}

// Kind names the job in River.
func (DeliveryJob) Kind() string { return "deliver" }

// InsertOpts counts only attempts that fail on our side, such as in an outage.
func (DeliveryJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: DeliveryQueue, MaxAttempts: 1000}
}
