package opencl

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findCommon finds the common functions, of which the first three take integers too.
func findCommon(name string) call.Entry {
	switch name {
	case "min":
		return withDeclaredSign(call.Numbers, (*call.Call).Min)
	case "max":
		return withDeclaredSign(call.Numbers, (*call.Call).Max)
	case "clamp":
		return call.Ternary(call.Numbers, clamp)
	case "degrees":
		return scaledBy(180 / math.Pi)
	case "radians":
		return scaledBy(math.Pi / 180)
	case "mix":
		return call.Ternary(call.Floats, numeric.Widened3(mix))
	case "step":
		return call.Binary(call.Floats, step)
	case "smoothstep":
		return call.Ternary(call.Floats, numeric.Widened3(smoothstep))
	case "sign":
		return call.Unary(call.Floats, sign)
	}
	return nil
}

func clamp(c *call.Call, x, low, high emit.Value) emit.Value {
	return numeric.Clamp(c, x, low, high, c.Signed(0))
}

func scaledBy(factor float64) call.Entry {
	scale := func(c *call.Call, x emit.Value) emit.Value { return c.Mul(x, c.Float(x.Type, factor)) }
	return call.Unary(call.Floats, numeric.Widened(scale))
}

func mix(c *call.Call, x, y, weight emit.Value) emit.Value { return c.MulAdd(c.Sub(y, x), weight, x) }

func step(c *call.Call, edge, x emit.Value) emit.Value {
	return c.Select(c.Less(x, edge, true), c.Float(x.Type, 0), c.Float(x.Type, 1))
}

func smoothstep(c *call.Call, lowEdge, highEdge, x emit.Value) emit.Value {
	number := func(value float64) emit.Value { return c.Float(x.Type, value) }
	t := c.Div(c.Sub(x, lowEdge), c.Sub(highEdge, lowEdge), true)
	t = numeric.Clamp(c, t, number(0), number(1), true)
	return c.Mul(c.Mul(t, t), c.MulAdd(t, number(-2), number(3)))
}

func sign(c *call.Call, x emit.Value) emit.Value {
	unit := c.Select(numeric.IsZero(c, x), x, c.CopySign(c.Float(x.Type, 1), x))
	return c.Select(c.IsNaN(x), c.Float(x.Type, 0), unit)
}
