package db

import "context"

// TallyKind is what a tally counts.
type TallyKind string

// The kinds.
const (
	RunTally      TallyKind = "run"      // by the RunStatus that a run ended with
	DeliveryTally TallyKind = "delivery" // attempts, delivered or failed
)

// Tally is how often something has happened, in any process, and how long it took in all.
type Tally struct {
	Kind    TallyKind
	Outcome string
	Count   int64
	Seconds float64
}

func (tx *Tx) tally(ctx context.Context, kind TallyKind, outcome string, seconds float64) error {
	_, err := tx.pg.Exec(ctx, `
		INSERT INTO tallies AS t VALUES ($1, $2, $3, 1, $4)
		ON CONFLICT (property, kind, outcome) DO UPDATE SET count = t.count + 1, seconds = t.seconds + $4`, tx.key, kind, outcome, seconds)
	return err
}

// Tallies sums every property's tallies.
func (s *Store) Tallies(ctx context.Context) ([]Tally, error) {
	return collect[Tally](s.Pool.Query(ctx, `SELECT kind, outcome, sum(count)::bigint, sum(seconds) FROM tallies GROUP BY kind, outcome`))
}
