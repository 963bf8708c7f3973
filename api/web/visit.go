package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/desk"
	"pricer/internal/serving"
)

// visit is one request. Templates call its exported fields and methods.
type visit struct {
	Key *db.Key
	// Snapshot is nil on a page that is about no property.
	Snapshot *serving.Snapshot
	// LookingBack is the morning of the Snapshot, if it was asked for by date.
	LookingBack hotel.Date
	// Problem says why the form that was sent is refused.
	Problem string

	desk   *desk.Desk
	w      http.ResponseWriter
	r      *http.Request
	status int
	zone   *time.Location
}

func (v *visit) ctx() context.Context { return v.r.Context() }

func (v *visit) id() string { return v.Snapshot.Property.ID }

// Can reports whether the visitor may use a form that needs role here.
func (v *visit) Can(role db.Role) bool {
	return v.LookingBack == 0 && v.Key.Allows(role, v.r.PathValue("id"))
}

// Link returns the address of one of the property's pages.
func (v *visit) Link(path string) string { return propertyLink(v.r.PathValue("id")) + path }

// NightLink returns the address of a night's page.
func (v *visit) NightLink(night hotel.Date) string { return v.Link("/nights/" + night.String()) }

func propertyLink(id string) string { return Root + "/p/" + id }

// Money writes an amount of the property's currency.
func (v *visit) Money(major float64) string {
	return chart.Number(major, v.Snapshot.Property.Currency.Digits)
}

// When writes an instant as the hotel's clock showed it.
func (v *visit) When(t time.Time) string {
	if v.zone == nil {
		v.zone = v.Snapshot.Property.Location()
	}
	return t.In(v.zone).Format("2 Jan 2006, 15:04")
}

// Stale reports whether a newer calendar should have been made by now.
func (v *visit) Stale() bool { return v.Snapshot.Calendar != nil && v.Snapshot.Stale(v.desk.Now()) }

// Query returns a parameter of the page's address.
func (v *visit) Query(name string) string { return v.r.URL.Query().Get(name) }

// notices are what a page says after a form has been carried out. The address
// names one, so that no link can put its own words on a page.
var notices = map[string]string{
	"override":         "The override is on sale.",
	"override-later":   "The override is saved. Nights that are not priced yet get it once a run reaches them.",
	"ended":            "Those nights have no override now.",
	"restricted":       "The restrictions are in force.",
	"restricted-later": "The restrictions are saved. Nights that are not priced yet get them once a run reaches them.",
	"lifted":           "Those nights have no restriction set by hand now.",
	"out-of-order":     "The rooms are out of order, and the sell limits are lower.",
	"in-order":         "The rooms are back in order.",
	"dismissed":        "The flags are dismissed.",
	"products":         "The room types and rate plans are saved, and are priced from whatever BAR is on sale.",
	"events":           "The events are saved. They act from the next run.",
	"live":             "Your choice is saved.",
	"policy":           "The new policy’s prices are on sale.",
	"waiting":          "These prices are not on sale until someone approves them.",
	"approved":         "The prices that you approved are on sale.",
	"rejected":         "The prices are rejected. Nothing on sale has changed.",
	"restored":         "The earlier prices are on sale again, and the next run moves on from them.",
	"run":              "The run’s prices are on sale.",
	"shadow":           "The run has finished. Its prices are not on sale.",
	"budget":           "The budget is saved.",
	"replayed":         "The replay has finished.",
	"segment":          "The kind is saved. The next run prices with it.",
	"rules":            "The table is saved. The next run prices with it.",
	"same-rules":       "The table already holds those figures, so nothing has changed.",
	"created":          "The property is created. Next, import its reservations.",
	"imported":         "The file is imported. Run to price with it.",
	"forgotten":        "The mapping is removed. What has been imported stays as it is.",
	"undone":           "The import is undone. Run to price without it.",
	"connected":        "The settings are saved.",
	"confirmed":        "The first push is confirmed. Its state is shown below.",
	"disconnected":     "The connection is removed. The other system keeps the rates that it has.",
	"paused":           "The connection is paused. The other system keeps the rates that it has.",
	"resumed":          "The connection is catching up. Reload this page to see how it went.",
	"answered":         "The file is being looked at again. Reload this page to see how it went.",
	"settings":         "The settings are saved. They act from the next run.",
}

// Remarks says what looks wrong about the property's settings.
func (v *visit) Remarks() []string { return desk.Remarks(v.Snapshot) }

// Notice says what the visitor has just done, if anything.
func (v *visit) Notice() string { return notices[v.Query("done")] }

func (v *visit) redirect(address string) error {
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

// done sends the visitor to a page with one of the notices, unless the form failed.
func (v *visit) done(err error, address, notice string) error {
	if err != nil {
		return err
	}
	return v.redirect(address + "?done=" + notice)
}

// forbidden is the refusal of a visitor who is signed in.
type forbidden string

func (f forbidden) Error() string { return string(f) }

func noSuchPage(*visit) error { return hotel.NotFoundf("there is no such page") }

func (v *visit) fail(err error) {
	if errors.Is(err, errSignedOut) {
		address := Root + "/sign-in"
		if v.r.Method == http.MethodGet && strings.HasPrefix(v.r.URL.Path, propertyLink("")) {
			address += "?next=" + url.QueryEscape(v.r.URL.RequestURI())
		}
		_ = v.redirect(address)
		return
	}
	if refusal, ok := errors.AsType[forbidden](err); ok {
		v.status, v.Problem = http.StatusForbidden, string(refusal)
	} else {
		v.status, v.Problem = v.desk.Status(err)
	}
	if v.showProblem() != nil {
		http.Error(v.w, v.Problem, v.status)
	}
}

func (v *visit) showProblem() error { return show(v, "problem", http.StatusText(v.status)) }
