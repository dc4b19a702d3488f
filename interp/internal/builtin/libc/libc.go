// Package libc has the functions of C's library that kernels in CUDA, HIP and C call by their plain
// names. Those that print are in package printf.
package libc

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libdevice"
	"github.com/oclsim/oclsim/interp/internal/builtin/llvm"
	"github.com/oclsim/oclsim/program"
)

// Find finds a function that a dialect has.
func Find(name string, dialect program.Dialect) call.Entry {
	switch {
	case dialect.LikeCUDA(): // the C++ library's math reaches C's names by way of clang's own built-ins
		return call.First(name, findHeap, libdevice.FindMath)
	case dialect == program.C:
		return findInC(name)
	}
	return nil
}

func findInC(name string) call.Entry {
	switch name {
	case "abs", "labs", "llabs":
		return libdevice.Find("abs")
	case "lrint", "lrintf":
		return llvm.Find("lrint")
	case "lround", "lroundf":
		return llvm.Find("lround")
	}
	return libdevice.FindMath(name)
}
