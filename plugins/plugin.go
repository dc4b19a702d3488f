// Package plugins is the interface between the engine and whatever observes it. A plugin
// subscribes to the events that it needs and gets each for many lanes at once. An event that
// nobody wants costs nothing. The built-in checks use this interface and no other.
package plugins

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Plugin observes launches. Several may run at once, so it keeps a launch's state in the closures
// of its Subscription.
type Plugin interface {
	// Name is a short lower-case word.
	Name() string
	// Attach is called before each launch.
	Attach(*Launch) Subscription
}

// Subscription says what a plugin wants from one launch. Any field may be nil.
type Subscription struct {
	// Events is called once for each runner. A runner takes one batch at a time, so the handlers of
	// one Events never run at once, though those of different runners do.
	Events func(Runner) Events
	// Wants chooses the sites whose accesses go to Events.Access. Without it none do.
	Wants func(*Site) bool
	// Hang is called when no work-item can make progress, with the loops that they are in.
	Hang func([]Event)
	// End is called when the launch is over, however it ended.
	End func()
	// Definedness asks the engine to track undefined bits, for Events.Undefined.
	Definedness bool
}

// Events holds a runner's handlers. Any may be nil. An event, and all that it points to apart from
// its sites and objects, is valid only during the call.
type Events struct {
	// Start and Finish bracket a batch. Finish is also called when a launch is cut short.
	Start, Finish func(*workitem.Batch)
	// Yield is called when a batch lets others run before it has finished.
	Yield  func(*workitem.Batch)
	Access func(*Access)
	// Series, if set, may get plain accesses in place of Access. Without it, the engine cannot run
	// the lanes of a loop that has a wanted site one after another, which is often far quicker.
	Series     func(*Series)
	Fault      func(*Fault)
	Barrier    func(*Barrier)
	Fence      func(*Fence)
	Sync       func(*Sync)
	Copy       func(*Copy)
	Divergence func(*Diverged)
	Undefined  func(*UndefinedUse)
	Arithmetic func(*Arithmetic)
	Failure    func(*Failure)
	Block      func(*Block)
	// Call is told that lanes have reached a wanted site that Starts a call.
	Call func(*Event)
}

// Runner is the part of the engine that calls one Events.
type Runner interface {
	// AwaitTurn returns once every earlier batch has finished or yielded. A plugin that calls it
	// sees batches in their order, and so finds the same with any number of threads.
	AwaitTurn()
}

// BlockWatcher is a plugin that may want Events.Block. That takes code lowered for the purpose,
// so it has to be known before Attach.
type BlockWatcher interface {
	WatchesBlocks() bool
}

// Restartable is a plugin that lets a launch be given up part way and run again. If a launch has any
// other plugin, nobody may speculate in it: see Launch.Speculate.
type Restartable interface {
	// Restart is called between the two runs, each of which has its own Attach.
	Restart()
}

// ErrRestart is the Abort error that has a speculative launch run again from its start, and not speculatively.
var ErrRestart = errors.New("the launch must run again")

// Launch describes a launch to a plugin, and takes its findings.
type Launch struct {
	Kernel       *program.Kernel
	Range        workitem.Range
	SubGroupSize int
	// Objects holds the arguments and variables that the kernel's code names, by Object.ID. More
	// may turn up in events: those reached through stored pointers, or made during the run.
	Objects []*Object
	// Sites holds the places where the kernel's code accesses memory or synchronises, by Site.ID.
	Sites []*Site
	// Blocks holds the basic blocks that the kernel reaches, if any plugin asked for them.
	Blocks []*BasicBlock
	// Stepped says that a debugger is running the launch, and wants each finding as it happens.
	Stepped bool
	// Speculate, if set, may be called from Attach, by a plugin that has a quicker way of clearing
	// kernels than of explaining their bugs. It reports whether the engine can restart the launch
	// by saving no more than some bytes of its buffers. If so, it sets Speculative.
	Speculate   func(mostSaved int64) bool
	Speculative bool
	// OnFinding, if set, is told of each new finding, by the goroutine that reports it.
	OnFinding func(Finding)
	// Stdout, if set, has taken what the kernel printed. A plugin may add to it in Subscription.End.
	Stdout io.Writer
	// SameValueWrites names the objects where unordered writes were excused for having one value. A
	// plugin adds to it in Subscription.End.
	SameValueWrites []string
	// Crowded, at a hang, is how many groups fill the GPU if that keeps others from starting.
	Crowded int
	// Overdue is set soon after the launch is cancelled. A plugin then drops any long work.
	Overdue atomic.Bool

	tally tally
}

// Abort is the panic with which a handler ends a launch that cannot go on.
type Abort struct{ Err error }

// InLockstep reports whether the lanes of a sub-group run each instruction together, as AMD's do.
func (l *Launch) InLockstep() bool { return l.Kernel.Program.Target.Dialect == program.HIP }

// Subscribe returns the subscription of a plugin that gives every runner the same handlers, which
// may therefore run at once. If they include Access, it gets every access.
func Subscribe(events Events) Subscription {
	s := Subscription{Events: func(Runner) Events { return events }}
	if events.Access != nil {
		s.Wants = func(*Site) bool { return true }
	}
	return s
}
