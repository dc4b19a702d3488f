// Package libm has the mathematical functions, which every dialect reaches under names of its own.
// Find knows OpenCL's set, and FindDevice what NVIDIA's and AMD's libraries add to it.
package libm

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Find finds one of OpenCL's math functions.
func Find(name string) call.Entry {
	for _, prefix := range [...]string{"native_", "half_"} {
		if plain, ok := strings.CutPrefix(name, prefix); ok {
			return findApproximate(plain)
		}
	}
	if f := FindPair(name); f != nil {
		return f.StoringSecond
	}
	return call.First(name, findLaneFunction, findRounding, findArithmetic, findExponent)
}

// findApproximate finds a native_ or half_ form. Those may be less accurate than the plain ones,
// but here they are the same.
func findApproximate(name string) call.Entry {
	switch name {
	case "divide":
		return call.Binary(call.Floats, func(c *call.Call, x, y emit.Value) emit.Value { return c.Div(x, y, true) })
	case "recip":
		return call.Unary(call.Floats, numeric.Reciprocal)
	case "cos", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt", "sin", "sqrt", "tan":
		return Find(name)
	}
	return nil
}

// findLaneFunction finds a function that is one lane operation, such as exp for lanes.ExpF32.
func findLaneFunction(name string) call.Entry {
	op, ok := lanes.MathFunction(name)
	switch {
	case !ok:
		return nil
	case op == lanes.PownF32, op == lanes.RootnF32:
		return ofFloatAndInt(func(c *call.Call, x, n emit.Value) emit.Value { return laneFunction(c, op, x, n) })
	}
	return call.Elementwise(lanes.Infos[op].Arity, call.Floats, func(c *call.Call, operands []emit.Value) emit.Value {
		return laneFunction(c, op, operands...)
	})
}

// laneFunction applies a mathematical function, named by its 32-bit operation, to floats of any type.
func laneFunction(c *call.Call, op lanes.Op, operands ...emit.Value) emit.Value {
	wide := numeric.WidenAll(c, operands)
	t := wide[0].Type
	result := emit.Make(t, c.Graph.Op(op.Wide(t.Classes()[0]), emit.Nodes(nil, wide...)...))
	return c.FloatCast(result, operands[0].Type)
}

// ofFloatAndInt returns the entry of a function of a float and an integer, which op gets as an I32.
func ofFloatAndInt(op call.BinaryOp) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(2)
		args := c.Splat(c.Vector(0, call.Floats), c.Vector(1, call.Integers))
		return scalars.Map2(args[0], args[1], func(x, n emit.Value) emit.Value {
			return op(c, x, numeric.SaturatingResize(c, n, emit.I32, true, true))
		})
	}
}
