// Package simulate compares pricing policies in simulated markets. Every policy
// meets the same guests, prices through pricing.Price, and sees only the records
// that a hotel would have. Whatever it reports is simulated, not earned.
package simulate

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"pricer/hotel"
	"pricer/internal/market"
	"pricer/zakrules"
)

// Limits on one comparison.
const (
	MaxSeeds = 200
	MaxDays  = 3 * hotel.Year
)

// Options choose a comparison. The zero value of each is its default.
type Options struct {
	// Markets defaults to market.All.
	Markets []market.Market
	// Policies are some of Names, or "all". The default leaves out those that are
	// slow to train. Both fixed cards always take part.
	Policies []string
	// Extra are further contenders, such as a policy with other settings.
	Extra []Contender
	// Table is the rule table, by default the built-in one.
	Table *zakrules.Table
	// Seeds worlds are drawn in each market, from FirstSeed on: by default 3 from 1000.
	Seeds     int
	FirstSeed uint64
	// Days is the number of nights measured, by default 182. Each seed starts at
	// another time of year.
	Days int
	// PriorScale multiplies the optimiser's prior on price response.
	PriorScale float64
	// Controls are those that the hotel follows beside the prices.
	Controls []Control
	// Progress, if set, is called after each trial, one call at a time.
	Progress func(done, total int)

	retrainDays int
}

func (o Options) markets() []market.Market {
	if o.Markets == nil {
		return market.All()
	}
	return slices.Clone(o.Markets)
}

func (o Options) withDefaults() (Options, error) {
	if slices.Contains(o.Policies, "all") {
		o.Policies = Names()
	}
	if o.Policies == nil && o.Extra == nil {
		for _, c := range roster(1) {
			if c.Needs != Everything && c.Name != Refined {
				o.Policies = append(o.Policies, c.Name)
			}
		}
	}
	o.Markets, o.Table, o.retrainDays = o.markets(), cmp.Or(o.Table, zakrules.Default()), cmp.Or(o.retrainDays, 7)
	o.Seeds, o.FirstSeed, o.Days, o.PriorScale = cmp.Or(o.Seeds, 3), cmp.Or(o.FirstSeed, 1000), cmp.Or(o.Days, 182), cmp.Or(o.PriorScale, 1)
	switch {
	case o.Seeds < 1 || o.Seeds > MaxSeeds:
		return o, hotel.Invalidf("seeds must be between 1 and %d", MaxSeeds)
	case slices.ContainsFunc(o.Controls, func(c Control) bool { return !slices.Contains(AllControls(), c) }):
		return o, hotel.Invalidf("the controls must be some of %s", AllControls())
	case o.Days < 7 || o.Days > MaxDays:
		return o, hotel.Invalidf("days must be between 7 and %d", MaxDays)
	case !(o.PriorScale >= 0.1 && o.PriorScale <= 10):
		return o, hotel.Invalidf("the prior scale must be between 0.1 and 10; 2 doubles the prior")
	}
	return o, nil
}

// contenders returns the chosen policies, the best card first and the hotel's own BAR second.
func (o Options) contenders() ([]Contender, error) {
	for _, name := range o.Policies {
		if !slices.Contains(Names(), name) {
			return nil, unknownPolicy(name)
		}
	}
	chosen := slices.DeleteFunc(roster(o.PriorScale), func(c Contender) bool {
		return c.Name != BestCard && c.Name != OwnBAR && !slices.Contains(o.Policies, c.Name)
	})
	return append(chosen, o.Extra...), nil
}

// Compare runs every policy in every market on every seed, on all cores. The
// same options always give the same report.
func Compare(ctx context.Context, o Options) (*Report, error) {
	o, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	contenders, err := o.contenders()
	if err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	tick := o.counter(len(o.Markets) * o.Seeds * len(contenders))
	results := make([][][]takings, len(o.Markets)) // by market, contender and seed
	for i, m := range o.Markets {
		for range contenders {
			results[i] = append(results[i], make([]takings, o.Seeds))
		}
		for seed := range o.Seeds {
			stage := sync.OnceValue(func() *stage { return newStage(m, o, o.FirstSeed+uint64(seed)) })
			for j, c := range contenders {
				group.Go(func() (err error) {
					if err = ctx.Err(); err != nil {
						return err
					}
					if results[i][j][seed], err = stage().play(ctx, c); err != nil {
						return fmt.Errorf("simulate %s in %s, seed %d: %w", c.Name, m.ID, o.FirstSeed+uint64(seed), err)
					}
					tick()
					return nil
				})
			}
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return newReport(o, contenders, results), nil
}

func (o Options) counter(total int) (tick func()) {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; o.Progress != nil {
			o.Progress(done, total)
		}
	}
}
