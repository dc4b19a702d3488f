// Package triton runs the launches of a Python process that uses Triton.
//
// The Python of package shim stops Triton's compiler at LLVM IR, makes PyTorch's CPU tensors pass for
// a GPU's, and sends the requests of protocol.go. Kernels work on PyTorch's own memory. Each launch is
// a command of one queue, and has ended when its request is answered, so no two commands race.
package triton

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/memory"
)

// Runtime is the device, with the kernels and storages that it has been told of. Goroutines may share it.
type Runtime struct {
	recorder *relay.Recorder
	gpu      device.GPU

	// serving is held for a whole request, since the scheduler's lock is released while a kernel runs.
	serving   sync.Mutex
	commands  *command.Runner
	context   *command.Context
	queue     *queue.Queue
	addresses memory.Map
	kernels   []*kernel // by handle, from 1
	storages  storages
}

// New returns a runtime.
func New(config command.Config) *Runtime {
	r := &Runtime{recorder: config.Recorder, gpu: config.GPU.NVIDIA()}
	config.Resident = r.gpu.Resident
	r.commands = command.NewRunner(config)
	r.context = r.commands.NewContext(command.Words{Issuer: "PyTorch"})
	r.queue = r.context.NewQueue()
	r.storages = storages{context: r.context, addresses: &r.addresses, bySerial: map[int64]*storage{}}
	return r
}

// Serve answers a request. Both are JSON.
func (r *Runtime) Serve(operation string, request []byte) []byte {
	r.serving.Lock()
	defer r.serving.Unlock()
	r.commands.Lock()
	defer r.commands.Unlock()
	var answer reply
	err := attempt(func() (err error) {
		answer, err = r.dispatch(operation, request)
		return err
	})
	if err != nil {
		answer = reply{Error: err.Error()}
	}
	if err != nil && !errors.Is(err, command.ErrInterrupted) && !errors.Is(err, errInvalidLaunch) {
		r.recorder.Failure(err.Error())
	}
	text, _ := json.Marshal(answer) //nolint:errchkjson // it is only strings and integers
	return text
}

// A crash is why a request panicked.
type crash struct{ reason string }

var refusals = command.Refusals[crash]{
	BadPointer: func() *crash { return &crash{"the memory of a tensor is not there, or is read-only"} },
	Internal:   func(reason string) *crash { return &crash{reason} },
}

// attempt runs f, and makes an error of any panic, which would otherwise end Python.
func attempt(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	if failure := refusals.Attempt(func() { err = f() }); failure != nil {
		return errors.New(failure.reason)
	}
	return err
}

func (r *Runtime) dispatch(operation string, request []byte) (reply, error) {
	switch operation {
	case "describe":
		return reply{Device: propertiesOf(r.gpu)}, nil
	case "refuse":
		return serveAs(request, func(q refuseRequest) (reply, error) { return reply{}, errors.New(q.Reason) })
	case "load":
		return serveAs(request, r.load)
	case "launch":
		return serveAs(request, r.launch)
	case "allocate":
		return serveAs(request, r.allocate)
	case "read":
		return serveAs(request, r.read)
	case "write":
		return serveAs(request, r.write)
	}
	return reply{}, fmt.Errorf("the runtime library has no operation %q; it may be of another version than oclsim", operation)
}

// serveAs reads a request of the type that a handler takes, and has that answer it.
func serveAs[Request any](text []byte, handler func(Request) (reply, error)) (reply, error) {
	var request Request
	if err := json.Unmarshal(text, &request); err != nil {
		return reply{}, fmt.Errorf("cannot read a request from Python: %w", err)
	}
	return handler(request)
}

// work is a command that holds nothing.
type work func(*queue.Event) error

// Run must not panic, or the scheduler would wait for the command for ever.
func (w work) Run(e *queue.Event) error {
	return attempt(func() error { return w(e) })
}

func (work) Release() {}

// do issues a command, and waits for it.
func (r *Runtime) do(name string, from origin, w work) error {
	e := r.queue.Enqueue(queue.Command{Name: name, Origin: from, Work: w})
	r.commands.Await(e)
	return e.Err()
}
