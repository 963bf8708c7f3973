package performance

import (
	"cmp"
	"slices"
	"strings"

	"pricer/features"
	"pricer/hotel"
)

// Part is the business of one segment, channel or room type in a period.
type Part struct {
	// Name is empty for the reservations that name none.
	Name string `json:"-"`
	Sales
	ADR      float64 `json:"adr"`
	Pickup   Sales   `json:"pickup"`
	LastYear *Sales  `json:"last_year,omitempty" doc:"At the same point last year."`
}

// Segment is a market segment's part.
type Segment struct {
	Segment string `json:"segment" example:"Direct" doc:"Empty for the reservations that name none."`
	Part
}

// Channel is a channel's part.
type Channel struct {
	Channel string `json:"channel"`
	Part
}

// RoomType is a room type's part.
type RoomType struct {
	RoomType string `json:"room_type"`
	Part
}

// Split is a period's parts along one dimension.
type Split struct {
	Title string
	Parts []Part
}

func (s Split) column() string { return strings.ReplaceAll(s.Title, " ", "_") }

// Table returns the name by which Pick knows the split's page.
func (s Split) Table() string { return s.column() + "s" }

// Named reports whether any of the parts has a name.
func (s Split) Named() bool {
	return slices.ContainsFunc(s.Parts, func(p Part) bool { return p.Name != "" })
}

// Splits returns p by segment, channel and room type.
func (p Period) Splits() []Split {
	return []Split{{"segment", partsOf(p.Segments)}, {"channel", partsOf(p.Channels)}, {"room type", partsOf(p.RoomTypes)}}
}

func (p Part) part() Part { return p }

func partsOf[T interface{ part() Part }](named []T) []Part {
	parts := make([]Part, len(named))
	for i, n := range named {
		parts[i] = n.part()
	}
	return parts
}

// position is a part's books now, on the morning that pickup counts from, and last year.
type position [3]tally

const now, since, lastYear = 0, 1, 2

// dimension sums positions by name and period. Names that differ only in letter case and spacing are one.
type dimension struct {
	bySpelling, byKey map[string]*line
}

// line has a position for each period in which there is one. The total follows the last period.
type line struct {
	name    string
	periods map[int]*position
}

func (d *dimension) line(name string) *line {
	l := d.bySpelling[name]
	if l == nil {
		key := hotel.SegmentKey(name)
		l = cmp.Or(d.byKey[key], &line{name, map[int]*position{}})
		d.bySpelling[name], d.byKey[key] = l, l
	}
	return l
}

func (l *line) add(period, view int, t tally) {
	p := l.periods[period]
	if p == nil {
		p = &position{}
		l.periods[period] = p
	}
	p[view].rooms, p[view].revenue = p[view].rooms+t.rooms, p[view].revenue+t.revenue
}

// parts returns those of a period, the largest revenue first.
func (d *dimension) parts(period int, hasLastYear bool, money hotel.Currency) (parts []Part) {
	for _, l := range d.byKey {
		p := l.periods[period]
		if p == nil {
			continue
		}
		part := Part{Name: l.name, Sales: p[now].sales(money), Pickup: p[now].less(p[since]).sales(money)}
		if part.ADR = per(part.Revenue, part.Rooms, money.Digits); hasLastYear {
			part.LastYear = new(p[lastYear].sales(money))
		}
		parts = append(parts, part)
	}
	slices.SortFunc(parts, func(a, b Part) int { return cmp.Or(cmp.Compare(b.Revenue, a.Revenue), cmp.Compare(a.Name, b.Name)) })
	return parts
}

// split gives each of r's periods, and its total, their parts.
func (s Sources) split(q Query, r *Report) {
	var segments, channels, roomTypes dimension
	for _, d := range []*dimension{&segments, &channels, &roomTypes} {
		*d = dimension{map[string]*line{}, map[string]*line{}}
	}
	starts, total := []hotel.Date{q.From}, len(r.Periods)
	earlier := []hotel.Date{q.By.lastYear(q.From)}
	for _, p := range r.Periods {
		starts, earlier = append(starts, p.To+1), append(earlier, q.By.lastYear(p.To+1))
	}
	post := func(h *features.Hold, view int, morning hotel.Date, starts []hotel.Date) {
		if !h.On(morning) || h.Departure <= starts[0] || h.Arrival >= starts[total] {
			return
		}
		traits := h.Traits()
		lines := [...]*line{segments.line(traits.Segment), channels.line(traits.Channel), roomTypes.line(traits.RoomType)}
		after, _ := slices.BinarySearch(starts, h.Arrival+1)
		for period := max(0, after-1); period < total && starts[period] < h.Departure; period++ {
			var t tally
			for night := max(h.Arrival, starts[period]); night < min(h.Departure, starts[period+1]); night++ {
				t.rooms, t.revenue = t.rooms+int(h.Rooms), t.revenue+h.Revenue(night)
			}
			for _, l := range lines {
				l.add(period, view, t)
				l.add(total, view, t)
			}
		}
	}
	thenMorning := q.By.lastYear(s.AsOf)
	for i := range s.Holds {
		post(&s.Holds[i], now, s.AsOf, starts)
		post(&s.Holds[i], since, q.Since, starts)
		post(&s.Holds[i], lastYear, thenMorning, earlier)
	}
	for i := range total + 1 {
		p := &r.Total
		if i < total {
			p = &r.Periods[i]
		}
		p.Segments = named(segments.parts(i, p.LastYear != nil, r.money), func(p Part) Segment { return Segment{p.Name, p} })
		p.Channels = named(channels.parts(i, p.LastYear != nil, r.money), func(p Part) Channel { return Channel{p.Name, p} })
		p.RoomTypes = named(roomTypes.parts(i, p.LastYear != nil, r.money), func(p Part) RoomType { return RoomType{p.Name, p} })
	}
}

func named[T any](parts []Part, name func(Part) T) []T {
	all := make([]T, len(parts))
	for i, p := range parts {
		all[i] = name(p)
	}
	return all
}
