package db

import (
	"context"
	"encoding/binary"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"pricer/hotel"
)

// postgresEpoch, 2000-01-01, is the day from which Postgres counts.
const postgresEpoch hotel.Date = 10957

// registerDate lets a hotel.Date be passed and scanned as a date, with the zero
// Date as NULL.
func registerDate(_ context.Context, conn *pgx.Conn) error {
	date := &pgtype.Type{Name: "date", OID: pgtype.DateOID, Codec: dateCodec{}}
	conn.TypeMap().RegisterType(date)
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "_date", OID: pgtype.DateArrayOID, Codec: &pgtype.ArrayCodec{ElementType: date}})
	return nil
}

type dateCodec struct{ pgtype.DateCodec }

func (c dateCodec) PlanEncode(m *pgtype.Map, oid uint32, format int16, value any) pgtype.EncodePlan {
	if _, ours := value.(hotel.Date); ours && format == pgtype.BinaryFormatCode {
		return datePlan{}
	}
	return c.DateCodec.PlanEncode(m, oid, format, value)
}

func (c dateCodec) PlanScan(m *pgtype.Map, oid uint32, format int16, target any) pgtype.ScanPlan {
	if _, ours := target.(*hotel.Date); ours && format == pgtype.BinaryFormatCode {
		return datePlan{}
	}
	return c.DateCodec.PlanScan(m, oid, format, target)
}

type datePlan struct{}

func (datePlan) Encode(value any, buf []byte) ([]byte, error) {
	d, _ := value.(hotel.Date)
	if d == 0 {
		return nil, nil
	}
	return binary.BigEndian.AppendUint32(buf, uint32(d-postgresEpoch)), nil
}

func (datePlan) Scan(src []byte, target any) error {
	d, _ := target.(*hotel.Date)
	if *d = 0; src != nil {
		*d = hotel.Date(int32(binary.BigEndian.Uint32(src))) + postgresEpoch
	}
	return nil
}
