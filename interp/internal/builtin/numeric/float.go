package numeric

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// QuietNaNBits is the one NaN that functions compute, as a float64.
const QuietNaNBits = 0x7ff8 << 48

// QuietNaN returns that NaN in any floating-point type.
func QuietNaN(c *call.Call, t emit.Type) emit.Value {
	return c.Float(t, math.Float64frombits(QuietNaNBits))
}

// PropagateNaN returns the result of an operation on x and y, or NaN if either is one.
func PropagateNaN(c *call.Call, result, x, y emit.Value) emit.Value {
	return c.Select(c.Or(c.IsNaN(x), c.IsNaN(y)), QuietNaN(c, result.Type), result)
}

// JustBelow returns the greatest float that is less than a positive limit.
func JustBelow(c *call.Call, t emit.Type, limit float64) emit.Value {
	bits, _ := c.Float(t, limit).Constant()
	return c.Bits(t, bits-1)
}

// Reciprocal returns 1 / x.
func Reciprocal(c *call.Call, x emit.Value) emit.Value { return c.Div(c.Float(x.Type, 1), x, true) }

// ReciprocalSqrt returns 1 / √x.
func ReciprocalSqrt(c *call.Call, x emit.Value) emit.Value { return Reciprocal(c, c.Sqrt(x)) }

// Widen makes a float of 16 bits one of 32, and leaves others as they are.
func Widen(c *call.Call, x emit.Value) emit.Value {
	if x.Type.Bits == 16 {
		return c.FloatCast(x, emit.F32)
	}
	return x
}

// WidenAll is Widen for each element.
func WidenAll(c *call.Call, x []emit.Value) []emit.Value {
	return scalars.Map(x, func(v emit.Value) emit.Value { return Widen(c, v) })
}

// CastFloats converts each element to a floating-point type.
func CastFloats(c *call.Call, x []emit.Value, t emit.Type) []emit.Value {
	return scalars.Map(x, func(v emit.Value) emit.Value { return c.FloatCast(v, t) })
}

// Widened returns an operation of several steps in a form that rounds halves only once.
func Widened(op call.UnaryOp) call.UnaryOp {
	return func(c *call.Call, x emit.Value) emit.Value { return c.FloatCast(op(c, Widen(c, x)), x.Type) }
}

// Widened3 is Widened for three operands.
func Widened3(op call.TernaryOp) call.TernaryOp {
	return func(c *call.Call, x, y, z emit.Value) emit.Value {
		return c.FloatCast(op(c, Widen(c, x), Widen(c, y), Widen(c, z)), x.Type)
	}
}

// FlushSubnormal returns x, or a zero of its sign if it is subnormal.
func FlushSubnormal(c *call.Call, x emit.Value) emit.Value {
	subnormal := InClasses(c, x, negativeSubnormal|positiveSubnormal)
	return c.Select(subnormal, c.CopySign(c.Bits(x.Type, 0), x), x)
}

// Saturate limits a float to the range from 0 to 1. NaN gives 0.
func Saturate(c *call.Call, x emit.Value) emit.Value {
	zero := c.Bits(x.Type, 0)
	return c.Select(c.Less(zero, x, true), c.Min(x, c.Float(x.Type, 1), true), zero)
}
