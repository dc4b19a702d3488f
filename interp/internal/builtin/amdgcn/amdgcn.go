// Package amdgcn has the intrinsics of LLVM's AMDGPU target, and AMD's device libraries OCML and OCKL.
// What NVIDIA's GPUs do in the same way is written as an instruction of package ptx.
package amdgcn

import (
	"cmp"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/llvm"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Find finds an intrinsic by its name after "llvm.amdgcn.".
func Find(name string) call.Entry {
	return call.First(mangling.WithoutTypeSuffixes(name), findLaunch, findSynchronization, findCrossLane, findArithmetic)
}

// FindInstruction finds the few instructions of AMD's assembly that oclsim runs. None has an
// operand that matters.
func FindInstruction(mnemonic string) call.Entry {
	switch mnemonic {
	case "s_barrier":
		return barrier
	case "s_waitcnt", "s_nop", "s_sleep", "s_setprio":
		return call.NoEffect
	}
	return nil
}

func findSynchronization(name string) call.Entry {
	switch name {
	case "s.barrier":
		return barrier
	case "s.waitcnt", "s.sleep", "s.nop", "s.setprio", "sched.barrier", "sched.group.barrier", "iglp.opt":
		return call.NoEffect
	case "is.shared":
		return ptx.Function("isspacep.shared")
	case "is.private":
		return ptx.Function("isspacep.local")
	case "atomic.inc":
		return atomicUpdate("inc")
	case "atomic.dec":
		return atomicUpdate("dec")
	case "ds.fadd", "global.atomic.fadd", "flat.atomic.fadd":
		return atomicUpdate("add")
	}
	return nil
}

func barrier(c *call.Call) []emit.Value {
	collective.SyncThreads(c)
	return nil
}

// orderModifiers has PTX's modifier for each of LLVM's numbers for an ordering that is not relaxed.
var orderModifiers = map[uint64]string{4: "acquire", 5: "release", 6: "acq_rel", 7: "sc"}

// atomicUpdate takes a pointer and an operand, and may take an ordering. The scope that follows is a
// number that only its compiler knew, so it counts as the device.
func atomicUpdate(operator string) call.Entry {
	return func(c *call.Call) []emit.Value {
		const orderArg = 2
		order := "relaxed"
		if len(c.Args) > orderArg {
			order = cmp.Or(orderModifiers[c.Immediate(orderArg)], order)
		}
		t := ptx.TypeName(c.ResultType(call.Anything), false)
		return ptx.Function("atom." + order + "." + operator + "." + t)(c.FirstArgs(2))
	}
}

func findArithmetic(name string) call.Entry {
	switch name {
	case "rcp":
		return call.Unary(call.Floats, numeric.Reciprocal)
	case "rsq":
		return libm.Find("rsqrt")
	case "log":
		return libm.Find("log2")
	case "sqrt", "exp2", "ldexp":
		return libm.Find(name)
	case "sin", "cos": // of an angle in revolutions
		return call.Unary(call.Floats, func(c *call.Call, x emit.Value) emit.Value { return libm.Apply(c, name+"pi", c.Add(x, x)) })
	case "fmed3":
		return call.Ternary(call.Floats, median)
	case "class":
		return llvm.Find("is.fpclass")
	case "mul.i24":
		return ptx.Function("mul24.lo.s32")
	case "mul.u24":
		return ptx.Function("mul24.lo.u32")
	case "ubfe":
		return extractField(false)
	case "sbfe":
		return extractField(true)
	case "alignbit":
		return ptx.HighWordFirst("shf.r.wrap.b32")
	case "perm":
		return call.Ternary(call.Only(emit.I32), permuteBytes)
	case "sdot4":
		return dotProduct("dp4a.s32.s32")
	case "udot4":
		return dotProduct("dp4a.u32.u32")
	}
	return nil
}

func median(c *call.Call, x, y, z emit.Value) emit.Value {
	return c.Max(c.Min(x, y, true), c.Min(c.Max(x, y, true), z, true), true)
}

func extractField(signed bool) call.Entry {
	return func(c *call.Call) []emit.Value {
		x := c.Integer(0)
		lastBit := int64(x.Type.Bits - 1)
		start := numeric.Masked(c, c.Scalar(1, call.Only(emit.I32)), lastBit)
		length := numeric.Masked(c, c.Scalar(2, call.Only(emit.I32)), lastBit)
		return []emit.Value{numeric.BitField(c, x, start, length, signed)}
	}
}

// permuteBytes is v_perm_b32. Each byte of selectors chooses a byte of the result: 0 to 7 one of low
// and high, 8 to 11 the sign of one of their halves, 12 all zeros, and the rest all ones.
func permuteBytes(c *call.Call, high, low, selectors emit.Value) emit.Value {
	both := c.Extract([]emit.Value{low, high}, 0, emit.I64)
	bytes := scalars.Map(c.Reinterpret([]emit.Value{selectors}, emit.I8, 4), func(selector emit.Value) emit.Value {
		below := func(limit int64) emit.Value { return c.Less(selector, c.Int(emit.I8, limit), false) }
		piece := func(t emit.Type) emit.Value {
			start := c.Mul(c.Resize(selector, emit.I64, false), c.Int(emit.I64, int64(t.Bits)))
			return c.Resize(c.Shr(both, numeric.Masked(c, start, 63), false), t, false)
		}
		sign := c.Resize(numeric.TopBit(c, piece(emit.I16)), emit.I8, true)
		constant := c.Resize(c.Not(below(13)), emit.I8, true)
		return c.Select(below(8), piece(emit.I8), c.Select(below(12), sign, constant))
	})
	return c.Extract(bytes, 0, emit.I32)
}

func dotProduct(instruction string) call.Entry {
	return func(c *call.Call) []emit.Value {
		if clamps := c.Immediate(3) != 0; clamps {
			c.Refuse("clamping is not supported")
		}
		return ptx.Function(instruction)(c.FirstArgs(3))
	}
}
