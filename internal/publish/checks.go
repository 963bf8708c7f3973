package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/pricing"
)

// A check looks for one kind of wrong data. It returns a zero finding if it sees none.
type check func(m *features.Morning, b baseline) finding

// The checks of the books, by what they read. Within the day the first list is left out:
// a feed that has just brought bookings is not silent.
var (
	feedChecks    = []check{feedSilent}
	morningChecks = []check{booksRestated, ratesRestated, historyMissing}
	// latestChecks read the books with today's bookings in them.
	latestChecks = []check{booksEmptied, booksDoubled, overCapacity}
)

// finding is a reason to hold a run.
type finding struct {
	// seen says what was seen and what to do about it.
	seen string
	// key, if set, names a state that outlasts the run. Once a person has confirmed
	// it, it holds no later run for as many days as lasts, or for good if that is zero.
	key   string
	lasts int
}

func saw(format string, args ...any) finding { return finding{seen: fmt.Sprintf(format, args...)} }

// Clearance is the checks' verdict on a run. Only Check makes one that the gate takes.
type Clearance struct {
	start     *Start
	findings  []string
	confirmed string
	accepted  []db.Acceptance
	// booked counts the books that were judged. booksHeld is true if a finding is about them.
	booked    hotel.Booked
	booksHeld bool
}

// Held reports whether the run must not go on sale.
func (c Clearance) Held() bool { return len(c.findings) > 0 }

func (c Clearance) message() string {
	return strings.Join(c.findings, " ") + " Nothing on sale has changed. If the data is right, run again and confirm it."
}

// holds returns an error unless c is a verdict on what the gate would still start from.
func (c Clearance) holds(ctx context.Context, tx *db.Tx) error {
	if c.start == nil {
		return errors.New("the run has not been checked")
	}
	return c.start.stillHolds(ctx, tx)
}

// Check judges the records of a run's morning, before anything is learned from
// them. now holds today's bookings too, or is nil. With confirm a person answers
// for whatever it finds.
func (s *Start) Check(m, now *features.Morning, confirm bool) Clearance {
	return s.judge(m, cmp.Or(now, m), slices.Concat(morningChecks, feedChecks), confirm)
}

// CheckDay is Check for a repricing.
func (s *Start) CheckDay(m, now *features.Morning) Clearance {
	return s.judge(m, cmp.Or(now, m), morningChecks, false)
}

func (s *Start) judge(m, now *features.Morning, checks []check, confirm bool) Clearance {
	verdict := Clearance{start: s}
	for i, b := range s.baselines {
		if i > 0 && b.calendar == nil && len(m.Holds) == 0 {
			continue // undoing the only import does not make empty books right
		}
		other := Clearance{start: s}
		other.ask([]check{baseJumped}, m, b, confirm)
		ofBase := len(other.findings)
		other.ask(checks, m, b, confirm)
		other.ask(latestChecks, now, b, confirm)
		if other.booksHeld = len(other.findings) > ofBase; confirm {
			other.confirmed, other.findings, other.booksHeld = strings.Join(other.findings, " "), nil, false
		}
		if i == 0 || len(other.findings)+len(other.confirmed) == 0 {
			verdict = other
		}
	}
	verdict.booked = pricing.CountBooked(now, m.AsOf)
	return verdict
}

// ask adds what the checks find, unless a person has confirmed it before.
func (c *Clearance) ask(checks []check, m *features.Morning, b baseline, confirm bool) {
	for _, check := range checks {
		f := check(m, b)
		known := slices.IndexFunc(b.accepted, func(a db.Acceptance) bool {
			return a.Finding == f.key && (f.lasts == 0 || m.AsOf.Sub(a.On) < f.lasts)
		})
		switch {
		case f.seen == "":
		case known >= 0:
			c.accepted = append(c.accepted, b.accepted[known])
		default:
			if c.findings = append(c.findings, f.seen); confirm && f.key != "" {
				c.accepted = append(c.accepted, db.Acceptance{Finding: f.key, On: m.AsOf})
			}
		}
	}
}
