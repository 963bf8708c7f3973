package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"pricer/db"
	"pricer/internal/desk"
	"pricer/internal/ingest/records"
	"pricer/internal/ingest/tabular"
)

const dataTag = "Data"

// FileParams are the options of any upload.
type FileParams struct {
	PropertyParam
	DryRun bool   `query:"dry_run" doc:"Report what would happen, and store nothing."`
	Sheet  string `query:"sheet" doc:"The worksheet to read, where several fit."`

	request request
}

// Resolve keeps the request, whose body the handler streams.
func (p *FileParams) Resolve(ctx huma.Context) []error {
	p.request = requestOf(ctx)
	return nil
}

func (p *FileParams) upload() (desk.Upload, error) {
	body, name, err := p.request.file()
	return desk.Upload{Body: body, Name: name, DryRun: p.DryRun, Options: records.Options{Sheet: p.Sheet}}, err
}

type uploadParams struct {
	FileParams
	Map         []string      `query:"map,explode" doc:"field=Header, for a column whose name is not known. Remembered for the property."`
	Status      []string      `query:"status,explode" doc:"Word=confirmed, cancelled, no_show or ignore, for a status that is not known. Remembered too."`
	DateOrder   tabular.Order `query:"date_order" enum:"day-first,month-first" doc:"How to read 03/04/2026, where the file does not show it."`
	Decimal     string        `query:"decimal" enum:"point,comma" doc:"The decimal mark, where the file does not show it."`
	Hotel       string        `query:"hotel" doc:"The hotel to take from a file of several."`
	ShoppedOn   DateParam     `query:"shopped_on" doc:"The day of competitor rates that have none."`
	MadeOn      DateParam     `query:"made_on" doc:"The day of forecasts that have none."`
	DecidedOn   DateParam     `query:"decided_on" doc:"The day of decisions that have none."`
	SkipBadRows bool          `query:"skip_bad_rows" doc:"Store the good rows and list the others, rather than refuse them all."`
}

// Imports are a property's uploads, newest first.
type Imports struct {
	Imports []db.Import `json:"imports"`
}

type listImports struct {
	LimitParams
	Before int64 `query:"before" minimum:"0" doc:"List those with a lower id, to page back."`
}

type importParams struct {
	PropertyParam
	Import int64 `path:"import"`
}

func (s *Server) uploadRoutes() {
	uploadRoute[records.ReservationRecord](s, records.Reservations, "Add or correct reservations")
	uploadRoute[records.BARRecord](s, records.BAR, "Set the hotel's own BAR")
	uploadRoute[records.CompetitorRateRecord](s, records.CompetitorRates, "Add shopped competitor rates")
	uploadRoute[records.ForecastRecord](s, records.Forecasts, "Add the hotel's own forecasts")
	uploadRoute[records.DecisionRecord](s, records.Decisions, "Log the revenue manager's decisions")
	route(s, call{"list-imports", http.MethodGet, propertyPath + "/imports", db.ReadRole, dataTag, "List the imports"},
		func(ctx context.Context, in *listImports) (*body[Imports], error) {
			imports, err := s.desk.Imports(ctx, in.ID, in.Before, in.Limit)
			return answer(Imports{imports}, err)
		})
	route(s, call{"undo-import", http.MethodDelete, propertyPath + "/imports/{import}", db.WriteRole, dataTag, "Undo an import"},
		func(ctx context.Context, in *importParams) (*body[db.Undone], error) {
			return answer(s.desk.UndoImport(ctx, actor(ctx), in.ID, in.Import))
		})
	s.ruleRoutes()
}

func uploadRoute[Record any](s *Server, kind records.Kind, summary string) {
	c := call{"post-" + string(kind), http.MethodPost, propertyPath + "/" + string(kind), db.WriteRole, dataTag, summary}
	route(s, c, func(ctx context.Context, in *uploadParams) (*body[*records.Report], error) {
		upload, err := in.upload()
		if err != nil {
			return nil, err
		}
		upload.Options = records.Options{
			Kind: kind, Map: in.Map, Status: in.Status, DateOrder: in.DateOrder, Decimal: in.Decimal, Sheet: in.Sheet,
			Hotel: in.Hotel, Dated: max(in.ShoppedOn.Date, in.MadeOn.Date, in.DecidedOn.Date), SkipBadRows: in.SkipBadRows,
		}
		return answer(s.desk.Import(ctx, actor(ctx), in.ID, upload))
	})
	documentBody[[]Record](s, func(path *huma.PathItem) *huma.Operation { return path.Post }, c.path)
}
