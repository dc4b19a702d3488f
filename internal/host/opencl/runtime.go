// Package opencl is an OpenCL 3.0 runtime with one platform and one device.
//
// Each method of API is the C function of the same name less "cl", with the same parameters in the
// same order; runs of parameters that recur, such as a wait list, are structs. The driver's entry
// points are generated from these methods. A method that finds its arguments wrong panics with a
// refusal, which Runtime.Call turns into the specification's error code, as it does any other panic.
//
// This package holds what is OpenCL's own: handles, reference counts, flags and the checks on
// arguments. Packages queue and command order, run and check the commands. The scheduler's lock
// guards all state. It is released while a command runs, a program builds, the host waits or a
// callback is called.
package opencl

import (
	"cmp"
	"runtime/debug"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

// Config connects a runtime to its host program.
type Config struct {
	command.Config
	// Dispatch is stored at every handle, where the loader expects the driver's table of functions.
	Dispatch Address
	// Invoke calls one of the host's C functions.
	Invoke func(function Address, args [4]uintptr)
	// Thread identifies the host's thread that is making a call.
	Thread func() int
}

// Runtime is a platform with all its objects. Goroutines may share it.
type Runtime struct {
	config   Config
	commands *command.Runner
	handles  handleTable
	platform *platform
	device   *rootDevice
	counts   map[string]int // of the objects made, by noun
	deferred *deferral      // or nil
}

// New returns a runtime.
func New(config Config) *Runtime {
	r := &Runtime{
		config:   config,
		commands: command.NewRunner(config.Config),
		handles:  handleTable{dispatch: config.Dispatch, live: map[Handle]resource{}},
		platform: &platform{},
		device:   &rootDevice{},
		counts:   map[string]int{},
	}
	r.register(r.platform, nil)
	r.register(r.device, nil)
	return r
}

// API is one call in progress.
type API struct {
	rt      *Runtime
	name    string
	context *context // of the first object that the call named
	failure *refusal // of a call that fails and yet returns a value
}

// Call makes the API call of the given name, and then runs the commands that it made ready,
// unless they are deferred.
func (r *Runtime) Call(name string, call func(*API)) cl.Status {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	r.commands.Lock()
	defer r.commands.Unlock()
	api := &API{rt: r, name: name}
	failure := refusals.Attempt(func() {
		call(api)
		r.advance()
	})
	failure = cmp.Or(failure, api.failure)
	status := cl.SUCCESS
	if failure != nil {
		r.reportFailure(name, api.context, failure)
		status = failure.status
	}
	r.commands.RunCallbacks()
	return status
}

// Exit makes the checks that are due as the host ends.
func (r *Runtime) Exit() {
	r.Call("exit", func(*API) {
		if r.deferred != nil {
			d := r.endDeferral()
			d.awaited = true // as good as, since nothing follows
			r.complete(d)
		}
		r.commands.Exit()
	})
}

// invoke calls the host's callback, with its data after args. The lock must not be held.
func (r *Runtime) invoke(callback Callback, args ...uintptr) {
	var all [4]uintptr
	copy(all[:], args)
	all[len(args)] = callback.Data
	r.config.Invoke(callback.Function, all)
}

// later arranges a call of the host's callback, if there is one, about an object.
func (r *Runtime) later(callback Callback, about Handle) {
	if callback.Function != 0 {
		r.commands.Later(func() { r.invoke(callback, uintptr(about)) })
	}
}
