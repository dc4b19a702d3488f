//go:build opencl

package main

// #include "cuda.h"
import "C"

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/cuda"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/monitor"
	"github.com/oclsim/oclsim/internal/host/hazard"
)

// faultHandler is faults.c as a monitor.Faults.
type faultHandler struct{}

func (faultHandler) Protect(start, end cu.Address, p monitor.Protection) {
	C.oclsim_protect(C.uintptr_t(start), C.uintptr_t(end), C.int(p))
}

func (faultHandler) Collect() (accesses []monitor.Access) {
	if atomic.LoadInt32((*int32)(unsafe.Pointer(&C.oclsim_has_accesses))) == 0 {
		return nil
	}
	log := C.oclsim_collect_accesses()
	stacks := make([]callstack.Stack, log.stack_count)
	for i := range stacks {
		stacks[i] = slices.Clone(stackOf(&log.stacks[i]))
	}
	for _, logged := range log.accesses[:log.count] {
		if logged.stack == C.NO_STACK {
			continue
		}
		access := monitor.Access{Address: cu.Address(logged.address), Size: int64(logged.size), Stack: &stacks[logged.stack]}
		if logged.writes != 0 {
			access.Mode = hazard.Write
		}
		accesses = append(accesses, access)
	}
	return accesses
}

// handleFaults installs the handlers, and reports on the first crash.
func handleFaults(runtime *cuda.Runtime) {
	C.oclsim_handle_faults()
	go func() {
		crash := C.oclsim_await_crash()
		var suspects []cu.Address
		for _, address := range crash.suspects {
			suspects = append(suspects, cu.Address(address))
		}
		runtime.Crash(stackOf(&crash.stack), suspects)
		theProcess().Recorder.Flush()
		C.oclsim_end_crash()
	}()
}
