package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"pricer/db"
	"pricer/internal/desk"
	"pricer/internal/publish"
)

// Publications are the versions that have been on sale, newest first.
type Publications struct {
	Publications []db.Version `json:"publications"`
}

type listPublications struct {
	LimitParams
	Before int64     `query:"before" minimum:"0" doc:"List those with a lower version, to page back."`
	At     time.Time `query:"at" doc:"Start with the one that was on sale at this instant."`
}

// VersionParams is one publication of a property.
type VersionParams struct {
	PropertyParam
	Version int64 `path:"version" example:"12"`
}

type restoreVersion struct {
	VersionParams
	Body *publish.Restoration
}

func (s *Server) publicationRoutes() {
	const tag, path = "Publications", propertyPath + "/publications"
	route(s, call{"list-publications", http.MethodGet, path, db.ReadRole, tag, "List what was on sale when, and why"},
		func(ctx context.Context, in *listPublications) (*body[Publications], error) {
			versions, err := s.desk.Versions(ctx, in.ID, in.Before, in.At, in.Limit)
			return answer(Publications{versions}, err)
		})
	route(s, call{"get-publication", http.MethodGet, path + "/{version}", db.ReadRole, tag, "Show all that one version sold"},
		func(ctx context.Context, in *VersionParams) (*body[*desk.Publication], error) {
			return answer(s.desk.Publication(ctx, in.ID, in.Version))
		})
	route(s, call{"restore-publication", http.MethodPost, path + "/{version}/restore", db.WriteRole, tag, "Put an earlier version on sale again, as a new one"},
		func(ctx context.Context, in *restoreVersion) (*body[*desk.Publication], error) {
			return answer(s.desk.Restore(ctx, actor(ctx), in.ID, in.Version, 0, *cmp.Or(in.Body, &publish.Restoration{})))
		})
}
