// Package cmd_test runs the scripts in testdata against the two programs.
package cmd_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"pricer/internal/cli"
	"pricer/internal/dbtest"
)

type withPostgres struct{ *testing.M }

func (m withPostgres) Run() int { return dbtest.Main(m.M) }

func TestMain(m *testing.M) {
	testscript.Main(withPostgres{m}, map[string]func(){
		"pricer":  func() { os.Exit(cli.Pricer()) },
		"trainer": func() { os.Exit(cli.Trainer()) },
	})
}

// Each script has a database of its own. $TESTDATA is the repository's testdata,
// and, where the condition [shared] holds, $SHARED is the folder of outside data.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../testdata")
	if err != nil {
		t.Fatal(err)
	}
	shared := os.Getenv("PRICER_SHARED_DIR")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Condition:           func(string) (bool, error) { return shared != "", nil },
		Setup: func(env *testscript.Env) error {
			script, _ := env.T().(testing.TB)
			env.Setenv("DATABASE_URL", dbtest.URL(script))
			env.Setenv("TESTDATA", testdata)
			env.Setenv("SHARED", shared)
			return nil
		},
	})
}
