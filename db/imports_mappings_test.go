package db_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"pricer/db"
	"pricer/internal/dbtest"
)

func TestAliasesOfSchema4BecomeMappingsOfTheirImports(t *testing.T) {
	t.Parallel()
	tx, err := dbtest.New(t).Pool.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer tx.Rollback(t.Context()) //nolint:errcheck // the database is dropped
	run := func(sql string) {
		if _, err := tx.Exec(t.Context(), sql, pgx.QueryExecModeSimpleProtocol); err != nil {
			t.Fatal(err)
		}
	}
	run(`CREATE SCHEMA old; SET LOCAL search_path = old; CREATE TABLE schema_migrations (dirty boolean)`)
	files, _ := fs.Glob(db.Migrations, "migrations/*")
	for _, file := range files {
		if strings.Contains(file, "0005_") {
			run(`INSERT INTO properties (id, settings) VALUES ('inn', '{}');
				INSERT INTO imports (property, kind, source, actor, created_at, added, changed, unchanged, with_ids, carried, last_seq)
				SELECT 1, 'reservations', '', '', day::date, 0, 0, 0, true, '{}', 0 FROM unnest('{2026-01-01,2026-01-02}'::text[]) day;
				INSERT INTO import_aliases VALUES
					(1, 'reservations', true, 'firm', 'confirmed', '2026-01-02'), (1, 'reservations', false, 'taken', 'booked_on', '2026-01-01')`)
		}
		text, _ := db.Migrations.ReadFile(file)
		run(string(text))
	}
	rows, _ := tx.Query(t.Context(), `SELECT concat_ws(' ', import, topic, key, meaning) FROM import_mappings ORDER BY id`)
	got, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || fmt.Sprint(got) != "[1 column taken booked_on 2 status firm confirmed]" {
		t.Errorf("got %v, %v", got, err)
	}
}
