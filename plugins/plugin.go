// Package plugins is the interface between the engine and whatever watches it run. A plugin
// subscribes to the events that it needs and gets each for many lanes at once. An event that
// nobody wants costs nothing. The built-in checks use this interface and no other.
package plugins

import (
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Plugin watches launches. Several may run at once, so it keeps a launch's state in the closures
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
	Events func() Events
	// Wants limits Access events to some sites.
	Wants func(*Site) bool
	// Hang is called when no work-item can make progress, with the loops that they are in.
	Hang func([]Event)
	// End is called when the launch is over, however it ended.
	End func()
	// Definedness asks the engine to track undefined bits, for Events.Undefined.
	Definedness bool
	// Blocks asks for code that tells Events.Block of each basic block.
	Blocks bool
}

// Events holds a runner's handlers. Any may be nil. An event, and all that it points to apart from
// its sites and objects, is valid only during the call.
type Events struct {
	// Start and Finish bracket a batch. Finish is also called when a launch is cut short.
	Start, Finish func(*workitem.Batch)
	// Yield is called when a batch lets others run before it has finished.
	Yield      func(*workitem.Batch)
	Access     func(*Access)
	Fault      func(*Fault)
	Barrier    func(*Barrier)
	Fence      func(*Fence)
	Copy       func(*Copy)
	Divergence func(*Diverged)
	Undefined  func(*UndefinedUse)
	Failure    func(*Failure)
	Block      func(*Block)
	// Turn, if not nil, is filled in by the engine.
	Turn *Turn
}

// Turn lets a plugin take batches in their order, which makes what it finds the same for any
// number of threads. A plugin that wants this points Events.Turn at a Turn, and the engine fills it in.
type Turn struct {
	// Await returns once every earlier batch has finished or yielded.
	Await func()
}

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
	// OnFinding, if set, is told of each new finding, by the goroutine that reports it.
	OnFinding func(Finding)

	tally tally
}
