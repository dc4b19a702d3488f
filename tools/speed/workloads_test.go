package main

import (
	"path/filepath"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
)

// eachWorkload runs a subtest for each workload in some folders of testdata.
func eachWorkload(t *testing.T, folders []string, test func(*testing.T, workload)) {
	clangtest.Need(t)
	for _, folder := range folders {
		suite, err := findWorkloads(filepath.Join("..", "..", "testdata", folder))
		if err != nil {
			t.Fatal(err)
		}
		for _, w := range suite {
			t.Run(folder+"/"+w.name, func(t *testing.T) { test(t, w) })
		}
	}
}

// prepare binds a workload's arguments and lowers its kernel.
func prepare(t *testing.T, w workload) *launch.Job {
	t.Helper()
	run, err := w.parse(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	job, err := launch.Prepare(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(job.Release)
	l := job.DistinctLaunches()[0]
	if err := l.Program.Prepare(l.Kernel); err != nil {
		t.Fatal(err)
	}
	return job
}

// TestWorkloadsAreClean runs the first and the last group of each, unless those are much of its work.
func TestWorkloadsAreClean(t *testing.T) {
	const fewGroups = 8
	eachWorkload(t, []string{"bench", "workloads", "irregular", "uneven", "large"}, func(t *testing.T, w workload) {
		job := prepare(t, w)
		groups := job.DistinctLaunches()[0].Range.Groups()
		if groups[0]*groups[1]*groups[2] <= fewGroups {
			return
		}
		var options device.Options
		options.Quick = true
		var found report.Collector
		if _, err := job.Execute(t.Context(), options, &found); err != nil {
			t.Fatal(err)
		}
		for _, f := range report.Flatten(found.Report().Findings) {
			t.Error(report.Text{}.Finding(f))
		}
	})
}

// TestCliffsScale runs none of them, since the groups of many wait for one another.
func TestCliffsScale(t *testing.T) {
	eachWorkload(t, []string{"cliffs"}, func(t *testing.T, w workload) {
		if !w.scales() {
			t.Errorf("no line ends in %q", scaleMark)
		}
		scaled, err := w.scaled(10)
		if err != nil {
			t.Fatal(err)
		}
		prepare(t, scaled)
	})
}
