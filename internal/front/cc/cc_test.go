package cc_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/oclsim/oclsim/internal/front/cccl"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

// TestScripts builds programs as a user would, and runs them.
func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("builds oclsim and its runtime library")
	}
	clangtest.Need(t)
	bin := t.TempDir()
	testenv.Driver(t, bin)
	testenv.Build(t, bin, "cmd/oclsim")
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"need": need},
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
			env.Setenv("OCLSIM_CACHE", cache)
			env.Setenv("OCLSIM_CLANG", os.Getenv("OCLSIM_CLANG"))
			return nil
		},
	})
}

type testKey struct{}

// need skips a script unless the machine has the named programs, or "cccl".
func need(ts *testscript.TestScript, _ bool, names []string) {
	t, ok := ts.Value(testKey{}).(testing.TB)
	if !ok {
		ts.Fatalf("the script has no test")
	}
	for _, name := range names {
		if name != "cccl" {
			testenv.Tool(t, name)
			continue
		}
		dirs, err := cccl.Find()
		ts.Check(err)
		if dirs == nil {
			testenv.Skip(t, "CCCL")
		}
		ts.Setenv("OCLSIM_CCCL", dirs[0])
	}
}
