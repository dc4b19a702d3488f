package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/clang/clangtest"
)

// TestHIPCases runs HIP's own cases, and CUDA's as HIP unless they need PTX.
func TestHIPCases(t *testing.T) {
	clangtest.Need(t)
	own, _ := filepath.Glob("../testdata/cases/hip/*.hip")
	ported, _ := filepath.Glob("../testdata/cases/cuda/*.cu")
	unportable := []string{"bug_race_ptx_relaxed_flag", "ok_ptx_release_flag", "ok_inline_ptx"}
	// With wavefronts of 64, the 32-bit masks of these are a bug.
	narrow := []string{"ok_shfl_reduce", "ok_match_any", "ok_ballot_compact", "ok_activemask_partial_warp",
		"ok_shared_sums_padded", "bug_uninit_shared_sums"}
	for _, path := range slices.Concat(own, ported) {
		stem := strings.TrimSuffix(path, filepath.Ext(path))
		if slices.Contains(unportable, filepath.Base(stem)) {
			continue
		}
		t.Run(strings.TrimPrefix(filepath.ToSlash(stem), "../testdata/cases/"), func(t *testing.T) {
			t.Parallel()
			read := func(path string) string {
				text, _ := os.ReadFile(path) // a case with a bug has no output
				return string(text)
			}
			dir, source := t.TempDir(), clangtest.Hipify(read(path))
			for name, text := range map[string]string{"k.hip": source, "k.sim": strings.Replace(read(stem+".sim"), filepath.Base(path), "k.hip", 1)} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			directive := func(name string) string {
				_, rest, _ := strings.Cut(source, "// "+name+": ")
				line, _, _ := strings.Cut(rest, "\n")
				return line
			}
			options := directive("options")
			if slices.Contains(narrow, filepath.Base(stem)) {
				options = "--offload-arch=gfx1030"
			}
			var stdout, stderr strings.Builder
			a := &app{stdout: &stdout, stderr: &stderr}
			status := a.main(append([]string{"run", filepath.Join(dir, "k.sim"), "--report", filepath.Join(dir, "report.json"),
				"--build-options", options}, strings.Fields(directive("flags"))...))
			kind := directive("want")
			if kind == "" && (status != 0 || stdout.String() != read(stem+".out")) || kind != "" && status != 1 {
				t.Fatalf("exit %d:\n%.1500s%.300s", status, &stderr, &stdout)
			}
			var report struct {
				Findings []struct {
					Kind      string
					Locations []struct{ Line int }
				}
			}
			if err := json.Unmarshal([]byte(read(filepath.Join(dir, "report.json"))), &report); err != nil {
				t.Fatal(err)
			}
			for _, f := range report.Findings {
				line := strings.Split(source, "\n")[f.Locations[0].Line-1]
				if !strings.HasSuffix(line, "// want: "+f.Kind) && (kind != "data-race" || f.Kind != "uninitialized") {
					t.Errorf("a stray %s:\n%s", f.Kind, &stderr)
				}
			}
		})
	}
}
