//go:build opencl

package main

// #include "driver.h"
import "C"

import (
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/opencl"
	"github.com/oclsim/oclsim/internal/host/relay"
)

const (
	// gcPercent trades a little memory for faster builds.
	gcPercent = 300
	// signalCheckPeriod is how often, while it is in use, the driver looks for new signal handlers.
	signalCheckPeriod = 10 * time.Millisecond
)

// theProcess returns what all the host APIs share.
var theProcess = sync.OnceValue(func() command.Config {
	settings, err := relay.Inherited()
	recorder := relay.NewRecorder(settings, os.Stderr)
	if err != nil {
		recorder.Failure(err.Error())
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	C.oclsim_handle_fork_and_exit(C.CString(recorder.ForkMarker()))
	settings.Stdout = hostStdout{}
	settings.Debugger = newDebugger(settings)
	shared := command.Config{Settings: settings, Recorder: recorder, Quit: func() { quit(recorder) }}
	if !settings.Interactive { // the debugger has its own use for Ctrl-C
		shared.Guard = newInterrupter(recorder).guard
	}
	return shared
})

// startedOpenCL is the OpenCL runtime, once the host has used it.
var startedOpenCL atomic.Pointer[opencl.Runtime]

var theDriver = sync.OnceValue(func() *opencl.Runtime {
	runtime := opencl.New(opencl.Config{
		Config:   theProcess(),
		Dispatch: opencl.Address(C.oclsim_dispatch_table()),
		Invoke:   invoke,
		Thread:   syscall.Gettid,
	})
	startedOpenCL.Store(runtime)
	return runtime
})

// call makes an API call that returns its status.
func call(name string, f func(*opencl.API)) int32 {
	guardSignals()
	return int32(theDriver().Call(name, f))
}

var signalsChecked atomic.Bool

// guardSignals makes the host's signal handlers safe to run during a call. That is too slow to do
// for every call, so it is done at both ends of a period that has any.
func guardSignals() {
	if signalsChecked.Swap(true) {
		return
	}
	C.oclsim_move_signal_handlers()
	time.AfterFunc(signalCheckPeriod, func() {
		signalsChecked.Store(false)
		C.oclsim_move_signal_handlers()
	})
}

// create makes an API call that returns a value, and gives its status through a pointer.
func create(name string, status *int32, f func(*opencl.API) uintptr) (value uintptr) {
	result := call(name, func(a *opencl.API) { value = f(a) })
	if status != nil {
		*status = result
	}
	return value
}

func invoke(function opencl.Address, args [4]uintptr) {
	C.oclsim_invoke(C.uintptr_t(function), C.uintptr_t(args[0]), C.uintptr_t(args[1]), C.uintptr_t(args[2]), C.uintptr_t(args[3]))
}

// hostStdout is C's stdout, so that the output of kernels and of the host stays in order.
type hostStdout struct{}

func (hostStdout) Write(text []byte) (int, error) {
	C.oclsim_print(unsafe.Pointer(unsafe.SliceData(text)), C.size_t(len(text)))
	return len(text), nil
}

//export oclsimAtExit
func oclsimAtExit() {
	if runtime := startedOpenCL.Load(); runtime != nil {
		runtime.Exit()
	}
	if runtime := startedCUDA.Load(); runtime != nil {
		runtime.Exit()
	}
	theProcess().Recorder.Flush()
}
