// Package llvm has LLVM's intrinsics that belong to no target.
package llvm

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Find finds an intrinsic by its name after "llvm.".
func Find(name string) call.Entry {
	name = strings.TrimPrefix(name, "experimental.")
	name = strings.Replace(name, "reduce.v2.", "reduce.", 1)
	name = mangling.WithoutTypeSuffixes(name)
	return call.First(name, findHint, findInteger, findConversion, findVector, findMasked, findMath)
}

// findHint finds the intrinsics that speak to the compiler, and those that end a work-item.
func findHint(name string) call.Entry {
	switch name {
	case "assume", "donothing", "sideeffect", "prefetch", "invariant.end", "noalias.scope.decl", "var.annotation",
		"codeview.annotation", "pseudoprobe", "fake.use", "dbg.declare", "dbg.value", "dbg.addr", "dbg.label", "dbg.assign":
		return call.NoEffect
	case "expect", "expect.with.probability", "annotation", "ptr.annotation", "ssa.copy", "arithmetic.fence",
		"launder.invariant.group", "strip.invariant.group", "threadlocal.address":
		return func(c *call.Call) []emit.Value { return c.Arg(0) }
	case "invariant.start", "is.constant", "readcyclecounter", "readsteadycounter":
		return call.Constant(0)
	case "allow.runtime.check", "allow.ubsan.check", "widenable.condition", "get.rounding", "flt.rounds":
		return call.Constant(1)
	case "objectsize":
		return objectSize
	case "trap":
		return call.Trap("trap")
	case "debugtrap":
		return call.Trap("debug trap")
	case "ubsantrap":
		return call.Trap("a check for undefined behaviour failed")
	case "ptrmask":
		return maskPointer
	}
	return nil
}

// objectSize answers that it is unknown, which is 0 as a lower bound and -1 as an upper.
func objectSize(c *call.Call) []emit.Value {
	wantsLowerBound := c.NonZero(c.Integer(1))
	return []emit.Value{c.Resize(c.Not(wantsLowerBound), c.ResultType(call.Integers), true)}
}

// maskPointer moves a pointer back by the bits that the mask clears, so that it keeps its object.
func maskPointer(c *call.Call) []emit.Value {
	c.Arity(2)
	args := c.Splat(c.Vector(0, call.Pointers), c.Vector(1, call.Integers))
	return scalars.Map2(args[0], args[1], func(p, mask emit.Value) emit.Value {
		address := numeric.AsInteger(c, p)
		cleared := c.And(address, c.Not(c.Resize(mask, address.Type, false)))
		return c.Offset(p, cleared, -1)
	})
}
