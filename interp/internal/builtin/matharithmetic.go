package builtin

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

func roundingFunction(name string) Entry {
	switch name {
	case "floor":
		return each1(overFloats, (*Call).Floor)
	case "ceil":
		return each1(overFloats, (*Call).Ceil)
	case "trunc":
		return each1(overFloats, (*Call).Trunc)
	case "rint":
		return each1(overFloats, (*Call).RoundEven)
	case "round": // adding a full half would round the number just below it up
		return formula(1, func(c *Call, x []emit.Value) emit.Value {
			return c.Trunc(c.Add(x[0], c.CopySign(c.justBelow(x[0].Type, 0.5), x[0])))
		})
	}
	return nil
}

func arithmeticFunction(name string) Entry {
	switch name {
	case "fabs":
		return each1(overFloats, (*Call).Abs)
	case "copysign":
		return each2(overFloats, (*Call).CopySign)
	case "fma":
		return each3(overFloats, (*Call).FMA)
	case "mad":
		return each3(overFloats, (*Call).MulAdd)
	case "sqrt":
		return each1(overFloats, (*Call).Sqrt)
	case "rsqrt":
		return formula(1, func(c *Call, x []emit.Value) emit.Value { return c.reciprocalOf(c.Sqrt(x[0])) })
	case "fmin":
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value { return c.Min(x, y, true) })
	case "fmax":
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value { return c.Max(x, y, true) })
	case "minmag":
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value { return c.byMagnitude(ir.OLT, x, y, c.Min(x, y, true)) })
	case "maxmag":
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value { return c.byMagnitude(ir.OGT, x, y, c.Max(x, y, true)) })
	case "fdim":
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value {
			return c.Select(c.Compare(ir.OLE, x, y), c.Float(x.Type, 0), c.Sub(x, y))
		})
	case "remainder":
		return each2(overFloats, func(c *Call, x, y emit.Value) emit.Value {
			rest, _ := c.nearestRemainder(x, y)
			return rest
		})
	case "nextafter":
		return each2(overFloats, (*Call).nextFloat)
	case "nan":
		return each1(overIntegers, func(c *Call, code emit.Value) emit.Value {
			t := c.resultType()
			return c.Or(c.quietNaN(t), c.Abs(c.Bitcast(c.Resize(code, emit.IntType(t.Bits), false), t)))
		})
	}
	return nil
}

func (c *Call) reciprocalOf(x emit.Value) emit.Value { return c.Div(c.Float(x.Type, 1), x, true) }

func (c *Call) quietNaN(t emit.Type) emit.Value {
	return c.Float(t, math.Float64frombits(0x7ff8<<48))
}

// justBelow returns the greatest float that is less than a positive limit.
func (c *Call) justBelow(t emit.Type, limit float64) emit.Value {
	bits, _ := c.Float(t, limit).Constant()
	return c.Bits(t, bits-1)
}

// withSignTimes negates x if the sign bit of y is set.
func (c *Call) withSignTimes(x, y emit.Value) emit.Value {
	return c.Xor(x, c.CopySign(c.Float(x.Type, 0), y))
}

func (c *Call) byMagnitude(wins ir.Predicate, x, y, tie emit.Value) emit.Value {
	return c.Select(c.Compare(wins, c.Abs(x), c.Abs(y)), x, c.Select(c.Compare(wins, c.Abs(y), c.Abs(x)), y, tie))
}

func (c *Call) nextFloat(x, towards emit.Value) emit.Value {
	raw, zero := emit.IntType(x.Type.Bits), c.Float(x.Type, 0)
	inwards := c.Xor(c.Less(towards, x, true), c.Less(x, zero, true))
	next := c.Bitcast(c.Add(c.Bitcast(x, raw), c.Select(inwards, c.Int(raw, -1), c.Int(raw, 1))), x.Type)
	next = c.Select(c.Compare(ir.OEQ, x, zero), c.CopySign(c.Bits(x.Type, 1), towards), next)
	return c.Select(c.Compare(ir.ONE, x, towards), next, c.Select(c.IsNaN(x), x, towards))
}

// nearestRemainder returns IEEE's remainder, and the sign and low seven bits of its quotient.
func (c *Call) nearestRemainder(x, y emit.Value) (rest, quotient emit.Value) {
	a, b := c.Abs(c.widened(x)), c.Abs(c.widened(y))
	within := c.laneMath(lanes.FmodF32, a, c.Mul(b, c.Float(b.Type, 128)))
	rest = c.laneMath(lanes.FmodF32, within, b)
	quotient = c.ToInt(c.RoundEven(c.Div(c.Sub(within, rest), b, true)), emit.I32, true)
	other := c.Sub(b, rest)
	up := c.Or(c.Less(other, rest, true), c.And(c.Compare(ir.OEQ, other, rest), c.bitSet(quotient, 0)))
	quotient = c.And(c.Add(quotient, c.Resize(up, emit.I32, false)), c.Int(emit.I32, 127))
	return c.withSignTimes(c.FloatCast(c.Select(up, c.Neg(other), rest), x.Type), x),
		c.Select(c.topBit(c.Xor(x, y)), c.Neg(quotient), quotient)
}
