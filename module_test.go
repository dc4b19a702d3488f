package oclsim_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/testenv"
)

func goCommand(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// TestSeparateModule runs examples/race as a module of its own, with no compiler to be found.
func TestSeparateModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds oclsim twice")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("examples/race")); err != nil {
		t.Fatal(err)
	}
	const ours = "github.com/oclsim/oclsim"
	goMod := bytes.Replace(must(os.ReadFile("go.mod")), []byte(ours), []byte("example.com/user"), 1)
	goMod = fmt.Appendf(goMod, "\nrequire %s v0.0.0\nreplace %[1]s => %q\n", ours, must(os.Getwd()))
	for name, data := range map[string][]byte{"go.mod": goMod, "go.sum": must(os.ReadFile("go.sum"))} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	test := func(t *testing.T, cgo string, flags ...string) {
		env := []string{"OCLSIM_CLANG=" + filepath.Join(dir, "no-clang"), "GOWORK=off", "CGO_ENABLED=" + cgo}
		if output := goCommand(t, dir, env, append([]string{"test", "-v", "-count=2", "-vet=off"}, flags...)...); !strings.Contains(output, "--- PASS: TestReverse") {
			t.Error(output)
		}
	}
	t.Run("without cgo", func(t *testing.T) { test(t, "0") })
	t.Run("race detector", func(t *testing.T) {
		if strings.TrimSpace(goCommand(t, dir, nil, "env", "CGO_ENABLED")) != "1" {
			testenv.Skip(t, "a C compiler")
		}
		test(t, "1", "-race")
	})
}

func TestOnlyItsUsersImportLLIR(t *testing.T) {
	if imports := goCommand(t, ".", nil, "list", "-deps", ".", "./oclsimtest", "./cmd/oclsim"); strings.Contains(imports, "llir") {
		t.Error(imports)
	}
}
