package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/rulefile"
	"pricer/internal/sheet"
	"pricer/pricing"
	"pricer/zakrules"
)

type getRules struct {
	PropertyParam
	Version int    `query:"version" doc:"An earlier version; 0 is the built-in table. Default: the one in force."`
	Format  string `query:"format" enum:"json,csv,xlsx" default:"json"`
}

type putRules struct {
	FileParams
	IfMatch
	Convention zakrules.Convention `query:"convention" enum:"discount,markup" doc:"Of a file that does not state its own. Default: the table's."`
	Fractions  rulefile.Fractions  `query:"fractions" enum:"percent,share" doc:"In a file that mixes 18 and 0.18: whether 0.18 is 0.18% or 18%."`
}

type ruleVersionParams struct {
	PropertyParam
	IfMatch
	Version int `path:"version" minimum:"0"`
}

// RuleVersions are the stored versions of a rule table, newest first.
type RuleVersions struct {
	Versions []db.TableChange `json:"versions"`
}

// ChangedRules is the table after a change, and what the change does.
type ChangedRules struct {
	rulefile.RuleTable
	Effect pricing.TableEffect `json:"effect"`
}

func (s *Server) ruleRoutes() {
	const tag, path = "Rules", propertyPath + "/rules"
	fastRoute[getRules, tagged[rulefile.RuleTable]](s, call{"get-rules", http.MethodGet, path, db.ReadRole, tag, "Download the rule table"},
		s.getRules, alsoAnswers("text/csv", sheet.XLSXType))
	route(s, call{"put-rules", http.MethodPut, path, db.WriteRole, tag, "Upload the rule table, whole or in part"},
		func(ctx context.Context, in *putRules) (*tagged[ChangedRules], error) {
			upload, err := in.upload()
			if err != nil {
				return nil, err
			}
			return changedRules(s.desk.ImportRules(ctx, actor(ctx), in.ID, upload, rulefile.Options{Convention: in.Convention, Fractions: in.Fractions}, desk.Revision{Seen: in.Seen}))
		})
	documentBody[rulefile.RuleTable](s, func(path *huma.PathItem) *huma.Operation { return path.Put }, path)
	route(s, call{"list-rule-versions", http.MethodGet, path + "/versions", db.ReadRole, tag, "List the table's versions"},
		func(ctx context.Context, in *PropertyParam) (*body[RuleVersions], error) {
			versions, err := s.desk.RuleVersions(ctx, in.ID)
			return answer(RuleVersions{versions}, err)
		})
	route(s, call{"restore-rules", http.MethodPost, path + "/versions/{version}/restore", db.WriteRole, tag, "Put an earlier version in force again"},
		func(ctx context.Context, in *ruleVersionParams) (*tagged[ChangedRules], error) {
			return changedRules(s.desk.RestoreRules(ctx, actor(ctx), in.ID, in.Version, desk.Revision{Seen: in.Seen}))
		})
}

func changedRules(change desk.RulesChange, err error) (*tagged[ChangedRules], error) {
	if err != nil {
		return nil, err
	}
	return &tagged[ChangedRules]{desk.RulesTag(change.Version), ChangedRules{rulefile.Document(change.Table), change.Effect}}, nil
}

func (s *Server) getRules(c *gin.Context) error {
	q := query{c: c}
	version := q.number("version", desk.NewestRules)
	if q.err != nil {
		return q.err
	}
	table, err := s.desk.Rules(c.Request.Context(), c.Param("id"), int(version))
	if err != nil {
		return err
	}
	var out bytes.Buffer
	format, mediaType := c.DefaultQuery("format", "json"), jsonType
	switch format {
	case "json":
		err = json.NewEncoder(&out).Encode(rulefile.Document(table))
	case "csv":
		mediaType, err = []string{sheet.CSVType}, sheet.WriteCSV(&out, rulefile.Page(table))
	case "xlsx":
		mediaType, err = []string{sheet.XLSXType}, sheet.WriteXLSX(&out, rulefile.Page(table))
	default:
		err = hotel.Invalidf("format %q is not json, csv or xlsx", format)
	}
	if err != nil {
		return err
	}
	if format != "json" {
		c.Header("Content-Disposition", fmt.Sprintf(`attachment; filename="rules-%d.%s"`, table.Version, format))
	}
	c.Header("ETag", desk.RulesTag(table.Version))
	write(c, mediaType, out.Bytes())
	return nil
}
