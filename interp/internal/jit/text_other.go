//go:build !amd64 || !unix || purego

package jit

import "unsafe"

// CompilesLoops and CompilesRuns say what this processor can do.
var (
	CompilesLoops bool
	CompilesRuns  bool
)

func install([]byte) *text { return nil }

func call(uintptr, unsafe.Pointer, unsafe.Pointer, int, int) (firstResult, secondResult int) {
	panic("there is no machine code to call")
}
