package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// recordTable describes the table of one kind of record. Its fields function
// names a record's fields in the order of columns, for reading and writing alike.
type recordTable[T any] struct {
	name, columns string
	fields        func(*wire, *T)
}

var (
	reservationTable = recordTable[records.Booking]{
		"reservations",
		`booked_on, arrival, departure, cancelled_on, modified_on, known_until, modified_at, rooms, total,
		id, status, segment, room_type, channel, deposit, customer_type, nightly, more`,
		func(w *wire, b *records.Booking) {
			w.dates(&b.BookedOn, &b.Arrival, &b.Departure, &b.CancelledOn, &b.ModifiedOn, &b.KnownUntil)
			w.int(&b.ModifiedAt)
			w.int(&b.Rooms)
			w.money(&b.Total)
			w.text(&b.ID)
			w.words((*string)(&b.Status), &b.Segment, &b.RoomType, &b.Channel, &b.Deposit, &b.CustomerType)
			w.amounts(&b.Nightly)
			w.parts(&b.More)
		},
	}
	barTable = recordTable[hotel.BAR]{"bar", "date, rate", func(w *wire, b *hotel.BAR) {
		w.dates(&b.Date)
		w.money(&b.Rate)
	}}
	shopTable = recordTable[hotel.CompetitorRate]{"competitor_rates", "sold_out, date, shopped_on, rate, competitor",
		func(w *wire, c *hotel.CompetitorRate) {
			w.bool(&c.SoldOut)
			w.dates(&c.Date, &c.ShoppedOn)
			w.money(&c.Rate)
			w.words(&c.Competitor)
		},
	}
	forecastTable = recordTable[hotel.Forecast]{"forecasts", "date, made_on, rooms", func(w *wire, f *hotel.Forecast) {
		w.dates(&f.Date, &f.MadeOn)
		w.float(&f.Rooms)
	}}
	decisionTable = recordTable[hotel.Decision]{"decisions", "date, decided_on, rate, adjustment", func(w *wire, d *hotel.Decision) {
		w.dates(&d.Date, &d.DecidedOn)
		w.money(&d.Rate)
		w.float(&d.Adjustment)
	}}

	tableNames = map[records.Kind]string{
		records.Reservations: reservationTable.name, records.BAR: barTable.name, records.CompetitorRates: shopTable.name,
		records.Forecasts: forecastTable.name, records.Decisions: decisionTable.name,
	}
)

// eachRow runs a query and hands read a wire at the start of each row. The
// query is planned afresh, for one import can make a table a thousand times larger.
func (tx *Tx) eachRow(ctx context.Context, read func(*wire), sql string, args ...any) error {
	options := []any{pgx.QueryExecModeCacheDescribe, pgx.QueryResultFormats{pgx.BinaryFormatCode}}
	rows, err := tx.pg.Query(ctx, sql, append(options, args...)...)
	if err != nil {
		return err
	}
	defer rows.Close()
	w := wire{reading: true, known: map[string]string{}}
	for rows.Next() && w.err == nil {
		w.values = rows.RawValues()
		read(&w)
	}
	if w.err != nil {
		return w.err
	}
	return rows.Err()
}

// each visits the property's records in force that meet a condition, in which
// $2 is the first of args. The record that it is handed is reused.
func (t recordTable[T]) each(ctx context.Context, tx *Tx, visit func(*T), condition string, args ...any) error {
	var record, zero T
	err := tx.eachRow(ctx, func(w *wire) {
		record = zero
		t.fields(w, &record)
		visit(&record)
	}, `SELECT `+t.columns+` FROM `+t.name+` WHERE property = $1 AND live AND `+condition, append([]any{tx.key}, args...)...)
	if err != nil {
		return fmt.Errorf("loading %s: %w", t.name, err)
	}
	return nil
}

// HasRecords reports whether the property holds any record with an amount of money.
func (tx *Tx) HasRecords(ctx context.Context) (has bool, err error) {
	err = tx.pg.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM imports WHERE property = $1 AND kind <> $2 AND undone_at IS NULL AND carried <> '{}')`,
		tx.key, records.Forecasts).Scan(&has)
	return has, err
}
