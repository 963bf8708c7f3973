package web

import "pricer/db"

// Route is a page or a form, for the tests that walk them all.
type Route struct {
	Method, Path string
	Role         db.Role
}

// Routes lists every page and form.
func Routes() (all []Route) {
	for _, r := range routes() {
		all = append(all, Route{r.method, r.path, r.role})
	}
	return all
}
