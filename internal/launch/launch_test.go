package launch

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

var paramsProgram = sync.OnceValues(func() (*program.Program, error) {
	return load.Files(context.Background(), []string{"testdata/params.ll"}, load.Options{})
})

// bindRun makes a job of a run, with params.ll for each of its programs.
func bindRun(t testing.TB, run *Run, parseErr error) (*Job, error) {
	t.Helper()
	p, err := paramsProgram()
	if err != nil {
		t.Fatal(err)
	}
	if parseErr != nil {
		return nil, parseErr
	}
	job, err := newJob(run, slices.Repeat([]*program.Program{p}, len(run.Programs)))
	if err == nil {
		t.Cleanup(job.Release)
	}
	return job, err
}

// flagRun describes a launch of one work-item.
func flagRun(kernel string, args ...string) (*Run, error) {
	step := &Step{Program: new(Program), Kernel: kernel, Global: []uint64{1}, Repeat: 1}
	for _, text := range args {
		arg, err := ParseArg(text)
		if err != nil {
			return nil, err
		}
		step.Args = append(step.Args, arg)
	}
	return &Run{Programs: []*Program{step.Program}, Steps: []*Step{step}}, nil
}

func flagJob(t testing.TB, outputs []Output, kernel string, args ...string) *Job {
	t.Helper()
	run, err := flagRun(kernel, args...)
	if err == nil {
		run.Outputs = outputs
	}
	job, err := bindRun(t, run, err)
	if err != nil {
		t.Fatal(err)
	}
	return job
}

// finish returns what a job prints without having run, and its mismatches.
func finish(t testing.TB, job *Job) (string, report.Report) {
	t.Helper()
	var out bytes.Buffer
	var found report.Collector
	if err := job.Finish(&out, &found); err != nil {
		t.Fatal(err)
	}
	return out.String(), found.Report()
}

// printedValues returns the values of a job's dumps, parted by spaces.
func printedValues(t testing.TB, job *Job) string {
	t.Helper()
	text, _ := finish(t, job)
	var values []string
	for line := range strings.Lines(text) {
		if _, value, found := strings.Cut(line, " = "); found {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return strings.Join(values, " ")
}

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: want an error with %q, got %v", input, want, err)
	}
}

func writeFile(t testing.TB, folder, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}
