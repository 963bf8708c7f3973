package private

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheServersUserCanReachADownload(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "binaries", "17")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := openPath(root, dir); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{root, filepath.Dir(dir), dir} {
		if info, err := os.Stat(folder); err != nil || info.Mode().Perm() != 0o755 {
			t.Errorf("%s: %v, %v", folder, info.Mode(), err)
		}
	}
}
