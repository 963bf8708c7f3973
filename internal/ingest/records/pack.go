package records

import (
	"encoding/binary"
	"math"

	"pricer/hotel"
)

// packer turns a record's fields into bytes for a pile, or, if unpacking, back.
// One function for each kind of record names its fields for both ways.
type packer struct {
	unpacking bool
	in        string // texts are cut from it, not copied
	out       []byte
}

func pack[N ~int | ~int32 | ~int64](p *packer, numbers ...*N) {
	for _, n := range numbers {
		if p.unpacking {
			*n, p.in = N(binary.LittleEndian.Uint64([]byte(p.in[:8]))), p.in[8:]
		} else {
			p.out = binary.LittleEndian.AppendUint64(p.out, uint64(*n))
		}
	}
}

// texts are never longer than hotel.MaxText characters, so two bytes hold a length.
func (p *packer) texts(texts ...*string) {
	for _, s := range texts {
		if p.unpacking {
			end := 2 + int(binary.LittleEndian.Uint16([]byte(p.in[:2])))
			*s, p.in = p.in[2:end], p.in[end:]
		} else {
			p.out = append(binary.LittleEndian.AppendUint16(p.out, uint16(len(*s))), *s...)
		}
	}
}

func (p *packer) dates(dates ...*hotel.Date) {
	for _, d := range dates { // hotel.MaxDate fits in two bytes
		if p.unpacking {
			*d, p.in = hotel.Date(binary.LittleEndian.Uint16([]byte(p.in[:2]))), p.in[2:]
		} else {
			p.out = binary.LittleEndian.AppendUint16(p.out, uint16(*d))
		}
	}
}

func (p *packer) float(x *float64) {
	bits := int64(math.Float64bits(*x))
	pack(p, &bits)
	*x = math.Float64frombits(uint64(bits))
}

func (p *packer) flag(b *bool) {
	if p.unpacking {
		*b, p.in = p.in[0] != 0, p.in[1:]
	} else if p.out = append(p.out, 0); *b {
		p.out[len(p.out)-1] = 1
	}
}

func packLine(p *packer, l *line) {
	nights := len(l.Nightly)
	p.dates(&l.BookedOn, &l.Arrival, &l.Departure, &l.CancelledOn, &l.ModifiedOn, &l.Stay.From, &l.Stay.To)
	p.texts(&l.ID, (*string)(&l.Status), &l.Segment, &l.RoomType, &l.Channel, &l.Deposit, &l.CustomerType)
	pack(p, &l.Rooms, &nights, &l.ModifiedAt)
	p.flag(&l.Uncounted)
	pack(p, (*int64)(&l.Total), &l.Room)
	if p.unpacking && nights > 0 {
		l.Nightly = make([]hotel.Money, nights)
	}
	for i := range l.Nightly {
		pack(p, &l.Nightly[i])
	}
}

func packBAR(p *packer, b *hotel.BAR) {
	p.dates(&b.Date)
	pack(p, &b.Rate)
}

func packShop(p *packer, c *hotel.CompetitorRate) {
	p.dates(&c.Date, &c.ShoppedOn)
	p.texts(&c.Competitor)
	pack(p, &c.Rate)
	c.SoldOut = c.Rate == 0
}

func packForecast(p *packer, f *hotel.Forecast) {
	p.dates(&f.Date, &f.MadeOn)
	p.float(&f.Rooms)
}

func packDecision(p *packer, d *hotel.Decision) {
	p.dates(&d.Date, &d.DecidedOn)
	p.float(&d.Adjustment)
	pack(p, &d.Rate)
}
