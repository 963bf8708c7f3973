package api_test

import (
	"net/http"
	"testing"

	"pricer/internal/desk"
)

func TestDeclaredSegmentsOutlastOtherSettings(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	shown := c.ok(http.MethodPut, "inn/segments", `{"segments":[{"name":"Tours","kind":"yieldable"}]}`)
	c.ok(http.MethodPut, "inn/segments", string(shown.body))
	c.do(http.MethodPut, "inn/segments", `{"segments":[{"name":"A","kind":"group"},{"name":" a","kind":"public"}]}`).refused(http.StatusUnprocessableEntity, "listed twice")
	c.do(http.MethodPut, "inn/segments", `{"segments":[{"name":"A","kind":"cheap"}]}`).refused(http.StatusUnprocessableEntity, "kind")
	c.inn(`,"min_rate":50`)
	if got := decode[desk.Segments](c.ok(http.MethodGet, "inn/segments", "")).Segments; len(got) != 1 || got[0].Kind != "yieldable" || !got[0].Declared() {
		t.Errorf("got %+v", got)
	}
}
