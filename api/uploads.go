package api

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/ingest"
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

func (p *FileParams) upload() (ingest.Upload, error) {
	body, name, err := p.request.file()
	return ingest.Upload{Body: body, Options: records.Options{Name: name, DryRun: p.DryRun, Sheet: p.Sheet}}, err
}

type uploadParams struct {
	FileParams
	Map          []string      `query:"map,explode" doc:"field=Header, for a column whose name is not known. Remembered for the property."`
	Status       []string      `query:"status,explode" doc:"Word=confirmed, cancelled, no_show or ignore, for a status that is not known. Remembered too."`
	DateOrder    tabular.Order `query:"date_order" enum:"day-first,month-first" doc:"How to read 03/04/2026, where the file does not show it."`
	Decimal      string        `query:"decimal" enum:"point,comma" doc:"The decimal mark, where the file does not show it."`
	Hotel        string        `query:"hotel" doc:"The hotel to take from a file of several."`
	ShoppedOn    DateParam     `query:"shopped_on" doc:"The day of competitor rates that have none."`
	MadeOn       DateParam     `query:"made_on" doc:"The day of forecasts that have none."`
	DecidedOn    DateParam     `query:"decided_on" doc:"The day of decisions that have none."`
	SkipBadRows  bool          `query:"skip_bad_rows" doc:"Store the good rows and list the others, rather than refuse them all."`
	Complete     string        `query:"complete" enum:"true,false" doc:"Whether the reservations are all that stand in their span, so that the stored ones that they lack are cancelled. Remembered for files of the same layout."`
	CompleteFrom DateParam     `query:"complete_from" doc:"The first night that a complete upload covers, if its records are not to show it."`
	CompleteTo   DateParam     `query:"complete_to" doc:"The last such night."`
}

// Imports are a property's uploads, newest first.
type Imports struct {
	Imports []db.Import `json:"imports"`
}

// pageParams page through a list that has the newest first.
type pageParams struct {
	LimitParams
	Before int64 `query:"before" minimum:"0" doc:"List those with a lower id, to page back."`
}

// Mappings are what a hotel has said about its files, newest first.
type Mappings struct {
	Mappings []db.RememberedMapping `json:"mappings"`
}

type mappingParams struct {
	PropertyParam
	Mapping int64 `path:"mapping" doc:"The mapping's id."`
}

type importParams struct {
	PropertyParam
	Import int64 `path:"import"`
}

func (s *Server) uploadRoutes() {
	uploadRoute[records.ReservationRecord](s, hotel.ReservationRecords, "Add or correct reservations")
	uploadRoute[records.BARRecord](s, hotel.BARRecords, "Set the hotel's own BAR")
	uploadRoute[records.CompetitorRateRecord](s, hotel.CompetitorRateRecords, "Add shopped competitor rates")
	uploadRoute[records.ForecastRecord](s, hotel.ForecastRecords, "Add the hotel's own forecasts")
	uploadRoute[records.DecisionRecord](s, hotel.DecisionRecords, "Log the revenue manager's decisions")
	route(s, call{"list-imports", http.MethodGet, propertyPath + "/imports", db.ReadRole, dataTag, "List the imports"},
		func(ctx context.Context, in *pageParams) (*body[Imports], error) {
			imports, err := s.desk.Imports(ctx, in.ID, in.Before, in.Limit)
			return answer(Imports{imports}, err)
		})
	route(s, call{"undo-import", http.MethodDelete, propertyPath + "/imports/{import}", db.WriteRole, dataTag, "Undo an import"},
		func(ctx context.Context, in *importParams) (*body[db.Undone], error) {
			return answer(s.desk.UndoImport(ctx, actor(ctx), in.ID, in.Import))
		})
	route(s, call{"list-mappings", http.MethodGet, propertyPath + "/mappings", db.ReadRole, dataTag, "List what imports remember about the hotel's files"},
		func(ctx context.Context, in *PropertyParam) (*body[Mappings], error) {
			mappings, err := s.desk.Mappings(ctx, in.ID)
			return answer(Mappings{mappings}, err)
		})
	route(s, call{"remove-mapping", http.MethodDelete, propertyPath + "/mappings/{mapping}", db.WriteRole, dataTag, "Forget a mapping"},
		func(ctx context.Context, in *mappingParams) (*struct{}, error) {
			return nil, s.desk.ForgetMapping(ctx, actor(ctx), in.ID, in.Mapping)
		})
	s.ruleRoutes()
}

// withQuestions lists an import's questions one by one in its problem document, for programs to answer.
func withQuestions(err error) error {
	open, asked := errors.AsType[*records.Unsettled](err)
	if !asked {
		return err
	}
	problem := newProblem(http.StatusUnprocessableEntity, open.Error())
	for _, q := range open.Questions {
		problem.Errors = append(problem.Errors, &huma.ErrorDetail{Message: q.Text, Value: q})
	}
	return problem
}

func uploadRoute[Record any](s *Server, kind hotel.RecordKind, summary string) {
	c := call{"post-" + string(kind), http.MethodPost, propertyPath + "/" + string(kind), db.WriteRole, dataTag, summary}
	route(s, c, func(ctx context.Context, in *uploadParams) (*body[*records.Report], error) {
		upload, err := in.upload()
		if err != nil {
			return nil, err
		}
		upload.Options = records.Options{
			Name: upload.Name, DryRun: in.DryRun, Span: hotel.Span{From: in.CompleteFrom.Date, To: in.CompleteTo.Date},
			Kind: kind, Map: in.Map, Status: in.Status, DateOrder: in.DateOrder, Decimal: in.Decimal, Sheet: in.Sheet,
			Hotel: in.Hotel, Dated: max(in.ShoppedOn.Date, in.MadeOn.Date, in.DecidedOn.Date), SkipBadRows: in.SkipBadRows,
		}
		if in.Complete != "" {
			upload.Complete = new(in.Complete == "true")
		}
		report, err := s.desk.Import(ctx, actor(ctx), in.ID, upload)
		return answer(report, withQuestions(err))
	})
	documentBody[[]Record](s, func(path *huma.PathItem) *huma.Operation { return path.Post }, c.path)
}
