package oclsim_test

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/testenv"
)

const ours = "github.com/oclsim/oclsim"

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

// layers reads the table of packages in the manual, and returns the row of each. A bare name has
// the folder of the one before it.
func layers() map[string]int {
	rows := map[string]int{}
	_, table, _ := strings.Cut(string(must(os.ReadFile("docs/architecture.md"))), "| Packages |")
	table, _, _ = strings.Cut(table, "\n#")
	for row, line := range strings.Split(table, "\n|") {
		cell, _, _ := strings.Cut(line, "|")
		if strings.Contains(cell, "The root") {
			rows[""] = row
		}
		folder := ""
		for _, match := range regexp.MustCompile("`(.*?/)?([a-z]+)`").FindAllStringSubmatch(strings.ReplaceAll(cell, ",", "\n"), -1) {
			folder = cmp.Or(match[1], folder)
			rows[folder+match[2]] = row
		}
	}
	return rows
}

func TestImportsRunOneWay(t *testing.T) {
	rows := layers()
	rowOf := func(name string) int {
		for at := name; at != "."; at = path.Dir(at) {
			if row, listed := rows[at]; listed {
				return row
			}
		}
		t.Fatalf("docs/architecture.md does not list %s", name)
		return 0
	}
	listing := goCommand(t, ".", nil, "list", "-tags", "opencl", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	for line := range strings.Lines(listing) {
		var names []string
		for word := range strings.FieldsSeq(line) {
			if name, inside := strings.CutPrefix(word, ours); inside {
				names = append(names, strings.TrimPrefix(name, "/"))
			}
		}
		if len(names) == 0 {
			continue
		}
		for _, used := range names[1:] {
			if rowOf(used) > rowOf(names[0]) || strings.HasPrefix(names[0], "interp") && strings.HasPrefix(used, "plugins/") {
				t.Errorf("%q imports %q", names[0], used)
			}
		}
	}
}
