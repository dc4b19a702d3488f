//go:build linux

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func (in installation) interactive(t *testing.T) {
	for _, test := range []struct {
		commands string
		status   int
		texts    []string
	}{
		{"print amount\ncontinue\nprint get_global_id(0)\ncontinue\ndetach\n", 1, []string{"amount = ", "Stopped: work-item", "[out-of-bounds]", "in 2 launches of kernel add"}},
		{"list\nquit\n", 0, []string{"data[get_global_id(0)] += amount;", "the command was stopped by the debugger", "partial run"}},
	} {
		cmd := exec.CommandContext(t.Context(), filepath.Join(string(in), "oclsim"), "exec", "-i", "./host", "overrun")
		cmd.Dir, cmd.Stdin = string(in), strings.NewReader(test.commands)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // with no terminal, commands come from standard input
		out, _ := cmd.CombinedOutput()
		for _, text := range test.texts {
			if status := cmd.ProcessState.ExitCode(); status != test.status || !strings.Contains(string(out), text) {
				t.Errorf("%q gives status %d, want %d, and should say %q:\n%s", test.commands, status, test.status, text, out)
			}
		}
	}
}
