package llvm

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findVector(name string) call.Entry {
	if operator, ok := strings.CutPrefix(name, "vector.reduce."); ok {
		return findReduction(operator)
	}
	switch name {
	case "stepvector":
		return func(c *call.Call) []emit.Value { return steps(c, c.ResultType(call.Integers)) }
	case "get.active.lane.mask":
		return activeLaneMask
	case "vector.reverse":
		return reverse
	case "vector.extract":
		return extract
	case "vector.insert":
		return insert
	case "vector.interleave2":
		return interleave
	case "vector.deinterleave2":
		return deinterleave
	}
	return nil
}

// steps returns 0, 1, 2 and so on, one for each element of the result.
func steps(c *call.Call, t emit.Type) []emit.Value {
	values := make([]emit.Value, len(c.Result))
	for i := range values {
		values[i] = c.Int(t, int64(i))
	}
	return values
}

func activeLaneMask(c *call.Call) []emit.Value {
	base := c.Integer(0)
	count := c.Scalar(1, call.Only(base.Type))
	return scalars.Map(steps(c, base.Type), func(step emit.Value) emit.Value {
		return c.Less(numeric.SaturatingAdd(c, base, step, false), count, false)
	})
}

func reverse(c *call.Call) []emit.Value {
	elements := slices.Clone(c.Arg(0))
	slices.Reverse(elements)
	return elements
}

// subvector returns the length elements of whole from start on, which must all lie in it.
func subvector(c *call.Call, whole []emit.Value, start uint64, length int) []emit.Value {
	c.Require(length <= len(whole) && start <= uint64(len(whole)-length))
	return whole[start:][:length]
}

func extract(c *call.Call) []emit.Value { return subvector(c, c.Arg(0), c.Immediate(1), len(c.Result)) }

func insert(c *call.Call) []emit.Value {
	whole := slices.Clone(c.Arg(0))
	part := c.Arg(1)
	copy(subvector(c, whole, c.Immediate(2), len(part)), part)
	return whole
}

func interleave(c *call.Call) []emit.Value {
	even, odd := c.Arg(0), c.Arg(1)
	c.Require(len(even) == len(odd))
	var both []emit.Value
	for i := range even {
		both = append(both, even[i], odd[i])
	}
	return both
}

func deinterleave(c *call.Call) []emit.Value {
	var even, odd []emit.Value
	for i, x := range c.Arg(0) {
		if i%2 == 0 {
			even = append(even, x)
		} else {
			odd = append(odd, x)
		}
	}
	return append(even, odd...)
}

func findReduction(operator string) call.Entry {
	switch operator {
	case "add", "mul", "and", "or", "xor":
		return reduction(call.Binary(call.Integers, func(c *call.Call, x, y emit.Value) emit.Value {
			return numeric.Operator(operator).Apply(c.Builder, x, y, true)
		}))
	case "smin", "smax", "umin", "umax":
		return reduction(findInteger(operator))
	case "fadd":
		return reduction(call.Binary(call.Floats, (*call.Call).Add))
	case "fmul":
		return reduction(call.Binary(call.Floats, (*call.Call).Mul))
	case "fmin", "fmax":
		return reduction(libm.Find(operator))
	case "fminimum", "fmaximum":
		return reduction(findMath(strings.TrimPrefix(operator, "f")))
	}
	return nil
}

// reduction combines all its arguments' elements in order: sums and products of floats have a
// starting value first.
func reduction(combine call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value {
		if ignoresStart(c) {
			c = c.WithoutFirstArg()
		}
		elements := slices.Concat(c.Args...)
		c.Require(len(elements) > 0)
		total := scalars.Fold(elements, func(x, y emit.Value) emit.Value { return combine(c.WithScalars(x, y))[0] })
		return []emit.Value{total}
	}
}

// ignoresStart reports whether a reduction's starting value is undef, which before LLVM 9 meant none.
func ignoresStart(c *call.Call) bool {
	if len(c.Args) != 2 || !strings.HasPrefix(c.Symbol, "llvm.experimental.vector.reduce.f") {
		return false
	}
	start, constant := c.Operand(0).(*ir.Const)
	return constant && start.Kind == ir.ConstUndef
}
