package builtin

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

func llvmInteger(name string) Entry {
	switch name {
	case "abs":
		return ignoringPoisonFlag((*Call).Abs)
	case "ctlz":
		return ignoringPoisonFlag((*Call).LeadingZeros)
	case "cttz":
		return ignoringPoisonFlag((*Call).TrailingZeros)
	case "ctpop":
		return each1(overIntegers, (*Call).Popcount)
	case "bitreverse":
		return each1(overIntegers, (*Call).BitReverse)
	case "bswap":
		return each1(overIntegers, (*Call).bytesSwapped)
	case "fshl":
		return each3(overIntegers, (*Call).FunnelLeft)
	case "fshr":
		return each3(overIntegers, (*Call).funnelRight)
	}
	if name == "" || name[0] != 's' && name[0] != 'u' {
		return nil
	}
	signed := name[0] == 's'
	binary := func(op binaryOp) Entry {
		return each2(overIntegers, func(c *Call, x, y emit.Value) emit.Value { return op(c, x, y, signed) })
	}
	withOverflow := func(value func(c *Call, x, y emit.Value) emit.Value, overflows binaryOp) Entry {
		return func(c *Call) []emit.Value { return append(each2(overIntegers, value)(c), binary(overflows)(c)...) }
	}
	switch name[1:] {
	case "min":
		return binary((*Call).Min)
	case "max":
		return binary((*Call).Max)
	case "cmp":
		return binary(func(c *Call, x, y emit.Value, signed bool) emit.Value {
			t := c.resultType()
			return c.Select(c.Less(x, y, signed), c.Int(t, -1), c.Resize(c.Less(y, x, signed), t, false))
		})
	case "add.sat":
		return binary((*Call).saturatingAdd)
	case "sub.sat":
		return binary((*Call).saturatingSub)
	case "shl.sat":
		return binary((*Call).saturatingShl)
	case "add.with.overflow":
		return withOverflow((*Call).Add, (*Call).addOverflows)
	case "sub.with.overflow":
		return withOverflow((*Call).Sub, func(c *Call, x, y emit.Value, signed bool) emit.Value { return c.addOverflows(c.Not(x), y, signed) })
	case "mul.with.overflow":
		return withOverflow((*Call).Mul, (*Call).mulOverflows)
	}
	return nil
}

// ignoringPoisonFlag gives the natural result also where the second argument allows poison.
func ignoringPoisonFlag(f func(*Call, emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value { return each1(overIntegers, f)(c.withArgs(c.Args[0])) }
}

func (c *Call) bytesSwapped(x emit.Value) emit.Value {
	t, piece := x.Type, emit.I8
	switch {
	case t == emit.I32:
		return c.selectBits(c.FunnelLeft(x, x, c.Int(t, 24)), c.FunnelLeft(x, x, c.Int(t, 8)), c.Int(t, 0x00ff00ff))
	case t == emit.I8:
		return x
	case t.Bits%32 == 0:
		piece = emit.I32
	}
	c.fits(t.Bits%8 == 0)
	pieces := mapScalars(c.Reinterpret([]emit.Value{x}, piece, t.Bits/piece.Bits), c.bytesSwapped)
	slices.Reverse(pieces)
	return c.Extract(pieces, 0, t)
}

func (c *Call) funnelRight(high, low, count emit.Value) emit.Value {
	width := c.Int(count.Type, int64(count.Type.Bits))
	count = c.Rem(count, width, false)
	shifted := c.FunnelLeft(high, low, c.Sub(width, count))
	if high == low {
		return shifted
	}
	return c.Select(c.NonZero(count), shifted, low)
}

func (c *Call) saturatingShl(x, count emit.Value, signed bool) emit.Value {
	shifted := c.Shl(x, count)
	least, limit := c.integerLimits(x.Type, signed)
	if signed {
		limit = c.Select(c.topBit(x), least, limit)
	}
	return c.Select(c.Equal(c.Shr(shifted, count, signed), x), shifted, limit)
}

func (c *Call) addOverflows(x, y emit.Value, signed bool) emit.Value {
	sum := c.Add(x, y)
	if signed {
		return c.topBit(c.And(c.Xor(sum, x), c.Xor(sum, y)))
	}
	return c.Less(sum, x, false)
}

func (c *Call) mulOverflows(x, y emit.Value, signed bool) emit.Value {
	t, product := x.Type, c.Mul(x, y)
	if t.Bits > 64 {
		return c.wideMulOverflows(x, y, signed)
	}
	extension := c.Int(t, 0)
	if signed {
		extension = c.ShiftRight(product, t.Bits-1, true)
	}
	return c.Not(c.Equal(c.MulHigh(x, y, signed), extension))
}

// wideMulOverflows has no wider type to compute in. Unless the operands' lengths settle it, the
// product has at most one bit too many, so half of it fits.
func (c *Call) wideMulOverflows(x, y emit.Value, signed bool) emit.Value {
	t := x.Type
	_, limit := c.integerLimits(t, signed)
	if signed {
		limit = c.Add(limit, c.Resize(c.topBit(c.Xor(x, y)), t, false))
		x, y = c.Abs(x), c.Abs(y)
	}
	tooLong := c.Less(c.Add(c.LeadingZeros(x), c.LeadingZeros(y)), c.Int(t, int64(t.Bits-1)), false)
	half, product := c.Mul(x, c.ShiftRight(y, 1, false)), c.Mul(x, y)
	wrapped := c.Or(c.topBit(half), c.Less(product, c.ShiftLeft(half, 1), false))
	return c.Or(c.Or(tooLong, wrapped), c.Less(limit, product, false))
}
