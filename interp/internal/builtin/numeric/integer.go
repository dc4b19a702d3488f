package numeric

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Limits returns the least and the greatest value of an integer type.
func Limits(c *call.Call, t emit.Type, signed bool) (least, greatest emit.Value) {
	greatest = c.Int(t, -1)
	if signed {
		greatest = c.Xor(greatest, c.ShiftLeft(c.Int(t, 1), t.Bits-1))
	}
	return c.Not(greatest), greatest
}

// Clamp limits an integer or float to a range.
func Clamp(c *call.Call, x, low, high emit.Value, signed bool) emit.Value {
	return c.Min(c.Max(x, low, signed), high, signed)
}

// AbsDiff returns |x - y| of integers, which cannot overflow as an unsigned value.
func AbsDiff(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	return c.Sub(c.Max(x, y, signed), c.Min(x, y, signed))
}

// FloorMean returns (x + y) >> 1, without overflow.
func FloorMean(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	return c.Add(c.And(x, y), c.ShiftRight(c.Xor(x, y), 1, signed))
}

// CeilMean returns (x + y + 1) >> 1, without overflow.
func CeilMean(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	return c.Sub(c.Or(x, y), c.ShiftRight(c.Xor(x, y), 1, signed))
}

// SaturatingResize converts an integer to the nearest value of type t.
func SaturatingResize(c *call.Call, x emit.Value, t emit.Type, fromSigned, toSigned bool) emit.Value {
	narrows := t.Bits < x.Type.Bits
	mayBeTooLow := fromSigned && (narrows || !toSigned)
	mayBeTooHigh := narrows || t.Bits == x.Type.Bits && toSigned && !fromSigned
	if x.Type.Bits < 32 { // extend once, not at each step
		x = c.Resize(x, emit.I32, fromSigned)
	}
	least, greatest := Limits(c, t, toSigned)
	if mayBeTooLow {
		x = c.Max(x, c.Resize(least, x.Type, true), true)
	}
	if mayBeTooHigh {
		x = c.Min(x, c.Resize(greatest, x.Type, false), fromSigned)
	}
	return c.Resize(x, t, fromSigned)
}

// SaturatingAdd returns the value nearest to x + y. It first limits y to what cannot overflow.
func SaturatingAdd(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	t := x.Type
	if !signed {
		return c.Add(x, c.Min(y, c.Not(x), false))
	}
	if t.Bits < 32 {
		exact := c.Add(c.Resize(x, emit.I32, true), c.Resize(y, emit.I32, true))
		return SaturatingResize(c, exact, t, true, true)
	}
	least, greatest := Limits(c, t, true)
	zero := c.Int(t, 0)
	roomBelow := c.Sub(least, c.Min(x, zero, true))
	roomAbove := c.Sub(greatest, c.Max(x, zero, true))
	return c.Add(x, Clamp(c, y, roomBelow, roomAbove, true))
}

// SaturatingSub returns the value nearest to x - y.
func SaturatingSub(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	if !signed {
		return c.Sub(c.Max(x, y, false), y)
	}
	return c.Not(SaturatingAdd(c, c.Not(x), y, true))
}

// IntegerDot adds to sum the product of each element of x and the same of y, in sum's type.
func IntegerDot(c *call.Call, sum emit.Value, x, y []emit.Value, xSigned, ySigned bool) emit.Value {
	for i := range x {
		sum = c.MulAdd(c.Resize(x[i], sum.Type, xSigned), c.Resize(y[i], sum.Type, ySigned), sum)
	}
	return sum
}
