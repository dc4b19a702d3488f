package replica

import (
	"math/bits"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// threadBits is a set of the bits of a thread's index in its program.
type threadBits uint64

const (
	allBits  threadBits = 1<<10 - 1
	everyBit            = ^uint64(0) // of a value
)

func calleeName(in *ir.Instr) string {
	if in.Op != ir.Call || in.Callee() == nil {
		return ""
	}
	return in.Callee().Name
}

func isThreadIndex(in *ir.Instr) bool {
	return calleeName(in) == "llvm.nvvm.read.ptx.sreg.tid.x" && in.Typ.Equal(ir.IntType(32)) && len(in.Arguments()) == 0
}

func constant(v ir.Value) (uint64, bool) {
	c, ok := v.(*ir.Const)
	if !ok || c.Typ.Kind != ir.Int || !c.IsBits() {
		return 0, false
	}
	return c.Lo, true
}

// traceBits follows some bits of a result to those of the first operand that they are copies of, if
// the instruction masks or shifts by a constant.
func traceBits(in *ir.Instr, wanted uint64) (source uint64, ok bool) {
	if !in.Op.IsBinary() {
		return 0, false
	}
	n, isConstant := constant(in.Args[1])
	switch in.Op {
	case ir.And:
		return wanted & n, isConstant
	case ir.Shl:
		return wanted & (1<<in.Typ.Bits - 1) >> n, isConstant
	case ir.LShr:
		return wanted << n, isConstant
	}
	return 0, false
}

// maxSteps bounds how far back a condition is followed, since that may lead round a loop.
const maxSteps = 10

// clearIfTrue returns bits that are clear wherever a condition holds.
func clearIfTrue(condition ir.Value, steps int) threadBits {
	in, ok := condition.(*ir.Instr)
	if !ok || len(in.Args) < 2 || steps == 0 {
		return 0
	}
	left, right := in.Args[0], in.Args[1]
	bound, isConstant := constant(right)
	switch {
	case in.Op == ir.And, in.Op == ir.Select && isFalse(in.Args[2]):
		return clearIfTrue(left, steps-1) | clearIfTrue(right, steps-1)
	case in.Op == ir.Phi:
		return onEveryPath(in, func(v ir.Value) threadBits { return clearIfTrue(v, steps-1) })
	case in.Op != ir.ICmp || !isConstant:
	case in.Pred == ir.IntEQ && bound == 0:
		return clearIfZero(left, everyBit, steps)
	case in.Pred == ir.IntULT && bound > 0:
		return clearIfZero(left, everyBit<<bits.Len64(bound-1), steps)
	}
	return 0
}

func onEveryPath(phi *ir.Instr, clearFor func(ir.Value) threadBits) threadBits {
	common := allBits
	for _, incoming := range phi.Args {
		if common != 0 {
			common &= clearFor(incoming)
		}
	}
	return common
}

func isFalse(v ir.Value) bool {
	n, isConstant := constant(v)
	return isConstant && n == 0
}

// clearIfZero returns bits that are clear wherever some bits of a value are.
func clearIfZero(v ir.Value, zeros uint64, steps int) threadBits {
	in, ok := v.(*ir.Instr)
	switch {
	case !ok || steps == 0:
		return 0
	case isThreadIndex(in):
		return threadBits(zeros) & allBits
	case in.Op == ir.Phi:
		return onEveryPath(in, func(v ir.Value) threadBits { return clearIfZero(v, zeros, steps-1) })
	case in.Op == ir.Or:
		return clearIfZero(in.Args[0], zeros, steps-1) | clearIfZero(in.Args[1], zeros, steps-1)
	}
	if source, ok := traceBits(in, zeros); ok {
		return clearIfZero(in.Args[0], source, steps-1)
	}
	return 0
}

// influenceOn returns the bits that an instruction's operands may depend on.
func influenceOn(in *ir.Instr) threadBits {
	search := influence{visited: map[*ir.Instr]uint64{}}
	search.visitOperands(in, everyBit)
	return search.found
}

type influence struct {
	visited map[*ir.Instr]uint64 // the bits of each result
	found   threadBits
}

func (s *influence) visitOperands(in *ir.Instr, wanted uint64) {
	for _, arg := range in.Args {
		if def, ok := arg.(*ir.Instr); ok && wanted&^s.visited[def] != 0 {
			s.visited[def] |= wanted
			s.visit(def, wanted)
		}
	}
}

// visit takes it that all of a program's threads go the same way, as they do in Triton.
func (s *influence) visit(in *ir.Instr, wanted uint64) {
	source, isTraced := traceBits(in, wanted)
	isGridQuery := strings.HasPrefix(calleeName(in), "llvm.nvvm.read.ptx.sreg.") && strings.Contains(calleeName(in), "ctaid.")
	switch {
	case isThreadIndex(in):
		s.found |= threadBits(wanted) & allBits
	case isGridQuery:
	case isTraced:
		s.visitOperands(in, source)
	case isPure(in), in.Op.IsBinary(), in.Op == ir.Phi, isLoad(in):
		s.visitOperands(in, everyBit)
	default:
		s.found = allBits
	}
}
