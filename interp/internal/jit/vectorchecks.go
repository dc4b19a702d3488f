package jit

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// otherSteps holds the instructions of a Run that are not lane operations.
var otherSteps = [code.NumOps]struct {
	compile vectorOp
	mayFail bool
}{
	code.CheckedAdd:     {checkedSum(lanes.Add32, sumOverflows), true},
	code.CheckedSub:     {checkedSum(lanes.Sub32, differenceOverflows), true},
	code.CheckedMul:     {(*step).checkedProduct, true},
	code.Guard:          {(*step).guard, true},
	code.RequireDivisor: {(*step).require, true},
	code.RequireAlive:   {(*step).require, true},
	code.Freeze:         {compile: func(s *step) { s.copy(s.A) }},
	code.Use:            {compile: func(*step) {}},
}

// The truth tables, on the sign bits of the result and the two operands, of an overflow.
const (
	sumOverflows        = 0b0001_1000
	differenceOverflows = 0b0010_0100
)

// stopIfAny ends the run if an active lane is in spareMask.
func (s *step) stopIfAny() {
	s.VEX(s.onMasks(maskLoad), x86.XMM, anotherMask, 0, x86.At(activeLanes, 0).Plus(maskIndex, 0))
	s.VEX(s.onMasks(maskTest), x86.XMM, spareMask, 0, x86.In(anotherMask))
	s.JumpIf(x86.NotEqual, s.stop)
}

func (s *step) require() {
	s.VEX(s.onMasks(maskNot), x86.XMM, spareMask, 0, s.operand(s.A))
	s.stopIfAny()
}

func (s *step) guard() {
	s.require()
	s.copy(s.B)
}

func (s *step) copy(from code.Reg) {
	if s.class == lanes.Bool {
		s.VEX(s.onMasks(maskLoad), x86.XMM, s.to, 0, s.operand(from))
	} else {
		s.emit(loadVector, s.to, 0, s.operand(from))
	}
}

func checkedSum(plain lanes.Op, overflows byte) vectorOp {
	return func(s *step) {
		byTruthTable, signsToMask := in0F3A(0x25), x86.Opcode{Prefix: x86.PF3, Map: x86.M0F38, Byte: 0x39}
		vectorOps[plain.Wide(s.class)](s)
		s.emit(loadVector, spare, 0, x86.In(s.to))
		s.emit(byTruthTable, spare, s.load(s.A), s.operand(s.B))
		s.Bytes(overflows)
		s.emit(s.sized(signsToMask), spareMask, 0, x86.In(spare))
		s.stopIfAny()
	}
}

// checkedProduct works the product out in floats too, and stops wherever that is near the limit.
func (s *step) checkedProduct() {
	const nearly, greaterMagnitude = 0.999, 0b1011 // a mode of VRANGEPS
	convert, limit := in0F(x86.NP, 0x5b), uint64(math.Float32bits(nearly*(1<<31)))
	if s.class == lanes.W64 {
		convert, limit = in0F(x86.PF3, 0xe6), math.Float64bits(nearly*(1<<63))
	}
	vectorOps[lanes.Mul32.Wide(s.class)](s)
	s.emit(s.sized(convert), spare, 0, s.operand(s.A))
	s.emit(s.sized(convert), another, 0, s.operand(s.B))
	s.emit(onFloats(floatMultiply, s.class), spare, spare, x86.In(another))
	s.emit(s.sized(in0F3A(0x50)), spare, spare, x86.In(spare))
	s.Bytes(greaterMagnitude)
	s.broadcast(another, s.class, limit, allLanes)
	s.emit(onFloats(floatCompare, s.class), spareMask, spare, x86.In(another))
	s.Bytes(floatsAtLeast)
	s.stopIfAny()
}
