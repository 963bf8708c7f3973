package api_test

import (
	"net/http"
	"testing"

	"pricer/features"
	"pricer/internal/desk"
)

func TestWorkedExampleNeedsNoRun(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.inn("")
	got := decode[desk.Outcome](c.ok(http.MethodPost, "inn/what-if", `{"days_out":5,"base_bar":130.2,"inputs":{
		"rooms_ty":7302.64,"rooms_ly":6423.42,"price_ty":130.2,"price_ly":126.4,"pickup_ty":2.43,"pickup_ly":4.32,
		"forecast_ty":8400,"final_ly":7645.23,"competitor_rate":145.5,"elasticity":1.37}}`))
	if zak := got.Policies["zak"]; zak.Rate != 106.76 || zak.Adjustment != -0.18 || got.Factors != (features.Factors{1, 1, 1, 1, 1, 1}) || got.Bucket.String() != "4-7" {
		t.Errorf("got %+v", got)
	}
	if got.Unavailable["neural"] == "" {
		t.Errorf("an untrained network gave an answer or no reason: %+v", got)
	}

	unknown := decode[desk.Outcome](c.ok(http.MethodPost, "inn/what-if", `{"days_out":0,"base_bar":100,"inputs":{"rooms_ty":5,"rooms_ly":null}}`))
	if unknown.Factors != (features.Factors{}) {
		t.Errorf("missing inputs gave factors %v", unknown.Factors)
	}
	c.do(http.MethodPost, "inn/what-if", `{"days_out":5,"base_bar":0}`).refused(http.StatusUnprocessableEntity, "base_bar")
}
