// Package web is the revenue manager's dashboard: pages drawn on the server, from
// the same desk as the API, and plain forms that post back to it.
package web

import (
	"net/http"
	"strings"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
)

// Root is the path under which the dashboard is mounted.
const Root = "/dashboard"

// propertyRoot is followed by a property's pages. In place of the id, resort@2017-03-01
// looks at the run of that morning, and can change nothing.
const propertyRoot = "/p/{id}"

// handler draws a page, or carries out a form and redirects.
type handler func(*visit) error

// route is a page or a form. The role is the one that its API call needs.
type route struct {
	method, path string
	role         db.Role // anyone, if empty
	handle       handler
	// back is the page that a refused form returns to, with what was typed.
	back handler
}

func page(path string, role db.Role, show handler) route {
	return route{http.MethodGet, path, role, show, nil}
}

func form(path string, role db.Role, act, back handler) route {
	return route{http.MethodPost, path, role, act, back}
}

func routes() []route {
	const p, anyone, read, write, admin = propertyRoot, "", db.ReadRole, db.WriteRole, db.AdminRole
	return []route{
		page("/sign-in", anyone, signInPage),
		form("/sign-in", anyone, signIn, signInPage),
		{http.MethodGet, "/enter", anyone, enter, signInPage},
		form("/sign-out", read, signOut, nil),

		page("/{$}", read, portfolioPage),
		page("/performance", read, portfolioPerformancePage),
		page("/new", admin, newPropertyPage),
		form("/new", admin, createProperty, newPropertyPage),

		page(p, read, todayPage),
		form(p+"/runs", write, startRun, setupPage),
		page(p+"/calendar", read, calendarPage),
		form(p+"/calendar/overrides", write, override, calendarPage),
		form(p+"/calendar/restrictions", write, restrict, calendarPage),
		form(p+"/calendar/restrictions/lift", write, liftRestrictions, calendarPage),
		page(p+"/flags", read, flagsPage),
		form(p+"/flags/dismiss", write, dismissFlags, flagsPage),
		page(p+"/nights/{date}", read, nightPage),
		form(p+"/nights/{date}/override", write, override, nightPage),
		form(p+"/nights/{date}/restrictions", write, restrict, nightPage),

		page(p+"/controls", read, controlsPage),
		form(p+"/restrictions", write, restrict, controlsPage),
		form(p+"/restrictions/lift", write, liftRestrictions, controlsPage),
		form(p+"/out-of-order", write, takeOutOfOrder, controlsPage),
		form(p+"/out-of-order/remove", write, putBackInOrder, controlsPage),
		page(p+"/groups", read, groupsPage),
		page(p+"/products", read, productsPage),
		form(p+"/products/{list}", write, saveList, productsPage),
		form(p+"/supplements", write, adoptSupplement, productsPage),

		page(p+"/act", read, actPage),
		form(p+"/overrides", write, override, actPage),
		form(p+"/overrides/end", write, endOverrides, actPage),
		form(p+"/live", write, chooseLive, actPage),
		page(p+"/review", write, reviewPage),
		form(p+"/approval", write, approve, reviewPage),
		form(p+"/rejection", write, reject, reviewPage),

		page(p+"/performance", read, performancePage),
		page(p+"/budget", read, budgetPage),
		form(p+"/budget", write, setBudget, budgetPage),
		form(p+"/budget/file", write, importBudget, budgetPage),
		form(p+"/budget/removal", write, removeBudget, budgetPage),
		page(p+"/impact", read, impactPage),
		page(p+"/shadow", read, shadowPage),

		page(p+"/history", read, historyPage),
		page(p+"/history/{version}", read, versionPage),
		form(p+"/history/{version}/restore", write, restoreVersion, versionPage),

		page(p+"/rules", read, rulesPage),
		page(p+"/rules/rows/{row}", write, rulesRowPage),
		form(p+"/rules/rows/{row}", write, editRulesRow, rulesRowPage),
		page(p+"/rules/file", read, downloadRules),
		form(p+"/rules/file", write, uploadRules, rulesPage),
		form(p+"/rules/restore", write, restoreRules, rulesPage),
		page(p+"/rules/refined", read, refinedPage),
		form(p+"/rules/refined", write, adoptRefined, rulesPage),

		page(p+"/segments", read, segmentsPage),
		form(p+"/segments", write, declareSegment, segmentsPage),

		page(p+"/models", read, modelsPage),
		page(p+"/report", read, downloadReport),

		page(p+"/connections", read, connectionsPage),
		page(p+"/connect", admin, newConnectionPage),
		form(p+"/connect", admin, addConnection, newConnectionPage),
		page(p+"/connections/{name}", admin, connectionPage),
		form(p+"/connections/{name}", admin, saveConnection, connectionPage),
		form(p+"/connections/{name}/test", admin, testConnection, connectionPage),
		form(p+"/connections/{name}/matches", admin, saveMatches, connectionPage),
		form(p+"/connections/{name}/confirmation", admin, confirmPush, connectionPage),
		form(p+"/connections/{name}/removal", admin, removeConnection, connectionsPage),
		form(p+"/connections/{name}/pause", write, pauseConnection, connectionsPage),
		form(p+"/connections/{name}/resume", write, resumeConnection, connectionsPage),
		form(p+"/connections/{name}/answers", write, answerForFile, connectionsPage),

		page(p+"/setup", read, setupPage),
		form(p+"/imports", write, importFile, setupPage),
		form(p+"/imports/{import}/undo", write, undoImport, setupPage),
		form(p+"/mappings/remove", write, forgetMapping, setupPage),
		form(p+"/settings", admin, saveSettings, setupPage),
	}
}

const contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; frame-ancestors 'none'; base-uri 'none'"

// New returns the dashboard, which answers every path under Root.
func New(d *desk.Desk) http.Handler {
	mux := http.NewServeMux()
	for _, r := range append(routes(), page("/", db.ReadRole, noSuchPage)) {
		mux.HandleFunc(r.method+" "+Root+r.path, func(w http.ResponseWriter, req *http.Request) {
			r.serve(&visit{desk: d, w: w, r: req, status: http.StatusOK})
		})
	}
	mux.HandleFunc("GET "+Root+"/static/{name}", serveAsset)
	guarded := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		guarded.ServeHTTP(w, r)
	})
}

func (r route) serve(v *visit) {
	if err := r.admit(v); err != nil {
		v.fail(err)
		return
	}
	defer v.discardForm()
	err := v.parseForm()
	if err == nil {
		err = r.handle(v)
	}
	if err != nil && r.back != nil {
		if v.status, v.Problem = v.desk.Status(inFormTerms(err)); v.status < http.StatusInternalServerError {
			err = r.back(v)
		} else {
			err = v.showProblem()
		}
	}
	if err != nil {
		v.fail(err)
	}
}

// admit finds the visitor's key, checks it against the route, and loads the property.
func (r route) admit(v *visit) (err error) {
	if r.role == "" {
		return nil
	}
	if v.Key, err = v.sessionKey(); err != nil {
		return err
	}
	id, morning, lookingBack := strings.Cut(v.r.PathValue("id"), "@")
	ofProperty := strings.HasPrefix(r.path, propertyRoot)
	switch {
	case !v.Key.Has(r.role):
		return forbidden("this needs a key with the " + string(r.role) + " role, and yours has " + string(v.Key.Role))
	case (ofProperty || r.role != db.ReadRole) && !v.Key.Allows(r.role, id):
		return forbidden("your key opens only the property " + v.Key.Property)
	case lookingBack && r.role != db.ReadRole:
		return forbidden("an earlier run cannot be changed")
	case lookingBack:
		if v.LookingBack, err = hotel.ParseDate(morning); err == nil {
			v.Snapshot, err = v.desk.PricedFor(v.ctx(), v.Key.Role, id, v.LookingBack)
		}
	case ofProperty:
		v.Snapshot, err = v.desk.Snapshot(v.r.Context(), id)
	}
	return err
}
