package hotel

import (
	"slices"
	"strings"
)

// Kind is a kind of business: what it pays, and so how the hotel controls it.
type Kind int8

// The kinds of business.
const (
	// Public guests pay BAR, or a rate derived from it. Only they respond to price.
	Public Kind = iota
	// Yieldable guests pay a fixed rate, which the hotel may close.
	Yieldable
	// Contract guests pay a fixed rate on any night with a room.
	Contract
	// Group business takes many rooms at once, at a negotiated rate.
	Group
	// Kinds is the number of kinds.
	Kinds
)

var kindNames = [Kinds]string{"public", "yieldable", "contract", "group"}

// String returns the kind's name.
func (k Kind) String() string { return kindNames[k] }

// MarshalText writes the name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a name in any letter case.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames[:], strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return invalidField("kind", "kind %q is not public, yieldable, contract or group", text)
	}
	*k = Kind(i)
	return nil
}

// Segment declares the kind of the bookings that carry one market segment.
type Segment struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
}

// SegmentKey returns what is left of a segment's name without its letter case and spacing.
func SegmentKey(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

const maxSegments = 1000

func validateSegments(segments []Segment) error {
	if len(segments) > maxSegments {
		return invalidField("segments", "there are more than %d segments", maxSegments)
	}
	seen := make(map[string]bool, len(segments))
	for _, s := range segments {
		key := SegmentKey(s.Name)
		switch {
		case key == "":
			return invalidField("segments", "a segment needs a name")
		case seen[key]:
			return invalidField("segments", "segment %q is listed twice", s.Name)
		}
		if err := CheckText("segments", s.Name); err != nil {
			return err
		}
		seen[key] = true
	}
	return nil
}
