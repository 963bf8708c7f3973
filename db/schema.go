package db

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// ownSchema is where Pricer lives if another program has the default schema.
const ownSchema = "pricer"

// Home returns the schema of Pricer's tables, and whether conn uses it by default.
// That is the first schema of the search path, made if there is none, unless another
// program keeps its schema_migrations there.
func Home(ctx context.Context, conn *pgx.Conn) (schema string, isDefault bool, err error) {
	var current, holding, path string
	var foreign, ownExists bool
	err = conn.QueryRow(ctx, `
		SELECT coalesce(current_schema(), ''), current_setting('search_path'), to_regnamespace($1) IS NOT NULL,
		       coalesce((SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = coalesce(to_regclass('rule_tables'),
		                 CASE WHEN current_schema() = 'public' THEN to_regclass($1 || '.rule_tables') END)), ''),
		       EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'schema_migrations')`,
		pgx.QueryExecModeSimpleProtocol, ownSchema).Scan(&current, &path, &ownExists, &holding, &foreign)
	if err == nil && foreign && holding == "" && !ownExists {
		foreign, err = notOurFirstStep(ctx, conn)
	}
	switch {
	case err != nil:
		return "", false, err
	case holding != "":
		return holding, holding == current, nil
	case current != "" && !foreign:
		return current, true, nil
	}
	if schema = ownSchema; current == "" {
		first, _, _ := strings.Cut(path, ",")
		schema = cmp.Or(strings.Trim(strings.ReplaceAll(first, "$user", ""), ` "`), ownSchema)
	}
	if schema != ownSchema || !ownExists {
		// Two statements in one call are one transaction, so processes that start together take turns.
		_, err = conn.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('pricer schema')); CREATE SCHEMA IF NOT EXISTS `+pgx.Identifier{schema}.Sanitize())
	}
	if err != nil {
		return "", false, fmt.Errorf("making the schema %s; create it, and name it as search_path in DATABASE_URL: %w", schema, err)
	}
	return schema, false, nil
}

// notOurFirstStep tells another program's schema_migrations from ours while our
// first step is under way, or after it was killed. River's tables come before it.
func notOurFirstStep(ctx context.Context, conn *pgx.Conn) (foreign bool, err error) {
	err = conn.QueryRow(ctx, `
		SELECT to_regclass('rule_tables') IS NULL AND (to_regclass('river_migration') IS NULL
		       OR EXISTS (SELECT FROM schema_migrations m WHERE to_jsonb(m) <> '{"version": 1, "dirty": true}'))`).Scan(&foreign)
	return foreign, err
}

// Schema is what the first so many migrations make.
type Schema struct {
	// Steps are the migrations' texts.
	Steps []string
	// Tables are in the order of their making, so each comes after those it refers to.
	Tables, Functions []string
}

var definition = regexp.MustCompile(`(?m)^(CREATE|DROP) (TABLE|FUNCTION) (\w+)`)

// SchemaAt returns the schema of a version, or the newest if that is older.
func SchemaAt(version int) (s Schema) {
	files, _ := fs.Glob(Migrations, "migrations/*") // they are embedded
	for _, file := range files[:min(version, len(files))] {
		text, _ := Migrations.ReadFile(file)
		s.Steps = append(s.Steps, string(text))
		for _, d := range definition.FindAllStringSubmatch(string(text), -1) {
			names := &s.Tables
			if d[2] == "FUNCTION" {
				names = &s.Functions
			}
			if *names = slices.DeleteFunc(*names, func(name string) bool { return name == d[3] }); d[1] == "CREATE" {
				*names = append(*names, d[3])
			}
		}
	}
	return s
}
