package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A binaryOp is an operation whose meaning may depend on its operands' sign.
type binaryOp func(c *Call, x, y emit.Value, signed bool) emit.Value

// bySignature returns the entry that applies op with the sign of the first argument.
func bySignature(over domain, op binaryOp) Entry {
	return each2(over, func(c *Call, x, y emit.Value) emit.Value { return op(c, x, y, c.signed(0)) })
}

func integerFunction(name string) Entry {
	switch name {
	case "abs":
		return each1(overIntegers, func(c *Call, x emit.Value) emit.Value {
			if c.signed(0) {
				return c.Abs(x)
			}
			return x
		})
	case "abs_diff":
		return bySignature(overIntegers, func(c *Call, x, y emit.Value, signed bool) emit.Value {
			return c.Sub(c.Max(x, y, signed), c.Min(x, y, signed))
		})
	case "add_sat":
		return bySignature(overIntegers, (*Call).saturatingAdd)
	case "sub_sat":
		return bySignature(overIntegers, (*Call).saturatingSub)
	case "hadd":
		return bySignature(overIntegers, func(c *Call, x, y emit.Value, signed bool) emit.Value {
			return c.Add(c.And(x, y), c.ShiftRight(c.Xor(x, y), 1, signed))
		})
	case "rhadd":
		return bySignature(overIntegers, func(c *Call, x, y emit.Value, signed bool) emit.Value {
			return c.Sub(c.Or(x, y), c.ShiftRight(c.Xor(x, y), 1, signed))
		})
	case "mul_hi":
		return bySignature(overIntegers, (*Call).MulHigh)
	case "mad_hi":
		return each3(overIntegers, func(c *Call, x, y, z emit.Value) emit.Value { return c.Add(c.MulHigh(x, y, c.signed(0)), z) })
	case "mad_sat":
		return each3(overIntegers, func(c *Call, x, y, z emit.Value) emit.Value {
			t, signed := emit.IntType(max(2*x.Type.Bits, 32)), c.signed(0)
			c.fits(t.Bits <= 128)
			exact := c.MulAdd(c.Resize(x, t, signed), c.Resize(y, t, signed), c.Resize(z, t, signed))
			return c.saturatingResize(exact, x.Type, signed, signed)
		})
	case "mul24": // the result for operands past 24 bits is left to the implementation
		return each2(overIntegers, (*Call).Mul)
	case "mad24":
		return each3(overIntegers, (*Call).MulAdd)
	case "upsample":
		return each2(overIntegers, func(c *Call, high, low emit.Value) emit.Value {
			return c.Extract([]emit.Value{low, high}, 0, emit.IntType(2*min(low.Type.Bits, 64)))
		})
	case "clz":
		return each1(overIntegers, (*Call).LeadingZeros)
	case "ctz":
		return each1(overIntegers, (*Call).TrailingZeros)
	case "popcount":
		return each1(overIntegers, (*Call).Popcount)
	case "rotate":
		return each2(overIntegers, func(c *Call, x, count emit.Value) emit.Value { return c.FunnelLeft(x, x, count) })
	case "bit_reverse":
		return each1(overIntegers, (*Call).BitReverse)
	case "bitfield_insert":
		return bitfieldInsert
	case "bitfield_extract_signed", "bitfield_extract_unsigned":
		return bitfieldExtract(name == "bitfield_extract_signed")
	}
	return integerDotFunction(name)
}

// integerLimits returns the least and the greatest value of an integer type.
func (c *Call) integerLimits(t emit.Type, signed bool) (least, greatest emit.Value) {
	if greatest = c.Int(t, -1); signed {
		greatest = c.Xor(greatest, c.ShiftLeft(c.Int(t, 1), t.Bits-1))
	}
	return c.Not(greatest), greatest
}

func (c *Call) clampBetween(x, low, high emit.Value, signed bool) emit.Value {
	return c.Min(c.Max(x, low, signed), high, signed)
}

// saturatingResize converts an integer to the nearest value of type t.
func (c *Call) saturatingResize(x emit.Value, t emit.Type, fromSigned, toSigned bool) emit.Value {
	from := x.Type.Bits
	if from < 32 { // extend once, not at each step
		x = c.Resize(x, emit.I32, fromSigned)
	}
	least, greatest := c.integerLimits(t, toSigned)
	if fromSigned && (!toSigned || t.Bits < from) {
		x = c.Max(x, c.Resize(least, x.Type, true), true)
	}
	if t.Bits < from || t.Bits == from && toSigned && !fromSigned {
		x = c.Min(x, c.Resize(greatest, x.Type, false), fromSigned)
	}
	return c.Resize(x, t, fromSigned)
}

// saturatingAdd and saturatingSub first limit y to what cannot overflow.
func (c *Call) saturatingAdd(x, y emit.Value, signed bool) emit.Value {
	switch t := x.Type; {
	case !signed:
		return c.Add(x, c.Min(y, c.Not(x), false))
	case t.Bits < 32:
		return c.saturatingResize(c.Add(c.Resize(x, emit.I32, true), c.Resize(y, emit.I32, true)), t, true, true)
	}
	least, greatest := c.integerLimits(x.Type, true)
	zero := c.Int(x.Type, 0)
	return c.Add(x, c.clampBetween(y, c.Sub(least, c.Min(x, zero, true)), c.Sub(greatest, c.Max(x, zero, true)), true))
}

func (c *Call) saturatingSub(x, y emit.Value, signed bool) emit.Value {
	if !signed {
		return c.Sub(c.Max(x, y, false), y)
	}
	return c.Not(c.saturatingAdd(c.Not(x), y, true))
}

// lowMask returns a value of type t with its lowest count bits set, for a count up to t's width.
func (c *Call) lowMask(t emit.Type, count emit.Value) emit.Value {
	ones := c.Int(t, -1)
	return c.Select(c.Less(count, c.Int(count.Type, int64(t.Bits)), false), c.Not(c.Shl(ones, c.Resize(count, t, false))), ones)
}

func bitfieldInsert(c *Call) []emit.Value {
	c.arity(4)
	c.alike(overIntegers, c.Args[:2]...)
	t := c.resultType()
	offset := c.Resize(c.integer(2), t, false)
	mask := c.Shl(c.lowMask(t, c.integer(3)), offset)
	return c.elementwise(c.Args[:2], func(x []emit.Value) emit.Value { return c.selectBits(x[0], c.Shl(x[1], offset), mask) })
}

func bitfieldExtract(signed bool) Entry {
	return func(c *Call) []emit.Value {
		c.arity(3)
		c.alike(overIntegers, c.Args[0])
		t := c.resultType()
		offset, mask := c.Resize(c.integer(1), t, false), c.lowMask(t, c.integer(2))
		sign := c.Xor(mask, c.ShiftRight(mask, 1, false))
		return mapScalars(c.Args[0], func(x emit.Value) emit.Value {
			field := c.And(c.Shr(x, offset, false), mask)
			if signed {
				return c.Sub(c.Xor(field, sign), sign)
			}
			return field
		})
	}
}

// integerDotFunction finds those of cl_khr_integer_dot_product's functions that are not called dot.
func integerDotFunction(name string) Entry {
	name, signs, packed := strings.Cut(name, "_4x8packed_")
	accumulates := name == "dot_acc_sat"
	switch {
	case !packed && accumulates:
		return func(c *Call) []emit.Value { return c.integerDot(c.signed(0), c.signed(1), true) }
	case !accumulates && name != "dot":
	case signs == "uu_uint", signs == "ss_int", signs == "us_int", signs == "su_int":
		return func(c *Call) []emit.Value { return c.integerDot(signs[0] == 's', signs[1] == 's', accumulates) }
	}
	return nil
}

// integerDot multiplies two vectors, or two scalars that each hold four bytes.
func (c *Call) integerDot(xSigned, ySigned, accumulates bool) []emit.Value {
	c.alike(overIntegers, c.Args[:2]...)
	x, y, t := c.Args[0], c.Args[1], c.resultType()
	if c.fits(len(x) == len(y) && t.Kind == emit.Int); len(x) == 1 {
		x, y = c.Reinterpret(x, emit.I8, 4), c.Reinterpret(y, emit.I8, 4)
	}
	sum := c.Int(t, 0)
	for i := range x {
		sum = c.MulAdd(c.Resize(x[i], t, xSigned), c.Resize(y[i], t, ySigned), sum)
	}
	if accumulates {
		sum = c.saturatingAdd(sum, c.integer(2), xSigned || ySigned)
	}
	return []emit.Value{sum}
}
