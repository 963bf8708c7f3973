package db

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
	"pricer/internal/ingest/records"
)

// Import is one upload of records.
type Import struct {
	ID        int64        `json:"id"`
	Kind      records.Kind `json:"kind"`
	Source    string       `json:"source" doc:"The file's name, where it had one."`
	Actor     string       `json:"actor"`
	At        time.Time    `json:"at"`
	UndoneAt  *time.Time   `json:"undone_at"`
	Added     int          `json:"added"`
	Changed   int          `json:"changed"`
	Unchanged int          `json:"unchanged"`
}

const importColumns = `id, kind, source, actor, created_at, undone_at, added, changed, unchanged`

// Imports lists the newest imports first, starting below the id before, if that is not zero.
func (tx *Tx) Imports(ctx context.Context, before int64, limit int) ([]Import, error) {
	return collect[Import](tx.pg.Query(ctx, `
		SELECT `+importColumns+` FROM imports WHERE property = $1 AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`,
		tx.key, before, limit))
}

// LastImport returns when records of a kind last came in, or the zero time.
func (tx *Tx) LastImport(ctx context.Context, kind records.Kind) (time.Time, error) {
	rows, _ := tx.pg.Query(ctx, `
		SELECT created_at FROM imports WHERE property = $1 AND kind = $2 AND undone_at IS NULL ORDER BY id DESC LIMIT 1`, tx.key, kind)
	times, err := pgx.CollectRows(rows, pgx.RowTo[time.Time])
	if len(times) == 0 {
		return time.Time{}, err
	}
	return times[0], err
}

// Aliases returns the hotel's own words from earlier imports of a kind, the newest first.
func (tx *Tx) Aliases(ctx context.Context, kind records.Kind) ([]records.Alias, error) {
	return collect[records.Alias](tx.pg.Query(ctx, `
		SELECT is_status, word, meaning FROM import_aliases WHERE property = $1 AND kind = $2 ORDER BY given_at DESC, word`, tx.key, kind))
}

// Import stores an upload and completes its report. If the report is marked as
// a dry run, it only works out what would change, and a View is enough.
func (tx *Tx) Import(ctx context.Context, u *records.Upload, actor, source string) error {
	r := &u.Report
	w := importWriter{tx: tx, report: r}
	var knownUntil hotel.Date
	err := tx.pg.QueryRow(ctx, `
		SELECT coalesce((SELECT last_seq FROM imports WHERE property = $1 AND kind = $2 ORDER BY id DESC LIMIT 1), 0),
			(SELECT max(active_on) FROM imports WHERE property = $1 AND undone_at IS NULL)`,
		pgx.QueryExecModeCacheDescribe, tx.key, r.Kind).Scan(&w.lastSeq, &knownUntil)
	if err == nil {
		err = w.write(ctx, u, knownUntil)
	}
	if err != nil {
		return fmt.Errorf("storing %s: %w", r.Kind, err)
	}
	if r.DryRun {
		return nil
	}
	err = tx.pg.QueryRow(ctx, `
		INSERT INTO imports (property, kind, source, actor, added, changed, unchanged, active_on, with_ids, carried, last_seq)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id`,
		tx.key, r.Kind, source, actor, r.Added, r.Changed, r.Unchanged, u.ActiveOn, u.WithIDs, w.carried.ranges(), w.lastSeq).Scan(&r.Import)
	if err == nil {
		err = tx.remember(ctx, r.Kind, u.Aliases)
	}
	if err != nil || r.Added+r.Changed == 0 {
		return err
	}
	return tx.Revise(ctx)
}

func (tx *Tx) remember(ctx context.Context, kind records.Kind, aliases []records.Alias) error {
	for _, a := range aliases {
		_, err := tx.pg.Exec(ctx, `
			INSERT INTO import_aliases (property, kind, is_status, word, meaning) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (property, kind, is_status, word) DO UPDATE SET meaning = excluded.meaning, given_at = now()`,
			tx.key, kind, a.IsStatus, a.Word, a.Meaning)
		if err != nil {
			return err
		}
	}
	return nil
}
