package api_test

import (
	"net/http"
	"testing"

	"pricer/db"
)

func TestReadyOnlyWhileTheDatabaseCanStore(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.ok(http.MethodHead, "/healthz", "")
	pool := c.desk.Store.Pool
	_, err := pool.Exec(t.Context(), `ALTER DATABASE `+pool.Config().ConnConfig.Database+` SET default_transaction_read_only = on`)
	must(t, err)
	pool.Reset()
	c.do(http.MethodGet, "/readyz", "").refused(http.StatusServiceUnavailable, "cannot store")
	newClient(t).ok(http.MethodHead, "/readyz", "")
}

// Behind a transaction pooler no notification arrives. Here none is sent.
func TestChangesAreNoticedWithoutNotifications(t *testing.T) {
	t.Parallel()
	c := timedInn(t, "")
	reader := c.client
	reader.key = c.newKey(db.ReadRole, "inn")
	reader.ok(http.MethodGet, "inn", "")
	_, err := c.desk.Store.Pool.Exec(t.Context(), `UPDATE properties SET settings = settings || '{"rooms": 41}', announced = txid_current()`)
	must(t, err)
	eventually(t, "the new settings", func() bool { return decode[struct{ Rooms int }](reader.ok(http.MethodGet, "inn", "")).Rooms == 41 })
	_, err = c.desk.Store.Pool.Exec(t.Context(), `UPDATE api_keys SET revoked_at = now() WHERE role = 'read'`)
	must(t, err)
	eventually(t, "the revoked key", func() bool { return reader.do(http.MethodGet, "inn", "").status == http.StatusUnauthorized })
}
