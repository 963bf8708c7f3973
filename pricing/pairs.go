package pricing

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"pricer/features"
	"pricer/hotel"
	"pricer/models"
	"pricer/zakrules"
)

// Pairs returns the manager's decisions and at most limit states from the
// hotel's history with the table's answer to each, ordered by night. The same
// morning always gives the same pairs.
func Pairs(m *features.Morning, table *zakrules.Table, d *Demand, limit int) []models.Pair {
	elasticity := d.elasticity()
	pair := func(v view, source models.Source) models.Pair {
		ours := features.Estimates{Forecast: m.PickupForecast(v.night, v.day), Elasticity: elasticity}
		return models.Pair{State: m.State(v.night, v.day, ours), Source: source, Property: m.Property.ID, Rules: table}
	}
	views := pastViews(m, limit)
	pairs := make([]models.Pair, 0, len(views)+len(m.Decisions))
	for _, v := range views {
		p := pair(v, models.Table)
		p.Adjustment = table.Adjustment(&p.State)
		pairs = append(pairs, p)
	}
	for _, decision := range m.Decisions {
		if base := m.BaseBAR(decision.Date).Rate; base != 0 {
			p := pair(view{decision.Date, decision.DecidedOn}, models.Manager)
			p.Adjustment = decision.Price(base).Over(base)
			pairs = append(pairs, p)
		}
	}
	pairs = slices.DeleteFunc(pairs, func(p models.Pair) bool { return p.BaseBAR == 0 })
	slices.SortStableFunc(pairs, func(a, b models.Pair) int { return cmp.Or(a.Date.Sub(b.Date), b.DaysOut-a.DaysOut) })
	return pairs
}

// view is a night as seen on the morning of day.
type view struct{ night, day hotel.Date }

// pastViews draws at most limit different views. Each days-out bucket gets an
// equal share, and the last, which holds most of a calendar, three. Recent
// mornings are drawn more often, since their data is most like today's.
func pastViews(m *features.Morning, limit int) []view {
	const shares = features.Buckets + 2
	first, last := pastMornings(m)
	if first > last {
		return nil
	}
	var views []view
	seen := make(map[view]bool, limit)
	random := rand.New(rand.NewPCG(1, 2))
	for draw := 0; draw < 3*limit && len(views) < limit; draw++ {
		bucket, end := features.Bucket(min(draw%shares, features.Buckets-1)), hotel.Horizon
		if bucket < features.Buckets-1 {
			end = (bucket + 1).Start()
		}
		age := random.Float64()
		day := last.Add(-int(age * age * float64(last.Sub(first)+1)))
		v := view{day.Add(bucket.Start() + random.IntN(end-bucket.Start())), day}
		if !seen[v] {
			seen[v], views = true, append(views, v)
		}
	}
	return views
}

// pastMornings returns the mornings to learn from: up to two years of those that
// have a last year, if any has, and at least a season where the books go back so far.
func pastMornings(m *features.Morning) (first, last hotel.Date) {
	const season = 90
	if len(m.Holds) == 0 {
		return 1, 0
	}
	opened, last := m.Holds[0].From, m.AsOf-1
	for last > opened && !m.Covers(m.FirstNight(), last) {
		last--
	}
	first = max(opened, m.FirstNight())
	if withLastYear := first + hotel.Year; withLastYear <= last {
		first = withLastYear
	}
	return max(opened, last-2*hotel.Year, min(first, last-season)), last
}
