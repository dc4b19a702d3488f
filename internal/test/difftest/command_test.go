package difftest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/cli"
)

const asCommand = "OCLSIM_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		cli.Main()
	}
	m.Run()
}

// files maps names to contents.
type files map[string]string

// folder writes the files to a new folder.
func (f files) folder(t *testing.T) string {
	folder := t.TempDir()
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o777))
	}
	return folder
}

// A command is a run of oclsim in a process of its own.
type command struct {
	*exec.Cmd
	stdout, stderr strings.Builder
}

func newCommand(t *testing.T, folder string, args ...string) *command {
	self, err := os.Executable()
	must(t, err)
	c := &command{Cmd: exec.CommandContext(t.Context(), self, args...)}
	c.Dir = folder
	c.Stdout, c.Stderr = &c.stdout, &c.stderr
	c.Env = append(os.Environ(), asCommand+"=1", "OCLSIM_CACHE="+filepath.Join(folder, "cache"))
	return c
}

// expect runs the command, or waits for it, and checks its status and a part of what it said.
func (c *command) expect(t *testing.T, status int, message string) {
	t.Helper()
	if c.Process == nil {
		must(t, c.Start())
	}
	err := c.Wait()
	said := c.stderr.String()
	saidIt := strings.Contains(said, message) && !strings.Contains(said, "internal error")
	if c.ProcessState.ExitCode() != status || !saidIt {
		t.Errorf("got %v, with %.600q; want status %d, with %q", err, said, status, message)
	}
}
