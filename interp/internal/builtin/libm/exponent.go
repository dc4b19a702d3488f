package libm

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findExponent finds the functions that read or change a float's exponent.
func findExponent(name string) call.Entry {
	switch name {
	case "ldexp":
		return ofFloatAndInt(ldexp)
	case "ilogb":
		return call.Unary(call.Floats, ilogb)
	case "logb":
		return call.Unary(call.Floats, logb)
	}
	return nil
}

// floatLayout returns the width of the fraction field of F32 or F64, and the exponent's bias.
func floatLayout(t emit.Type) (fractionBits int, bias int64) {
	if t == emit.F64 {
		return 52, 1023
	}
	return 23, 127
}

// hasExponent reports whether x is finite and not zero.
func hasExponent(c *call.Call, x emit.Value) emit.Value {
	magnitude := c.Abs(x)
	return c.And(c.Less(c.Float(x.Type, 0), magnitude, true), c.Less(magnitude, c.Float(x.Type, math.Inf(1)), true))
}

func ilogb(c *call.Call, x emit.Value) emit.Value {
	special := c.Select(numeric.IsZero(c, x), c.Int(emit.I32, math.MinInt32), c.Int(emit.I32, math.MaxInt32))
	return c.Select(hasExponent(c, x), leadingExponent(c, x), special)
}

func logb(c *call.Call, x emit.Value) emit.Value {
	special := c.Select(numeric.IsZero(c, x), c.Float(x.Type, math.Inf(-1)), c.Abs(x))
	return c.Select(hasExponent(c, x), c.ToFloat(leadingExponent(c, x), x.Type, true), special)
}

func leadingExponent(c *call.Call, x emit.Value) emit.Value {
	_, exponent := frexp(c, x)
	return c.Sub(exponent, c.Int(emit.I32, 1))
}

func frexp(c *call.Call, x emit.Value) (fraction, exponent emit.Value) {
	const boost = 64 // small numbers are scaled by this power of two, so that none is subnormal
	wide := numeric.Widen(c, x)
	t := wide.Type
	fractionBits, bias := floatLayout(t)
	small := c.Less(c.Abs(wide), c.Float(t, 1), true)
	normal := c.Mul(wide, c.Select(small, c.Float(t, 1<<boost), c.Float(t, 1)))

	field := c.Resize(c.ShiftRight(numeric.AsInteger(c, c.Abs(normal)), fractionBits, false), emit.I32, false)
	exponent = c.Sub(field, c.Select(small, c.Int(emit.I32, bias-1+boost), c.Int(emit.I32, bias-1)))
	exponentMask := c.Float(t, math.Inf(1))
	fraction = c.Or(c.And(normal, c.Not(exponentMask)), c.Float(t, 0.5))

	ordinary := hasExponent(c, x)
	return c.Select(ordinary, c.FloatCast(fraction, x.Type), x), c.Select(ordinary, exponent, c.Int(emit.I32, 0))
}

// ldexp multiplies by three factors, the most extreme last, so that only one rounds.
func ldexp(c *call.Call, x, n emit.Value) emit.Value {
	result := numeric.Widen(c, x)
	t := result.Type
	fractionBits, bias := floatLayout(t)
	factors := make([]emit.Value, 3)
	for i := range factors {
		part := numeric.Clamp(c, n, c.Int(emit.I32, 1-bias), c.Int(emit.I32, bias), true)
		field := c.Resize(c.Add(part, c.Int(emit.I32, bias)), emit.IntType(t.Bits), false)
		factors[i] = c.Bitcast(c.ShiftLeft(field, fractionBits), t)
		n = c.Sub(n, part)
	}
	for _, factor := range slices.Backward(factors) {
		result = c.Mul(result, factor)
	}
	return c.FloatCast(result, x.Type)
}
