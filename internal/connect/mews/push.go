package mews

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"pricer/hotel"
	"pricer/internal/connect"
)

// maxNights is the longest interval of one price.
const maxNights = 100

type priceUpdate struct {
	CategoryID                                  string `json:"CategoryId"`
	Value                                       float64
	FirstTimeUnitStartUtc, LastTimeUnitStartUtc time.Time
}

// restriction forbids a Stay on its nights or a Start on its days, unless the stay has MinLength.
type restriction struct {
	Type               string
	BaseRateID         string `json:"BaseRateId,omitempty"`
	ResourceCategoryID string `json:"ResourceCategoryId"`
	StartUtc, EndUtc   time.Time
	Days               days
	MinLength          string `json:",omitempty"`
}

type days struct{ Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday bool }

// Push sets prices, then restrictions, and lifts restrictions last, so that no
// night is open at an old price. Restrictions made by hand in Mews are not touched.
func (c *Connector) Push(ctx context.Context, u connect.Update) error {
	if err := c.signIn(ctx); err != nil {
		return err
	}
	prices := map[string][]priceUpdate{}
	for _, r := range u.Rates {
		for from := r.Nights.From; from <= r.Nights.To; from += maxNights {
			prices[r.RatePlan] = append(prices[r.RatePlan],
				priceUpdate{r.RoomType, c.Property.Currency.Major(r.Value), c.start(from), c.start(min(r.Nights.To, from.Add(maxNights-1)))})
		}
	}
	for _, rate := range slices.Sorted(maps.Keys(prices)) {
		for batch := range slices.Chunk(prices[rate], maxItems) {
			if _, err := call[struct{}](ctx, c, "rates/updatePrice", request{RateID: rate, PriceUpdates: batch}); err != nil {
				return err
			}
		}
	}
	set, lifted := c.restrictions(u.Restrictions)
	if err := c.restrict(ctx, "restrictions/set", set); err != nil {
		return err
	}
	return c.restrict(ctx, "restrictions/clear", lifted)
}

// restrictions apply to a rate as a base, so that the rates derived from it follow.
func (c *Connector) restrictions(ranges []connect.Range[connect.Restriction]) (set, lifted []restriction) {
	for _, r := range ranges {
		stay := restriction{Type: "Stay", BaseRateID: r.RatePlan, ResourceCategoryID: r.RoomType,
			StartUtc: c.start(r.Nights.From), EndUtc: c.start(r.Nights.To), Days: days{true, true, true, true, true, true, true}}
		start := stay
		if start.Type = "Start"; r.Value.MinStay > 0 && !r.Value.ClosedToArrival {
			start.MinLength = fmt.Sprintf("P0M%dDT0H0M0S", r.Value.MinStay)
		}
		if r.Value.Closed {
			set = append(set, stay)
		} else {
			lifted = append(lifted, stay)
		}
		if r.Value.ClosedToArrival || r.Value.MinStay > 0 {
			set = append(set, start)
		} else {
			lifted = append(lifted, start)
		}
	}
	return set, lifted
}

func (c *Connector) restrict(ctx context.Context, operation string, restrictions []restriction) error {
	for batch := range slices.Chunk(restrictions, maxItems) {
		if _, err := call[struct{}](ctx, c, operation, request{ServiceID: c.service, Data: batch}); err != nil {
			return err
		}
	}
	return nil
}

// Rates reads prices back.
func (c *Connector) Rates(ctx context.Context, products []connect.Product, nights hotel.Span) (rates []connect.Range[hotel.Money], err error) {
	if err := c.signIn(ctx); err != nil {
		return nil, err
	}
	plans := map[string]bool{}
	for _, p := range products {
		plans[p.RatePlan] = true
	}
	for _, plan := range slices.Sorted(maps.Keys(plans)) {
		pricing, err := call[struct {
			Currency          string
			TimeUnitStartsUtc []time.Time
			CategoryPrices    []struct {
				CategoryID   string
				AmountPrices []amount
			}
		}](ctx, c, "rates/getPricing", request{RateID: plan, FirstTimeUnitStartUtc: c.start(nights.From), LastTimeUnitStartUtc: c.start(nights.To)})
		if err != nil {
			return nil, err
		}
		if pricing.Currency != c.Property.Currency.Code {
			return nil, connect.Refusedf("a matched rate is in %s in Mews, not in %s; match another", pricing.Currency, c.Property.Currency)
		}
		for _, category := range pricing.CategoryPrices {
			product := connect.Product{RoomType: category.CategoryID, RatePlan: plan}
			for i, price := range category.AmountPrices {
				if slices.Contains(products, product) && i < len(pricing.TimeUnitStartsUtc) {
					rates = connect.Extend(rates, product, c.date(pricing.TimeUnitStartsUtc[i]), c.money(price))
				}
			}
		}
	}
	return rates, nil
}
