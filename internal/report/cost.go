package report

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/internal/chart"
	"pricer/internal/market"
	"pricer/internal/simulate"
	"pricer/pricing"
	"pricer/zakrules"
)

// Cost is what selling at a policy's prices earns beside the optimiser's, in simulation.
type Cost struct {
	Policy        string            `json:"policy" example:"zak"`
	Difference    float64           `json:"difference" doc:"The policy's simulated revenue over the optimiser's: -0.05 is 5% less."`
	Lift          simulate.Estimate `json:"lift" doc:"The policy's simulated revenue against the hotel's own BAR, with its 95% interval."`
	OptimizerLift simulate.Estimate `json:"optimizer_lift" doc:"The same for the optimiser."`
	Calibrated    bool              `json:"calibrated" doc:"The market was calibrated to this hotel. With too little history it is a built-in one."`
	Summary       string            `json:"summary" doc:"The figures and their method, in words."`
}

// FollowsTable reports whether a policy is the table or one of its imitators, which
// discount a night that is selling out, since six signs cannot say how full it will be.
func FollowsTable(policy string) bool {
	return policy == pricing.Zak{}.Name() || slices.Contains(pricing.LearnedNames(), policy)
}

// SimulateCost plays a policy and the optimiser in the worlds of the comparison
// report, so the two give the same lifts.
func SimulateCost(ctx context.Context, m *features.Morning, table *zakrules.Table, policy string) (*Cost, error) {
	optimizer := pricing.Optimizer{}.Name()
	options, err := simulate.Like(m, table)
	c := &Cost{Policy: policy, Calibrated: err == nil}
	if errors.Is(err, hotel.ErrInvalid) {
		options.Table, options.Markets = table, make([]market.Market, 1)
		options.Markets[0], err = market.Find(string(m.Property.Type))
	}
	if err != nil {
		return nil, err
	}
	options.Policies = []string{policy, optimizer}
	r, err := simulate.Compare(ctx, options.Quick())
	if err != nil {
		return nil, err
	}
	results := r.Markets[0].Policies
	of := func(name string) simulate.Result {
		return results[slices.IndexFunc(results, func(r simulate.Result) bool { return r.Policy == name })]
	}
	own, best := of(policy), of(optimizer)
	if c.Lift, c.OptimizerLift = own.LiftOverOwn, best.LiftOverOwn; best.Revenue.Mean > 0 {
		c.Difference = own.Revenue.Mean/best.Revenue.Mean - 1
	}
	c.Summary = c.words(r)
	return c, nil
}

func (c *Cost) words(r *simulate.Report) string {
	way, where := "less", "a market like this hotel's"
	if c.Difference > 0 {
		way = "more"
	}
	if !c.Calibrated {
		where = "a typical hotel's market, since this one has too little history"
	}
	interval := func(e simulate.Estimate) string {
		return fmt.Sprintf("%s (95%% interval %s to %s)", chart.Change(e.Mean), chart.Change(span(e).Low), chart.Change(span(e).High))
	}
	text := fmt.Sprintf("In simulation, %s earned %s %s than the optimiser. Against the hotel's own BAR it made %s, and the optimiser %s. "+
		"That is %d worlds of %d nights with made-up guests, in %s.",
		Title(c.Policy), chart.Percent(math.Abs(c.Difference)), way, interval(c.Lift), interval(c.OptimizerLift), r.Seeds, r.Days, where)
	if own, best := span(c.Lift), span(c.OptimizerLift); own.High >= best.Low && own.Low <= best.High {
		text += " The intervals overlap, so the figure is rough."
	}
	return text + " The table and its imitators cannot see how full a night will be, so they discount some that are selling out."
}
