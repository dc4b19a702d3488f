// Package numeric is the arithmetic that several dialects share and the builder lacks: bit fields,
// saturation, classes of floats, conversions and rounding modes.
package numeric

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Masked returns x & mask.
func Masked(c *call.Call, x emit.Value, mask int64) emit.Value { return c.And(x, c.Int(x.Type, mask)) }

// BitSet reports whether a bit of an integer is 1. It depends on no other bit being defined.
func BitSet(c *call.Call, x emit.Value, bit int) emit.Value {
	return c.NonZero(c.And(x, c.ShiftLeft(c.Int(x.Type, 1), bit)))
}

// TopBit is BitSet for the sign bit of an integer or float.
func TopBit(c *call.Call, x emit.Value) emit.Value { return BitSet(c, AsInteger(c, x), x.Type.Bits-1) }

// AsInteger returns the bits of x as an integer of the same width.
func AsInteger(c *call.Call, x emit.Value) emit.Value { return c.Bitcast(x, emit.IntType(x.Type.Bits)) }

// SelectBits takes the bits of y where mask is set, and of x elsewhere. The shorter form with Xor
// would let undefined bits through that are not chosen.
func SelectBits(c *call.Call, x, y, mask emit.Value) emit.Value {
	return c.Or(c.And(x, c.Not(mask)), c.And(y, mask))
}

// LowMask returns a value of type t with its lowest count bits set: all, for a count past its width.
func LowMask(c *call.Call, t emit.Type, count emit.Value) emit.Value {
	ones := c.Int(t, -1)
	partial := c.Less(count, c.Int(count.Type, int64(t.Bits)), false)
	return c.Select(partial, c.Not(c.Shl(ones, c.Resize(count, t, false))), ones)
}

// ClampedShl shifts left by an I32 count of any size.
func ClampedShl(c *call.Call, x, count emit.Value) emit.Value {
	limited, tooFar := clampShift(c, x.Type, count)
	return c.Select(tooFar, c.Int(x.Type, 0), c.Shl(x, limited))
}

// ClampedShr shifts right by an I32 count of any size.
func ClampedShr(c *call.Call, x, count emit.Value, signed bool) emit.Value {
	limited, tooFar := clampShift(c, x.Type, count)
	if signed {
		return c.Shr(x, limited, true)
	}
	return c.Select(tooFar, c.Int(x.Type, 0), c.Shr(x, limited, false))
}

func clampShift(c *call.Call, t emit.Type, count emit.Value) (limited, tooFar emit.Value) {
	last := c.Int(emit.I32, int64(t.Bits-1))
	return c.Resize(c.Min(count, last, false), t, false), c.Less(last, count, false)
}

// BitField returns length bits of x from start on. Both are I32 and may pass its width.
func BitField(c *call.Call, x, start, length emit.Value, signed bool) emit.Value {
	mask := LowMask(c, x.Type, length)
	field := c.And(ClampedShr(c, x, start, signed), mask)
	if !signed {
		return field
	}
	sign := c.Xor(mask, c.ShiftRight(mask, 1, false))
	return c.Sub(c.Xor(field, sign), sign)
}

// WithBitField returns base with a BitField replaced by the low bits of field.
func WithBitField(c *call.Call, base, field, start, length emit.Value) emit.Value {
	return SelectBits(c, base, ClampedShl(c, field, start), FieldMask(c, base.Type, start, length))
}

// FieldMask returns a value of type t with the bits of a BitField set.
func FieldMask(c *call.Call, t emit.Type, start, length emit.Value) emit.Value {
	return ClampedShl(c, LowMask(c, t, length), start)
}
