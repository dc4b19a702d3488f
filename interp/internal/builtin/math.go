package builtin

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// mathFunction finds one of OpenCL's math functions. The native_ and half_ forms may be less
// accurate than the plain ones, but here they are the same.
func mathFunction(name string) Entry {
	for _, prefix := range []string{"native_", "half_"} {
		switch plain, ok := strings.CutPrefix(name, prefix); {
		case ok && plain == "divide":
			return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value { return c.Div(x, y, true) })
		case ok && plain == "recip":
			return each1(overFloats, (*Call).reciprocalOf)
		case ok && slices.Contains(strings.Fields("cos exp exp2 exp10 log log2 log10 powr rsqrt sin sqrt tan"), plain):
			return mathFunction(plain)
		}
	}
	if f := splittingFunction(name); f != nil {
		return storingSecond(f)
	}
	return firstEntry(name, laneFunction, roundingFunction, arithmeticFunction, exponentFunction)
}

// llvmMath finds one of LLVM's floating-point intrinsics.
func llvmMath(name string) Entry {
	switch name {
	case "sqrt", "fma", "fabs", "copysign", "floor", "ceil", "trunc", "rint", "round", "ldexp", "pow", "exp", "exp2", "exp10",
		"log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh":
		return mathFunction(name)
	case "fmuladd":
		return mathFunction("mad")
	case "powi":
		return mathFunction("pown")
	case "nearbyint", "roundeven":
		return mathFunction("rint")
	case "minnum", "maxnum", "minimumnum", "maximumnum":
		return mathFunction("f" + name[:3])
	case "minimum", "maximum":
		return func(c *Call) []emit.Value {
			numbers := mathFunction("f" + name[:3])(c)
			return c.elementwise(append(slices.Clip(c.Args), numbers), func(x []emit.Value) emit.Value {
				return c.Select(c.Or(c.IsNaN(x[0]), c.IsNaN(x[1])), c.quietNaN(x[2].Type), x[2])
			})
		}
	case "lrint", "llrint", "lround", "llround":
		return func(c *Call) []emit.Value {
			whole := mathFunction(strings.TrimLeft(name, "l"))(c)
			return mapScalars(whole, func(x emit.Value) emit.Value { return c.ToInt(x, c.resultType(), true) })
		}
	case "canonicalize":
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value { return c.Select(c.IsNaN(x), c.quietNaN(x.Type), x) })
	case "frexp", "modf", "sincos":
		return returningBoth(splittingFunction(name))
	case "sincospi":
		return returningBoth(laneFunctionPair(lanes.SinpiF32, lanes.CospiF32))
	}
	return nil
}

// laneFunction finds a function that is one lane operation, such as exp for lanes.ExpF32.
func laneFunction(name string) Entry {
	for op := lanes.ExpF32; op <= lanes.LgammaF32; op += 2 {
		info := &lanes.Infos[op]
		if stem := strings.TrimSuffix(info.Name, "F32"); !strings.EqualFold(stem, name) || name != strings.ToLower(name) {
			continue
		}
		if op == lanes.PownF32 || op == lanes.RootnF32 {
			return withInteger(func(c *Call, x, n emit.Value) emit.Value { return c.laneMath(op, x, n) })
		}
		return each(info.Arity, overFloats, func(c *Call, x []emit.Value) emit.Value { return c.laneMath(op, x...) })
	}
	return nil
}

// laneMath applies a mathematical function, named by its 32-bit operation, to floats of any type.
func (c *Call) laneMath(op lanes.Op, args ...emit.Value) emit.Value {
	x := mapScalars(args, c.widened)
	t := x[0].Type
	return c.FloatCast(emit.Make(t, c.Graph.Op(op.Wide(t.Classes()[0]), emit.Nodes(nil, x...)...)), args[0].Type)
}

// widened makes a float of 16 bits one of 32.
func (c *Call) widened(x emit.Value) emit.Value { return c.atLeastSingle([]emit.Value{x})[0] }

// withInteger returns the entry of a function of a float and an int.
func withInteger(f func(c *Call, x, n emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value {
		c.arity(2)
		c.alike(overFloats, c.Args[0])
		c.alike(overIntegers, c.Args[1])
		return c.elementwise(c.Args, func(x []emit.Value) emit.Value {
			return f(c, x[0], c.saturatingResize(x[1], emit.I32, true, true))
		})
	}
}
