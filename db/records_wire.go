package db

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"

	"github.com/jackc/pgx/v5/pgtype"

	"pricer/hotel"
)

// wire moves the fields of records to or from Postgres's binary format, which a
// query's rows and COPY share. It spares the million-row paths pgx's boxing of
// every value. Zero dates and empty texts and lists are NULL.
type wire struct {
	reading bool
	values  [][]byte          // what is left of the row being read
	known   map[string]string // the words read so far
	out     []byte
	err     error
}

var be = binary.BigEndian

func (w *wire) next() []byte {
	value := w.values[0]
	w.values = w.values[1:]
	return value
}

func (w *wire) length(n int) { w.out = be.AppendUint32(w.out, uint32(n)) }

const null = -1

func (w *wire) bigint(n *int64) {
	if w.reading {
		*n = int64(be.Uint64(w.next()))
		return
	}
	w.length(8)
	w.out = be.AppendUint64(w.out, uint64(*n))
}

func (w *wire) money(m *hotel.Money) { w.bigint((*int64)(m)) }

func (w *wire) float(x *float64) {
	bits := int64(math.Float64bits(*x))
	w.bigint(&bits)
	*x = math.Float64frombits(uint64(bits))
}

func (w *wire) int(n *int) {
	if w.reading {
		*n = int(int32(be.Uint32(w.next())))
		return
	}
	w.length(4)
	w.out = be.AppendUint32(w.out, uint32(*n))
}

func (w *wire) bool(b *bool) {
	if w.reading {
		*b = w.next()[0] != 0
		return
	}
	w.length(1)
	if w.out = append(w.out, 0); *b {
		w.out[len(w.out)-1] = 1
	}
}

func (w *wire) dates(dates ...*hotel.Date) {
	for _, d := range dates {
		switch {
		case w.reading:
			if value := w.next(); value != nil {
				*d = hotel.Date(be.Uint32(value)) + postgresEpoch
			}
		case *d == 0:
			w.length(null)
		default:
			w.int(new(d.Sub(postgresEpoch)))
		}
	}
}

func (w *wire) text(s *string) {
	switch {
	case w.reading:
		*s = string(w.next())
	case *s == "":
		w.length(null)
	default:
		w.length(len(*s))
		w.out = append(w.out, *s...)
	}
}

// words are texts that repeat from row to row, and are read into one copy.
func (w *wire) words(words ...*string) {
	for _, s := range words {
		if !w.reading {
			w.text(s)
		} else if value := w.next(); value != nil {
			if *s = w.known[string(value)]; *s == "" {
				*s = string(value)
				w.known[*s] = *s
			}
		}
	}
}

// amounts is a bigint[]: dimensions, has-null flag, element type, length and
// lower bound, then each element with its size.
func (w *wire) amounts(list *[]hotel.Money) {
	const header, element = 20, 12
	switch {
	case w.reading:
		if value := w.next(); len(value) > header {
			*list = make([]hotel.Money, (len(value)-header)/element)
			for i := range *list {
				(*list)[i] = hotel.Money(be.Uint64(value[header+i*element+4:]))
			}
		}
	case len(*list) == 0:
		w.length(null)
	default:
		for _, n := range []int{header + element*len(*list), 1, 0, pgtype.Int8OID, len(*list), 1} {
			w.length(n)
		}
		for i := range *list {
			w.money(&(*list)[i])
		}
	}
}

func (w *wire) parts(parts *[]hotel.Reservation) {
	switch {
	case w.reading:
		if value := w.next(); value != nil {
			w.err = errors.Join(w.err, json.Unmarshal(value, parts))
		}
	case *parts == nil:
		w.length(null)
	default:
		text, err := json.Marshal(*parts)
		w.err = errors.Join(w.err, err)
		w.text(new(string(text)))
	}
}
