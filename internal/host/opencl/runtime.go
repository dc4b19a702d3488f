// Package opencl is an OpenCL 3.0 runtime with one platform and one device.
//
// Each method of API is the C function of the same name less "cl", with the same parameters in the
// same order; runs of parameters that recur, such as a wait list, are structs. The driver's entry
// points are generated from these methods. A method that finds its arguments wrong panics with a
// refusal, which Runtime.Call turns into the specification's error code, as it does any other panic.
//
// One lock guards all state. It is let go while a command runs, a program builds, the host waits
// or a callback is called.
package opencl

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Config connects a runtime to its host program.
type Config struct {
	relay.Settings
	// Dispatch is stored at every handle, where the loader expects the driver's table of functions.
	Dispatch Address
	// Invoke calls one of the host's C functions.
	Invoke func(function Address, args [4]uintptr)
	// Recorder takes all that the user should learn.
	Recorder *relay.Recorder
	// Quit ends the host when the user of the debugger wants no more.
	Quit func()
}

// Runtime is a platform with all its objects. Goroutines may share it.
type Runtime struct {
	config   Config
	epoch    time.Time
	capturer *capturer

	mu       sync.Mutex
	progress sync.Cond // signalled when an event completes
	handles  handleTable
	platform *platform
	device   *rootDevice
	counts   map[string]int // of the objects made, by noun

	ready     []*event // commands that wait for nothing
	running   *event   // the command that some goroutine is running
	callbacks []func() // due to be called
}

// New returns a runtime.
func New(config Config) *Runtime {
	r := &Runtime{config: config, epoch: time.Now(), counts: map[string]int{}}
	r.capturer = newCapturer(&r.config)
	r.progress.L = &r.mu
	r.handles.dispatch = config.Dispatch
	r.platform, r.device = &platform{}, &rootDevice{}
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

// Call makes the API call of the given name, and then runs the commands that it made ready.
func (r *Runtime) Call(name string, call func(*API)) cl.Status {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	r.mu.Lock()
	defer r.mu.Unlock()
	api := &API{rt: r, name: name}
	failure := attempt(func() {
		call(api)
		r.advance()
	})
	status := api.settle(cmp.Or(failure, api.failure))
	r.runCallbacks()
	return status
}

// A refusal is why a call or a command failed.
type refusal struct {
	status cl.Status
	reason string
	blame  blame
}

type blame uint8

const (
	hostMisuse  blame = iota // the specification foresees it, so the host is left to handle it
	hostFault                // a bad host pointer, which would crash another driver
	cannotCheck              // the fault is not the host's, and some of its work goes unchecked
)

func refuse(status cl.Status, format string, args ...any) {
	panic(&refusal{status: status, reason: fmt.Sprintf(format, args...)})
}

// require refuses the call unless ok holds.
func require(ok bool, status cl.Status, reason string) {
	if !ok {
		panic(&refusal{status: status, reason: reason})
	}
}

// must refuses the call if oclsim could not do what was rightly asked of it.
func must(err error, status cl.Status) {
	if err != nil {
		panic(&refusal{status, err.Error(), cannotCheck})
	}
}

// attempt runs f and returns why it failed, or nil.
func attempt(f func()) (failure *refusal) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *refusal:
			failure = cause
		case interface{ Addr() uintptr }:
			failure = &refusal{cl.INVALID_VALUE, "a host pointer leads to memory that is not there, or is read-only", hostFault}
		default:
			reason := fmt.Sprintf("internal error (this is a bug in oclsim): %v\n%s", cause, debug.Stack())
			failure = &refusal{cl.OUT_OF_RESOURCES, reason, cannotCheck}
		}
	}()
	f()
	return nil
}

// settle tells the user and the context's callback about a failure, and returns its status.
func (a *API) settle(failure *refusal) cl.Status {
	if failure == nil {
		return cl.SUCCESS
	}
	message := fmt.Sprintf("%s failed with %v: %s", a.name, failure.status, failure.reason)
	switch {
	case failure.blame == cannotCheck:
		a.rt.config.Recorder.Remark(relay.Remarks{Failures: []string{message}})
	case failure.blame == hostFault || a.rt.config.CheckAPI:
		call := plugins.Location{Place: program.Place{Function: a.name}, Role: plugins.Primary}
		a.rt.config.Recorder.Finding(plugins.Finding{Kind: plugins.APIError, Message: message, Locations: []plugins.Location{call}})
	}
	if c := a.context; c != nil && c.notify.Function != 0 {
		a.rt.callbacks = append(a.rt.callbacks, func() {
			withCString(message, func(text Address) {
				a.rt.config.Invoke(c.notify.Function, [4]uintptr{uintptr(text), 0, 0, c.notify.Data})
			})
		})
	}
	return failure.status
}

// partial says that something went unchecked.
func (r *Runtime) partial(why string) { r.config.Recorder.Remark(relay.Remarks{Gaps: []string{why}}) }

// unlocked runs f without the lock.
func (r *Runtime) unlocked(f func()) {
	r.mu.Unlock()
	defer r.mu.Lock()
	f()
}

// later arranges a call of the host's callback, if there is one, with its data after args.
func (r *Runtime) later(callback Callback, args ...uintptr) {
	if callback.Function == 0 {
		return
	}
	var all [4]uintptr
	all[copy(all[:], args)] = callback.Data
	r.callbacks = append(r.callbacks, func() { r.config.Invoke(callback.Function, all) })
}

func (r *Runtime) runCallbacks() {
	for len(r.callbacks) > 0 {
		due := r.callbacks
		r.callbacks = nil
		r.unlocked(func() {
			for _, callback := range due {
				callback()
			}
		})
	}
}

// now returns the device's and the host's timer, in nanoseconds.
func (r *Runtime) now() uint64 { return uint64(r.epoch.UnixNano() + int64(time.Since(r.epoch))) }
