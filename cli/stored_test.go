package cli

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/oclsim/oclsim/internal/test/clangtest"
)

// Users keep their files from one release to the next. Commit 924be50 wrote the captures, the report
// and the .npy file in testdata/stored, and gave the results that the script expects for the rest.
// So those files must never be regenerated or edited.
func TestStoredFilesStillOpen(t *testing.T) {
	clangtest.Need(t)
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/stored.txtar"},
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS("testdata/stored")) },
	})
}
