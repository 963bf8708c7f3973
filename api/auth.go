package api

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/serving"
)

type keyInContext struct{}

// keyOf returns the key that a call was made with.
func keyOf(ctx context.Context) *db.Key {
	key, _ := ctx.Value(keyInContext{}).(*db.Key)
	return key
}

// priced returns the run as of a morning, if the call's key may see it.
func (s *Server) priced(ctx context.Context, id string, asOf hotel.Date) (*serving.Snapshot, error) {
	if key := keyOf(ctx); key != nil {
		return s.desk.PricedFor(ctx, key.Role, id, asOf)
	}
	return s.desk.Priced(ctx, id, asOf)
}

// studied is priced for a call that sells nothing, whose default in shadow mode is the latest run there.
func (s *Server) studied(ctx context.Context, id string, asOf hotel.Date) (*serving.Snapshot, error) {
	if now, err := s.desk.Snapshot(ctx, id); err == nil && asOf == 0 && now.Latest() != now {
		return now.Latest(), nil
	}
	return s.priced(ctx, id, asOf)
}

// actor names the caller in the audit log.
func actor(ctx context.Context) string { return keyOf(ctx).Actor() }

// authorize returns the request's key, or answers the request and returns nil. A
// key for one property opens no call that is about all of them, except the list
// of properties, which shows it only its own.
func (s *Server) authorize(c *gin.Context, role db.Role) *db.Key {
	scheme, secret, _ := strings.Cut(c.Request.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		send(c, s.problem(serving.ErrNoKey))
		return nil
	}
	key, err := s.desk.Authenticate(c.Request.Context(), db.HashKey(strings.TrimSpace(secret)))
	switch {
	case err != nil:
		send(c, s.problem(err))
	case !key.Has(role):
		refuse(c, http.StatusForbidden, fmt.Sprintf("this call needs a key with the %s role, and this one has %s", role, key.Role))
	case !key.Allows(role, c.Param("id")) && c.FullPath() != propertiesPath:
		refuse(c, http.StatusForbidden, "this key opens only the property "+key.Property)
	default:
		return key
	}
	return nil
}
