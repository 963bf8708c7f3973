package api

import (
	"context"
	"net/http"

	"pricer/db"
)

// KeyRequest asks for a new key.
type KeyRequest struct {
	Name     string  `json:"name,omitempty" example:"Booking engine" doc:"Shown in the audit log."`
	Role     db.Role `json:"role" enum:"read,write,admin"`
	Property string  `json:"property,omitempty" example:"resort"`
}

// NewKey is a key with its secret, which is shown only this once.
type NewKey struct {
	db.Key
	Secret string `json:"secret"`
}

// KeyList is the answer of GET /v1/keys.
type KeyList struct {
	Keys []db.Key `json:"keys"`
}

type keyParam struct {
	Key int `path:"key" example:"3"`
}

func (s *Server) keyRoutes() {
	const tag, path = "Keys", "/v1/keys"
	route(s, call{"list-keys", http.MethodGet, path, db.AdminRole, tag, "List the keys, without their secrets"},
		func(ctx context.Context, _ *struct{}) (*body[KeyList], error) {
			keys, err := s.desk.Store.Keys(ctx)
			return answer(KeyList{keys}, err)
		})
	route(s, call{"create-key", http.MethodPost, path, db.AdminRole, tag, "Create a key"},
		func(ctx context.Context, in *body[KeyRequest]) (*body[NewKey], error) {
			key, secret, err := s.desk.Store.CreateKey(ctx, in.Body.Name, in.Body.Role, in.Body.Property)
			return answer(NewKey{key, secret}, err)
		})
	route(s, call{"revoke-key", http.MethodDelete, path + "/{key}", db.AdminRole, tag, "Revoke a key on every server"},
		func(ctx context.Context, in *keyParam) (*struct{}, error) {
			return &struct{}{}, s.desk.RevokeKey(ctx, in.Key)
		})
}
