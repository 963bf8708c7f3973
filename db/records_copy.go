package db

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"

	"github.com/jackc/pgx/v5/pgtype"

	"pricer/hotel"
)

// copyRows is rows in COPY's binary format. pgx's CopyFrom looks up a plan for
// every value, which doubles the work of an import of a million reservations,
// so the few types of a record's fields are written here.
type copyRows struct {
	bytes []byte
	count int
	err   error
}

var be = binary.BigEndian

// add appends a row of pointers to fields. Zero dates, and empty texts and lists, are NULL.
func (c *copyRows) add(types *pgtype.Map, fields []any) {
	if c.count++; c.count == 1 {
		c.bytes = append(c.bytes, "PGCOPY\n\xff\r\n\x00\x00\x00\x00\x00\x00\x00\x00\x00"...)
	}
	out := be.AppendUint16(c.bytes, uint16(len(fields)))
	for _, field := range fields {
		out = be.AppendUint32(out, math.MaxUint32) // the length of NULL
		start := len(out)
		switch f := field.(type) {
		case *hotel.Date:
			if *f != 0 {
				out = be.AppendUint32(out, uint32(*f-postgresEpoch))
			}
		case *optionalText:
			out = append(out, *f...)
		case *int64:
			out = be.AppendUint64(out, uint64(*f))
		case *hotel.Money:
			out = be.AppendUint64(out, uint64(*f))
		case *float64:
			out = be.AppendUint64(out, math.Float64bits(*f))
		case *int:
			out = be.AppendUint32(out, uint32(*f))
		case *bool:
			if out = append(out, 0); *f {
				out[start] = 1
			}
		case *[]hotel.Money:
			if len(*f) > 0 {
				out = append(out, c.checked(types.Encode(pgtype.Int8ArrayOID, pgtype.BinaryFormatCode, *f, nil))...)
			}
		case *[]hotel.Reservation:
			if *f != nil {
				out = append(out, c.checked(json.Marshal(f))...)
			}
		case **hotel.BookingDetail:
			if *f != nil {
				out = append(out, c.checked(json.Marshal(f))...)
			}
		default:
			c.err = fmt.Errorf("a field of type %T cannot be copied", field)
		}
		if len(out) > start {
			be.PutUint32(out[start-4:], uint32(len(out)-start))
		}
	}
	c.bytes = out
}

func (c *copyRows) checked(value []byte, err error) []byte {
	if err != nil {
		c.err = err
	}
	return value
}

func (tx *Tx) copyInto(ctx context.Context, table, columns string, rows *copyRows) error {
	if rows.err != nil {
		return rows.err
	}
	_, err := tx.pg.Conn().PgConn().CopyFrom(ctx, bytes.NewReader(append(rows.bytes, 0xff, 0xff)),
		`COPY `+table+` (`+columns+`) FROM STDIN (FORMAT binary)`)
	return err
}
