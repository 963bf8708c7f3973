package publish

import (
	"fmt"
	"slices"
	"strings"

	"pricer/db"
	"pricer/features"
)

// A check looks for one kind of wrong data. It returns a zero finding if it sees none.
type check func(m *features.Morning, b baseline) finding

var checks = []check{baseJumped, booksRestated, ratesRestated, booksEmptied, feedSilent, overCapacity, historyMissing}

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
}

// Held reports whether the run must not go on sale.
func (c Clearance) Held() bool { return len(c.findings) > 0 }

func (c Clearance) message() string {
	return strings.Join(c.findings, " ") + " Nothing on sale has changed. If the data is right, run again and confirm it."
}

// Check judges the records of a run's morning, before anything is learned from
// them. With confirm a person answers for whatever it finds.
func (s *Start) Check(m *features.Morning, confirm bool) Clearance {
	verdict := Clearance{start: s}
	for i, b := range s.baselines {
		if i > 0 && b.calendar == nil && len(m.Holds) == 0 {
			continue // undoing the only import does not make empty books right
		}
		if other := s.against(b, m, confirm); i == 0 || len(other.findings)+len(other.confirmed) == 0 {
			verdict = other
		}
	}
	return verdict
}

func (s *Start) against(b baseline, m *features.Morning, confirm bool) Clearance {
	c := Clearance{start: s}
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
	if confirm {
		c.confirmed, c.findings = strings.Join(c.findings, " "), nil
	}
	return c
}
