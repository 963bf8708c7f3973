package features

import (
	"cmp"
	"fmt"
	"slices"

	"pricer/hotel"
)

// Segment is one of the hotel's market segments, and its kind of business.
type Segment struct {
	hotel.Segment
	Declared bool
	// Why gives the reason for the kind, as a sentence.
	Why string
	// RoomNights and Revenue are of the bookings that stand, from a year before the records end.
	RoomNights int
	Revenue    hotel.Money

	named bool
	// sample holds its latest bookings.
	sample []*Hold
}

// sampleSize is the number of a segment's latest bookings that its kind is read from.
const sampleSize = 1500

// findSegments settles each segment's kind, and notes it in the holds. Bookings
// without a segment are public.
func (m *Morning) findSegments() {
	byKey, byName := make(map[string]*Segment), make(map[string]*Segment)
	var all []*Segment
	find := func(name string) *Segment {
		if byName[name] == nil {
			key := hotel.SegmentKey(name)
			if byKey[key] == nil {
				byKey[key] = &Segment{Segment: hotel.Segment{Name: name}}
				all = append(all, byKey[key])
			}
			byName[name] = byKey[key]
		}
		return byName[name]
	}
	for _, declared := range m.Property.Segments {
		s := find(declared.Name)
		s.Kind, s.Declared, s.Why = declared.Kind, true, "The hotel says so."
	}
	_, recorded := m.Recorded()
	of := make([]*Segment, len(m.Holds))
	for i := range slices.Backward(m.Holds) {
		of[i] = find(m.Holds[i].version.Segment)
		of[i].add(&m.Holds[i], recorded)
	}
	delete(byKey, "")
	m.inferKinds(all)
	for i, s := range of {
		m.Holds[i].SegmentKind = s.Kind
	}
	for _, s := range byKey {
		s.sample, m.Segments = nil, append(m.Segments, *s)
	}
	slices.SortFunc(m.Segments, func(a, b Segment) int { return cmp.Or(b.RoomNights-a.RoomNights, cmp.Compare(a.Name, b.Name)) })
}

func (s *Segment) add(h *Hold, asOf hotel.Date) {
	if len(s.sample) < sampleSize {
		s.sample = append(s.sample, h)
	}
	if h.Until == Open && h.Arrival >= asOf.LastYear() {
		s.RoomNights, s.Revenue = s.RoomNights+int(h.Rooms)*h.Nights(), s.Revenue+h.version.Total
	}
}

// inferKinds goes by a segment's name, unless that says nothing or its records plainly say otherwise.
func (m *Morning) inferKinds(all []*Segment) {
	var doubtful []*Segment
	for _, s := range all {
		if s.Declared || hotel.SegmentKey(s.Name) == "" {
			continue
		}
		s.Kind, s.named = kindNamed(s.Name)
		s.Why = "Its name says so."
		if share := s.inBlocks(); !s.named && share > 0.5 {
			s.Kind, s.Why = hotel.Group, fmt.Sprintf("%.0f%% of its rooms are booked in blocks.", 100*share)
		} else if !s.named || s.Kind == hotel.Contract {
			doubtful = append(doubtful, s)
		}
	}
	if len(doubtful) > 0 {
		card := publicCard(all, doubtful)
		for _, s := range doubtful {
			m.judge(s, card)
		}
	}
}

func (s *Segment) inBlocks() float64 {
	var blocked, rooms float64
	for _, h := range s.sample {
		if rooms += float64(h.Rooms); h.Excess > 0 {
			blocked += float64(h.Rooms)
		}
	}
	return blocked / rooms
}
