package launch

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Job is a Run that is ready to launch. Its owner must call Release.
type Job struct {
	// Programs has one entry for each of Run.Programs.
	Programs []*device.Program
	// PrintsMemory says that PrintMemory will follow the run, so that every buffer reaches the host.
	PrintsMemory bool

	run      *Run
	launches map[*Step]*Launch
	buffers  map[*Data]*buffer
	outputs  []*output

	variables  map[*program.Variable]*buffer
	unfinished []*buffer // those whose members and pointers are not set yet
}

// Launch is a launch with the program that runs it.
type Launch struct {
	interp.Launch
	Program *device.Program

	buffers, values []*buffer // by parameter
	blockIsGiven    bool
}

// reached returns the buffers that a launch is passed, directly or through pointers.
func (l *Launch) reached() []*buffer {
	all := withTargets(slices.Concat(l.buffers, l.values))
	return slices.DeleteFunc(all, func(b *buffer) bool { return slices.Contains(l.values, b) })
}

// Prepare loads a run's programs and makes its arguments. It finds every mistake in the run that
// can be found before the first launch.
func Prepare(ctx context.Context, run *Run) (*Job, error) {
	var programs []*program.Program
	for _, p := range run.Programs {
		loaded, err := p.Load(ctx, run.kernelsOf(p)...)
		if err != nil {
			return nil, err
		}
		programs = append(programs, loaded)
	}
	return newJob(run, programs)
}

func newJob(run *Run, programs []*program.Program) (*Job, error) {
	j := &Job{run: run, launches: map[*Step]*Launch{}, buffers: map[*Data]*buffer{}, variables: map[*program.Variable]*buffer{}}
	addresses := new(memory.Map)
	for _, p := range programs {
		j.Programs = append(j.Programs, device.Load(p, addresses))
	}
	if err := j.bind(); err != nil {
		j.Release()
		return nil, err
	}
	return j, nil
}

func (j *Job) workers() workers { return workers(j.run.Threads) }

func (j *Job) bind() error {
	if err := j.bindVariables(); err != nil {
		return err
	}
	for _, step := range j.run.Launches() {
		if err := j.prepareLaunch(step); err != nil {
			return err
		}
	}
	for _, d := range j.run.Buffers {
		if _, err := j.buffer(d, rawBytes(), nil); err != nil {
			return d.errorIn("buffer "+d.Name, err)
		}
	}
	if err := (setter{job: j, program: j.Programs[0]}).finishBuffers(); err != nil {
		return err
	}
	return j.prepareOutputs()
}

func (j *Job) prepareLaunch(step *Step) (err error) {
	l := &Launch{Program: j.Programs[slices.Index(j.run.Programs, step.Program)]}
	j.launches[step] = l
	l.SharedMem = step.SharedMem
	byFlags := step.Where.File == ""
	l.Kernel, err = step.Program.Kernel(l.Program.Program, step.Kernel)
	if err != nil {
		if byFlags && step.Kernel == "" && len(l.Program.Kernels) > 1 {
			return fmt.Errorf("%w with --kernel", err)
		}
		return step.Where.wrap(err)
	}
	if step.Global == nil {
		keys := sizeKeys(l.Program.Target.Dialect, byFlags)
		err := step.Where.errorf("the launch needs a size (%s) and arguments; oclsim inspect shows a launch to start from", keys)
		return withSignature(l.Kernel, err)
	}
	l.Range, err = workitem.NewRange(step.Global, step.Local, step.Offset)
	if err != nil {
		return step.Where.wrap(rangeError(l.Program.Target.Dialect, l.Range, err))
	}
	l.blockIsGiven = len(step.Local) > 0
	if err := j.bindArgs(step, l); err != nil {
		return withSignature(l.Kernel, err)
	}
	if len(j.run.Steps) == 1 && j.run.Steps[0] == step {
		return nil // the one launch lowers its kernel first, and reports the same errors
	}
	return l.Program.Prepare(l.Kernel)
}

// sizeKeys names the flags, or a pipeline's keys, that give a launch its size.
func sizeKeys(dialect program.Dialect, byFlags bool) string {
	keys := "--global or --grid"
	if dialect.LikeCUDA() {
		keys = "--grid and --block"
	}
	if byFlags {
		return keys
	}
	return strings.ReplaceAll(keys, "--", "")
}

// rangeError puts the refusal of a range in a dialect's words.
func rangeError(dialect program.Dialect, r workitem.Range, err error) error {
	reason, namesSizes := strings.CutPrefix(err.Error(), r.String()+": ")
	switch {
	case !dialect.LikeCUDA() || !namesSizes:
		return err
	case slices.Contains(r.Global[:], 0) || slices.Contains(r.Local[:], 0):
		return errors.New("no size of a grid or block may be 0")
	}
	return fmt.Errorf("%s: %s", dialect.Sizes(r), dialect.Words(reason))
}

// Launches yields the launches in the order in which they run, repeats included.
func (j *Job) Launches() iter.Seq[*Launch] {
	return func(yield func(*Launch) bool) { j.walk(j.run.Steps, yield) }
}

// Count returns how many launches there are, repeats included.
func (j *Job) Count() int { return int(min(countLaunches(j.run.Steps), 1<<53)) }

// Dialect returns that of the first launch.
func (j *Job) Dialect() program.Dialect { return j.DistinctLaunches()[0].Program.Target.Dialect }

// countLaunches counts in floats, since nested repeats may overflow an integer.
func countLaunches(steps []*Step) (count float64) {
	for _, step := range steps {
		if step.Steps == nil {
			count += float64(step.Repeat)
		}
		count += float64(step.Repeat) * countLaunches(step.Steps)
	}
	return count
}

// DistinctLaunches returns each launch once, however often it is repeated.
func (j *Job) DistinctLaunches() (list []*Launch) {
	for _, step := range j.run.Launches() {
		list = append(list, j.launches[step])
	}
	return list
}

func (j *Job) walk(steps []*Step, yield func(*Launch) bool) bool {
	for _, step := range steps {
		for range step.Repeat {
			if step.Steps == nil && !yield(j.launches[step]) {
				return false
			}
			if !j.walk(step.Steps, yield) {
				return false
			}
		}
	}
	return true
}

// Execute runs the launches and hands what they find to the collector. It stops at a hang, and
// then reports false, since the buffers are not final. If ctx ends first, it returns ctx's cause.
func (j *Job) Execute(ctx context.Context, options device.Options, found *report.Collector) (finished bool, err error) {
	options.Exclusive = true
	options.Chained = j.Count() > 1
	for l := range j.Launches() {
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		result, err := l.Program.Launch(ctx, l.Launch, options)
		if result.Groups > 0 { // it started, so it may have findings however it ended
			found.Add(l.Program.Refusal(l.Launch, l.blockIsGiven)...)
			found.AddLaunch(l.Kernel, l.Range, report.Result(result))
		}
		if err != nil {
			return false, err
		}
		if result.Hung {
			found.Stop("stopped at a hang")
			return false, nil
		}
	}
	found.Add(j.reachHost(options)...)
	return true, nil
}

// Release gives back the memory of the buffers and the programs.
func (j *Job) Release() {
	for _, b := range j.buffers {
		b.release()
	}
	for _, o := range j.outputs {
		if o.expected != nil {
			o.expected.release()
		}
	}
	for _, p := range j.Programs {
		p.Release()
	}
}
