package oclsimtest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/hpvm"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

// Cases runs folders of kernels whose comments say what is wrong with them. A case is a launch file
// (.sim) and the source file of the same name, in which these comments count:
//
//	// want: KIND     at the end of each line that takes part in a bug of that kind
//	// options: ...   for the compiler
//	// flags: ...     the flags of oclsim run that choose checks, and --shared-mem
//
// A case that wants nothing must have no finding and, if there is a file NAME.out, print its words.
//
// A C program with a main needs no launch file: it is a case if it wants a finding or has NAME.out.
type Cases struct {
	// Threads, if set, runs each case on each of these numbers of threads, and compares the runs.
	Threads []int
	Plugins []plugins.Plugin
}

// RunCases runs the cases under a folder with the default [Cases].
func RunCases(t *testing.T, folder string) {
	t.Helper()
	Cases{}.Run(t, folder)
}

// Run runs each case under a folder, at any depth, as a parallel subtest.
func (c Cases) Run(t *testing.T, folder string) {
	t.Helper()
	sources, err := findCases(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		name, _ := filepath.Rel(folder, withExtension(source, "")) // it was found there
		t.Run(filepath.ToSlash(name), func(t *testing.T) {
			t.Parallel()
			if err := c.check(t, source); err != nil {
				t.Error(err)
			}
		})
	}
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

// findCases returns the source of each case. Where there is both source and IR, it is the source.
func findCases(folder string) (sources []string, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := sourceOfCase(path)
		if source != "" {
			sources = append(sources, source)
		}
		return err
	})
	if err == nil && len(sources) == 0 {
		err = fmt.Errorf("there is no .sim file under %s", folder)
	}
	return sources, err
}

// sourceOfCase returns "" unless the file is a launch file, or a C program that is a case by itself.
func sourceOfCase(path string) (string, error) {
	if filepath.Ext(path) == ".sim" {
		for _, extension := range load.Extensions() {
			if source := withExtension(path, extension); exists(source) {
				return source, nil
			}
		}
		return "", fmt.Errorf("%s has no source file of the same name", path)
	}
	language := load.LanguageOf(path)
	if language == load.Unknown || exists(withExtension(path, ".sim")) {
		return "", nil
	}
	label, err := readLabel(path)
	wantsFinding := err == nil && len(label.wants) > 0
	switch {
	case language == load.C && (wantsFinding || exists(withExtension(path, ".out"))):
		return path, nil
	case wantsFinding:
		return "", fmt.Errorf("%s wants a finding, but has no .sim file to run it", path)
	}
	return "", nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// An outcome is what one run of a case found and printed.
type outcome struct {
	Findings []plugins.Finding
	Output   string
}

func (c Cases) check(t T, source string) error {
	label, err := readLabel(source)
	if err != nil {
		return err
	}
	label.flags.Plugins = c.Plugins
	counts := c.Threads
	if len(counts) == 0 {
		counts = []int{0}
	}
	var first outcome
	for i, threads := range counts {
		label.flags.Threads = threads
		got, err := label.run(t)
		if err == nil {
			err = label.judge(got)
		}
		got = label.repeatable(got)
		if i == 0 {
			first = got
		} else if diff := cmp.Diff(first, got); diff != "" && err == nil {
			err = fmt.Errorf("the run differs from that with Threads %d:\n%s", counts[0], diff)
		}
		if err != nil && threads > 0 {
			return fmt.Errorf("with Threads %d: %w", threads, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// caseLimit ends a loop that never repeats its state, so that the other cases are still judged.
const caseLimit = 2 * time.Minute

func (l *label) run(t T) (outcome, error) {
	ctx, cancel := context.WithTimeoutCause(t.Context(), caseLimit, errors.New("the case did not end in "+caseLimit.String()))
	defer cancel()
	var output strings.Builder
	options := l.flags.Options
	found := report.Collector{AsksOrders: options.AsksOrders()}
	options.Stdout = &output
	execute := l.runLaunchFile
	if !exists(withExtension(l.source, ".sim")) {
		execute = l.runProgram
	}
	err := execute(ctx, options, &found)
	result := found.Report()
	for _, untried := range result.Summary.Untried {
		t.Logf("%v", untried)
	}
	if err == nil && len(l.wants) == 0 && result.Summary.LacksAskedOrders() {
		err = fmt.Errorf("%s was not run in all the orders that its flags ask for", l.source)
	}
	return outcome{report.Flatten(result.Findings), output.String()}, err
}

func (l *label) runProgram(ctx context.Context, options device.Options, found *report.Collector) error {
	p, err := load.Files(ctx, []string{l.source}, load.Options{BuildOptions: l.buildOptions})
	if err != nil {
		return err
	}
	if !hpvm.HasMain(p) {
		return fmt.Errorf("%s has no main, and no .sim file to run it", l.source)
	}
	status, err := hpvm.Run(ctx, p, hpvm.Options{Options: options, Name: l.source, Dir: filepath.Dir(l.source)}, found)
	if err == nil && status != 0 && len(l.wants) == 0 {
		err = fmt.Errorf("%s exited with status %d", l.source, status)
	}
	return err
}

func (l *label) runLaunchFile(ctx context.Context, options device.Options, found *report.Collector) error {
	run, err := launch.Read(withExtension(l.source, ".sim"))
	if err != nil {
		return err
	}
	run.Programs[0].BuildOptions = l.buildOptions
	run.Steps[0].SharedMem = l.sharedMem
	job, err := launch.Prepare(ctx, run)
	if err != nil {
		return err
	}
	defer job.Release()
	finished, err := job.Execute(ctx, options, found)
	if finished {
		err = job.Finish(options.Stdout, found)
	}
	return err
}
