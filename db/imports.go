package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/hotel"
)

// Import is one upload of records.
type Import struct {
	ID        int64            `json:"id"`
	Kind      hotel.RecordKind `json:"kind"`
	Source    string           `json:"source" doc:"The file's name, where it had one."`
	Actor     string           `json:"actor"`
	At        time.Time        `json:"at"`
	UndoneAt  *time.Time       `json:"undone_at"`
	Added     int              `json:"added"`
	Changed   int              `json:"changed"`
	Unchanged int              `json:"unchanged"`
	Skipped   int              `json:"skipped" doc:"Bad rows that were left out."`
	Lacking   int              `json:"lacking" doc:"Reservations that were cancelled because a complete file lacked them."`
}

const importColumns = `id, kind, source, actor, created_at, undone_at, added, changed, unchanged, skipped, lacking`

// Imports lists the newest imports first, starting below the id before, if that is not zero.
func (tx *Tx) Imports(ctx context.Context, before int64, limit int) ([]Import, error) {
	return collect[Import](tx.pg.Query(ctx, `
		SELECT `+importColumns+` FROM imports WHERE property = $1 AND ($2::bigint = 0 OR id < $2) ORDER BY id DESC LIMIT $3`,
		tx.key, before, limit))
}

// LastImport returns when records of a kind last came in, or the zero time.
func (tx *Tx) LastImport(ctx context.Context, kind hotel.RecordKind) (time.Time, error) {
	rows, _ := tx.pg.Query(ctx, `
		SELECT created_at FROM imports WHERE property = $1 AND kind = $2 AND undone_at IS NULL ORDER BY id DESC LIMIT 1`, tx.key, kind)
	times, err := pgx.CollectRows(rows, pgx.RowTo[time.Time])
	if len(times) == 0 {
		return time.Time{}, err
	}
	return times[0], err
}

// FileImport is an import of a file, with a hash of how it was read.
type FileImport struct {
	ID      int64
	Reading string
}

// ImportsOfFile lists the imports of one file that have not been undone, oldest first.
func (tx *Tx) ImportsOfFile(ctx context.Context, kind hotel.RecordKind, digest string) ([]FileImport, error) {
	return collect[FileImport](tx.pg.Query(ctx, `
		SELECT id, reading FROM imports WHERE property = $1 AND kind = $2 AND digest = $3 AND undone_at IS NULL ORDER BY id`, tx.key, kind, digest))
}

// ImportLayout is the layout of the file that wrote the rows numbered up to
// LastSeq, from where the import before it ended. It is empty if there was no file.
type ImportLayout struct {
	LastSeq int64
	Layout  string
}

// ImportLayouts lists the imports of a kind that wrote rows, oldest first.
func (tx *Tx) ImportLayouts(ctx context.Context, kind hotel.RecordKind) ([]ImportLayout, error) {
	return collect[ImportLayout](tx.pg.Query(ctx, `
		SELECT DISTINCT ON (last_seq) last_seq, layout FROM imports WHERE property = $1 AND kind = $2 ORDER BY last_seq, id`, tx.key, kind))
}
