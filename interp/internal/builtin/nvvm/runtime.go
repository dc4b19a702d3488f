package nvvm

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/native"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
)

// FindRuntime finds a function of CUDA's device runtime by its whole name.
func FindRuntime(name string) call.Entry {
	switch name {
	case "__assertfail":
		return failedAssertion
	case "__nvvm_reflect":
		return call.Constant(0)
	}
	return nil
}

// failedAssertion's first argument is the text of the condition.
func failedAssertion(c *call.Call) []emit.Value {
	const longest = 1024
	c.NativeAccess(func(ctx code.Context) {
		for lane := range ctx.Lanes().All() {
			condition := native.Pointer(ctx, 0, lane)
			text, _ := native.AppendString([]byte("assertion failed: "), ctx, lane, condition, longest, plugins.UsePrint)
			ctx.Trap(lane, string(text))
		}
	}, false, nil, c.Pointer(0))
	return nil
}

// FindHeaderFunction finds what oclsim's own CUDA and HIP headers need and no library has, by its
// name after "__oclsim_".
func FindHeaderFunction(name string) call.Entry {
	switch name {
	case "fma_half":
		return ptx.Function("fma.rn.f16")
	case "fma_bfloat":
		return ptx.Function("fma.rn.bf16")
	case "float_to_bfloat":
		return ptx.Function("cvt.rn.bf16.f32")
	case "atomic_add_half":
		return ptx.Function("atom.add.f16")
	case "atomic_add_bfloat":
		return ptx.Function("atom.add.bf16")
	}
	return nil
}
