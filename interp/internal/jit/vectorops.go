package jit

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A step is a lane operation of a Run. Its operands have been loaded, except that the last may be a
// broadcast. Its result goes to a register that holds none of them.
type step struct {
	*vectors
	*code.Instr
	to    x86.Reg
	class lanes.Class // of the last operand
}

type vectorOp func(*step)

// The predicates of comparisons. Integers share those that are not named for floats.
const (
	equal           = 0
	less            = 1
	lessOrEqual     = 2
	floatsUnordered = 3
	notEqual        = 4
	floatsAtLeast   = 13
)

func in0F(prefix x86.Prefix, opcode byte) x86.Opcode {
	return x86.Opcode{Prefix: prefix, Map: x86.M0F, Byte: opcode}
}

func in0F38(opcode byte) x86.Opcode { return x86.Opcode{Prefix: x86.P66, Map: x86.M0F38, Byte: opcode} }

func in0F3A(opcode byte) x86.Opcode { return x86.Opcode{Prefix: x86.P66, Map: x86.M0F3A, Byte: opcode} }

// onFloats returns the vector form of a float opcode.
func onFloats(opcode byte, class lanes.Class) x86.Opcode {
	if class == lanes.W64 {
		return in0F(x86.P66, opcode).W(true)
	}
	return in0F(x86.NP, opcode)
}

// The opcodes that several operations use. The W bit chooses the width, where there is one opcode for both.
var (
	add32, add64    = in0F(x86.P66, 0xfe), in0F(x86.P66, 0xd4)
	multiplyVectors = in0F38(0x40)
	andVectors      = in0F(x86.P66, 0xdb)
	orVectors       = in0F(x86.P66, 0xeb)
	compareSigned   = in0F3A(0x1f)
	compareUnsigned = in0F3A(0x1e)
	blend           = in0F38(0x64)
	widen32         = in0F38(0x35)
	widen16         = in0F38(0x33)
	narrow64        = x86.Opcode{Prefix: x86.PF3, Map: x86.M0F38, Byte: 0x35}
	narrow32        = x86.Opcode{Prefix: x86.PF3, Map: x86.M0F38, Byte: 0x33}
	shiftHalves     = in0F(x86.P66, 0x73).W(true)
)

// The reg field says which way shiftHalves goes.
const shiftsRight, shiftsLeft = 2, 6

var vectorOps = bothWidths(map[lanes.Op]vectorOp{
	lanes.Mul32:      binary(multiplyVectors),
	lanes.MulAdd32:   (*step).multiplyAdd,
	lanes.And32:      binary(andVectors),
	lanes.Or32:       binary(orVectors),
	lanes.Xor32:      binary(in0F(x86.P66, 0xef)),
	lanes.Shl32:      shiftEach(in0F38(0x47)),
	lanes.LShr32:     shiftEach(in0F38(0x45)),
	lanes.AShr32:     shiftEach(in0F38(0x46)),
	lanes.RotL32:     binary(in0F38(0x15)),
	lanes.UMin32:     binary(in0F38(0x3b)),
	lanes.UMax32:     binary(in0F38(0x3f)),
	lanes.SMin32:     binary(in0F38(0x39)),
	lanes.SMax32:     binary(in0F38(0x3d)),
	lanes.Popcount32: unary(in0F38(0x55)),
	lanes.Clz32:      unary(in0F38(0x44)),
	lanes.Eq32:       binary(compareSigned, equal),
	lanes.Ne32:       binary(compareSigned, notEqual),
	lanes.ULt32:      binary(compareUnsigned, less),
	lanes.ULe32:      binary(compareUnsigned, lessOrEqual),
	lanes.SLt32:      binary(compareSigned, less),
	lanes.SLe32:      binary(compareSigned, lessOrEqual),
	lanes.Select32:   (*step).choose,

	lanes.FAdd32:       floats(floatAdd),
	lanes.FSub32:       floats(floatSubtract),
	lanes.FMul32:       floats(floatMultiply),
	lanes.FDiv32:       floats(floatDivide),
	lanes.FMulAdd32:    (*step).floatMultiplyAdd,
	lanes.FMA32:        (*step).fusedMultiplyAdd,
	lanes.FSqrt32:      func(s *step) { s.emit(onFloats(floatRoot, s.class), s.to, 0, s.operand(s.A)) },
	lanes.FMin32:       extreme(lesserNumber),
	lanes.FMax32:       extreme(greaterNumber),
	lanes.FFloor32:     roundEach(down),
	lanes.FCeil32:      roundEach(up),
	lanes.FTrunc32:     roundEach(toZero),
	lanes.FRoundEven32: roundEach(toEven),
	lanes.FEq32:        floats(floatCompare, equal),
	lanes.FLt32:        floats(floatCompare, less),
	lanes.FLe32:        floats(floatCompare, lessOrEqual),
}, map[lanes.Op]vectorOp{
	lanes.Add32:      binary(add32),
	lanes.Add64:      binary(add64),
	lanes.Sub32:      binary(in0F(x86.P66, 0xfa)),
	lanes.Sub64:      binary(in0F(x86.P66, 0xfb)),
	lanes.S32ToF32:   unary(in0F(x86.NP, 0x5b)),
	lanes.S64ToF32:   unary(in0F(x86.NP, 0x5b)),
	lanes.U32ToF32:   unary(in0F(x86.PF2, 0x7a)),
	lanes.U64ToF32:   unary(in0F(x86.PF2, 0x7a)),
	lanes.S32ToF64:   widening(in0F(x86.PF3, 0xe6)),
	lanes.S64ToF64:   unary(in0F(x86.PF3, 0xe6)),
	lanes.U32ToF64:   widening(in0F(x86.PF3, 0x7a)),
	lanes.U64ToF64:   unary(in0F(x86.PF3, 0x7a)),
	lanes.F32ToS32:   (*step).toSigned,
	lanes.F32ToU32:   (*step).toUnsigned,
	lanes.F32ToF64:   widening(in0F(x86.NP, floatResize)),
	lanes.F64ToF32:   unary(in0F(x86.P66, floatResize)),
	lanes.HalfToF32:  (*step).fromHalf,
	lanes.F32ToHalf:  (*step).toHalf,
	lanes.ZExt:       widening(widen32),
	lanes.SExt:       widening(in0F38(0x25)),
	lanes.Low:        func(s *step) { s.emit(narrow64, s.load(s.A), 0, x86.In(s.to)) },
	lanes.High:       (*step).high,
	lanes.Pack:       (*step).pack,
	lanes.AndBool:    masks(maskAnd),
	lanes.OrBool:     masks(maskOr),
	lanes.XorBool:    masks(maskXor),
	lanes.SelectBool: (*step).chooseMask,
})

// emit appends an instruction on vectors of the step's class.
func (s *step) emit(op x86.Opcode, reg, source x86.Reg, rm x86.Operand) {
	s.EVEX(op, s.lengthOf(s.class), reg, source, rm, allLanes)
}

// sized returns an opcode for integers of the step's class.
func (s *step) sized(op x86.Opcode) x86.Opcode { return op.W(s.class == lanes.W64) }

func binary(op x86.Opcode, immediate ...byte) vectorOp {
	return func(s *step) {
		s.emit(s.sized(op), s.to, s.load(s.A), s.operand(s.B))
		s.Bytes(immediate...)
	}
}

func unary(op x86.Opcode) vectorOp {
	return func(s *step) { s.emit(s.sized(op), s.to, 0, s.operand(s.A)) }
}

func widening(op x86.Opcode) vectorOp {
	return func(s *step) { s.EVEX(op, x86.ZMM, s.to, 0, s.operand(s.A), allLanes) }
}

func (s *step) multiplyAdd() {
	add := add32
	if s.class == lanes.W64 {
		add = add64
	}
	s.emit(s.sized(multiplyVectors), s.to, s.load(s.A), s.operand(s.B))
	s.emit(s.sized(add), s.to, s.to, s.operand(s.C))
}

// shiftEach wraps the counts, where the machine would saturate them.
func shiftEach(op x86.Opcode) vectorOp {
	return func(s *step) {
		counts, most := s.operand(s.B), uint64(8*s.class.ChunkBytes()/lanes.Chunk-1)
		if constant, isConstant := s.f.ConstantIn(s.B); !isConstant || constant.Bits > most {
			s.broadcast(spare, s.class, most, allLanes)
			s.emit(s.sized(andVectors), spare, spare, counts)
			counts = x86.In(spare)
		}
		s.emit(s.sized(op), s.to, s.load(s.A), counts)
	}
}

func (s *step) choose() {
	s.VEX(s.onMasks(maskNot), x86.XMM, spareMask, 0, s.operand(s.A))
	s.EVEX(s.sized(blend), s.lengthOf(s.class), s.to, s.load(s.B), s.operand(s.C), spareMask)
}

func floats(opcode byte, immediate ...byte) vectorOp {
	return func(s *step) {
		s.emit(onFloats(opcode, s.class), s.to, s.load(s.A), s.operand(s.B))
		s.Bytes(immediate...)
	}
}

func (s *step) floatMultiplyAdd() {
	floats(floatMultiply)(s)
	s.emit(onFloats(floatAdd, s.class), s.to, s.to, s.operand(s.C))
}

func (s *step) fusedMultiplyAdd() {
	s.emit(loadVector, s.to, 0, s.operand(s.A))
	s.emit(s.sized(in0F38(0xa8)), s.to, s.load(s.B), s.operand(s.C))
}

// The modes of VRANGEPS that order -0 before +0.
const lesserNumber, greaterNumber = 4, 5

// extreme sees to NaNs itself, since the machine would pass on a signalling one.
func extreme(mode byte) vectorOp {
	return func(s *step) {
		s.emit(s.sized(blend), another, s.load(s.A), s.operand(s.B)) // with no mask, a copy of the second
		a, b := s.load(s.A), another
		s.emit(s.sized(in0F3A(0x50)), s.to, a, x86.In(b))
		s.Bytes(mode)
		for _, pair := range [...][2]x86.Reg{{a, b}, {b, a}} {
			s.findNaNs(pair[0], s.class)
			s.EVEX(onFloats(loadVector.Byte, s.class), s.lengthOf(s.class), s.to, 0, x86.In(pair[1]), spareMask)
		}
	}
}

func roundEach(mode byte) vectorOp {
	return func(s *step) {
		op := in0F3A(0x08)
		if s.class == lanes.W64 {
			op = in0F3A(0x09)
		}
		unary(op)(s)
		s.Bytes(mode)
	}
}

// toSigned mends the results of NaN and of large numbers, for which the machine gives the least integer.
func (s *step) toSigned() {
	a := s.load(s.A)
	unary(in0F(x86.PF3, 0x5b))(s)
	s.broadcast(spare, s.class, uint64(math.Float32bits(1<<31)), allLanes)
	s.emit(onFloats(floatCompare, s.class), spareMask, a, x86.In(spare))
	s.Bytes(floatsAtLeast)
	s.broadcast(s.to, s.class, math.MaxInt32, spareMask)
	s.findNaNs(a, s.class)
	s.broadcast(s.to, s.class, 0, spareMask)
}

// toUnsigned takes the greater of the operand and 0, which is 0 for a NaN too.
func (s *step) toUnsigned() {
	s.broadcast(spare, s.class, 0, allLanes)
	s.emit(onFloats(floatMax, s.class), spare, s.load(s.A), x86.In(spare))
	s.emit(in0F(x86.NP, 0x78), s.to, 0, x86.In(spare))
}

func (s *step) fromHalf() {
	s.emit(narrow32, s.load(s.A), 0, x86.In(spare))
	s.emit(halfToFloat, s.to, 0, x86.In(spare))
}

func (s *step) toHalf() {
	s.emit(loadVector, spare, 0, s.operand(s.A))
	s.pinIn(spare, s.class)
	s.emit(floatToHalf, spare, 0, x86.In(another))
	s.Bytes(toEven)
	s.emit(widen16, s.to, 0, x86.In(another))
}

func (s *step) high() {
	s.emit(shiftHalves, shiftsRight, spare, s.operand(s.A))
	s.Bytes(32)
	s.emit(narrow64, spare, 0, x86.In(s.to))
}

func (s *step) pack() {
	s.class = lanes.W64
	s.emit(widen32, spare, 0, s.operand(s.B))
	s.emit(shiftHalves, shiftsLeft, spare, x86.In(spare))
	s.Bytes(32)
	s.emit(widen32, s.to, 0, s.operand(s.A))
	s.emit(s.sized(orVectors), s.to, s.to, x86.In(spare))
}

func masks(opcode byte) vectorOp {
	return func(s *step) { s.VEX(s.onMasks(opcode), x86.YMM, s.to, s.load(s.A), s.operand(s.B)) }
}

func (s *step) chooseMask() {
	masks(maskAnd)(s)
	s.VEX(s.onMasks(maskAndNot), x86.YMM, spareMask, s.load(s.A), s.operand(s.C))
	s.VEX(s.onMasks(maskOr), x86.YMM, s.to, s.to, x86.In(spareMask))
}
