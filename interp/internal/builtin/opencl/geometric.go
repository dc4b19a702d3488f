package opencl

// Lengths must not overflow or underflow on the way. Halves and floats are squared in the next
// wider type, where they cannot. Doubles are scaled first, but only in the lanes that need it.

import (
	"math"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findGeometric(name string) call.Entry {
	switch name {
	case "dot":
		return dot
	case "cross":
		return cross
	}
	name, fast := strings.CutPrefix(name, "fast_")
	switch name {
	case "length":
		return func(c *call.Call) []emit.Value { return length(c, fast) }
	case "distance":
		return func(c *call.Call) []emit.Value { return distance(c, fast) }
	case "normalize":
		return func(c *call.Call) []emit.Value { return normalize(c, fast) }
	}
	return nil
}

// vectorPair returns the first two arguments, which must have one type and one length.
func vectorPair(c *call.Call, domain call.Domain) (x, y []emit.Value) {
	x = c.Vector(0, domain)
	y = c.Vector(1, call.Only(x[0].Type))
	c.Require(len(x) == len(y))
	return x, y
}

func dot(c *call.Call) []emit.Value {
	c.Arity(2)
	if call.Integers(c.ResultType(call.Numbers)) {
		return IntegerDot{XSigned: c.Signed(0), YSigned: c.Signed(1)}.Expand(c)
	}
	x, y := vectorPair(c, call.Floats)
	sum := floatDot(c, numeric.WidenAll(c, x), numeric.WidenAll(c, y))
	return []emit.Value{c.FloatCast(sum, x[0].Type)}
}

func floatDot(c *call.Call, x, y []emit.Value) emit.Value {
	sum := c.Mul(x[0], y[0])
	for i := 1; i < len(x); i++ {
		sum = c.MulAdd(x[i], y[i], sum)
	}
	return sum
}

func cross(c *call.Call) []emit.Value {
	c.Arity(2)
	x, y := vectorPair(c, call.Floats)
	c.Require(len(x) == 3 || len(x) == 4)
	t := x[0].Type
	x, y = numeric.WidenAll(c, x), numeric.WidenAll(c, y)
	var product []emit.Value
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		product = append(product, c.FloatCast(c.Sub(c.Mul(x[j], y[k]), c.Mul(x[k], y[j])), t))
	}
	if len(x) == 4 {
		product = append(product, c.Float(t, 0))
	}
	return product
}

// forSquaring converts a vector to the type in which its squares are summed.
func forSquaring(c *call.Call, x []emit.Value, fast bool) []emit.Value {
	if t := x[0].Type; t.Bits == 16 || fast && t == emit.F32 {
		return numeric.CastFloats(c, x, emit.F32)
	}
	return numeric.CastFloats(c, x, emit.F64)
}

func length(c *call.Call, fast bool) []emit.Value {
	c.Arity(1)
	x := c.Vector(0, call.Floats)
	return lengthAs(c, forSquaring(c, x, fast), x[0].Type)
}

func distance(c *call.Call, fast bool) []emit.Value {
	c.Arity(2)
	x, y := vectorPair(c, call.Floats)
	difference := scalars.Map2(forSquaring(c, x, fast), forSquaring(c, y, fast), c.Sub)
	return lengthAs(c, difference, x[0].Type)
}

// lengthAs returns the length of a vector that came from one of type t, in that type.
func lengthAs(c *call.Call, x []emit.Value, t emit.Type) []emit.Value {
	if len(x) == 1 {
		return []emit.Value{c.FloatCast(c.Abs(x[0]), t)}
	}
	squares := floatDot(c, x, x)
	usual := []emit.Value{c.Sqrt(squares)}
	if t != emit.F64 {
		return numeric.CastFloats(c, usual, t)
	}
	return unlessExtreme(c, squares, usual, func() []emit.Value {
		scaled, scale := scaleToMiddle(c, x, squares)
		return []emit.Value{c.Div(c.Sqrt(floatDot(c, scaled, scaled)), scale, true)}
	})
}

func normalize(c *call.Call, fast bool) []emit.Value {
	c.Arity(1)
	arg := c.Vector(0, call.Floats)
	x := forSquaring(c, arg, fast)
	squares := floatDot(c, x, x)
	usual := divideAll(c, x, c.Sqrt(squares))
	unit := unlessExtreme(c, squares, usual, func() []emit.Value { return normalizeExtreme(c, x, squares) })
	return numeric.CastFloats(c, unit, arg[0].Type)
}

// normalizeExtreme leaves a zero vector as it is. In one with infinities, those count as 1 and the
// rest as 0.
func normalizeExtreme(c *call.Call, x []emit.Value, squares emit.Value) []emit.Value {
	zero, one := c.Float(squares.Type, 0), c.Float(squares.Type, 1)
	infinite := scalars.Map(x, func(v emit.Value) emit.Value { return numeric.IsInf(c, v) })
	anyInfinite := scalars.Fold(infinite, c.Or)
	scaled, _ := scaleToMiddle(c, x, squares)
	for i, v := range x {
		amongInfinities := c.Select(infinite[i], c.CopySign(one, v), c.Mul(v, zero))
		scaled[i] = c.Select(anyInfinite, amongInfinities, scaled[i])
	}
	length := c.Sqrt(floatDot(c, scaled, scaled))
	return divideAll(c, scaled, c.Select(numeric.IsZero(c, length), one, length))
}

func divideAll(c *call.Call, x []emit.Value, divisor emit.Value) []emit.Value {
	return scalars.Map(x, func(v emit.Value) emit.Value { return c.Div(v, divisor, true) })
}

// scaleToMiddle multiplies a vector whose sum of squares is extreme by a power of two that makes it not.
func scaleToMiddle(c *call.Call, x []emit.Value, squares emit.Value) (scaled []emit.Value, scale emit.Value) {
	t := squares.Type
	factor := 0x1p600
	if t == emit.F32 {
		factor = 0x1p90
	}
	scale = c.Select(c.Less(squares, c.Float(t, 1), true), c.Float(t, factor), c.Float(t, 1/factor))
	return scalars.Map(x, func(v emit.Value) emit.Value { return c.Mul(v, scale) }), scale
}

// unlessExtreme returns usual, or what careful builds where a sum of squares is infinite or so
// small that it may have lost bits. The choice is frozen, since it is no branch of the user's.
func unlessExtreme(c *call.Call, squares emit.Value, usual []emit.Value, careful func() []emit.Value) []emit.Value {
	t := squares.Type
	tiny := 0x1p-960
	if t == emit.F32 {
		tiny = 0x1p-100
	}
	extreme := c.Or(c.Less(squares, c.Float(t, tiny), true), c.Compare(ir.OEQ, squares, c.Float(t, math.Inf(1))))
	return scalars.ReplaceIf(c.Builder, c.Freeze(extreme), usual, careful)
}
