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
	in.debug(t, "./host overrun", "print amount\ncontinue\nprint get_global_id(0)\ncontinue\ndetach\n", 1,
		"amount = ", "Stopped: work-item", "[out-of-bounds]", "in 2 launches of kernel add")
	in.debug(t, "./host overrun", "list\nquit\n", 0,
		"data[get_global_id(0)] += amount;", "the command was stopped by the debugger", "partial run")
}

// debug is expect for a program that is run with the debugger's commands.
func (in installation) debug(t *testing.T, program, commands string, status int, texts ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join(string(in), "oclsim"), strings.Fields("exec -i "+program)...)
	cmd.Dir, cmd.Stdin = string(in), strings.NewReader(commands)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // with no terminal, commands come from standard input
	out, _ := cmd.CombinedOutput()
	for _, text := range texts {
		if got := cmd.ProcessState.ExitCode(); got != status || !strings.Contains(string(out), text) {
			t.Errorf("%q gives status %d, want %d, and should say %q:\n%s", commands, got, status, text, out)
		}
	}
}
