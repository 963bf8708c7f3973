package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// RecordTable is the table of one kind of record.
type RecordTable[T any] struct {
	name, columns string
	// fields points to a record's fields in the order of columns, for reading and writing alike.
	fields func(*T) []any
}

// optionalText is NULL when empty.
type optionalText string

func (s *optionalText) ScanBytes(text []byte) error {
	*s = optionalText(text)
	return nil
}

// The tables of records.
var (
	ReservationTable = RecordTable[hotel.Booking]{
		"reservations",
		`booked_on, arrival, departure, cancelled_on, modified_on, known_until, modified_at, rooms, total,
		id, status, segment, room_type, channel, deposit, customer_type, nightly, more, detail`,
		func(b *hotel.Booking) []any {
			return []any{&b.BookedOn, &b.Arrival, &b.Departure, &b.CancelledOn, &b.ModifiedOn, &b.KnownUntil, &b.ModifiedAt, &b.Rooms, &b.Total,
				(*optionalText)(&b.ID), (*optionalText)(&b.Status), (*optionalText)(&b.Segment), (*optionalText)(&b.RoomType), (*optionalText)(&b.Channel),
				(*optionalText)(&b.Deposit), (*optionalText)(&b.CustomerType), &b.Nightly, &b.More, &b.Detail}
		},
	}
	BARTable = RecordTable[hotel.BAR]{"bar", "date, rate", func(b *hotel.BAR) []any { return []any{&b.Date, &b.Rate} }}

	CompetitorRateTable = RecordTable[hotel.CompetitorRate]{"competitor_rates", "sold_out, date, shopped_on, rate, competitor",
		func(c *hotel.CompetitorRate) []any {
			return []any{&c.SoldOut, &c.Date, &c.ShoppedOn, &c.Rate, (*optionalText)(&c.Competitor)}
		},
	}
	ForecastTable = RecordTable[hotel.Forecast]{"forecasts", "date, made_on, rooms",
		func(f *hotel.Forecast) []any { return []any{&f.Date, &f.MadeOn, &f.Rooms} },
	}
	DecisionTable = RecordTable[hotel.Decision]{"decisions", "date, decided_on, rate, adjustment",
		func(d *hotel.Decision) []any { return []any{&d.Date, &d.DecidedOn, &d.Rate, &d.Adjustment} },
	}

	tableNames = map[hotel.RecordKind]string{
		hotel.ReservationRecords: ReservationTable.name, hotel.BARRecords: BARTable.name, hotel.CompetitorRateRecords: CompetitorRateTable.name,
		hotel.ForecastRecords: ForecastTable.name, hotel.DecisionRecords: DecisionTable.name,
	}
)

// eachRow scans each row of a query into fields and calls visit. The query is
// planned afresh, for one import can make a table a thousand times larger.
func (tx *Tx) eachRow(ctx context.Context, fields []any, visit func(), sql string, args ...any) error {
	rows, _ := tx.pg.Query(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
	_, err := pgx.ForEachRow(rows, fields, func() error {
		visit()
		return nil
	})
	return err
}

// each visits the property's records in force that meet a condition, in which
// $2 is the first of args. The record that it is handed is reused.
func (t RecordTable[T]) each(ctx context.Context, tx *Tx, visit func(*T), condition string, args ...any) error {
	var record, zero T
	err := tx.eachRow(ctx, t.fields(&record), func() {
		visit(&record)
		record = zero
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
		tx.key, hotel.ForecastRecords).Scan(&has)
	return has, err
}

// HasStaysFrom reports whether any reservation that stands has a night from day on.
func (tx *Tx) HasStaysFrom(ctx context.Context, day hotel.Date) (has bool, err error) {
	err = tx.pg.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM reservations WHERE property = $1 AND live AND departure > $2 AND (status = 'confirmed' OR more IS NOT NULL))`,
		tx.key, day).Scan(&has)
	return has, err
}
