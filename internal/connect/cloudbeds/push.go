package cloudbeds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

const (
	// BasePlan is the code of a room type's own rate, which belongs to no plan.
	BasePlan = "base"
	// maxIntervals is the most in one patchRate.
	maxIntervals = 30
)

// ratePlan is one room type on one plan.
type ratePlan struct {
	RateID, RoomTypeID, RoomTypeName, RatePlanID text
	RatePlanNamePublic, RatePlanNamePrivate      string
	IsDerived                                    bool
	RoomRateDetailed                             []struct {
		Date                stamp
		RateBase, TotalRate float64
	}
}

func (r ratePlan) product() connect.Product {
	return connect.Product{RoomType: string(r.RoomTypeID), RatePlan: cmp.Or(string(r.RatePlanID), BasePlan)}
}

func (c *Connector) ratePlans(ctx context.Context, nights hotel.Span, detailed bool) ([]ratePlan, error) {
	if err := c.signIn(ctx); err != nil {
		return nil, err
	}
	found, err := call[[]ratePlan](ctx, c, http.MethodGet, "getRatePlans", url.Values{"propertyIDs": {c.id},
		"startDate": {nights.From.String()}, "endDate": {nights.To.Add(1).String()}, "detailedRates": {strconv.FormatBool(detailed)}})
	return found.Data, err
}

// Rates reads rates back.
func (c *Connector) Rates(ctx context.Context, products []connect.Product, nights hotel.Span) (rates []connect.Range[hotel.Money], err error) {
	plans, err := c.ratePlans(ctx, nights, true)
	for _, plan := range plans {
		if slices.Contains(products, plan.product()) {
			for _, night := range plan.RoomRateDetailed {
				rates = connect.Extend(rates, plan.product(), night.Date.date(), c.Property.Currency.Money(cmp.Or(night.RateBase, night.TotalRate)))
			}
		}
	}
	return rates, err
}

// interval is one entry of a patchRate.
type interval struct {
	connect.Product
	nights hotel.Span
	fields url.Values
}

// Push waits for Cloudbeds' queue before it starts, so that nothing older can be
// applied after it, and again before it returns.
func (c *Connector) Push(ctx context.Context, u connect.Update) error {
	var rates, restrictions []interval
	for _, r := range u.Rates {
		rates = append(rates, interval{r.Product, r.Nights, url.Values{"rate": {c.Property.Currency.Format(r.Value)}}})
	}
	for _, r := range u.Restrictions {
		restrictions = append(restrictions, interval{r.Product, r.Nights, url.Values{"minLos": {strconv.Itoa(max(1, r.Value.MinStay))},
			"closedToArrival": {strconv.FormatBool(r.Value.ClosedToArrival)}, "blocked": {strconv.FormatBool(r.Value.Closed)}}})
	}
	ids, err := c.rateIDs(ctx, slices.Concat(rates, restrictions))
	if err != nil {
		return err
	}
	if err := c.await(ctx, url.Values{"status": {"in_progress"}}); err != nil {
		return err
	}
	if err := c.patch(ctx, ids, rates); err != nil {
		return err
	}
	return c.patch(ctx, ids, restrictions)
}

// rateIDs finds the rate behind each product. A plan need not be sold with every
// room type, but each that is matched must be sold with one.
func (c *Connector) rateIDs(ctx context.Context, intervals []interval) (map[connect.Product]text, error) {
	span := hotel.Span{From: hotel.MaxDate}
	for _, i := range intervals {
		span = hotel.Span{From: min(span.From, i.nights.From), To: max(span.To, i.nights.To)}
	}
	plans, err := c.ratePlans(ctx, span, false)
	if err != nil {
		return nil, err
	}
	ids := map[connect.Product]text{}
	for _, i := range intervals {
		if n := slices.IndexFunc(plans, func(p ratePlan) bool { return p.product() == i.Product && !p.IsDerived }); n >= 0 {
			ids[i.Product] = plans[n].RateID
		}
	}
	sold := map[connect.Product]bool{}
	for p := range ids {
		sold[connect.Product{RoomType: p.RoomType}], sold[connect.Product{RatePlan: p.RatePlan}] = true, true
	}
	for _, i := range intervals {
		if !sold[connect.Product{RoomType: i.RoomType}] || !sold[connect.Product{RatePlan: i.RatePlan}] {
			return nil, connect.Refusedf("Cloudbeds has no rate that can be set for room type %s on plan %s from %s; match them again", i.RoomType, i.RatePlan, span)
		}
	}
	return ids, nil
}

func (c *Connector) patch(ctx context.Context, ids map[connect.Product]text, intervals []interval) error {
	var jobs []text
	for batch := range slices.Chunk(slices.DeleteFunc(intervals, func(i interval) bool { return ids[i.Product] == "" }), maxIntervals) {
		form := url.Values{}
		for n, i := range batch {
			form.Set(fmt.Sprintf("rates[%d][rateID]", n), string(ids[i.Product]))
			i.fields.Set("startDate", i.nights.From.String())
			i.fields.Set("endDate", i.nights.To.String())
			for name, value := range i.fields {
				form[fmt.Sprintf("rates[%d][interval][%s]", n, name)] = value
			}
		}
		queued, err := call[struct{}](ctx, c, http.MethodPost, "patchRate", form)
		if err != nil {
			return err
		}
		if queued.JobReferenceID == "" {
			return errors.New("the rates were taken without a job to follow them by")
		}
		jobs = append(jobs, queued.JobReferenceID)
	}
	for _, job := range jobs {
		if err := c.await(ctx, url.Values{"jobReferenceID": {string(job)}}); err != nil {
			return err
		}
	}
	return nil
}

type rateJob struct {
	Status  string
	Updates []struct{ Action, Message string }
}

// await asks for about a minute, until the jobs that the filter selects have ended.
// A job that is asked for by its id must have been completed.
func (c *Connector) await(ctx context.Context, filter url.Values) error {
	for pause := time.Second / 2; pause < time.Minute; pause *= 2 {
		jobs, err := call[[]rateJob](ctx, c, http.MethodGet, "getRateJobs", filter)
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(jobs.Data, func(j rateJob) bool { return j.Status == "in_progress" }):
		case !filter.Has("jobReferenceID"):
			return nil
		case len(jobs.Data) > 0:
			return jobs.Data[0].outcome()
		}
		if err := c.Client.Wait(ctx, pause); err != nil {
			return err
		}
	}
	return errors.New("rates that were sent still wait in Cloudbeds' queue")
}

func (j rateJob) outcome() error {
	failed := errors.New("some rates could not be set in Cloudbeds")
	for _, u := range j.Updates {
		if u.Action == "error" {
			return connect.Explain(failed, u.Message)
		}
	}
	if j.Status != "completed" {
		return failed
	}
	return nil
}
