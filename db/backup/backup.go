// Package backup copies Pricer's tables to a file and back, with pg_dump and pg_restore.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pricer/db"

	"github.com/jackc/pgx/v5"
)

// Write stores one consistent picture of Pricer's tables, and of nothing else,
// in a new file that only its
// owner can read. Pricer may be running. The file appears whole or not at all.
func (d *Database) Write(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(fmt.Errorf("%s already exists; choose another name", path), err)
	}
	version, err := d.schemaVersion(ctx)
	if err != nil || version == 0 {
		return errors.Join(errors.New("there is no Pricer data here to back up; check DATABASE_URL or PRICER_DATA_DIR"), err)
	}
	args := []string{"--format=custom", "--strict-names", "--dbname=" + d.address}
	for _, table := range append(db.SchemaAt(version).Tables, versionTable) {
		args = append(args, "--table="+pgx.Identifier{d.schema, table}.Sanitize())
	}
	dump, err := d.command(ctx, "pg_dump", args...)
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	dump.Stdout = partial
	if err := errors.Join(run(dump), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
