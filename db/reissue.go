package db

import "context"

// MarkReissueDue is run in the transaction that restores a backup. The mark stays
// until every property's rates have a new version, however often that is interrupted.
const MarkReissueDue = `CREATE TABLE IF NOT EXISTS pricer_reissue_due ()`

// ReissueDue reports whether the mark is there.
func (s *Store) ReissueDue(ctx context.Context) (due bool, err error) {
	err = s.Pool.QueryRow(ctx, `SELECT to_regclass('pricer_reissue_due') IS NOT NULL`).Scan(&due)
	return due, err
}

// Reissued removes the mark.
func (s *Store) Reissued(ctx context.Context) error {
	_, err := s.Pool.Exec(ctx, `DROP TABLE IF EXISTS pricer_reissue_due`)
	return err
}
