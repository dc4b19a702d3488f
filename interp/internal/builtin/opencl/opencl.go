// Package opencl has the built-in functions of OpenCL C, in a file for each family. The math, image
// and printing functions are in packages libm, image and printf.
package opencl

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/image"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/printf"
)

// Find finds a function by its name in the source.
func Find(name string) call.Entry {
	return call.First(name, FindUnmangled, FindInteger, findCommon, findGeometric, findRelational,
		findConversion, findVector, findAtomic, findAsync, findCollective)
}

// FindUnmangled finds a function that needs no mangled name to say what it does.
func FindUnmangled(name string) call.Entry {
	return call.First(name, FindWorkItem, findBarrier, findAddressSpace, libm.Find, printf.Find, image.Find)
}
