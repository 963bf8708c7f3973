package api

import (
	"bytes"
	"encoding/json"
	"flag"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"pricer/db"
	"pricer/hotel"
	"pricer/internal/dbtest"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/market"
)

var update = flag.Bool("update", false, "record api/examples.json from the tour's answers")

// tour makes every call in the document, on the morning of 1 March 2027.
type tour struct {
	t        *testing.T
	server   *Server
	key      string
	examples map[string]example
}

func newTour(t *testing.T) *tour {
	store, today := dbtest.New(t), hotel.NewDate(2027, 3, 1)
	d := desk.New(store, slog.New(slog.DiscardHandler), func() time.Time { return today.Time().Add(9 * time.Hour) })
	_, key, err := store.CreateKey(t.Context(), "Revenue manager", db.AdminRole, "")
	if err != nil {
		t.Fatal(err)
	}
	tr := &tour{t, New(d), key, map[string]example{}}
	tr.call("put-property", "", `{"name":"Seaside Inn","rooms":40,"currency":"EUR","timezone":"Europe/Lisbon","type":"resort"}`)
	history := market.Small(30, today).History
	if err := store.Change(t.Context(), "resort", func(tx *db.Tx) error { return ingest.PutHistory(t.Context(), tx, history, today, "sample") }); err != nil {
		t.Fatal(err)
	}
	return tr
}

var pathParam = regexp.MustCompile(`\{\w+\}`)

// call checks both bodies against the document and keeps them. The argument is
// the path's second parameter, or a query.
func (tr *tour) call(id, argument, request string) []byte {
	tr.t.Helper()
	all := operations(tr.server.api.OpenAPI())
	op := all[slices.IndexFunc(all, func(op *huma.Operation) bool { return op.OperationID == id })]
	path := strings.Replace(op.Path, "{id}", "resort", 1)
	if path = pathParam.ReplaceAllString(path, argument); strings.HasPrefix(argument, "?") {
		path += argument
	}
	req, res := httptest.NewRequest(op.Method, path, strings.NewReader(request)), httptest.NewRecorder()
	req.Header = http.Header{"Authorization": {"Bearer " + tr.key}, "Content-Type": {jsonMedia}}
	if tr.server.ServeHTTP(res, req); res.Code >= http.StatusMultipleChoices {
		tr.t.Fatalf("%s %s: %d %s", op.Method, path, res.Code, res.Body)
	}
	var e example
	if json.Valid([]byte(request)) {
		e.Request = tr.shortened(id, op.RequestBody.Content[jsonMedia], []byte(request))
	}
	if res.Header().Get("Content-Type") == jsonMedia {
		e.Answer = tr.shortened(id, op.Responses["200"].Content[jsonMedia], res.Body.Bytes())
	}
	tr.examples[id] = e
	return res.Body.Bytes()
}

// shortened returns a body that fits its schema, with long lists cut.
func (tr *tour) shortened(id string, media *huma.MediaType, body []byte) json.RawMessage {
	tr.t.Helper()
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		tr.t.Fatalf("%s: %v", id, err)
	}
	var result huma.ValidateResult
	huma.Validate(tr.server.api.OpenAPI().Components.Schemas, media.Schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
	if len(result.Errors) > 0 {
		tr.t.Errorf("%s does not fit the document: %.300v", id, result.Errors[0])
	}
	text, _ := json.Marshal(cut(value)) // it was JSON
	return regexp.MustCompile(`"(pricer|whsec)_[^"]{26,}"`).ReplaceAll(text, []byte(`"${1}_EXAMPLE"`))
}

func cut(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for name := range v {
			v[name] = cut(v[name])
		}
	case []any:
		if len(v) > 9 { // the six factors and the nine buckets stay whole
			v = v[:2]
		}
		for i := range v {
			v[i] = cut(v[i])
		}
		return v
	}
	return value
}

func (tr *tour) field(answer []byte, name string) string {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(answer, &fields); err != nil {
		tr.t.Fatal(err)
	}
	return string(fields[name])
}

func (tr *tour) walk() {
	tr.call("put-products", "", `{"room_types":[{"code":"SUITE","name":"Junior suite","percent":25}],"rate_plans":[{"code":"BB","name":"With breakfast","amount":15}]}`)
	tr.call("put-segments", "", `{"segments":[{"name":"Business","kind":"public"}]}`)
	tr.call("get-segments", "", "")
	tr.call("put-events", "", `{"events":[{"name":"Easter","from":"2026-04-03","to":"2026-04-05"},{"name":"Easter","from":"2027-03-26","to":"2027-03-28"}]}`)
	tr.call("post-reservations", "", `[{"id":"R-1001","booked_on":"2027-02-26","arrival":"2027-03-05","departure":"2027-03-07","rooms":1,"rate":120}]`)
	tr.call("post-competitor-rates", "", `[{"competitor":"Harbour Hotel","date":"2027-03-05","shopped_on":"2027-02-28","rate":145.5}]`)
	tr.call("post-forecasts", "", `[{"date":"2027-03-05","made_on":"2027-02-28","rooms":34}]`)
	decided := tr.call("post-decisions", "", `[{"date":"2027-03-05","decided_on":"2027-02-28","adjustment":0.05}]`)
	tr.call("post-bar", "?map=rate=Tariff", "date,Tariff\n2027-03-06,135")
	tr.call("post-bar", "", `[{"date":"2027-03-05","rate":130}]`)
	tr.call("list-mappings", "", "")
	tr.call("remove-mapping", "1", "")
	tr.call("undo-import", tr.field(decided, "import"), "")
	tr.call("put-rules", "", `{"convention":"discount","rules":[{"factors":[1,1,1,1,1,1],"bucket":"0-3","delta":0.15}]}`)
	tr.call("restore-rules", "1", "")
	tr.call("put-webhook", "", `{"url":"https://booking.example.com/hooks/pricer"}`) // no worker runs, so nothing is sent
	tr.call("put-live", "", `{"live_policy":"optimizer","publishing":"approval"}`)
	run := tr.call("start-run", "", `{"retrain":true}`)
	tr.call("get-pending-run", "", "")
	tr.call("approve-run", tr.field(run, "id"), "")
	tr.connections()
	tr.call("get-quote", "?arrival=2027-03-05&nights=2&room_type=SUITE&rate_plan=BB", "")
	tr.call("post-budget", "", `[{"month":"2027-03","rooms":850,"revenue":98000},{"month":"2027-04","rooms":900,"revenue":121000}]`)
	tr.call("delete-budget", "2027-04", "")
	tr.call("get-performance", "?from=2027-03-01&to=2027-03-31", "")
	tr.call("get-portfolio-performance", "?from=2027-03-01&to=2027-03-31", "")
	tr.call("get-diagnostics", "kernel", "")
	tr.call("what-if", "", `{"days_out":5,"base_bar":130.2,"inputs":{"rooms_ty":31,"rooms_ly":26,"competitor_rate":145.5,"elasticity":1.37}}`)
	tr.call("put-override", "2027-03-05", `{"rate":150,"reason":"Wedding in town"}`)
	tr.call("put-restriction", "2027-03-06", `{"min_stay":2,"reason":"Wedding in town"}`)
	tr.call("post-out-of-order", "", `[{"from":"2027-03-08","to":"2027-03-12","rooms":4,"reason":"Third floor repainted"}]`)
	tr.call("quote-group", "", `{"arrival":"2027-03-19","nights":2,"rooms":12,"rate":95}`)
	tr.call("preview-live", "?live_policy=zak", "")
	tr.call("reject-run", tr.field(tr.call("start-run", "", `{"retrain":false}`), "id"), `{"reason":"The fair has been cancelled"}`)
	tr.call("get-publication", "1", "")
	tr.call("restore-publication", "1", `{"keep_edits":true}`)
	tr.call("adopt-rules", "", `{"id":`+tr.field(tr.call("propose-rules", "", ""), "id")+`}`)
	key := tr.call("create-key", "", `{"name":"Booking engine","role":"read","property":"resort"}`)
	if !*update {
		tr.examples["get-comparison"] = example{} // it takes seconds, so only its example is checked
	}
	for _, op := range operations(tr.server.api.OpenAPI()) {
		if _, made := tr.examples[op.OperationID]; !made && op.Method == http.MethodGet {
			tr.call(op.OperationID, "2027-03-05", "")
		}
	}
	tr.call("dismiss-flags", "2027-03-05", "")
	tr.call("delete-restriction", "2027-03-06", "")
	tr.call("delete-out-of-order", "1", "")
	tr.call("delete-override", "2027-03-05", "")
	tr.call("delete-connection", "channels", "")
	tr.call("delete-webhook", "", "")
	tr.call("revoke-key", tr.field(key, "id"), "")
}

func TestOpenAPIDescribesEveryCallTruly(t *testing.T) {
	t.Parallel()
	tr := newTour(t)
	if tr.walk(); *update {
		text, _ := json.MarshalIndent(tr.examples, "", " ") // it holds only JSON
		if err := os.WriteFile("examples.json", append(text, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	doc := tr.server.api.OpenAPI()
	for _, route := range tr.server.engine.Routes() {
		if path := regexp.MustCompile(`:(\w+)`).ReplaceAllString(route.Path, "{$1}"); strings.HasPrefix(path, "/v1") && doc.Paths[path] == nil {
			t.Errorf("%s is not in the document", path)
		}
	}
	for _, op := range operations(doc) {
		tr.checkDescribed(op)
	}
}

func (tr *tour) checkDescribed(op *huma.Operation) {
	if _, made := tr.examples[op.OperationID]; !made {
		tr.t.Errorf("add %s to the tour", op.OperationID)
	}
	for _, p := range op.Parameters {
		if p.Description == "" {
			tr.t.Errorf("%s does not describe %s", op.OperationID, p.Name)
		}
	}
	var bodies []*huma.MediaType
	if op.RequestBody != nil {
		bodies = append(bodies, op.RequestBody.Content[jsonMedia])
	}
	if ok := op.Responses["200"]; ok != nil && ok.Content[jsonMedia] != nil {
		bodies = append(bodies, ok.Content[jsonMedia])
	}
	for _, body := range bodies {
		if shown, _ := body.Example.(json.RawMessage); shown == nil {
			tr.t.Errorf("%s has no example; run this test with -update", op.OperationID)
		} else {
			tr.shortened(op.OperationID+"'s example (-update records it again)", body, shown)
		}
	}
}

func TestDocsPageShowsEveryCallAndLoadsNothing(t *testing.T) {
	t.Parallel()
	server, res := New(&desk.Desk{Log: slog.New(slog.NewTextHandler(t.Output(), nil))}), httptest.NewRecorder()
	server.ServeHTTP(res, httptest.NewRequest(http.MethodGet, "/docs", nil))
	page := res.Body.Bytes()
	for _, op := range operations(server.api.OpenAPI()) {
		if !bytes.Contains(page, []byte(`id="`+op.OperationID+`"`)) {
			t.Fatalf("%s is missing from %.200s", op.OperationID, page)
		}
	}
	for _, link := range regexp.MustCompile(`href="#([^"]+)"`).FindAllSubmatch(page, -1) {
		if !bytes.Contains(page, []byte(`id="`+string(link[1])+`"`)) {
			t.Errorf("nothing is called %s", link[1])
		}
	}
	if loads := regexp.MustCompile(`<script|<link|src=|href="http`).Find(page); loads != nil {
		t.Errorf("the page has %s", loads)
	}
}
