package builtin

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// commonFunction finds OpenCL's common functions, of which the first three take integers too.
func commonFunction(name string) Entry {
	switch name {
	case "min":
		return bySignature(overNumbers, (*Call).Min)
	case "max":
		return bySignature(overNumbers, (*Call).Max)
	case "clamp":
		return each3(overNumbers, func(c *Call, x, low, high emit.Value) emit.Value { return c.clampBetween(x, low, high, c.signed(0)) })
	case "degrees":
		return scaledBy(180 / math.Pi)
	case "radians":
		return scaledBy(math.Pi / 180)
	case "mix":
		return formula(3, func(c *Call, x []emit.Value) emit.Value { return c.MulAdd(c.Sub(x[1], x[0]), x[2], x[0]) })
	case "step":
		return each2(overFloats, func(c *Call, edge, x emit.Value) emit.Value {
			return c.Select(c.Less(x, edge, true), c.Float(x.Type, 0), c.Float(x.Type, 1))
		})
	case "smoothstep":
		return formula(3, func(c *Call, x []emit.Value) emit.Value {
			number := func(value float64) emit.Value { return c.Float(x[0].Type, value) }
			t := c.clampBetween(c.Div(c.Sub(x[2], x[0]), c.Sub(x[1], x[0]), true), number(0), number(1), true)
			return c.Mul(c.Mul(t, t), c.MulAdd(t, number(-2), number(3)))
		})
	case "sign":
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value {
			zero := c.Float(x.Type, 0)
			unit := c.Select(c.Compare(ir.OEQ, x, zero), x, c.CopySign(c.Float(x.Type, 1), x))
			return c.Select(c.IsNaN(x), zero, unit)
		})
	}
	return nil
}

func scaledBy(factor float64) Entry {
	return formula(1, func(c *Call, x []emit.Value) emit.Value { return c.Mul(x[0], c.Float(x[0].Type, factor)) })
}

// formula is each for a function of floats that has several steps: halves are rounded only once.
func formula(n int, f func(c *Call, x []emit.Value) emit.Value) Entry {
	return each(n, overFloats, func(c *Call, x []emit.Value) emit.Value {
		return c.FloatCast(f(c, c.atLeastSingle(x)), x[0].Type)
	})
}

func (c *Call) atLeastSingle(x []emit.Value) []emit.Value {
	if x[0].Type.Bits == 16 {
		return c.floatsAs(x, emit.F32)
	}
	return x
}

func (c *Call) floatsAs(x []emit.Value, t emit.Type) []emit.Value {
	return mapScalars(x, func(v emit.Value) emit.Value { return c.FloatCast(v, t) })
}
