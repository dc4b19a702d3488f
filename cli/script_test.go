package cli

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/program"
)

var update = flag.Bool("update", false, "rewrite the expected outputs in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"oclsim": func() { Main() }})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func TestScriptsThatCompile(t *testing.T) {
	clangtest.Need(t)
	runScripts(t, "testdata/compiled")
}

// runScripts runs each script in a folder that also holds kernels.ll and its source.
func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir:           dir,
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status, "suggested": suggested},
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"kernels.cl", "kernels.ll"} {
				data, err := os.ReadFile(filepath.Join("testdata", name))
				if err == nil {
					err = os.WriteFile(filepath.Join(env.WorkDir, name), data, 0o666)
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	})
}

// status, as in "status 1 oclsim run x.sim", runs a command and checks its exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// suggested runs the one launch that oclsim inspect has just printed.
func suggested(ts *testscript.TestScript, _ bool, _ []string) {
	_, command, _ := strings.Cut(ts.ReadFile("stdout"), "  oclsim ")
	ts.Check(ts.Exec("oclsim", strings.Fields(strings.NewReplacer(`\`, "", "'", "").Replace(command))...))
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { panic("broken") }

func TestPanicIsOurFault(t *testing.T) {
	var stderr bytes.Buffer
	a := app{stdout: brokenWriter{}, stderr: &stderr}
	if got := a.main([]string{"version"}); got != 2 || !strings.HasPrefix(stderr.String(), "oclsim: internal error: broken\nThis is a fault in oclsim") {
		t.Errorf("status %d, with %s", got, &stderr)
	}
}

func TestProgressBarKeepsOutOfTheWay(t *testing.T) {
	var terminal bytes.Buffer
	start := time.Unix(0, 0)
	bar := newProgressBar(&terminal, &terminal, program.OpenCL, start)
	bar.updateAt(start.Add(progressDelay/2), 1, 10)
	bar.updateAt(start.Add(2*time.Second), 5, 10)
	_, _ = bar.Write([]byte("half a line"))
	bar.updateAt(start.Add(3*time.Second), 6, 10)
	bar.close()
	if got, want := terminal.String(), eraseLine+"[===============               ] 5 of 10 groups, 2s"+eraseLine+"half a line"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShellQuote(t *testing.T) {
	for word, want := range map[string]string{"a=zeros:4": "a=zeros:4", "a b;c": "'a b;c'", "it's": `'it'\''s'`, "": "''"} {
		if got := usertext.ShellQuote(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
