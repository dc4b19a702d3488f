package libm

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// FindDevice finds a mathematical function that libdevice or OCML has, by its name in either.
func FindDevice(name string) call.Entry {
	switch name {
	case "isnan":
		return call.ReturningInteger(call.Floats, (*call.Call).IsNaN)
	case "isinf":
		return call.ReturningInteger(call.Floats, numeric.IsInf)
	case "isfinite":
		return call.ReturningInteger(call.Floats, numeric.IsFinite)
	case "signbit":
		return call.ReturningInteger(call.Floats, numeric.TopBit)
	case "rcbrt":
		return InDouble(func(c *call.Call, x emit.Value) emit.Value { return numeric.Reciprocal(c, Apply(c, "cbrt", x)) })
	case "norm3d", "len3":
		return ofDoubles(3, norm)
	case "norm4d", "len4":
		return ofDoubles(4, norm)
	case "rhypot":
		return ofDoubles(2, reciprocalNorm)
	case "rnorm3d", "rlen3":
		return ofDoubles(3, reciprocalNorm)
	case "rnorm4d", "rlen4":
		return ofDoubles(4, reciprocalNorm)
	case "powi":
		return Find("pown")
	case "nearbyint":
		return Find("rint")
	case "scalbn":
		return Find("ldexp")
	case "fmuladd":
		return Find("mad")
	}
	return call.First(name, findSpecial, Find)
}

// Apply applies one of FindDevice's functions to floats, and returns one of the first's type.
func Apply(c *call.Call, name string, operands ...emit.Value) emit.Value {
	view := c.WithScalars(operands...)
	view.Params = nil
	view.Result = []emit.Type{view.Scalar(0, call.Floats).Type}
	return FindDevice(name)(view)[0]
}

// InDouble returns the entry of a function that is computed in double precision whatever its type.
func InDouble(op call.UnaryOp) call.Entry {
	return ofDoubles(1, func(c *call.Call, x []emit.Value) emit.Value { return op(c, x[0]) })
}

// ofDoubles is InDouble for n arguments.
func ofDoubles(n int, op call.ListOp) call.Entry {
	return call.Elementwise(n, call.Floats, func(c *call.Call, x []emit.Value) emit.Value {
		return c.FloatCast(op(c, numeric.CastFloats(c, x, emit.F64)), x[0].Type)
	})
}

func norm(c *call.Call, x []emit.Value) emit.Value {
	length, scale := scaledNorm(c, x)
	return c.Div(length, scale, true)
}

func reciprocalNorm(c *call.Call, x []emit.Value) emit.Value {
	length, scale := scaledNorm(c, x)
	return c.Div(scale, length, true)
}

// scaledNorm returns a vector's length times scale, which keeps the steps from overflowing.
func scaledNorm(c *call.Call, x []emit.Value) (length, scale emit.Value) {
	greatest := scalars.Fold(scalars.Map(x, c.Abs), func(x, y emit.Value) emit.Value { return fmax(c, x, y) })
	huge := c.Less(c.Float(emit.F64, 0x1p1000), greatest, true)
	scale = c.Select(huge, c.Float(emit.F64, 0.25), c.Float(emit.F64, 1))
	scaled := scalars.Map(x, func(v emit.Value) emit.Value { return c.Mul(v, scale) })
	return scalars.Fold(scaled, func(x, y emit.Value) emit.Value { return Apply(c, "hypot", x, y) }), scale
}
