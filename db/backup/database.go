package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"pricer/db"
	"pricer/db/private"
)

// Database is a connection that, unlike db.Open, leaves the schema as it finds it.
type Database struct {
	conn   *pgx.Conn
	schema string
	// address holds no secret, since any user of the machine can read a command line.
	address string
	// beside holds the server's own programs, if it runs on this machine.
	beside []string
}

// Open connects to the database at a postgres:// address.
func Open(ctx context.Context, address string) (*Database, error) {
	config, err := pgxpool.ParseConfig(address)
	u, notURL := url.Parse(address)
	if err != nil || notURL != nil || !strings.HasPrefix(u.Scheme, "postgres") {
		return nil, errors.New("DATABASE_URL must be in the form postgres://user:password@host:5432/name")
	}
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("connecting to Postgres: %w", err)
	}
	d := &Database{conn: conn, address: forLibpq(*u)}
	if d.schema, _, err = db.Home(ctx, conn); err == nil {
		_, err = conn.Exec(ctx, `SET search_path = `+pgx.Identifier{d.schema}.Sanitize())
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close(ctx))
	}
	return d, nil
}

// TrustServer also looks for pg_dump and pg_restore beside the server's own program.
// It is for the private Postgres, which may be a download that is on no PATH.
func (d *Database) TrustServer(ctx context.Context) error {
	return d.conn.QueryRow(ctx, `SELECT ARRAY[setting] FROM pg_config WHERE name = 'BINDIR'`).Scan(&d.beside)
}

var libpqOption = regexp.MustCompile(`^(host|hostaddr|port|dbname|user|passfile|service|options|connect_timeout|application_name|target_session_attrs|channel_binding|require_auth|(ssl|krb|gss).*)$`)

// forLibpq drops the passwords, and the options that only pgx takes in an address, such as search_path.
func forLibpq(u url.URL) string {
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	options := u.Query()
	maps.DeleteFunc(options, func(name string, _ []string) bool {
		return !libpqOption.MatchString(name) || strings.HasSuffix(name, "password")
	})
	u.RawQuery = strings.ReplaceAll(options.Encode(), "+", "%20")
	return u.String()
}

// Close ends the connection.
func (d *Database) Close(ctx context.Context) error { return d.conn.Close(ctx) }

// schemaVersion is zero for a database that Pricer has never used.
func (d *Database) schemaVersion(ctx context.Context) (version int, err error) {
	var used bool
	if err := d.conn.QueryRow(ctx, `SELECT to_regclass('rule_tables') IS NOT NULL`).Scan(&used); err != nil || !used {
		return 0, err
	}
	err = d.conn.QueryRow(ctx, `SELECT version - dirty::integer FROM `+versionTable).Scan(&version) // a dirty step has changed nothing
	if err == nil && version > len(db.SchemaAt(version).Steps) {
		err = errors.New("the database is from a later Pricer than this one; upgrade Pricer")
	}
	return version, err
}

var digits = regexp.MustCompile(`\d+`)

// firstNumber is the major version in a text such as "pg_dump (PostgreSQL) 15.4", or zero.
func firstNumber(text string) int {
	number, _ := strconv.Atoi(digits.FindString(text))
	return number
}

// installed returns the copies of a program on this machine by major version.
func (d *Database) installed(ctx context.Context, program string) map[int]string {
	paths := map[int]string{}
	for _, folder := range slices.Backward(append(private.Folders(program), d.beside...)) {
		out, _ := exec.CommandContext(ctx, filepath.Join(folder, program), "--version").Output() // a broken copy has no version
		paths[firstNumber(string(out))] = filepath.Join(folder, program)
	}
	delete(paths, 0)
	return paths
}

func (d *Database) serverVersion() int {
	return firstNumber(d.conn.PgConn().ParameterStatus("server_version"))
}

func (d *Database) notInstalled(program string) error {
	return fmt.Errorf("%s %d is not installed; install it (apt-get install postgresql-client-%[2]d, or brew install postgresql@%[2]d)", program, d.serverVersion())
}

// newest returns the copy of a program that reads the most kinds of archive.
func (d *Database) newest(ctx context.Context, program string) (string, error) {
	paths := d.installed(ctx, program)
	if len(paths) == 0 {
		return "", d.notInstalled(program)
	}
	return paths[slices.Max(slices.Collect(maps.Keys(paths)))], nil
}

// command prepares the oldest installed copy of a program that is as new as the
// server. An older one refuses to work, and a newer one writes what fewer can read.
func (d *Database) command(ctx context.Context, program string, args ...string) (*exec.Cmd, error) {
	paths := d.installed(ctx, program)
	maps.DeleteFunc(paths, func(major int, _ string) bool { return major < d.serverVersion() })
	if len(paths) == 0 {
		return nil, d.notInstalled(program)
	}
	path := paths[slices.Min(slices.Collect(maps.Keys(paths)))]
	cmd := exec.CommandContext(ctx, path, append([]string{"--no-password"}, args...)...)
	cmd.Env = append(os.Environ(), "PGPASSWORD="+d.conn.Config().Password)
	return cmd, nil
}

// run puts what the program said into its error.
func run(cmd *exec.Cmd) error {
	var said strings.Builder
	cmd.Stderr = &said
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, strings.TrimSpace(said.String()))
	}
	return nil
}
