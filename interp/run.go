// Package interp runs kernels. It decodes an instruction once and runs it over a batch of lanes: a
// whole work-group, or several small ones side by side. It guards every access and carries
// definedness, and leaves to plugins what to make of that.
//
// It is the engine under package oclsim, which is the one to use. Its own API may change.
package interp

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Launch is one run of a kernel.
type Launch struct {
	Kernel    *program.Kernel
	Range     workitem.Range
	Args      []Arg // one for each of Kernel.Params
	SharedMem int64 // bytes of CUDA's dynamic shared memory
}

// Arg is a kernel's argument. The parameter's kind says which fields apply.
type Arg struct {
	Bytes     []byte         // a value or sampler, as it lies in memory
	Object    *memory.Object // a buffer or image; nil is a null pointer
	Offset    int64          // where in Object the pointer points
	LocalSize int64          // bytes of local memory
	Shape     *plugins.Shape // of a tensor, by which findings index it; may be nil
}

// Options says how to run a launch.
type Options struct {
	Plugins      []plugins.Plugin `json:"-"`
	Threads      int              // 0 for one on each core
	SubGroupSize int              // 0 for the kernel's or the target's own
	Quick        bool             // run only the first and the last work-group
	// StrictAlignment gives each variable only the alignment that it declares.
	StrictAlignment bool      `json:"-"`
	Stdout          io.Writer `json:"-"` // takes printf's output; nil drops it
	// Progress, if set, is called now and then, from any goroutine, with counts of work-groups.
	Progress func(done, total uint64) `json:"-"`
	// Stalled, if set, is called when no work-item can get any further. It reports whether something
	// outside the launch may have changed memory, so that they should try again. If not, it hangs.
	Stalled func() bool `json:"-"`
	// Resident, if set, returns how many groups of some size, and bytes of local memory, the GPU holds at once.
	Resident func(groupSize int, localBytes int64) int `json:"-"`
	// Seed picks the order of groups, sub-groups and lanes: 0 for that of their ids, 1 for the opposite, and
	// any other for a random one.
	Seed uint64
	// Schedules is how many orders to run in, with Seed 0. By default that is two if groups order one
	// another, and otherwise one. Memory and output come from the order of the ids.
	Schedules int
	// Deterministic reports results that differ between those orders.
	Deterministic bool
	// TrialPlugins take the place of Plugins in the other orders. Without any, there are none.
	TrialPlugins []plugins.Plugin `json:"-"`
	// Restart, if set, lets plugins speculate. It is called before a launch that they gave up runs again.
	Restart func() `json:"-"`
	// Exclusive promises that nothing else touches the launch's buffers, so that they can be put back
	// as they were. With Stalled, that need only hold while the launch is Speculative.
	Exclusive bool `json:"-"`
	// HostWaits says that the host listens for no signal, though it shares memory with the launch.
	HostWaits bool `json:"-"`
	// Timed says that the launch may be stopped at a deadline. As under a context that has one, nobody
	// then speculates, since there might be no time for the second run.
	Timed bool
	// BatchLanes, if not 0, is how many lanes to aim for in a batch. No result depends on it.
	BatchLanes int
	// Eager makes machine code, and runs loops one lane after another, wherever that is possible and
	// not only where it pays. No result depends on it.
	Eager bool `json:"-"`
}

// Result is what a launch found.
type Result struct {
	Findings []plugins.Finding
	// GroupsRun is less than Groups after a quick, hung or cancelled run, which is not a clean one.
	GroupsRun, Groups uint64
	// Stopped says where the work-items of a cancelled run were.
	Stopped []plugins.Location
	// Unreached holds the accesses to global, constant and local memory that no work-item made.
	Unreached []program.Place
	// SameValueWrites names the objects where unordered writes were excused for having one value.
	SameValueWrites []string
	// Untried, if not empty, says why the launch was not run in some other order that was due.
	Untried string
	// Hung says that the launch ended because no work-item could get any further.
	Hung bool
}

// Run runs a launch. If ctx ends first, it returns the findings so far with ctx's cause.
func (p *Program) Run(ctx context.Context, request Launch, options Options) (Result, error) {
	if err := request.validate(options); err != nil {
		return Result{}, err
	}
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		options.Timed = true
	}
	tried, err := p.startTrials(ctx, request, options)
	if err != nil {
		return Result{}, err
	}
	l, result, err := p.runToEnd(ctx, request, options, nil)
	err = cmp.Or(err, tried.running.Wait())
	if l != nil {
		l.addTrials(&result, tried)
	}
	return result, err
}

func (l *launch) run(ctx context.Context) (Result, error) {
	if ctx.Done() != nil {
		defer context.AfterFunc(ctx, l.cancel)()
		if ctx.Err() != nil {
			l.stopping.Store(true)
		}
	}
	l.runAll()
	result := l.conclude(l.hangs())
	if failure := l.failure.Load(); failure != nil {
		return result, *failure
	}
	if l.stopping.Load() && result.GroupsRun < result.Groups || l.Overdue.Load() {
		return result, context.Cause(ctx)
	}
	return result, nil
}

// grace is how long the checks of a cancelled launch may take over what they have seen already.
const grace = 300 * time.Millisecond

func (l *launch) cancel() {
	l.stopping.Store(true)
	time.AfterFunc(grace, func() { l.Overdue.Store(true) })
}
