package api_test

import (
	"fmt"
	"math"
	"net/http"
	"testing"
	"time"

	"pricer/api"
	"pricer/db"
	"pricer/features"
	"pricer/hotel"
	"pricer/internal/desk"
	"pricer/internal/ingest"
	"pricer/internal/market"
	"pricer/zakrules"
)

func TestAProposalIsAdoptedOnlyAsItWasSeen(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	const path = "inn/rules/refinement"
	c.do(http.MethodGet, path, "").refused(http.StatusUnprocessableEntity, "import more reservations")

	yesterday := hotel.DateOf(time.Now()) - 1
	err := c.desk.Store.Change(t.Context(), "inn", func(tx *db.Tx) error {
		return ingest.PutHistory(t.Context(), tx, market.Small(3, yesterday).History, yesterday, "test")
	})
	if err != nil {
		t.Fatal(err)
	}
	proposal := decode[desk.Refinement](c.ok(http.MethodGet, path+"?as_of="+yesterday.String(), ""))
	adoption := fmt.Sprintf(`{"id":%q,"as_of":%q}`, proposal.ID, proposal.AsOf)

	reader := c
	reader.key = c.newKey(db.ReadRole, "")
	reader.do(http.MethodPost, path, adoption).refused(http.StatusForbidden, "write")
	c.do(http.MethodPost, path, `{"id":"other"}`).refused(http.StatusConflict, "new proposal")
	if got := decode[api.Adopted](c.ok(http.MethodPost, path, adoption)); got != (api.Adopted{Version: 1, LearnedOn: yesterday}) {
		t.Errorf("adopted %+v", got)
	}
	c.do(http.MethodPost, path, adoption).refused(http.StatusConflict, "new proposal")

	// With no factor known, the table gives the mean of its rows.
	want := zakrules.Default().Delta(features.Factors{}, 0)
	for _, change := range proposal.Changes {
		if change.Bucket == 0 {
			want += (change.Delta - change.Was) / zakrules.Rows
		}
	}
	got := decode[desk.Outcome](c.ok(http.MethodPost, "inn/what-if", `{"days_out":0,"base_bar":100,"inputs":{}}`)).Policies["zak"]
	if math.Abs(got.Adjustment+want) > 1e-6 {
		t.Errorf("the table gives %g after adoption, want %g", got.Adjustment, -want)
	}
}
