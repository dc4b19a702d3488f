// Package interp runs kernels, many work-items side by side.
package interp

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Launch is one run of a kernel.
type Launch struct {
	Kernel    *program.Kernel
	Range     workitem.Range
	Args      []Arg // one for each of Kernel.Params
	SharedMem int64 // bytes of CUDA's dynamic shared memory
}

// Arg is a kernel's argument. The parameter's kind says which fields apply.
type Arg struct {
	Bytes     []byte         // a value or sampler, as it lies in memory
	Object    *memory.Object // a buffer or image; nil is a null pointer
	Offset    int64          // where in Object the pointer points
	LocalSize int64          // bytes of local memory
}
