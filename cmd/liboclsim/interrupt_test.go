//go:build linux

package main

import (
	"bufio"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// interrupt runs a shell command under exec, signals exec once a finding has appeared, and returns
// the rest of the output. That ends only when every process that could write it is gone.
func (in installation) interrupt(t *testing.T, command string, s syscall.Signal) (output string, status int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), filepath.Join(string(in), "oclsim"), "exec", "sh", "-c", command)
	cmd.Dir = string(in)
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	reader := bufio.NewReader(pipe)
	for line := ""; !strings.Contains(line, "[out-of-bounds]"); {
		line, err = reader.ReadString('\n')
		if err != nil {
			t.Fatalf("no finding appeared while the launch ran: %v", err)
		}
	}
	if err := cmd.Process.Signal(s); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(reader)
	_ = cmd.Wait() // its status is returned
	return string(rest), cmd.ProcessState.ExitCode()
}

func (in installation) stopping(t *testing.T) {
	stopped := []string{"[data-race]", "64 work-items stopped here", "while (state != data[1])", "0 of 1 group finished"}
	for name, test := range map[string]struct {
		command string
		signal  syscall.Signal
		status  int
		texts   []string
	}{
		"the host":           {"exec ./host endless", syscall.SIGTERM, 128 + 15, stopped},
		"a shell's children": {"sleep 1000 & ./host endless; true", syscall.SIGTERM, 128 + 15, stopped},
		"a handler":          {"exec ./host handler", syscall.SIGTERM, 1, append([]string{"handled"}, stopped...)},
		"exec is killed":     {"sleep 1000 & ./host endless; true", syscall.SIGKILL, -1, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			output, status := in.interrupt(t, test.command, test.signal)
			if status != test.status {
				t.Errorf("the status is %d, want %d:\n%s", status, test.status, output)
			}
			for _, text := range test.texts {
				if !strings.Contains(output, text) {
					t.Errorf("no %q in:\n%s", text, output)
				}
			}
		})
	}
}
