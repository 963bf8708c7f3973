package db

import "context"

// Reissue gives the rates on sale a version above any that was given out before,
// even one that this database has forgotten, and marks every night as changed.
// The version is the time in seconds, which outruns any count of changes.
func (tx *Tx) Reissue(ctx context.Context) error {
	_, err := tx.pg.Exec(ctx, `
		UPDATE price_lists l SET version = next.version, changed_in = array_fill(next.version, ARRAY[cardinality(rates)])
		FROM (SELECT as_of, greatest(version + 1, extract(epoch FROM now())::bigint) AS version
		      FROM price_lists WHERE property = $1 ORDER BY as_of DESC LIMIT 1) next
		WHERE property = $1 AND l.as_of = next.as_of`, tx.key)
	if err != nil {
		return err
	}
	return tx.Announce(ctx)
}
