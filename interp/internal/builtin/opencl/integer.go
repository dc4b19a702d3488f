package opencl

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
)

// FindInteger finds the integer functions.
func FindInteger(name string) call.Entry {
	switch name {
	case "abs":
		return call.Unary(call.Integers, abs)
	case "abs_diff":
		return withDeclaredSign(call.Integers, numeric.AbsDiff)
	case "add_sat":
		return withDeclaredSign(call.Integers, numeric.SaturatingAdd)
	case "sub_sat":
		return withDeclaredSign(call.Integers, numeric.SaturatingSub)
	case "hadd":
		return withDeclaredSign(call.Integers, numeric.FloorMean)
	case "rhadd":
		return withDeclaredSign(call.Integers, numeric.CeilMean)
	case "mul_hi":
		return withDeclaredSign(call.Integers, (*call.Call).MulHigh)
	case "mad_hi":
		return call.Ternary(call.Integers, madHigh)
	case "mad_sat":
		return call.Ternary(call.Integers, saturatingMad)
	case "mul24":
		return call.Binary(call.Integers, mul24)
	case "mad24":
		return call.Ternary(call.Integers, func(c *call.Call, x, y, z emit.Value) emit.Value { return c.Add(mul24(c, x, y), z) })
	case "upsample":
		return call.Binary(call.Integers, upsample)
	case "clz":
		return call.Unary(call.Integers, (*call.Call).LeadingZeros)
	case "ctz":
		return call.Unary(call.Integers, (*call.Call).TrailingZeros)
	case "popcount":
		return call.Unary(call.Integers, (*call.Call).Popcount)
	case "rotate":
		return call.Binary(call.Integers, func(c *call.Call, x, count emit.Value) emit.Value { return c.FunnelLeft(x, x, count) })
	case "bit_reverse":
		return call.Unary(call.Integers, (*call.Call).BitReverse)
	case "bitfield_insert":
		return bitfieldInsert
	case "bitfield_extract_signed":
		return bitfieldExtract(true)
	case "bitfield_extract_unsigned":
		return bitfieldExtract(false)
	}
	return findIntegerDot(name)
}

// withDeclaredSign returns the entry that applies op with the sign of the first parameter.
func withDeclaredSign(domain call.Domain, op call.SignedOp) call.Entry {
	return call.Binary(domain, func(c *call.Call, x, y emit.Value) emit.Value { return op(c, x, y, c.Signed(0)) })
}

func abs(c *call.Call, x emit.Value) emit.Value {
	if c.Signed(0) {
		return c.Abs(x)
	}
	return x
}

func madHigh(c *call.Call, x, y, z emit.Value) emit.Value {
	return c.Add(c.MulHigh(x, y, c.Signed(0)), z)
}

func saturatingMad(c *call.Call, x, y, z emit.Value) emit.Value {
	c.Require(x.Type.Bits <= 64)
	signed := c.Signed(0)
	wide := emit.IntType(max(2*x.Type.Bits, 32))
	exact := c.MulAdd(c.Resize(x, wide, signed), c.Resize(y, wide, signed), c.Resize(z, wide, signed))
	return numeric.SaturatingResize(c, exact, x.Type, signed, signed)
}

func upsample(c *call.Call, high, low emit.Value) emit.Value {
	c.Require(low.Type.Bits <= 64)
	return c.Extract([]emit.Value{low, high}, 0, emit.IntType(2*low.Type.Bits))
}

// fieldArgs reads a bit field's start from argument i, and its length from the next.
func fieldArgs(c *call.Call, i int) (start, length emit.Value) {
	return c.Resize(c.Integer(i), emit.I32, false), c.Resize(c.Integer(i+1), emit.I32, false)
}

func bitfieldInsert(c *call.Call) []emit.Value {
	c.Arity(4)
	start, length := fieldArgs(c, 2)
	insert := func(c *call.Call, base, field emit.Value) emit.Value {
		return numeric.WithBitField(c, base, field, start, length)
	}
	return call.Binary(call.Integers, insert)(c.FirstArgs(2))
}

func bitfieldExtract(signed bool) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(3)
		start, length := fieldArgs(c, 1)
		return scalars.Map(c.Vector(0, call.Integers), func(base emit.Value) emit.Value {
			return numeric.BitField(c, base, start, length, signed)
		})
	}
}

// mul24 leaves the result for operands past 24 bits to the implementation. Ours is the whole product.
func mul24(c *call.Call, x, y emit.Value) emit.Value {
	const bits = 24
	signed := c.Signed(0)
	var least int64
	if signed {
		least = -1 << (bits - 1)
	}
	fits := func(v emit.Value) emit.Value {
		return c.Less(c.Sub(v, c.Int(v.Type, least)), c.Int(v.Type, 1<<bits), false)
	}
	operands := []emit.Operand{{Value: x, Signed: signed}, {Value: y, Signed: signed}}
	return c.Guard(plugins.Past24Bits, c.Here.Builtin, c.And(fits(x), fits(y)), c.Mul(x, y), operands...)
}
