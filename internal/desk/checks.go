package desk

import (
	"cmp"
	"fmt"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/connect/exchange"
	"pricer/internal/serving"
)

// Health says how a step of the daily round went.
type Health string

// The healths.
const (
	Fine    Health = "fine"
	Unused  Health = "unused"  // the step is not set up, and need not be
	Warning Health = "warning" // a person has something to do
	Failing Health = "failing"
)

// AwaitingApproval is the Summary of a run whose prices are not served yet.
const AwaitingApproval = "Awaiting approval"

// Check is the outcome of one step.
type Check struct {
	Health  Health     `json:"health" enum:"fine,unused,warning,failing"`
	Summary string     `json:"summary" example:"Published"`
	Detail  string     `json:"detail,omitempty"`
	At      *time.Time `json:"at,omitempty"`
}

// Checks say whether the data came in, prices were made, and booking systems were told.
type Checks struct {
	Import   Check `json:"import"`
	Run      Check `json:"run"`
	Delivery Check `json:"delivery"`
}

// trouble is larger the sooner a person should look.
func (c Checks) trouble() (sum int) {
	for _, check := range []Check{c.Import, c.Run, c.Delivery} {
		switch check.Health {
		case Failing:
			sum += 4
		case Warning:
			sum++
		}
	}
	return sum
}

func importCheck(s *serving.Snapshot, a db.Activity, connections []db.Connection, now time.Time) Check {
	const patience = 36 * time.Hour // a daily export, with slack
	for _, c := range connections {
		switch pull := c.Tasks[db.Pull]; {
		case c.Hold != "":
		case pull.Problem != "":
			return Check{Failing, "Not coming in", c.Name + ": " + pull.Problem, pull.SucceededAt}
		case c.Settings.Kind != hotel.SFTP && pull.SucceededAt != nil && a.ImportedAt != nil && pull.SucceededAt.After(*a.ImportedAt):
			a.ImportedAt = pull.SucceededAt // a PMS with no news is up to date
		}
	}
	switch {
	case a.ImportedAt == nil:
		return Check{Warning, "No reservations", "Import an export of your reservations.", nil}
	case now.Sub(*a.ImportedAt) > patience && !s.Run.Replay:
		return Check{Warning, "Overdue", fmt.Sprintf("No reservations have come in for %.0f days.", now.Sub(*a.ImportedAt).Hours()/24), a.ImportedAt}
	}
	return Check{Fine, "Imported", "", a.ImportedAt}
}

func runCheck(s *serving.Snapshot, a db.Activity, now time.Time) Check {
	latest := s.Latest()
	at := &latest.Run.StartedAt
	switch {
	case s.Alert != "":
		return Check{Failing, "No new prices", s.Alert, nil}
	case s.Undone:
		return Check{Warning, "From undone data", "The prices on sale were made from an import that has been undone.", at}
	case a.Waiting:
		return Check{Warning, AwaitingApproval, "New prices are served once someone approves them.", nil}
	case latest.Calendar == nil:
		return Check{Warning, "Not run yet", "Start a run to get prices.", nil}
	case latest.Stale(now) && !latest.Run.Replay:
		return Check{Warning, "Out of date", "Today's run has not happened.", at}
	case a.RevisedAt != nil && a.RevisedAt.After(*at):
		return Check{Warning, "Newer data", "The records have changed since this run.", at}
	case latest != s:
		return Check{Fine, "In shadow", "Its prices are not on sale.", at}
	case s.Run.Replay:
		return Check{Fine, "Replayed", "", at}
	}
	return Check{Fine, "Published", "", at}
}

// deliveryCheck judges the connection that pushes worst.
func deliveryCheck(connections []db.Connection) Check {
	worst := Check{Unused, "None sent", "Booking systems can fetch the rates from the API.", nil}
	for _, c := range connections {
		push, pushes := c.Tasks[db.Push]
		switch status := exchange.StatusOf(c); {
		case !pushes:
		case c.Publishing == hotel.Shadow:
			return Check{Unused, "None sent", "In shadow mode no price is sent.", nil}
		case c.Hold == db.Gone || c.Hold == "" && push.Problem != "":
			return Check{Failing, "Not delivered", c.Name + ": " + cmp.Or(push.Problem, status.Summary), push.FailingSince}
		case c.Latest == nil || c.Latest.Status == db.Stopped:
		case c.Latest.Status == db.Delivered:
			if worst.Health == Unused {
				worst = Check{Fine, "Delivered", "", c.Latest.AttemptedAt}
			}
		case status.State.HoldsPushes():
			worst = Check{Warning, "Not sent", c.Name + ": " + status.Summary, nil}
		case worst.Health != Warning:
			worst = Check{Fine, "Sending", "", nil}
		}
	}
	return worst
}
