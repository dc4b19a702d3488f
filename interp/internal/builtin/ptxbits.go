package builtin

import "github.com/oclsim/oclsim/interp/internal/emit"

func ptxBits(opcode string) ptxOp {
	var f func(in *ptxInstr) emit.Value
	switch opcode {
	case "and", "or", "xor":
		f = func(in *ptxInstr) emit.Value { return combiner(opcode, false)(in.Builder, in.source(0), in.source(1)) }
	case "not":
		f = func(in *ptxInstr) emit.Value { return in.Not(in.source(0)) }
	case "cnot":
		f = func(in *ptxInstr) emit.Value { return in.Resize(in.Not(in.NonZero(in.source(0))), in.Type, false) }
	case "popc":
		f = func(in *ptxInstr) emit.Value { return in.Popcount(in.source(0)) }
	case "clz":
		f = func(in *ptxInstr) emit.Value { return in.LeadingZeros(in.source(0)) }
	case "brev":
		f = func(in *ptxInstr) emit.Value { return in.BitReverse(in.source(0)) }
	case "shl":
		f = func(in *ptxInstr) emit.Value { return in.shiftedOut(in.source(0), in.word(1), true, false) }
	case "shr":
		f = func(in *ptxInstr) emit.Value { return in.shiftedOut(in.source(0), in.word(1), false, in.isSigned) }
	case "shf":
		f = ptxFunnelShift
	case "bfind":
		f = ptxFindBit
	case "bfe":
		f = ptxExtractField
	case "bfi":
		f = ptxInsertField
	case "lop3":
		f = ptxTruthTable
	case "prmt":
		f = ptxPermute
	case "dp4a", "dp2a":
		f = ptxDot
	default:
		return nil
	}
	return single(f)
}

// shiftedOut shifts by an I32 count of any size.
func (c *Call) shiftedOut(x, count emit.Value, left, signed bool) emit.Value {
	last := c.int32(int64(x.Type.Bits - 1))
	limited := c.Resize(c.Min(count, last, false), x.Type, false)
	if signed {
		return c.Shr(x, limited, true)
	}
	shifted := c.Shr(x, limited, false)
	if left {
		shifted = c.Shl(x, limited)
	}
	return c.Select(c.Less(last, count, false), c.Int(x.Type, 0), shifted)
}

func ptxFunnelShift(in *ptxInstr) emit.Value {
	count := in.masked(in.word(2), 31)
	if in.take("wrap", "clamp") == "clamp" {
		count = in.Min(in.word(2), in.int32(32), false)
	}
	if in.take("l", "r") == "l" {
		count = in.Sub(in.int32(32), count)
	}
	both := in.Extract([]emit.Value{in.word(0), in.word(1)}, 0, emit.I64)
	return in.Resize(in.Shr(both, in.Resize(count, emit.I64, false), false), emit.I32, false)
}

// ptxFindBit finds the highest bit that differs from the sign, or gives all ones.
func ptxFindBit(in *ptxInstr) emit.Value {
	x := in.source(0)
	if in.isSigned {
		x = in.Xor(x, in.ShiftRight(x, in.Type.Bits-1, true))
	}
	zeros := in.Resize(in.LeadingZeros(x), emit.I32, false)
	if in.has("shiftamt") {
		return in.Select(in.NonZero(x), zeros, in.int32(-1))
	}
	return in.Sub(in.int32(int64(in.Type.Bits-1)), zeros)
}

func ptxExtractField(in *ptxInstr) emit.Value {
	start, length := in.masked(in.word(1), 0xff), in.masked(in.word(2), 0xff)
	return in.bitField(in.source(0), start, length, in.isSigned)
}

// bitField returns length bits of x from start on. Both are I32 and may pass its width.
func (c *Call) bitField(x, start, length emit.Value, signed bool) emit.Value {
	mask := c.lowMask(x.Type, length)
	field := c.And(c.shiftedOut(x, start, false, signed), mask)
	if !signed {
		return field
	}
	sign := c.Xor(mask, c.ShiftRight(mask, 1, false))
	return c.Sub(c.Xor(field, sign), sign)
}

func ptxInsertField(in *ptxInstr) emit.Value {
	start, length := in.masked(in.word(2), 0xff), in.masked(in.word(3), 0xff)
	mask := in.shiftedOut(in.lowMask(in.Type, length), start, true, false)
	return in.selectBits(in.source(1), in.shiftedOut(in.source(0), start, true, false), mask)
}

// ptxTruthTable reads bit 4a+2b+c of its last operand for each bit of a, b and c.
func ptxTruthTable(in *ptxInstr) emit.Value {
	var choose func(operand, index int) emit.Value
	choose = func(operand, index int) emit.Value {
		if operand == 3 {
			return in.Resize(in.bitSet(in.word(3), index), emit.I32, true)
		}
		return in.selectBits(choose(operand+1, 2*index), choose(operand+1, 2*index+1), in.word(operand))
	}
	return choose(0, 0)
}

// ptxPermute picks four of eight bytes. The top bit of a selector asks for the byte's sign.
func ptxPermute(in *ptxInstr) emit.Value {
	bytes := make([]emit.Value, 4)
	for i := range bytes {
		selector := in.ShiftRight(in.word(2), 4*i, false)
		chosen := in.byteOf(in.word(0), in.word(1), selector)
		bytes[i] = in.Select(in.bitSet(selector, 3), in.ShiftRight(chosen, 7, true), chosen)
	}
	return in.Extract(bytes, 0, emit.I32)
}

// byteOf returns the byte of two words that the low three bits of an I32 select.
func (c *Call) byteOf(low, high, selector emit.Value) emit.Value {
	word := c.Select(c.bitSet(selector, 2), high, low)
	return c.Resize(c.Shr(word, c.ShiftLeft(c.masked(selector, 3), 3), false), emit.I8, false)
}

func ptxDot(in *ptxInstr) emit.Value {
	in.need(len(in.types) == 2)
	x, y := in.Reinterpret([]emit.Value{in.word(0)}, emit.I8, 4), in.Reinterpret([]emit.Value{in.word(1)}, emit.I8, 4)
	if in.opcode == "dp2a" {
		if x = in.Reinterpret([]emit.Value{in.word(0)}, emit.I16, 2); in.take("lo", "hi") == "hi" {
			y = y[2:]
		}
	}
	sum := in.word(2)
	for i := range x {
		sum = in.MulAdd(in.Resize(x[i], emit.I32, in.isSigned), in.Resize(y[i], emit.I32, in.types[1].isSigned), sum)
	}
	return sum
}
