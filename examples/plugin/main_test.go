package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for the built command.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
	}
	m.Run()
}

func TestCustomBinary(t *testing.T) {
	t.Setenv("RUN_MAIN", "1")
	for _, test := range []struct {
		kernel, fill, want string
		status             int
	}{
		{"reverse_fixed", "nan", "reverse.cl:17:12: error: a NaN is stored to out [nan]", 1},
		{"reverse_fixed", "1", "no errors", 0},
		{"reverse", "1", "reverse.cl:8:14: error: data race", 1},
	} {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "run", "../race/reverse.sim", "-k", test.kernel, "-a", "in=fill:1024:"+test.fill)
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != test.status || !strings.Contains(string(output), test.want) {
			t.Errorf("%v: %v, want status %d and %q:\n%s", cmd.Args[1:], err, test.status, test.want, output)
		}
	}
}
