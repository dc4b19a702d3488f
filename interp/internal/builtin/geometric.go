package builtin

import (
	"math"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Lengths must not overflow or underflow on the way. Halves and floats are squared in the next
// wider type, where they cannot. Doubles are scaled first, but only in the lanes that need it.

func geometricFunction(name string) Entry {
	switch name {
	case "dot":
		return func(c *Call) []emit.Value {
			if c.arity(2); c.resultType().Kind == emit.Int {
				return c.integerDot(c.signed(0), c.signed(1), false)
			}
			x, y := c.vectorPair()
			return []emit.Value{c.FloatCast(c.floatDot(c.atLeastSingle(x), c.atLeastSingle(y)), x[0].Type)}
		}
	case "cross":
		return crossProduct
	}
	name, fast := strings.CutPrefix(name, "fast_")
	if name != "length" && name != "distance" && name != "normalize" {
		return nil
	}
	return func(c *Call) []emit.Value {
		c.alike(overFloats, c.Args[0])
		t := c.Args[0][0].Type
		working := emit.F64
		if t.Bits == 16 || fast && t == emit.F32 {
			working = emit.F32
		}
		x := c.floatsAs(c.Args[0], working)
		if name == "distance" {
			_, y := c.vectorPair()
			x = c.elementwise([][]emit.Value{x, c.floatsAs(y, working)}, func(x []emit.Value) emit.Value { return c.Sub(x[0], x[1]) })
		} else {
			c.arity(1)
		}
		if name == "normalize" {
			return c.floatsAs(c.normalized(x), t)
		}
		return c.floatsAs(c.vectorLength(x, t == emit.F64), t)
	}
}

func (c *Call) vectorPair() (x, y []emit.Value) {
	c.arity(2)
	c.alike(overFloats, c.Args...)
	c.fits(len(c.Args[0]) == len(c.Args[1]))
	return c.Args[0], c.Args[1]
}

func (c *Call) floatDot(x, y []emit.Value) emit.Value {
	sum := c.Mul(x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = c.MulAdd(x[i], y[i], sum)
	}
	return sum
}

func crossProduct(c *Call) []emit.Value {
	x, y := c.vectorPair()
	t := x[0].Type
	x, y = c.atLeastSingle(x), c.atLeastSingle(y)
	product := make([]emit.Value, 4)
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		product[i] = c.FloatCast(c.Sub(c.Mul(x[j], y[k]), c.Mul(x[k], y[j])), t)
	}
	product[3] = c.Float(t, 0)
	return product[:len(x)]
}

func (c *Call) vectorLength(x []emit.Value, mayOverflow bool) []emit.Value {
	if len(x) == 1 {
		return []emit.Value{c.Abs(x[0])}
	}
	squares := c.floatDot(x, x)
	length := []emit.Value{c.Sqrt(squares)}
	if !mayOverflow {
		return length
	}
	return c.unlessExtreme(squares, length, func() []emit.Value {
		scaled, scale := c.scaledToMiddle(x, squares)
		return []emit.Value{c.Div(c.Sqrt(c.floatDot(scaled, scaled)), scale, true)}
	})
}

// normalized leaves a zero vector as it is. In one with infinities, those count as 1 and the rest as 0.
func (c *Call) normalized(x []emit.Value) []emit.Value {
	divided := func(x []emit.Value, length emit.Value) []emit.Value {
		return mapScalars(x, func(v emit.Value) emit.Value { return c.Div(v, length, true) })
	}
	t, squares := x[0].Type, c.floatDot(x, x)
	return c.unlessExtreme(squares, divided(x, c.Sqrt(squares)), func() []emit.Value {
		zero, one := c.Float(t, 0), c.Float(t, 1)
		anyInfinite := c.fold(mapScalars(x, c.infinite), (*Call).Or)
		scaled, _ := c.scaledToMiddle(x, squares)
		for i, v := range x {
			scaled[i] = c.Select(anyInfinite, c.Select(c.infinite(v), c.CopySign(one, v), c.Mul(v, zero)), scaled[i])
		}
		length := c.Sqrt(c.floatDot(scaled, scaled))
		return divided(scaled, c.Select(c.Compare(ir.OEQ, length, zero), one, length))
	})
}

// scaledToMiddle multiplies a vector whose sum of squares is extreme by a power of two that makes it not.
func (c *Call) scaledToMiddle(x []emit.Value, squares emit.Value) (scaled []emit.Value, scale emit.Value) {
	t, factor := squares.Type, 0x1p600
	if t == emit.F32 {
		factor = 0x1p90
	}
	scale = c.Select(c.Less(squares, c.Float(t, 1), true), c.Float(t, factor), c.Float(t, 1/factor))
	return mapScalars(x, func(v emit.Value) emit.Value { return c.Mul(v, scale) }), scale
}

// unlessExtreme returns usual, or what careful builds where a sum of squares is infinite or so
// small that it may have lost bits. The choice is frozen, since it is no branch of the user's.
func (c *Call) unlessExtreme(squares emit.Value, usual []emit.Value, careful func() []emit.Value) []emit.Value {
	t, tiny := squares.Type, 0x1p-960
	if t == emit.F32 {
		tiny = 0x1p-100
	}
	extreme := c.Or(c.Less(squares, c.Float(t, tiny), true), c.Compare(ir.OEQ, squares, c.Float(t, math.Inf(1))))
	return c.replacedIf(c.Freeze(extreme), usual, careful)
}
