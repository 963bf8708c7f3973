package private

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// downloads are the builds that can be fetched, by major version; "" is a new folder's.
var downloads = map[string]embedded.PostgresVersion{
	"": embedded.V17, "15": embedded.V15, "16": embedded.V16, "17": embedded.V17, "18": embedded.V18,
}

// programs runs Postgres's binaries on a cluster, as a user that they accept.
type programs struct {
	bin     string
	home    *os.File
	user    *syscall.Credential // nil unless we are root, whom Postgres refuses
	release func() error
}

func findPrograms(ctx context.Context, c *cluster) (p *programs, err error) {
	version, err := os.ReadFile(c.home("data", "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	p = &programs{}
	if os.Geteuid() == 0 {
		if p.user, err = unprivileged(); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(os.MkdirAll(c.home(), 0o700), p.give(c.home())); err != nil {
		return nil, err
	}
	if p.home, err = os.Open(c.home()); err != nil {
		return nil, err
	}
	major := strings.TrimSpace(string(version))
	if p.bin = p.installed(ctx, major); p.bin == "" {
		err = p.download(ctx, major)
	}
	return p, err
}

// Folders returns the places on this machine that hold one of Postgres's programs.
func Folders(program string) []string {
	folders := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range []string{"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin"} {
		found, _ := filepath.Glob(pattern) // the patterns are well formed
		slices.Reverse(found)
		folders = append(folders, found...)
	}
	return slices.DeleteFunc(folders, func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, program))
		return err != nil || !filepath.IsAbs(folder)
	})
}

// installed returns the folder of a Postgres on this machine that our user can
// run, of the given major version if there is one.
func (p *programs) installed(ctx context.Context, major string) string {
	for _, p.bin = range Folders("initdb") {
		out, err := p.command(ctx, "postgres", "--version").Output()
		if err == nil && (major == "" || strings.Contains(string(out), ") "+major+".")) {
			return p.bin
		}
	}
	return ""
}

func (p *programs) download(ctx context.Context, major string) error {
	var provider embedded.DownloadProvider
	if p.user != nil {
		provider.CacheDir = "/var/cache/pricer" // root's own cache is closed to the server's user
	}
	got, err := provider.Acquire(ctx, embedded.BinaryRequest{Version: downloads[major], GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return fmt.Errorf("no %s is installed and none could be downloaded; install it (apt-get install postgresql, or brew install postgresql@17) or set DATABASE_URL: %w",
			strings.TrimSpace("PostgreSQL "+major), err)
	}
	p.bin, p.release = filepath.Join(got.Dir, "bin"), got.Release
	if p.user != nil {
		return openPath(provider.CacheDir, got.Dir)
	}
	return nil
}

// openPath lets every user through root, dir and each folder between them.
func openPath(root, dir string) error {
	below, err := filepath.Rel(root, dir)
	if err != nil || !filepath.IsLocal(below) {
		return fmt.Errorf("the download, %s, is not in %s", dir, root)
	}
	for ; below != "."; below = filepath.Dir(below) {
		err = errors.Join(err, os.Chmod(filepath.Join(root, below), 0o755))
	}
	return errors.Join(err, os.Chmod(root, 0o755))
}

func (p *programs) close() {
	_ = p.home.Close() // opened for reading
	if p.release != nil {
		_ = p.release() // a lease on the download cache, which also ends with the process
	}
}

func (p *programs) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(p.bin, name), args...)
	cmd.Dir, cmd.ExtraFiles = "/", []*os.File{p.home}
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: p.user, Setsid: true} // Ctrl-C is for us, not for the server
	return cmd
}

// path names a file in the cluster's home for a command. Root's folders may be
// closed to the server's user, who then gets there through the inherited descriptor.
func (p *programs) path(name string) string {
	if p.user != nil && runtime.GOOS == "linux" {
		return "/proc/self/fd/3/" + name
	}
	return filepath.Join(p.home.Name(), name)
}

// give hands a file to the server's user.
func (p *programs) give(path string) error {
	if p.user == nil {
		return nil
	}
	return os.Lchown(path, int(p.user.Uid), int(p.user.Gid))
}

func unprivileged() (*syscall.Credential, error) {
	u, err := user.Lookup("postgres")
	if err != nil {
		if u, err = user.Lookup("nobody"); err != nil {
			return nil, fmt.Errorf("postgres does not run as root, and there is no postgres or nobody user: %w", err)
		}
	}
	uid, uidErr := strconv.Atoi(u.Uid)
	gid, gidErr := strconv.Atoi(u.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}
