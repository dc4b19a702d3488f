package debugger_test

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

// A driver turns a session inside out, so that a test asks for one motion after another.
type driver struct {
	t       testing.TB
	session *debugger.Session
	run     *debugger.Run
	stop    debugger.Stop
	over    bool

	output bytes.Buffer
	found  report.Collector
	err    error
	// polls, if positive, counts down to an interrupt.
	polls int

	motion debugger.Motion
	yield  func(debugger.Stop) bool
	next   func() (debugger.Stop, bool)
	close  func()
}

func (d *driver) Stopped(run *debugger.Run, stop debugger.Stop) debugger.Motion {
	d.run = run
	if !d.yield(stop) {
		return debugger.Motion{Kind: debugger.Quit}
	}
	return d.motion
}

func (d *driver) Interrupted(*debugger.Run) bool {
	d.polls--
	return d.polls == 0
}

// drive returns a driver at the first stop of what launches does.
func drive(t testing.TB, count int, launches func(*driver, device.Options) error) *driver {
	d := &driver{t: t}
	d.session = debugger.NewSession(d)
	d.session.Launches = count
	d.session.Wanted = report.Novelty(nil)
	d.next, d.close = iter.Pull(func(yield func(debugger.Stop) bool) {
		d.yield = yield
		d.err = launches(d, device.Options{Debugger: d.session, Options: interp.Options{Stdout: &d.output}})
	})
	t.Cleanup(d.close)
	d.do(debugger.Motion{})
	if d.over {
		t.Fatalf("there was no first stop: %v", d.err)
	}
	return d
}

func start(t testing.TB, job *launch.Job) *driver {
	return drive(t, job.Count(), func(d *driver, options device.Options) error {
		_, err := job.Execute(t.Context(), options, &d.found)
		return err
	})
}

func (d *driver) do(m debugger.Motion) debugger.Stop {
	var more bool
	d.motion = m
	d.stop, more = d.next()
	d.over = !more
	return d.stop
}

func (d *driver) move(kind debugger.MotionKind) debugger.Stop {
	return d.do(debugger.Motion{Kind: kind})
}

func (d *driver) reverse(kind debugger.MotionKind) debugger.Stop {
	return d.do(debugger.Motion{Kind: kind, Reverse: true})
}

func (d *driver) switchTo(x uint64) {
	d.t.Helper()
	item, err := d.run.ItemAt(workitem.ID{x})
	if err != nil {
		d.t.Fatal(err)
	}
	d.do(debugger.Motion{Kind: debugger.Switch, Item: &item})
}

func (d *driver) frame() *debugger.Frame { return d.run.Frames(d.run.Focus())[0] }

func (d *driver) show(expression string) string {
	return d.frame().Evaluate(expression).Format(debugger.Style{})
}

func (d *driver) breakAt(line int, condition string) *debugger.Breakpoint {
	d.t.Helper()
	b := &debugger.Breakpoint{Location: debugger.Location{File: d.frame().Place.File, Line: line}, Condition: condition}
	if err := d.run.Break(b); err != nil {
		d.t.Fatal(err)
	}
	return b
}

func prepareFile(t testing.TB, path string) *launch.Job {
	t.Helper()
	clangtest.Need(t)
	run, err := launch.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	source, _ := os.ReadFile(run.Programs[0].Files[0]) // preparing it says if that fails
	if _, rest, found := strings.Cut(string(source), "// options: "); found {
		run.Programs[0].BuildOptions, _, _ = strings.Cut(rest, "\n")
	}
	return prepare(t, run)
}

// prepareSource readies the only kernel of a file with the given name and text. Its arguments are as oclsim run takes them.
func prepareSource(t testing.TB, name, text string, global, local uint64, args ...string) *launch.Job {
	t.Helper()
	if !strings.HasSuffix(name, ".ll") {
		clangtest.Need(t)
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	p := &launch.Program{Files: []string{path}}
	step := &launch.Step{Program: p, Repeat: 1, Global: []uint64{global}, Local: []uint64{local}}
	for _, text := range args {
		arg, err := launch.ParseArg(text)
		if err != nil {
			t.Fatal(err)
		}
		step.Args = append(step.Args, arg)
	}
	return prepare(t, &launch.Run{Programs: []*launch.Program{p}, Steps: []*launch.Step{step}})
}

func prepare(t testing.TB, run *launch.Run) *launch.Job {
	t.Helper()
	job, err := launch.Prepare(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(job.Release)
	return job
}
