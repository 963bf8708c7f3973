package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/internal/desk"
)

func (s *Server) segmentRoutes() {
	const tag = "Properties"
	route(s, call{"put-segments", http.MethodPut, propertyPath + "/segments", db.WriteRole, tag, "Declare the kinds of some segments, and leave the rest to be inferred"},
		func(ctx context.Context, in *replacing[desk.Segments]) (*tagged[desk.Segments], error) {
			if _, err := s.desk.EditProperty(ctx, actor(ctx), in.ID, in.Seen.Guard(in.Body.Replace)); err != nil {
				return nil, err
			}
			return s.listSegments(ctx, &in.PropertyParam)
		})
	route(s, call{"get-segments", http.MethodGet, propertyPath + "/segments", db.ReadRole, tag, "List every segment with its kind of business, and why"}, s.listSegments)
}

func (s *Server) listSegments(ctx context.Context, in *PropertyParam) (*tagged[desk.Segments], error) {
	snapshot, err := s.desk.Snapshot(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	list, err := s.desk.Segments(ctx, in.ID)
	return &tagged[desk.Segments]{desk.PropertyTag(snapshot.Property), list}, err
}
