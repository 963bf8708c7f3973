package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"pricer/db"
)

// ErrNotEmpty refuses a restore over data that has not been put aside.
var ErrNotEmpty = errors.New("the database already holds data")

// Restore loads a backup in one transaction, so a damaged file changes nothing.
// If the database holds data, that is first written to the file aside; without
// that name the answer is ErrNotEmpty. It reports whether the file was written.
func (d *Database) Restore(ctx context.Context, path, aside string) (putAside bool, err error) {
	present, err := d.schemaVersion(ctx)
	if err != nil {
		return false, err
	}
	if err := d.checkFits(ctx, path, present); err != nil {
		return false, err
	}
	if err := d.checkUnused(ctx); err != nil {
		return false, err
	}
	args := []string{"--single-transaction", "--no-owner", "--no-privileges", "--dbname=" + d.address}
	if present != 0 {
		if putAside, err = d.putAside(ctx, aside); err != nil {
			return false, err
		}
		args = append(args, "--clean", "--if-exists")
	}
	if _, err := d.pgRestore(ctx, path, args...); err != nil {
		return putAside, fmt.Errorf("nothing was restored, and the database is as it was: %w", err)
	}
	return putAside, nil
}

func (d *Database) pgRestore(ctx context.Context, path string, args ...string) (output string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	cmd, err := d.command(ctx, "pg_restore", args...)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	cmd.Stdin, cmd.Stdout = file, &out
	err = run(cmd)
	return out.String(), err
}

var savedVersion = regexp.MustCompile(`schema_migrations \(version, dirty\) FROM stdin;\n(\d+)`)

// checkFits refuses a file that is not Pricer's, or whose tables are not the ones it would replace.
func (d *Database) checkFits(ctx context.Context, path string, present int) error {
	script, err := d.pgRestore(ctx, path, "--data-only", "--table=schema_migrations", "--table=rule_tables", "--file=-")
	found := savedVersion.FindStringSubmatch(script)
	if err != nil || found == nil || !strings.Contains(script, "rule_tables") {
		return errors.Join(fmt.Errorf("%s cannot be read as a file from `pricer backup`", path), err)
	}
	steps, err := fs.ReadDir(db.Migrations, "migrations")
	switch saved := firstNumber(found[1]); {
	case err != nil:
		return err
	case saved > len(steps):
		return fmt.Errorf("%s is from a later Pricer than this one; upgrade Pricer", path)
	case present != 0 && present != saved:
		return fmt.Errorf("%s is from another version of Pricer; restore it into a new database or a new PRICER_DATA_DIR", path)
	}
	return nil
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

func (d *Database) putAside(ctx context.Context, path string) (bool, error) {
	switch holds, err := d.holdsData(ctx); {
	case err != nil || !holds:
		return false, err
	case path == "":
		return false, ErrNotEmpty
	}
	return true, d.Write(ctx, path)
}

// holdsData looks in every table but the migrators' and the job queue's.
func (d *Database) holdsData(ctx context.Context) (holds bool, err error) {
	rows, _ := d.conn.Query(ctx, `
		SELECT format('EXISTS (SELECT FROM %s)', relid::regclass) FROM pg_stat_user_tables
		WHERE relname <> 'schema_migrations' AND relname NOT LIKE 'river\_%'`)
	tests, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil {
		err = d.conn.QueryRow(ctx, `SELECT `+strings.Join(tests, " OR ")).Scan(&holds)
	}
	return holds, err
}
