package oclsimtest

import (
	"github.com/oclsim/oclsim/internal/report/profiling"
	"github.com/oclsim/oclsim/plugins"
)

// Profile returns plugins for any number of launches or [Cases], and writes what they measured when
// the test ends. A file's name chooses its format: .html, .pprof, or .info for coverage in lcov's.
// With no file, the costliest lines go to the test's log.
func Profile(t T, files ...string) []plugins.Plugin {
	t.Helper()
	outputs := profiling.Outputs{Summary: len(files) == 0}
	for _, file := range files {
		switch {
		case !profiling.IsCoverage(file):
			outputs.Profiles = append(outputs.Profiles, file)
		case outputs.Coverage != "":
			t.Fatalf("%s is a second coverage file", file)
		default:
			outputs.Coverage = file
		}
	}
	if err := outputs.Check(); err != nil {
		t.Fatalf("%v", err)
	}
	session := outputs.Wanted().Start()
	session.KeepFindings()
	t.Cleanup(func() {
		text, err := outputs.Write(session.Data(), session.Findings())
		if text != "" {
			t.Logf("%s", text)
		}
		if err != nil {
			t.Errorf("%v", err)
		}
	})
	return session.Plugins
}
