package builtin

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

// intrinsic finds one of LLVM's intrinsics by its name after "llvm.".
func intrinsic(name string) Entry {
	name = strings.Replace(strings.TrimPrefix(name, "experimental."), "reduce.v2.", "reduce.", 1)
	return firstEntry(withoutTypeSuffixes(name), llvmHint, llvmInteger, llvmConversion, llvmVector, llvmMasked, llvmSPIRV, llvmMath)
}

// withoutTypeSuffixes cuts a name before the first of the types that it is overloaded on, such as
// i32, v4f32, p1 or p0s_struct.names.
func withoutTypeSuffixes(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		digit := strings.IndexAny(part, "0123456789_")
		if i > 0 && digit > 0 && slices.Contains([]string{"i", "f", "bf", "v", "p", "a", "s", "sl", "nxv"}, part[:digit]) {
			return strings.Join(parts[:i], ".")
		}
	}
	return name
}

// llvmHint finds the intrinsics that speak to the compiler, and those that end a work-item.
func llvmHint(name string) Entry {
	switch name {
	case "assume", "donothing", "sideeffect", "prefetch", "invariant.end", "noalias.scope.decl", "var.annotation",
		"codeview.annotation", "pseudoprobe", "fake.use", "dbg.declare", "dbg.value", "dbg.addr", "dbg.label", "dbg.assign":
		return noEffect
	case "expect", "expect.with.probability", "annotation", "ptr.annotation", "ssa.copy", "arithmetic.fence",
		"launder.invariant.group", "strip.invariant.group", "threadlocal.address":
		return func(c *Call) []emit.Value { return slices.Clone(c.Args[0]) }
	case "invariant.start", "is.constant", "readcyclecounter", "readsteadycounter":
		return always(0)
	case "allow.runtime.check", "allow.ubsan.check", "widenable.condition", "get.rounding", "flt.rounds":
		return always(1)
	case "objectsize": // unknown, which is 0 as a lower bound and -1 as an upper
		return func(c *Call) []emit.Value {
			return []emit.Value{c.Resize(c.Not(c.NonZero(c.integer(1))), c.resultType(), true)}
		}
	case "trap":
		return trapping("trap")
	case "debugtrap":
		return trapping("debug trap")
	case "ubsantrap":
		return trapping("a check for undefined behaviour failed")
	case "ptrmask":
		return func(c *Call) []emit.Value {
			c.arity(2)
			return c.elementwise(c.Args, func(x []emit.Value) emit.Value {
				t := emit.IntType(x[0].Type.Bits)
				return c.Offset(x[0], c.And(c.Bitcast(x[0], t), c.Not(c.Resize(x[1], t, false))), -1)
			})
		}
	}
	return nil
}

func always(bits uint64) Entry {
	return func(c *Call) []emit.Value { return []emit.Value{c.Bits(c.resultType(), bits)} }
}

func trapping(message string) Entry {
	return func(c *Call) []emit.Value {
		c.Trap(message)
		return nil
	}
}

func llvmConversion(name string) Entry {
	switch name {
	case "fptosi.sat", "fptoui.sat":
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value { return c.ToInt(x, c.resultType(), name == "fptosi.sat") })
	case "convert.to.fp16":
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value { return c.Bitcast(c.FloatCast(x, emit.F16), emit.I16) })
	case "convert.from.fp16":
		return each1(overIntegers, func(c *Call, x emit.Value) emit.Value { return c.FloatCast(c.Bitcast(x, emit.F16), c.resultType()) })
	case "is.fpclass":
		return func(c *Call) []emit.Value {
			c.alike(overFloats, c.Args[0])
			classes := c.immediate(1)
			return mapScalars(c.Args[0], func(x emit.Value) emit.Value { return c.inFloatClasses(x, classes) })
		}
	}
	return nil
}
