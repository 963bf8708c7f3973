package api

import (
	"context"
	"net/http"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
)

// Adoption names the proposal to adopt.
type Adoption struct {
	ID   string     `json:"id" doc:"The proposal's id."`
	AsOf hotel.Date `json:"as_of,omitempty" doc:"The proposal's as_of."`
}

// Adopted is the version of the rule table now in force.
type Adopted struct {
	Version   int        `json:"version"`
	LearnedOn hotel.Date `json:"learned_on,omitempty" doc:"A run as of an earlier morning leaves out the learned cells."`
}

type adoptRules struct {
	PropertyParam
	Body Adoption
}

func (s *Server) refineRoutes() {
	const tag, path = "Rules", propertyPath + "/rules/refinement"
	route(s, call{"propose-rules", http.MethodGet, path, db.ReadRole, tag, "Propose a table refined on the hotel's own nights"},
		func(ctx context.Context, in *RunParams) (*body[*desk.Refinement], error) {
			return answer(s.desk.ProposeRules(ctx, in.ID, in.AsOf.Date))
		})
	route(s, call{"adopt-rules", http.MethodPost, path, db.WriteRole, tag, "Adopt a proposed table as a new version"},
		func(ctx context.Context, in *adoptRules) (*body[Adopted], error) {
			table, err := s.desk.AdoptRules(ctx, actor(ctx), in.ID, in.Body.AsOf, in.Body.ID)
			if err != nil {
				return nil, err
			}
			return answer(Adopted{table.Version, table.LearnedOn}, nil)
		})
}
