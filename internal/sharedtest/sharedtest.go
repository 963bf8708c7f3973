// Package sharedtest gives tests the outside data that is not part of the
// repository. It lies in the folder that PRICER_SHARED_DIR names.
package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns where a file such as "data/resort.csv" lies, or skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("PRICER_SHARED_DIR")
	if dir == "" {
		t.Skipf("needs %s, which is not in the repository: set PRICER_SHARED_DIR to the folder that holds it", name)
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}
