// Package cuda is CUDA's runtime, and HIP's, with one device.
//
// Each method of API is the C function of the same name less its prefix, with the same parameters
// in the same order. The library's entry points are generated from the headers, and lead to these
// methods; a declared call with no method is refused. A method that finds its arguments wrong panics
// with a refusal, which Runtime.Call turns into an error code.
//
// What a stream is asked to do is an operation. It becomes a command of package queue, or a node if
// the stream is being captured, and a graph's launch issues a command for each node. Package command
// runs and checks the commands, and package monitor the host's own accesses.
//
// The scheduler's lock guards all state. It is released while a command works or the host waits.
package cuda

import (
	"runtime/debug"
	"slices"

	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/module"
	"github.com/oclsim/oclsim/internal/host/cuda/monitor"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/memory"
)

// Config connects a runtime to its host program.
type Config struct {
	command.Config
	// Invoke calls one of the host's C functions.
	Invoke func(function cu.Address, args [3]uintptr)
	Faults monitor.Faults
	// LaunchBlocking is CUDA_LAUNCH_BLOCKING: the host waits for each launch.
	LaunchBlocking bool
}

// Runtime is the device with all that the program has made. Goroutines may share it.
type Runtime struct {
	config    Config
	commands  *command.Runner
	output    *output
	addresses memory.Map
	modules   *module.Registry
	heap      *heap
	device    *deviceState // nil until the first call
	context   *context     // nil until a call needs one, and after a reset
	threads   map[uint64]*thread
	handles   cu.Handle // the last one given out
	exiting   bool
}

// New returns a runtime.
func New(config Config) *Runtime {
	r := &Runtime{output: newOutput(config), threads: map[uint64]*thread{}, handles: firstHandle}
	config.Stdout = r.output
	config.Resident = func(threads int, shared int64) int { return r.device.Resident(threads, shared) }
	r.config = config
	r.commands = command.NewRunner(config.Config)
	r.modules = module.NewRegistry(&r.addresses)
	r.heap = newHeap(r)
	return r
}

// Call describes a call of the API.
type Call struct {
	API    cu.API
	Name   string          // with its prefix
	Thread uint64          // tells the host's threads apart
	Stack  callstack.Stack // valid only during the call
	// PerThread says that its default stream is the thread's own, and not the legacy one.
	PerThread bool
	// FromStub says that it is a launch with <<< >>>, whose status the program cannot see.
	FromStub bool
	// FromDriver says that it answers a call of the driver API, whose errors are not the thread's last.
	FromDriver bool
	// InCallback says that a host function makes it.
	InCallback bool
}

// API is one call in progress.
type API struct {
	call   Call
	rt     *Runtime
	thread *thread
	status cu.Error // of a call that returns one without failing
}

// Call makes a call, and sees to it that the commands that it issued will run. A nil method is one that oclsim lacks.
func (r *Runtime) Call(call Call, method func(*API)) cu.Error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	r.commands.Lock()
	defer r.commands.Unlock()
	a := &API{call: call, rt: r, thread: r.threadOf(call.Thread)}
	if r.device == nil {
		r.device = r.newDevice(call.API)
	}
	if method == nil {
		method = func(*API) { unsupported(call.Name) }
	}
	if failure := refusals.Attempt(func() { method(a) }); failure != nil {
		a.fail(failure)
	}
	if r.config.Debugger != nil { // the host's output would get in its way
		r.commands.Drain()
	}
	r.commands.RunSoon()
	r.commands.RunCallbacks()
	return a.status
}

// origin returns where the call is made, in a form that outlives it.
func (a *API) origin() queue.Origin {
	if a.call.FromStub {
		return callstack.Launch{Stack: slices.Clone(a.call.Stack), StubHasLines: a.call.API == cu.CUDA}
	}
	return slices.Clone(a.call.Stack)
}

// site returns the call as a finding names it.
func (a *API) site() site { return site{a.call.Name, a.origin()} }

// context returns the context, for a call that fails once a kernel has faulted.
func (a *API) context() *context {
	require(!a.call.InCallback, cu.ErrorNotPermitted, "a host function or a stream's callback must not call the runtime")
	if a.rt.context == nil {
		a.rt.context = newContext(a.rt)
	}
	a.rt.context.requireHealthy()
	return a.rt.context
}

// name returns the name of a call or a constant in the program's own API.
func (r *Runtime) name(suffix string) string { return string(r.device.api) + suffix }
