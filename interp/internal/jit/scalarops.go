package jit

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A scalarOp compiles a lane operation for one lane. A comparison leaves its result in the flags.
type (
	scalarOp   func(*scalars, *code.Instr)
	comparison func(*scalars, *code.Instr) x86.Condition
)

// bothWidths returns a table of operations, given those that stand for their 64-bit twins as well.
func bothWidths[T any](twinned, single map[lanes.Op]T) (table [lanes.NumOps]T) {
	for op, form := range twinned {
		table[op], table[op.Wide(lanes.W64)] = form, form
	}
	for op, form := range single {
		table[op] = form
	}
	return table
}

// The bytes of the float opcodes in map 0F, which the scalar and vector forms share.
const (
	floatRoot     = 0x51
	floatAnd      = 0x54
	floatOr       = 0x56
	floatXor      = 0x57
	floatAdd      = 0x58
	floatMultiply = 0x59
	floatResize   = 0x5a
	floatSubtract = 0x5c
	floatMin      = 0x5d
	floatDivide   = 0x5e
	floatMax      = 0x5f
	floatCompare  = 0xc2
)

// The modes of rounding to a whole number, without raising the inexact flag.
const (
	toEven = 8 + iota
	down
	up
	toZero
)

var scalarOps = bothWidths(map[lanes.Op]scalarOp{
	lanes.Add32:      integer(x86.Add),
	lanes.Sub32:      integer(x86.Sub),
	lanes.Mul32:      integer(x86.Multiply),
	lanes.MulAdd32:   (*scalars).multiplyAdd,
	lanes.UMulHi32:   twoRegisters(x86.UnsignedMultiply),
	lanes.SMulHi32:   twoRegisters(x86.SignedMultiply),
	lanes.UDiv32:     division(false, x86.AX),
	lanes.SDiv32:     division(true, x86.AX),
	lanes.URem32:     division(false, x86.DX),
	lanes.SRem32:     division(true, x86.DX),
	lanes.And32:      integer(x86.And),
	lanes.Or32:       integer(x86.Or),
	lanes.Xor32:      integer(x86.Xor),
	lanes.Shl32:      shift(x86.P66),
	lanes.LShr32:     shift(x86.PF2),
	lanes.AShr32:     shift(x86.PF3),
	lanes.RotL32:     (*scalars).rotate,
	lanes.UMin32:     secondIf(x86.Above),
	lanes.UMax32:     secondIf(x86.Below),
	lanes.SMin32:     secondIf(x86.Greater),
	lanes.SMax32:     secondIf(x86.Less),
	lanes.Popcount32: count(x86.Popcount),
	lanes.Clz32:      count(x86.LeadingZeros),
	lanes.Ctz32:      count(x86.TrailingZeros),
	lanes.Select32:   (*scalars).choose,

	lanes.FAdd32:       float(floatAdd),
	lanes.FSub32:       float(floatSubtract),
	lanes.FMul32:       float(floatMultiply),
	lanes.FDiv32:       float(floatDivide),
	lanes.FMulAdd32:    (*scalars).floatMultiplyAdd,
	lanes.FMA32:        (*scalars).fusedMultiplyAdd,
	lanes.FSqrt32:      floatUnary(floatRoot),
	lanes.FMin32:       floatExtreme(floatMin, floatOr),
	lanes.FMax32:       floatExtreme(floatMax, floatAnd),
	lanes.FFloor32:     round(down),
	lanes.FCeil32:      round(up),
	lanes.FTrunc32:     round(toZero),
	lanes.FRoundEven32: round(toEven),
	lanes.S32ToF32:     toFloat(true),
	lanes.U32ToF32:     toFloat(false),
	lanes.S64ToF32:     toFloat(true),
	lanes.U64ToF32:     toFloat(false),
	lanes.F32ToS32:     toInteger(true),
	lanes.F32ToU32:     toInteger(false),
}, map[lanes.Op]scalarOp{
	lanes.F64ToS64:   toInteger(true),
	lanes.F64ToU64:   toInteger(false),
	lanes.F32ToF64:   floatUnary(floatResize),
	lanes.F64ToF32:   floatUnary(floatResize),
	lanes.HalfToF32:  (*scalars).fromHalf,
	lanes.F32ToHalf:  (*scalars).toHalf,
	lanes.ZExt:       resize(x86.Load),
	lanes.SExt:       resize(x86.SignExtend),
	lanes.Low:        resize(x86.Load),
	lanes.High:       (*scalars).high,
	lanes.Pack:       (*scalars).pack,
	lanes.AndBool:    integer(x86.And),
	lanes.OrBool:     integer(x86.Or),
	lanes.XorBool:    integer(x86.Xor),
	lanes.SelectBool: (*scalars).choose,
})

var comparisons = bothWidths(map[lanes.Op]comparison{
	lanes.Eq32:  compare(x86.Equal),
	lanes.Ne32:  compare(x86.NotEqual),
	lanes.ULt32: compare(x86.Below),
	lanes.ULe32: compare(x86.BelowOrEqual),
	lanes.SLt32: compare(x86.Less),
	lanes.SLe32: compare(x86.LessOrEqual),
	lanes.FEq32: (*scalars).floatsEqual,
	lanes.FLt32: compareFloats(x86.Above),
	lanes.FLe32: compareFloats(x86.AboveOrEqual),
}, nil)

// accumulator returns where to work on an instruction's first operand, having put that there.
func (s *scalars) accumulator(in *code.Instr) x86.Reg {
	work := x86.AX
	if in.Dst != in.B && in.Dst != in.C {
		work = s.general(in.Dst, x86.AX)
	}
	s.load(work, in.A)
	return work
}

func integer(op x86.Opcode) scalarOp {
	return func(s *scalars, in *code.Instr) {
		work := s.accumulator(in)
		s.Legacy(op.W(s.isWide(in.A)), work, s.operand(in.B, x86.CX))
		s.store(in.Dst, work)
	}
}

func (s *scalars) multiplyAdd(in *code.Instr) {
	work, wide := s.accumulator(in), s.isWide(in.A)
	s.Legacy(x86.Multiply.W(wide), work, s.operand(in.B, x86.CX))
	s.Legacy(x86.Add.W(wide), work, s.operand(in.C, x86.CX))
	s.store(in.Dst, work)
}

// twoRegisters gives the upper half of a product.
func twoRegisters(multiply x86.Group) scalarOp {
	return func(s *scalars, in *code.Instr) {
		s.load(x86.AX, in.A)
		s.Unary(multiply, s.isWide(in.A), s.operand(in.B, x86.CX), 0)
		s.store(in.Dst, x86.DX)
	}
}

// division stops at the divisors on which the machine's may trap.
func division(signed bool, result x86.Reg) scalarOp {
	return func(s *scalars, in *code.Instr) {
		wide, divisor := s.isWide(in.A), x86.In(s.inGeneral(in.B, x86.CX))
		s.Unary(x86.CompareImmediate, wide, divisor, 0)
		s.JumpIf(x86.Equal, s.stop)
		s.load(x86.AX, in.A)
		if signed {
			s.Unary(x86.CompareImmediate, wide, divisor, -1)
			s.JumpIf(x86.Equal, s.stop)
			s.SpreadSign(wide)
			s.Unary(x86.SignedDivide, wide, divisor, 0)
		} else {
			s.Legacy(x86.Xor, x86.DX, x86.In(x86.DX))
			s.Unary(x86.UnsignedDivide, wide, divisor, 0)
		}
		s.store(in.Dst, result)
	}
}

// shift takes the prefix that tells BMI2's three shifts apart.
func shift(kind x86.Prefix) scalarOp {
	return func(s *scalars, in *code.Instr) {
		op := x86.Opcode{Prefix: kind, Map: x86.M0F38, Byte: 0xf7, Wide: s.isWide(in.A)}
		result := s.general(in.Dst, x86.AX)
		s.VEX(op, x86.XMM, result, s.inGeneral(in.B, x86.CX), s.operand(in.A, x86.AX))
		s.store(in.Dst, result)
	}
}

func (s *scalars) rotate(in *code.Instr) {
	s.load(x86.CX, in.B)
	work := s.accumulator(in)
	s.Unary(x86.RotateByCL, s.isWide(in.A), x86.In(work), 0)
	s.store(in.Dst, work)
}

// secondIf gives the second operand if the first compares so with it, and otherwise the first.
func secondIf(c x86.Condition) scalarOp {
	return func(s *scalars, in *code.Instr) {
		work, wide := s.accumulator(in), s.isWide(in.A)
		second := s.operand(in.B, x86.CX)
		s.Legacy(x86.Compare.W(wide), work, second)
		s.Legacy(x86.MoveIf(c).W(wide), work, second)
		s.store(in.Dst, work)
	}
}

func count(op x86.Opcode) scalarOp {
	return func(s *scalars, in *code.Instr) { resize(op.W(s.isWide(in.A)))(s, in) }
}

// resize compiles an operation that is one instruction with one operand.
func resize(op x86.Opcode) scalarOp {
	return func(s *scalars, in *code.Instr) {
		result := s.general(in.Dst, x86.AX)
		s.Legacy(op, result, s.operand(in.A, x86.AX))
		s.store(in.Dst, result)
	}
}

func (s *scalars) choose(in *code.Instr) {
	s.load(x86.AX, in.C)
	chosen := s.operand(in.B, x86.CX)
	s.Legacy(x86.MoveIf(s.test(in.A)).W(s.isWide(in.Dst)), x86.AX, chosen)
	s.store(in.Dst, x86.AX)
}

func (s *scalars) high(in *code.Instr) {
	s.load(x86.AX, in.A)
	s.Unary(x86.ShiftRight, true, x86.In(x86.AX), 32)
	s.store(in.Dst, x86.AX)
}

func (s *scalars) pack(in *code.Instr) {
	s.load(x86.AX, in.B)
	s.Unary(x86.ShiftLeft, true, x86.In(x86.AX), 32)
	s.Legacy(x86.Or.W(true), x86.AX, x86.In(s.inGeneral(in.A, x86.CX)))
	s.store(in.Dst, x86.AX)
}

func compare(c x86.Condition) comparison {
	return func(s *scalars, in *code.Instr) x86.Condition {
		s.Legacy(x86.Compare.W(s.isWide(in.A)), s.inGeneral(in.A, x86.AX), s.operand(in.B, x86.CX))
		return c
	}
}

// onFloat returns the scalar form of a float opcode, for a register's width.
func (s *scalars) onFloat(opcode byte, like code.Reg) x86.Opcode {
	if s.isWide(like) {
		return x86.Opcode{Prefix: x86.PF2, Map: x86.M0F, Byte: opcode}
	}
	return x86.Opcode{Prefix: x86.PF3, Map: x86.M0F, Byte: opcode}
}

// order sets the flags as for unsigned integers, or to Unordered.
func (s *scalars) order(like code.Reg, a, b x86.Reg) {
	op := x86.Opcode{Map: x86.M0F, Byte: 0x2e}
	if s.isWide(like) {
		op.Prefix = x86.P66
	}
	s.VEX(op, x86.XMM, a, 0, x86.In(b))
}

// storeNumber stores vector register 0, unless it is a NaN, whose bits the interpreter pins.
func (s *scalars) storeNumber(result code.Reg) {
	s.order(result, 0, 0)
	s.JumpIf(x86.Unordered, s.stop)
	s.storeVector(result, 0)
}

func float(opcode byte) scalarOp {
	return func(s *scalars, in *code.Instr) {
		s.VEX(s.onFloat(opcode, in.A), x86.XMM, 0, s.inVector(in.A, 0), x86.In(s.inVector(in.B, 1)))
		s.storeNumber(in.Dst)
	}
}

func floatUnary(opcode byte) scalarOp {
	return func(s *scalars, in *code.Instr) {
		a := s.inVector(in.A, 0)
		s.VEX(s.onFloat(opcode, in.A), x86.XMM, 0, a, x86.In(a))
		s.storeNumber(in.Dst)
	}
}

func (s *scalars) floatMultiplyAdd(in *code.Instr) {
	s.VEX(s.onFloat(floatMultiply, in.A), x86.XMM, 0, s.inVector(in.A, 0), x86.In(s.inVector(in.B, 1)))
	s.VEX(s.onFloat(floatAdd, in.A), x86.XMM, 0, 0, x86.In(s.inVector(in.C, 1)))
	s.storeNumber(in.Dst)
}

func (s *scalars) fusedMultiplyAdd(in *code.Instr) {
	op := x86.Opcode{Prefix: x86.P66, Map: x86.M0F38, Byte: 0xb9, Wide: s.isWide(in.A)}
	s.VEX(copyVector, x86.XMM, 0, 0, x86.In(s.inVector(in.C, 0)))
	s.VEX(op, x86.XMM, 0, s.inVector(in.A, 1), x86.In(s.inVector(in.B, 2)))
	s.storeNumber(in.Dst)
}

// floatExtreme merges the results for both orders of the operands, which settles the sign of zero.
func floatExtreme(opcode, merge byte) scalarOp {
	return func(s *scalars, in *code.Instr) {
		a, b := s.inVector(in.A, 1), s.inVector(in.B, 2)
		s.order(in.A, a, b)
		s.JumpIf(x86.Unordered, s.stop)
		s.VEX(s.onFloat(opcode, in.A), x86.XMM, 0, a, x86.In(b))
		s.VEX(s.onFloat(opcode, in.A), x86.XMM, 1, b, x86.In(a))
		s.VEX(x86.Opcode{Map: x86.M0F, Byte: merge}, x86.XMM, 0, 0, x86.In(1))
		s.storeVector(in.Dst, 0)
	}
}

func round(mode byte) scalarOp {
	return func(s *scalars, in *code.Instr) {
		op := x86.Opcode{Prefix: x86.P66, Map: x86.M0F3A, Byte: 0x0a}
		if s.isWide(in.A) {
			op.Byte = 0x0b
		}
		a := s.inVector(in.A, 0)
		s.VEX(op, x86.XMM, 0, a, x86.In(a))
		s.Bytes(mode)
		s.storeNumber(in.Dst)
	}
}

func (s *scalars) floatsEqual(in *code.Instr) x86.Condition {
	s.VEX(s.onFloat(floatCompare, in.A), x86.XMM, 0, s.inVector(in.A, 0), x86.In(s.inVector(in.B, 1)))
	s.Bytes(equal)
	s.VEX(fromVector, x86.XMM, 0, 0, x86.In(x86.AX))
	s.Legacy(x86.Test, x86.AX, x86.In(x86.AX))
	return x86.NotEqual
}

// compareFloats compares the second operand with the first, since a NaN sets the flags as for less.
func compareFloats(swapped x86.Condition) comparison {
	return func(s *scalars, in *code.Instr) x86.Condition {
		s.order(in.A, s.inVector(in.B, 1), s.inVector(in.A, 0))
		return swapped
	}
}

// toFloat converts an unsigned integer as a signed one of 64 bits, if it fits.
func toFloat(signed bool) scalarOp {
	return func(s *scalars, in *code.Instr) {
		const convert = 0x2a
		a := s.inGeneral(in.A, x86.AX)
		if !signed {
			s.Legacy(x86.Test.W(true), a, x86.In(a))
			s.JumpIf(x86.Negative, s.stop)
		}
		s.VEX(x86.Opcode{Map: x86.M0F, Byte: floatXor}, x86.XMM, 0, 0, x86.In(0))
		s.VEX(s.onFloat(convert, in.Dst).W(!signed || s.isWide(in.A)), x86.XMM, 0, 0, x86.In(a))
		s.storeVector(in.Dst, 0)
	}
}

// toInteger stops where the result would saturate. The machine then gives the least signed integer.
func toInteger(signed bool) scalarOp {
	return func(s *scalars, in *code.Instr) {
		const truncate = 0x2c
		wide := !signed || s.isWide(in.Dst)
		s.VEX(s.onFloat(truncate, in.A).W(wide), x86.XMM, x86.AX, 0, x86.In(s.inVector(in.A, 0)))
		if signed {
			s.Unary(x86.CompareImmediate, wide, x86.In(x86.AX), 1)
			s.JumpIf(x86.Overflow, s.stop)
		} else {
			s.MoveImmediate(x86.CX, int64(min(s.f.Classes[in.Dst].Mask(), math.MaxInt64)))
			s.Legacy(x86.Compare.W(true), x86.AX, x86.In(x86.CX))
			s.JumpIf(x86.Above, s.stop)
		}
		s.store(in.Dst, x86.AX)
	}
}

var (
	halfToFloat = x86.Opcode{Prefix: x86.P66, Map: x86.M0F38, Byte: 0x13}
	floatToHalf = x86.Opcode{Prefix: x86.P66, Map: x86.M0F3A, Byte: 0x1d}
)

func (s *scalars) fromHalf(in *code.Instr) {
	s.VEX(halfToFloat, x86.XMM, 0, 0, x86.In(s.inVector(in.A, 0)))
	s.storeNumber(in.Dst)
}

func (s *scalars) toHalf(in *code.Instr) {
	a := s.inVector(in.A, 0)
	s.order(in.A, a, a)
	s.JumpIf(x86.Unordered, s.stop)
	s.VEX(floatToHalf, x86.XMM, a, 0, x86.In(0))
	s.Bytes(toEven)
	s.VEX(fromVector, x86.XMM, 0, 0, x86.In(x86.AX))
	s.Legacy(x86.Loads[2], x86.AX, x86.In(x86.AX))
	s.store(in.Dst, x86.AX)
}
