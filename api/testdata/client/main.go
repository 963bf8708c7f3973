// This program uses a client that oapi-codegen generates beside it from the
// server's OpenAPI document. Its arguments are the server's URL and an admin key.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"client/pricer"

	"github.com/oapi-codegen/runtime/types"
)

func must[T any](answer T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return answer
}

func main() {
	ctx := context.Background()
	c := must(pricer.NewClientWithResponses(os.Args[1], pricer.WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+os.Args[2])
		return nil
	})))
	morning, night := types.Date{Time: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)}, types.Date{Time: time.Date(2026, 3, 6, 0, 0, 0, 0, time.UTC)}

	property := must(c.PutPropertyWithResponse(ctx, "inn", nil, pricer.Property{Rooms: 20, Currency: "EUR", Timezone: "Europe/Lisbon", BaseBar: new(100.0), Schedule: new("off")}))
	fmt.Println("rooms", property.JSON200.Rooms)
	bar := must(c.PostBarWithResponse(ctx, "inn", nil, pricer.PostBarJSONRequestBody{{Date: night, Rate: 120}}))
	file := strings.NewReader("id,booked_on,arrival,departure,rate\nA,2026-02-01,2026-03-06,2026-03-08,110\n")
	booked := must(c.PostReservationsWithBodyWithResponse(ctx, "inn", nil, "text/csv", file))
	fmt.Println("added", bar.JSON200.Added, booked.JSON200.Added)
	fmt.Println("run", must(c.StartRunWithResponse(ctx, "inn", pricer.RunRequest{AsOf: &morning})).JSON200.Status)

	must(c.PutOverrideWithResponse(ctx, "inn", night, &pricer.PutOverrideParams{To: &types.Date{Time: night.AddDate(0, 0, 1)}}, pricer.OverrideRequest{Rate: new(125.5)}))
	rates := must(c.GetRatesWithResponse(ctx, "inn", &pricer.GetRatesParams{From: &night}))
	fmt.Println("rates", len(rates.JSON200.Rates), rates.JSON200.Rates[0].Date, rates.JSON200.Rates[0].BaseBar)
	etag := rates.HTTPResponse.Header.Get("ETag")
	fmt.Println("again", must(c.GetRatesWithResponse(ctx, "inn", &pricer.GetRatesParams{From: &night, IfNoneMatch: &etag})).StatusCode())
	fmt.Println("quote", must(c.GetQuoteWithResponse(ctx, "inn", &pricer.GetQuoteParams{Arrival: night, Nights: new(int64(2))})).JSON200.Total)
	explained := must(c.GetNightWithResponse(ctx, "inn", night, nil)).JSON200
	fmt.Println("night", explained.Bucket, *explained.Inputs.RoomsTy, explained.Inputs.CompetitorRate == nil)
	fmt.Println("missing", *must(c.GetRatesWithResponse(ctx, "nowhere", nil)).ApplicationproblemJSONDefault.Status)
}
