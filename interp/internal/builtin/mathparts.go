package builtin

import (
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// The functions that take floats apart and put them together.

// A splitting has two results for each element.
type splitting struct {
	arity int
	split func(c *Call, x []emit.Value) (first, second emit.Value)
}

func splitOne(f func(c *Call, x emit.Value) (first, second emit.Value)) *splitting {
	return &splitting{1, func(c *Call, x []emit.Value) (_, _ emit.Value) { return f(c, x[0]) }}
}

func laneFunctionPair(first, second lanes.Op) *splitting {
	return splitOne(func(c *Call, x emit.Value) (_, _ emit.Value) { return c.laneMath(first, x), c.laneMath(second, x) })
}

func splittingFunction(name string) *splitting {
	switch name {
	case "sincos":
		return laneFunctionPair(lanes.SinF32, lanes.CosF32)
	case "frexp":
		return splitOne((*Call).fractionAndExponent)
	case "modf":
		return splitOne(func(c *Call, x emit.Value) (_, _ emit.Value) {
			return c.CopySign(c.Select(c.infinite(x), c.Float(x.Type, 0), c.Sub(x, c.Trunc(x))), x), c.Trunc(x)
		})
	case "fract":
		return splitOne(func(c *Call, x emit.Value) (_, _ emit.Value) {
			zero, limit, rest := c.Float(x.Type, 0), c.justBelow(x.Type, 1), c.Sub(x, c.Floor(x))
			rest = c.Select(c.Less(limit, rest, true), limit, rest)
			return c.Select(c.Or(c.infinite(x), c.Compare(ir.OEQ, x, zero)), c.CopySign(zero, x), rest), c.Floor(x)
		})
	case "remquo":
		return &splitting{2, func(c *Call, x []emit.Value) (_, _ emit.Value) { return c.nearestRemainder(x[0], x[1]) }}
	case "lgamma_r":
		return splitOne(func(c *Call, x emit.Value) (_, _ emit.Value) { return c.laneMath(lanes.LgammaF32, x), c.signOfGamma(x) })
	}
	return nil
}

func (s *splitting) apply(c *Call) (first, second []emit.Value) {
	c.alike(overFloats, c.Args[:s.arity]...)
	first = c.elementwise(c.Args[:s.arity], func(x []emit.Value) emit.Value {
		a, b := s.split(c, x)
		second = append(second, b)
		return a
	})
	return first, second
}

// storingSecond is how OpenCL gives two results: the second goes through a pointer.
func storingSecond(s *splitting) Entry {
	return func(c *Call) []emit.Value {
		c.arity(s.arity + 1)
		first, second := s.apply(c)
		c.Store(c.pointer(s.arity), second, second[0].Type.Size()*int64(paddedWidth(len(second))))
		return first
	}
}

// returningBoth is how LLVM does: in a struct, where an integer may have any width.
func returningBoth(s *splitting) Entry {
	return func(c *Call) []emit.Value {
		c.arity(s.arity)
		both, second := s.apply(c)
		for _, x := range second {
			if !x.Type.IsFloat() {
				x = c.Resize(x, c.Result[len(both)], true)
			}
			both = append(both, x)
		}
		return both
	}
}

// signOfGamma is 0 at the poles, as OpenCL has it.
func (c *Call) signOfGamma(x emit.Value) emit.Value {
	x = c.widened(x)
	half, positive := c.Mul(c.Floor(x), c.Float(x.Type, 0.5)), c.Less(c.Float(x.Type, 0), x, true)
	sign := c.Select(c.Compare(ir.OEQ, c.Floor(half), half), c.Int(emit.I32, 1), c.Int(emit.I32, -1))
	return c.Select(positive, c.Int(emit.I32, 1), c.Select(c.Less(c.Floor(x), x, true), sign, c.Int(emit.I32, 0)))
}

func exponentFunction(name string) Entry {
	switch name {
	case "ldexp":
		return withInteger((*Call).timesPowerOfTwo)
	case "ilogb":
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value {
			limit := c.Select(c.Compare(ir.OEQ, x, c.Float(x.Type, 0)), c.Int(emit.I32, math.MinInt32), c.Int(emit.I32, math.MaxInt32))
			return c.Select(c.hasExponent(x), c.leadingExponent(x), limit)
		})
	case "logb":
		return each1(overFloats, func(c *Call, x emit.Value) emit.Value {
			limit := c.Select(c.Compare(ir.OEQ, x, c.Float(x.Type, 0)), c.Float(x.Type, math.Inf(-1)), c.Abs(x))
			return c.Select(c.hasExponent(x), c.ToFloat(c.leadingExponent(x), x.Type, true), limit)
		})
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
func (c *Call) hasExponent(x emit.Value) emit.Value {
	return c.And(c.Less(c.Float(x.Type, 0), c.Abs(x), true), c.Less(c.Abs(x), c.Float(x.Type, math.Inf(1)), true))
}

func (c *Call) leadingExponent(x emit.Value) emit.Value {
	_, exponent := c.fractionAndExponent(x)
	return c.Sub(exponent, c.Int(emit.I32, 1))
}

func (c *Call) fractionAndExponent(x emit.Value) (fraction, exponent emit.Value) {
	wide := c.widened(x)
	t := wide.Type
	fractionBits, bias := floatLayout(t)
	small := c.Less(c.Abs(wide), c.Float(t, 1), true)
	normal := c.Mul(wide, c.Select(small, c.Float(t, 0x1p64), c.Float(t, 1)))
	field := c.Resize(c.ShiftRight(c.Bitcast(c.Abs(normal), emit.IntType(t.Bits)), fractionBits, false), emit.I32, false)
	exponent = c.Sub(field, c.Select(small, c.Int(emit.I32, bias-1+64), c.Int(emit.I32, bias-1)))
	fraction = c.Or(c.And(normal, c.Not(c.Float(t, math.Inf(1)))), c.Float(t, 0.5))
	return c.Select(c.hasExponent(x), c.FloatCast(fraction, x.Type), x), c.Select(c.hasExponent(x), exponent, c.Int(emit.I32, 0))
}

// timesPowerOfTwo multiplies by three factors, the most extreme last, so that only one rounds.
func (c *Call) timesPowerOfTwo(x, n emit.Value) emit.Value {
	result := c.widened(x)
	t := result.Type
	fractionBits, bias := floatLayout(t)
	var factors [3]emit.Value
	for i := range factors {
		part := c.clampBetween(n, c.Int(emit.I32, 1-bias), c.Int(emit.I32, bias), true)
		field := c.Resize(c.Add(part, c.Int(emit.I32, bias)), emit.IntType(t.Bits), false)
		factors[len(factors)-1-i], n = c.Bitcast(c.ShiftLeft(field, fractionBits), t), c.Sub(n, part)
	}
	for _, factor := range factors {
		result = c.Mul(result, factor)
	}
	return c.FloatCast(result, x.Type)
}
