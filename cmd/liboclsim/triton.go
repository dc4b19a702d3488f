//go:build opencl

package main

import "C"

import (
	"sync"

	"github.com/oclsim/oclsim/internal/host/triton"
)

var theTritonRuntime = sync.OnceValue(func() *triton.Runtime { return triton.New(theProcess()) })

//export oclsimServeTriton
func oclsimServeTriton(operation, request *C.char) *C.char {
	guardSignals()
	reply := theTritonRuntime().Serve(C.GoString(operation), []byte(C.GoString(request)))
	return C.CString(string(reply))
}
