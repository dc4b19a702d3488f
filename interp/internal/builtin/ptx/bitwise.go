package ptx

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findBitwise(opcode string) operation {
	switch opcode {
	case "and", "or", "xor":
		return single(func(c *call.Call, in *instruction) emit.Value {
			return numeric.Operator(opcode).Apply(c.Builder, in.source(0), in.source(1), false)
		})
	case "not":
		return unary((*call.Call).Not)
	case "cnot":
		return unary(func(c *call.Call, x emit.Value) emit.Value { return c.Resize(c.Not(c.NonZero(x)), x.Type, false) })
	case "popc":
		return unary((*call.Call).Popcount)
	case "clz":
		return unary((*call.Call).LeadingZeros)
	case "brev":
		return unary((*call.Call).BitReverse)
	case "shl":
		return single(func(c *call.Call, in *instruction) emit.Value { return numeric.ClampedShl(c, in.source(0), in.word(1)) })
	case "shr":
		return single(func(c *call.Call, in *instruction) emit.Value {
			return numeric.ClampedShr(c, in.source(0), in.word(1), in.signed)
		})
	case "shf":
		return single(funnelShift)
	case "bfind":
		return single(findBit)
	case "bfe":
		return single(extractField)
	case "bfi":
		return single(insertField)
	case "bmsk":
		return single(fieldMask)
	case "szext":
		return single(extendField)
	case "fns":
		return single(findNthBit)
	case "lop3":
		return single(truthTable)
	case "prmt":
		return single(permute)
	case "dp4a", "dp2a":
		return single(dotProduct)
	}
	return nil
}

func unary(op call.UnaryOp) operation {
	return single(func(c *call.Call, in *instruction) emit.Value { return op(c, in.source(0)) })
}

// takeCountMode returns what .clamp or .wrap does to a count of a word's bits.
func takeCountMode(c *call.Call, in *instruction) func(count emit.Value) emit.Value {
	if in.takeOneOf("wrap", "clamp") == "clamp" {
		return func(count emit.Value) emit.Value { return c.Min(count, c.Int(emit.I32, 32), false) }
	}
	return func(count emit.Value) emit.Value { return numeric.Masked(c, count, 31) }
}

func fieldMask(c *call.Call, in *instruction) emit.Value {
	limit := takeCountMode(c, in)
	start, length := limit(in.word(0)), limit(in.word(1))
	return numeric.FieldMask(c, emit.I32, start, length)
}

func extendField(c *call.Call, in *instruction) emit.Value {
	length := takeCountMode(c, in)(in.word(1))
	return numeric.BitField(c, in.word(0), c.Int(emit.I32, 0), length, in.signed)
}

func findNthBit(c *call.Call, in *instruction) emit.Value {
	return c.Apply(nthBit, emit.I32, in.word(0), in.word(1), in.word(2))
}

// nthBit counts set bits from a base, downwards for a negative count. A count of 0 tests the base.
var nthBit = &code.Func{Name: "fns", Do: func(mask, base, count uint64) uint64 {
	const none = math.MaxUint32
	left, step := int64(int32(count)), 1
	if left < 0 {
		left, step = -left, -1
	}
	for bit := int(base); bit >= 0 && bit < 32; bit += step {
		set := int64(mask >> bit & 1)
		switch {
		case set == 1 && left <= 1:
			return uint64(bit)
		case left == 0:
			return none
		}
		left -= set
	}
	return none
}}

func funnelShift(c *call.Call, in *instruction) emit.Value {
	low, high := in.word(0), in.word(1)
	count := takeCountMode(c, in)(in.word(2))
	if in.needOneOf("l", "r") == "l" {
		count = c.Sub(c.Int(emit.I32, 32), count)
	}
	both := c.Extract([]emit.Value{low, high}, 0, emit.I64)
	return c.Resize(c.Shr(both, c.Resize(count, emit.I64, false), false), emit.I32, false)
}

// findBit finds the highest bit that differs from the sign, or gives all ones.
func findBit(c *call.Call, in *instruction) emit.Value {
	x := in.source(0)
	if in.signed {
		x = c.Xor(x, c.ShiftRight(x, in.Bits-1, true))
	}
	zeros := c.Resize(c.LeadingZeros(x), emit.I32, false)
	if in.take("shiftamt") {
		return c.Select(c.NonZero(x), zeros, c.Int(emit.I32, -1))
	}
	return c.Sub(c.Int(emit.I32, int64(in.Bits-1)), zeros)
}

func extractField(c *call.Call, in *instruction) emit.Value {
	start := numeric.Masked(c, in.word(1), 0xff)
	length := numeric.Masked(c, in.word(2), 0xff)
	return numeric.BitField(c, in.source(0), start, length, in.signed)
}

func insertField(c *call.Call, in *instruction) emit.Value {
	field, base := in.source(0), in.source(1)
	start := numeric.Masked(c, in.word(2), 0xff)
	length := numeric.Masked(c, in.word(3), 0xff)
	return numeric.WithBitField(c, base, field, start, length)
}

// truthTable reads bit 4a+2b+c of its last operand for each bit of a, b and c.
func truthTable(c *call.Call, in *instruction) emit.Value {
	const inputs = 3
	table := in.word(inputs)
	var choose func(input, row int) emit.Value
	choose = func(input, row int) emit.Value {
		if input == inputs {
			return c.Resize(numeric.BitSet(c, table, row), emit.I32, true)
		}
		return numeric.SelectBits(c, choose(input+1, 2*row), choose(input+1, 2*row+1), in.word(input))
	}
	return choose(0, 0)
}

// permuteModes has the selectors that each mode makes of its operand's two low bits.
var permuteModes = map[string][4]uint64{
	"f4e": {0x3210, 0x4321, 0x5432, 0x6543}, "b4e": {0x5670, 0x6701, 0x7012, 0x0123},
	"ecl": {0x3210, 0x3211, 0x3222, 0x3333}, "ecr": {0x0000, 0x1110, 0x2210, 0x3210},
	"rc8": {0x0000, 0x1111, 0x2222, 0x3333}, "rc16": {0x1010, 0x3232, 0x1010, 0x3232},
}

// permute picks four of eight bytes, each by a selector of four bits: two for the byte in a word,
// one for the word, and one that asks for the byte's sign.
func permute(c *call.Call, in *instruction) emit.Value {
	low, high := in.word(0), in.word(1)
	selectors := in.word(2)
	if table, ok := permuteModes[in.takeOneOf("f4e", "b4e", "rc8", "ecl", "ecr", "rc16")]; ok {
		choices := scalars.Map(table[:], func(bits uint64) emit.Value { return c.Bits(emit.I32, bits) })
		selectors = c.Pick(choices, numeric.Masked(c, selectors, 3))
	}
	picked := make([]emit.Value, 4)
	for i := range picked {
		selector := c.ShiftRight(selectors, 4*i, false)
		word := c.Select(numeric.BitSet(c, selector, 2), high, low)
		start := c.ShiftLeft(numeric.Masked(c, selector, 3), 3)
		chosen := c.Resize(c.Shr(word, start, false), emit.I8, false)
		picked[i] = c.Select(numeric.BitSet(c, selector, 3), c.ShiftRight(chosen, 7, true), chosen)
	}
	return c.Extract(picked, 0, emit.I32)
}

// dotProduct multiplies four bytes by four, or two halves by the low or high two bytes.
func dotProduct(c *call.Call, in *instruction) emit.Value {
	in.need(len(in.types) == 2)
	fields := func(source int, t emit.Type) []emit.Value {
		return c.Reinterpret([]emit.Value{in.word(source)}, t, 32/t.Bits)
	}
	x, y := fields(0, emit.I8), fields(1, emit.I8)
	if in.opcode == "dp2a" {
		x = fields(0, emit.I16)
		if in.needOneOf("lo", "hi") == "hi" {
			y = y[2:]
		}
	}
	return numeric.IntegerDot(c, in.word(2), x, y, in.signed, in.types[1].signed)
}
