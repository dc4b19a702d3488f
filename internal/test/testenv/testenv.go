// Package testenv lets tests skip, by name, when the machine lacks a tool.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Skip skips the test for want of what, or fails it if OCLSIM_NO_SKIP is set.
func Skip(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("OCLSIM_NO_SKIP") != "" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}

// Tool returns the path of a program, and skips the test if there is none.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(t, name)
	}
	return path
}
