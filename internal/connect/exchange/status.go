package exchange

import (
	"fmt"

	"pricer/db"
	"pricer/hotel"
)

// State is the one word for how a connection stands.
type State string

// The states, the most pressing first.
const (
	Paused      State = "paused"
	Gone        State = "gone"
	Failing     State = "failing"
	Unmatched   State = "needs_matching"
	Unconfirmed State = "needs_confirmation"
	Working     State = "working"
	Shadow      State = "shadow"
	Current     State = "current"
	Idle        State = "idle"
)

// HoldsPushes reports whether nothing is pushed until a person acts.
func (s State) HoldsPushes() bool {
	return s == Paused || s == Gone || s == Unmatched || s == Unconfirmed || s == Shadow
}

// Status is a connection as users see it. It holds no credential.
type Status struct {
	Name string `json:"name" example:"channels"`
	hotel.Connection
	State    State  `json:"state" enum:"paused,gone,failing,needs_matching,needs_confirmation,working,shadow,current,idle"`
	Summary  string `json:"summary" example:"Up to date"`
	Preview  bool   `json:"preview,omitempty" doc:"Nothing is pushed until the preview has been confirmed."`
	Revision int64  `json:"revision" doc:"Goes up with each change of the settings."`

	Pulls    *db.TaskHealth `json:"pulls,omitempty"`
	Pushes   *db.TaskHealth `json:"pushes,omitempty"`
	Alerts   *db.TaskHealth `json:"alerts,omitempty"`
	Delivery *db.Delivery   `json:"delivery,omitempty" doc:"The newest publication that was queued for it."`
}

// StatusOf says how c stands.
func StatusOf(c db.Connection) Status {
	health := func(flow db.Flow) *db.TaskHealth {
		if h, ok := c.Tasks[flow]; ok {
			return &h
		}
		return nil
	}
	s := Status{Name: c.Name, Connection: c.Settings, Preview: c.Unconfirmed, Revision: c.Revision, Pulls: health(db.Pull), Pushes: health(db.Push), Alerts: health(db.Alert)}
	if s.Pushes != nil && c.Latest != nil && c.Latest.Status != db.Stopped {
		s.Delivery = c.Latest
	}
	s.State, s.Summary = s.judge(c)
	return s
}

func (s *Status) judge(c db.Connection) (State, string) {
	_, failing := worst(c)
	switch {
	case c.Hold == db.Paused:
		return Paused, "Paused"
	case c.Hold == db.Gone:
		return Gone, "Stopped by the receiver"
	case s.Pulls != nil && s.Pulls.File != "":
		return Failing, "A file waits for an answer"
	case failing:
		return Failing, "Not working"
	case s.Pushes != nil && isUnmatched(&c.Settings):
		return Unmatched, "Match room types and rate plans"
	case s.Pushes != nil && c.Unconfirmed:
		return Unconfirmed, "Confirm the first push"
	case s.Pulls != nil && s.Pulls.Progress != nil:
		return Working, fmt.Sprintf("Reading the history: %.0f%%", 100**s.Pulls.Progress)
	case s.Pulls != nil && s.Pulls.SucceededAt == nil:
		return Working, "Starting"
	case s.Pushes != nil && c.Publishing == hotel.Shadow:
		return Shadow, "Shadow mode: no price is sent"
	case s.Delivery != nil && s.Delivery.Status != db.Delivered:
		return Working, "Sending"
	case s.Pulls != nil || s.Delivery != nil:
		return Current, "Up to date"
	case s.Alerts != nil:
		return Current, "Watching"
	}
	return Idle, "Nothing to send yet"
}

// worst returns the task that has been failing longest, or one that needs a person.
func worst(c db.Connection) (found db.TaskHealth, failing bool) {
	for _, flow := range []db.Flow{db.Pull, db.Push, db.Alert} {
		if flow == db.Push && c.Publishing == hotel.Shadow {
			continue
		}
		if h := c.Tasks[flow]; h.FailingSince != nil && (!failing || !found.NeedsPerson && (h.NeedsPerson || h.FailingSince.Before(*found.FailingSince))) {
			found, failing = h, true
		}
	}
	return found, failing
}
