package exchange_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"pricer/internal/sharedtest"
)

var cloudbeds struct {
	once     sync.Once
	document *openapi3.T
	err      error
}

// checkedAgainstOpenAPI fails the test on any request or answer that Cloudbeds' document does not describe.
func checkedAgainstOpenAPI(t *testing.T, next http.Handler) http.Handler {
	file := sharedtest.Path(t, "schemas/cloudbeds/pms-v1.3-openapi.yaml")
	cloudbeds.once.Do(func() { cloudbeds.document, cloudbeds.err = openapi3.NewLoader().LoadFromFile(file) })
	check(t, cloudbeds.err)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		operation := cloudbeds.document.Paths.Value(strings.TrimPrefix(r.URL.Path, "/api/v1.3")).GetOperation(r.Method)
		answer := httptest.NewRecorder()
		err := errors.Join(r.ParseForm(), checkRequest(operation, r))
		if next.ServeHTTP(answer, r); answer.Code == http.StatusOK {
			var body any
			err = errors.Join(err, json.Unmarshal(answer.Body.Bytes(), &body))
			err = errors.Join(err, conforms(operation.Responses.Status(http.StatusOK).Value.Content["application/json"].Schema.Value, body))
		}
		if err != nil {
			t.Errorf("%s %s: %.500v", r.Method, r.URL.Path, err)
		}
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	})
}

func checkRequest(operation *openapi3.Operation, r *http.Request) (err error) {
	query := r.URL.Query()
	for _, p := range operation.Parameters {
		if query.Has(p.Value.Name) || p.Value.Required {
			err = errors.Join(err, checkField(p.Value.Schema.Value, query.Get(p.Value.Name)))
		}
		query.Del(p.Value.Name)
	}
	if len(query) > 0 {
		return fmt.Errorf("undocumented parameters %v", query)
	}
	for name := range r.PostForm { // the library reads no nested form, such as rates[0][interval][rate]
		schema := operation.RequestBody.Value.Content[r.Header.Get("Content-Type")].Schema
		for step := range strings.SplitSeq(strings.ReplaceAll(name, "]", ""), "[") {
			if _, notIndex := strconv.Atoi(step); notIndex == nil {
				schema = schema.Value.Items
			} else {
				schema = schema.Value.Properties[step]
			}
			if schema == nil {
				return fmt.Errorf("undocumented field %s", name)
			}
		}
		err = errors.Join(err, checkField(schema.Value, r.PostForm.Get(name)))
	}
	return err
}

func checkField(schema *openapi3.Schema, text string) error {
	var value any = text
	if !schema.Type.Is("string") {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			return err
		}
	}
	return schema.VisitJSON(value, openapi3.EnableFormatValidation())
}

// conforms also refuses a field that the schema does not name.
func conforms(schema *openapi3.Schema, value any) error {
	return errors.Join(schema.VisitJSON(value, openapi3.EnableFormatValidation()), namesAll(schema, value))
}

func namesAll(schema *openapi3.Schema, value any) (err error) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			err = errors.Join(err, namesAll(schema.Items.Value, item))
		}
	case map[string]any:
		for name, field := range value {
			if property := schema.Properties[name]; property != nil {
				err = errors.Join(err, namesAll(property.Value, field))
			} else if len(schema.Properties) > 0 {
				return fmt.Errorf("undocumented field %s", name)
			}
		}
	}
	return err
}
