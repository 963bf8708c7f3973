package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/db"
)

// ErrNotEmpty refuses a restore over data that has not been put aside.
var ErrNotEmpty = errors.New("the database already holds data")

// versionTable is the migrator's.
const versionTable = "schema_migrations"

// Restore loads a backup in one transaction, so a damaged file changes nothing.
// If the database holds data, that is first written to the file aside; without
// that name the answer is ErrNotEmpty. It reports whether the file was written.
//
// Only rows are taken from the file, into tables that the migrations make. So it
// does not matter which pg_dump wrote it, from which schema, or what else it holds.
func (d *Database) Restore(ctx context.Context, path, aside string) (putAside bool, err error) {
	present, err := d.schemaVersion(ctx)
	if err != nil {
		return false, err
	}
	from, err := d.openArchive(ctx, path)
	if err != nil {
		return false, err
	}
	if err := d.checkUnused(ctx); err != nil {
		return false, err
	}
	if putAside, err = d.putAside(ctx, db.SchemaAt(present), aside); err != nil {
		return false, err
	}
	if err := pgx.BeginFunc(ctx, d.conn, func(tx pgx.Tx) error { return d.replace(ctx, tx, db.SchemaAt(present), from) }); err != nil {
		return putAside, fmt.Errorf("nothing was restored, and the database is as it was: %w", err)
	}
	return putAside, nil
}

func (d *Database) replace(ctx context.Context, tx pgx.Tx, present db.Schema, from *archive) error {
	saved := db.SchemaAt(from.version)
	script := []string{`CREATE TABLE IF NOT EXISTS ` + versionTable + ` (version bigint PRIMARY KEY, dirty boolean NOT NULL)`}
	for _, table := range present.Tables {
		script = append(script, `DROP TABLE `+table+` CASCADE`)
	}
	for _, function := range present.Functions {
		script = append(script, `DROP FUNCTION `+function)
	}
	script = append(append(script, saved.Steps...), db.MarkReissueDue,
		fmt.Sprintf(`DELETE FROM %s; INSERT INTO %[1]s VALUES (%d, false)`, versionTable, from.version),
		`DO $$ BEGIN IF to_regclass('river_job') IS NOT NULL THEN DELETE FROM river_job; END IF; END $$`) // they name rows that are gone
	if _, err := tx.Exec(ctx, strings.Join(script, ";\n")); err != nil {
		return err
	}
	for _, table := range saved.Tables {
		err := from.read(ctx, table, func(columns string, rows io.Reader) error {
			_, err := tx.Conn().PgConn().CopyFrom(ctx, rows, `COPY `+table+` (`+columns+`) FROM STDIN`)
			return err
		})
		if err != nil {
			return fmt.Errorf("loading %s: %w", table, err)
		}
	}
	return continueSequences(ctx, tx, saved.Tables)
}

// continueSequences has each table number its next row after those that were loaded.
func continueSequences(ctx context.Context, tx pgx.Tx, tables []string) error {
	rows, _ := tx.Query(ctx, `
		SELECT format('SELECT setval(pg_get_serial_sequence(%L, %L), max(%2$I)) FROM %1$I; ', table_name, column_name)
		FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = ANY ($1) AND is_identity = 'YES'`, tables)
	statements, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil {
		_, err = tx.Exec(ctx, strings.Join(statements, "")+`ANALYZE `+strings.Join(tables, ", "))
	}
	return err
}

// checkUnused allows a moment for the connections of a process that has just ended.
func (d *Database) checkUnused(ctx context.Context) error {
	for range 20 {
		var used bool
		err := d.conn.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM pg_stat_activity
			WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid())`).Scan(&used)
		if err != nil || !used {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errors.New("the database is in use; stop every `pricer serve`, `trainer worker` and other client first")
}

func (d *Database) putAside(ctx context.Context, present db.Schema, path string) (bool, error) {
	query := `SELECT false`
	for _, table := range present.Tables {
		query += ` OR EXISTS (SELECT FROM ` + table + `)`
	}
	var holdsData bool
	switch err := d.conn.QueryRow(ctx, query).Scan(&holdsData); {
	case err != nil || !holdsData:
		return false, err
	case path == "":
		return false, ErrNotEmpty
	}
	return true, d.Write(ctx, path)
}
