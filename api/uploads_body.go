package api

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"pricer/hotel"
	"pricer/internal/ingest/tabular"
	"pricer/internal/sheet"
)

// request is an upload whose body has not been read.
type request struct{ *http.Request }

func requestOf(ctx huma.Context) request { return request{humagin.Unwrap(ctx).Request} }

// file returns the body, or a form's first file and its name.
func (r request) file() (io.Reader, string, error) {
	if r.ContentLength > tabular.MaxBytes {
		return nil, "", tabular.ErrTooLarge
	}
	r.Body = io.NopCloser(incoming{r.Body})
	form, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		return r.Body, "", nil
	}
	var part *multipart.Part
	if err == nil {
		part, err = form.NextPart()
	}
	switch {
	case err != nil:
		return nil, "", hotel.Invalidf("the form holds no file; send one, as with curl -F file=@bookings.csv")
	case part.FileName() == "" && part.FormName() != "file":
		return nil, "", errFormField
	}
	return &lastPart{part: part, form: form}, part.FileName(), nil
}

var errFormField = hotel.Invalidf("a form holds one file and nothing else; give options in the query string")

// lastPart is a form's file. Anything after it is refused rather than ignored.
type lastPart struct {
	part io.Reader
	form *multipart.Reader
	err  error
}

func (p *lastPart) Read(buffer []byte) (n int, _ error) {
	if p.err == nil {
		if n, p.err = p.part.Read(buffer); errors.Is(p.err, io.EOF) {
			if _, err := p.form.NextPart(); err == nil {
				p.err = errFormField
			}
		}
	}
	return n, uploadError(p.err)
}

// incoming is a body whose failures are the sender's.
type incoming struct{ body io.Reader }

func (in incoming) Read(buffer []byte) (int, error) {
	n, err := in.body.Read(buffer)
	return n, uploadError(err)
}

// uploadError puts a failure to receive the body in the sender's terms.
func uploadError(err error) error {
	if _, told := errors.AsType[*hotel.Error](err); told || err == nil || errors.Is(err, io.EOF) {
		return err
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tabular.ErrTooLarge
	}
	return hotel.Invalidf("the upload was cut short, and nothing was stored; send it again")
}

// documentBody describes a body that the handler streams. It is added after the
// route is registered, or huma would read the whole of it first.
func documentBody[JSON any](s *Server, operation func(*huma.PathItem) *huma.Operation, path string) {
	doc := s.api.OpenAPI()
	file := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	operation(doc.Paths[path]).RequestBody = &huma.RequestBody{
		Required:    true,
		Description: "JSON, or a CSV file or workbook as the hotel's system exported it. The content decides, whatever the Content-Type.",
		Content: map[string]*huma.MediaType{
			"application/json":    {Schema: doc.Components.Schemas.Schema(reflect.TypeFor[JSON](), true, "")},
			"text/csv":            {Schema: file},
			sheet.XLSXType:        {Schema: file},
			"multipart/form-data": {Schema: &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{"file": file}}},
		},
	}
}
