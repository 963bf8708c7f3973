// Package backup copies Pricer's database to a file and back, with pg_dump and pg_restore.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write stores one consistent picture of the database in a new file that only its
// owner can read. Pricer may be running. The file appears whole or not at all.
func (d *Database) Write(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(fmt.Errorf("%s already exists; choose another name", path), err)
	}
	if version, err := d.schemaVersion(ctx); err != nil || version == 0 {
		return errors.Join(errors.New("there is no Pricer data here to back up; check DATABASE_URL or PRICER_DATA_DIR"), err)
	}
	dump, err := d.command(ctx, "pg_dump", "--format=custom", "--dbname="+d.address)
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
