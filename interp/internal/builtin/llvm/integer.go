package llvm

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findInteger(name string) call.Entry {
	switch name {
	case "abs":
		return ignoringPoisonFlag((*call.Call).Abs)
	case "ctlz":
		return ignoringPoisonFlag((*call.Call).LeadingZeros)
	case "cttz":
		return ignoringPoisonFlag((*call.Call).TrailingZeros)
	case "ctpop":
		return call.Unary(call.Integers, (*call.Call).Popcount)
	case "bitreverse":
		return call.Unary(call.Integers, (*call.Call).BitReverse)
	case "bswap":
		return call.Unary(call.Integers, swapBytes)
	case "fshl":
		return call.Ternary(call.Integers, (*call.Call).FunnelLeft)
	case "fshr":
		return call.Ternary(call.Integers, funnelRight)
	}
	if operation, ok := strings.CutPrefix(name, "s"); ok {
		return findWithSign(operation, true)
	}
	if operation, ok := strings.CutPrefix(name, "u"); ok {
		return findWithSign(operation, false)
	}
	return nil
}

// findWithSign finds an intrinsic whose name starts with s or u, by the rest of it.
func findWithSign(operation string, signed bool) call.Entry {
	binary := func(op call.SignedOp) call.Entry { return call.Binary(call.Integers, op.WithSign(signed)) }
	switch operation {
	case "min":
		return binary((*call.Call).Min)
	case "max":
		return binary((*call.Call).Max)
	case "cmp":
		return binary(compareThreeWays)
	case "add.sat":
		return binary(numeric.SaturatingAdd)
	case "sub.sat":
		return binary(numeric.SaturatingSub)
	case "shl.sat":
		return binary(saturatingShl)
	case "add.with.overflow":
		return withOverflow((*call.Call).Add, binary(addOverflows))
	case "sub.with.overflow":
		return withOverflow((*call.Call).Sub, binary(subOverflows))
	case "mul.with.overflow":
		return withOverflow((*call.Call).Mul, binary(mulOverflows))
	}
	return nil
}

// ignoringPoisonFlag gives the natural result also where the second argument allows poison.
func ignoringPoisonFlag(op call.UnaryOp) call.Entry {
	return func(c *call.Call) []emit.Value { return call.Unary(call.Integers, op)(c.FirstArgs(1)) }
}

func withOverflow(op call.BinaryOp, overflows call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value { return append(call.Binary(call.Integers, op)(c), overflows(c)...) }
}

func compareThreeWays(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	t := c.ResultType(call.Integers)
	return c.Select(c.Less(x, y, signed), c.Int(t, -1), c.Resize(c.Less(y, x, signed), t, false))
}

func swapBytes(c *call.Call, x emit.Value) emit.Value {
	t := x.Type
	c.Require(t.Bits%8 == 0)
	switch t {
	case emit.I8:
		return x
	case emit.I32:
		oddBytes := c.FunnelLeft(x, x, c.Int(t, 24))
		evenBytes := c.FunnelLeft(x, x, c.Int(t, 8))
		return numeric.SelectBits(c, oddBytes, evenBytes, c.Int(t, 0x00ff00ff))
	}
	piece := emit.I8
	if t.Bits%32 == 0 {
		piece = emit.I32
	}
	pieces := c.Reinterpret([]emit.Value{x}, piece, t.Bits/piece.Bits)
	for i := range pieces {
		pieces[i] = swapBytes(c, pieces[i])
	}
	slices.Reverse(pieces)
	return c.Extract(pieces, 0, t)
}

func funnelRight(c *call.Call, high, low, count emit.Value) emit.Value {
	width := c.Int(count.Type, int64(count.Type.Bits))
	count = c.Rem(count, width, false)
	shifted := c.FunnelLeft(high, low, c.Sub(width, count))
	if high == low {
		return shifted
	}
	return c.Select(c.NonZero(count), shifted, low)
}

func saturatingShl(c *call.Call, x, count emit.Value, signed bool) emit.Value {
	shifted := c.Shl(x, count)
	least, limit := numeric.Limits(c, x.Type, signed)
	if signed {
		limit = c.Select(numeric.TopBit(c, x), least, limit)
	}
	return c.Select(c.Equal(c.Shr(shifted, count, signed), x), shifted, limit)
}

func addOverflows(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	sum := c.Add(x, y)
	if signed {
		return numeric.TopBit(c, c.And(c.Xor(sum, x), c.Xor(sum, y)))
	}
	return c.Less(sum, x, false)
}

// subOverflows rests on x - y being ^(^x + y).
func subOverflows(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	return addOverflows(c, c.Not(x), y, signed)
}

func mulOverflows(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	t := x.Type
	if t.Bits > 64 {
		return wideMulOverflows(c, x, y, signed)
	}
	extension := c.Int(t, 0)
	if signed {
		extension = c.ShiftRight(c.Mul(x, y), t.Bits-1, true)
	}
	return c.Not(c.Equal(c.MulHigh(x, y, signed), extension))
}

// wideMulOverflows has no wider type to compute in. Unless the operands' lengths settle it, the
// product has at most one bit too many, so half of it fits.
func wideMulOverflows(c *call.Call, x, y emit.Value, signed bool) emit.Value {
	t := x.Type
	_, limit := numeric.Limits(c, t, signed)
	if signed {
		negative := numeric.TopBit(c, c.Xor(x, y))
		limit = c.Add(limit, c.Resize(negative, t, false))
		x, y = c.Abs(x), c.Abs(y)
	}
	tooLong := c.Less(c.Add(c.LeadingZeros(x), c.LeadingZeros(y)), c.Int(t, int64(t.Bits-1)), false)
	half := c.Mul(x, c.ShiftRight(y, 1, false))
	product := c.Mul(x, y)
	wrapped := c.Or(numeric.TopBit(c, half), c.Less(product, c.ShiftLeft(half, 1), false))
	return c.Or(c.Or(tooLong, wrapped), c.Less(limit, product, false))
}
