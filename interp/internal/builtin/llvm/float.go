package llvm

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findConversion(name string) call.Entry {
	switch name {
	case "fptosi.sat", "fptoui.sat":
		return call.Unary(call.Floats, func(c *call.Call, x emit.Value) emit.Value {
			return c.ToInt(x, c.ResultType(call.Integers), name == "fptosi.sat")
		})
	case "convert.to.fp16":
		return call.Unary(call.Floats, func(c *call.Call, x emit.Value) emit.Value {
			return c.Bitcast(c.FloatCast(x, emit.F16), emit.I16)
		})
	case "convert.from.fp16":
		return call.Unary(call.Only(emit.I16), func(c *call.Call, x emit.Value) emit.Value {
			return c.FloatCast(c.Bitcast(x, emit.F16), c.ResultType(call.Floats))
		})
	case "is.fpclass":
		return isClass
	}
	return nil
}

func isClass(c *call.Call) []emit.Value {
	elements := c.Vector(0, call.Floats)
	classes := numeric.Classes(c.Immediate(1))
	return scalars.Map(elements, func(x emit.Value) emit.Value { return numeric.InClasses(c, x, classes) })
}

func findMath(name string) call.Entry {
	switch name {
	case "sqrt", "fma", "fabs", "copysign", "floor", "ceil", "trunc", "rint", "round", "ldexp", "pow", "exp", "exp2", "exp10",
		"log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh":
		return libm.Find(name)
	case "fmuladd", "powi", "nearbyint":
		return libm.FindDevice(name)
	case "roundeven":
		return libm.Find("rint")
	case "minnum", "minimumnum":
		return libm.Find("fmin")
	case "maxnum", "maximumnum":
		return libm.Find("fmax")
	case "minimum":
		return propagatingNaN(numeric.Min)
	case "maximum":
		return propagatingNaN(numeric.Max)
	case "lrint", "llrint":
		return thenToInteger(libm.Find("rint"))
	case "lround", "llround":
		return thenToInteger(libm.Find("round"))
	case "canonicalize":
		return call.Unary(call.Floats, func(c *call.Call, x emit.Value) emit.Value {
			return c.Select(c.IsNaN(x), numeric.QuietNaN(c, x.Type), x)
		})
	case "frexp", "modf", "sincos":
		return libm.FindPair(name).ReturningBoth
	case "sincospi":
		return libm.SinCosPi().ReturningBoth
	}
	return nil
}

func propagatingNaN(op numeric.Operator) call.Entry {
	return call.Binary(call.Floats, func(c *call.Call, x, y emit.Value) emit.Value {
		return numeric.PropagateNaN(c, op.Apply(c.Builder, x, y, true), x, y)
	})
}

func thenToInteger(round call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value {
		return scalars.Map(round(c), func(x emit.Value) emit.Value { return c.ToInt(x, c.ResultType(call.Integers), true) })
	}
}
