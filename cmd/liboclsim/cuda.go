//go:build opencl

package main

// #cgo CFLAGS: -I${SRCDIR}/../../internal/front/clang/headers/runtime
// #cgo LDFLAGS: -ldl
// #include "cuda.h"
import "C"

import (
	"os"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/cuda"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// A cudaEntry is a call that a header declares, named less its prefix.
type cudaEntry struct {
	name   string
	method func(*cuda.API, arguments) // nil if oclsim lacks it
}

// arguments is the addresses of a C function's parameters.
type arguments *[32]unsafe.Pointer

func arg[T any](args arguments, index int) T { return *(*T)(args[index]) }

// startedCUDA is the runtime, once the host has used it.
var startedCUDA atomic.Pointer[cuda.Runtime]

var theCUDARuntime = sync.OnceValue(func() *cuda.Runtime {
	runtime := cuda.New(cuda.Config{
		Config: theProcess(), Invoke: invokeHostFunction, Faults: faultHandler{},
		LaunchBlocking: os.Getenv("CUDA_LAUNCH_BLOCKING") == "1" || os.Getenv("HIP_LAUNCH_BLOCKING") == "1",
	})
	startedCUDA.Store(runtime)
	handleFaults(runtime)
	return runtime
})

func invokeHostFunction(function cu.Address, args [3]uintptr) {
	C.oclsim_invoke_host_function(C.uintptr_t(function), C.uintptr_t(args[0]), C.uintptr_t(args[1]), C.uintptr_t(args[2]))
}

func apiOf(flags C.int) cu.API {
	if flags&C.AS_HIP != 0 {
		return cu.HIP
	}
	return cu.CUDA
}

// stackOf returns a stack that shares the C one's memory.
func stackOf(stack *C.struct_call_stack) callstack.Stack {
	return unsafe.Slice((*uintptr)(unsafe.Pointer(&stack.frames[0])), stack.depth)
}

//export oclsimCallCUDA
func oclsimCallCUDA(c *C.struct_cuda_call) int32 {
	guardSignals()
	entry := cudaEntries[c.index]
	call := cuda.Call{
		API: apiOf(c.flags), Thread: uint64(c.thread), Stack: stackOf(&c.stack),
		PerThread: c.flags&C.PER_THREAD != 0, InCallback: c.flags&C.IN_CALLBACK != 0,
		FromStub: c.flags&C.FROM_STUB != 0, FromDriver: c.flags&C.FROM_DRIVER != 0,
	}
	call.Name = string(call.API) + entry.name
	var method func(*cuda.API)
	if c.refused != nil {
		call.Name = C.GoString(c.refused)
	} else if entry.method != nil {
		method = func(a *cuda.API) { entry.method(a, arguments(unsafe.Pointer(c.args))) }
	}
	return int32(theCUDARuntime().Call(call, method))
}

// errorTexts holds a C string, which lasts for ever, for each text that the host has been given.
var errorTexts sync.Map

//export oclsimDescribeError
func oclsimDescribeError(code, flags, asName C.int) *C.char {
	text := cu.Error(code).Text()
	if asName != 0 {
		text = cu.Error(code).Name(apiOf(flags))
	}
	kept, known := errorTexts.Load(text)
	if !known {
		kept, _ = errorTexts.LoadOrStore(text, C.CString(text))
	}
	return kept.(*C.char)
}

//export oclsimRegisterUnit
func oclsimRegisterUnit(code, owner uintptr) int {
	return theCUDARuntime().RegisterUnit(cu.Address(code), cu.Address(owner))
}

//export oclsimUnregisterUnit
func oclsimUnregisterUnit(unit int) { theCUDARuntime().UnregisterUnit(unit) }

//export oclsimRegisterKernel
func oclsimRegisterKernel(unit int, stub, name uintptr) {
	theCUDARuntime().RegisterKernel(unit, cu.Address(stub), cu.Address(name))
}

//export oclsimRegisterVariable
func oclsimRegisterVariable(unit int, shadow, name uintptr, size uint64) {
	theCUDARuntime().RegisterVariable(unit, cu.Address(shadow), cu.Address(name), size)
}
