package main

import (
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/oclsim/oclsim/interp/internal/lanes/gen/formula"
)

// A program is one long chain of dependent steps, so its loop interleaves as many vectors as the
// registers hold. Values that do not fit even for one vector wait on the stack.

const freeRegisters = 13 // of 16: steps need a few for their own operands

func (l *vectorLoop) runProgram(program []*formula.Node) {
	if i := slices.IndexFunc(program, func(n *formula.Node) bool { return n.Step == formula.Rare }); i >= 0 {
		unfit := newEvaluator(l.op, formula.Schedule(program[i].Args[0]))
		l.guard(func(a, b, _ Op) Op { return unfit.run([][]Op{{a, b}})[0] })
	}
	e := newEvaluator(l.op, program)
	vectors := 4
	for vectors > 1 && vectors*e.pressure() > freeRegisters {
		vectors /= 2
	}
	e.spillTo(freeRegisters)
	dst := loadWord(field(l.args, "Args_Dst", 0))
	size := bitsOf(l.result()) / 8
	l.eachChunk(func() {
		lane, loop := GP64(), newLabel("lanes")
		XORL(lane.As32(), lane.As32())
		place(loop)
		inputs := make([][]Op, vectors)
		for v := range inputs {
			for i, t := range l.operands() {
				inputs[v] = append(inputs[v], indexed(Mem{Base: l.source[i], Disp: v * bitsOf(t) / 2}, lane, bitsOf(t)/8))
			}
		}
		for v, result := range e.run(inputs) {
			result = choose(64, isNaN(64, result), quietNaN(64), result)
			if size == 4 {
				result = half(VCVTPD2PSY, result)
			}
			VMOVDQU(result, indexed(Mem{Base: dst, Disp: 4 * v * size}, lane, size))
		}
		ADDQ(U8(4*vectors), lane)
		CMPQ(lane, U8(chunk))
		JNE(loop)
		ADDQ(U32(chunk*size), dst)
	})
	finish()
}

type evaluator struct {
	operands []string
	steps    []*formula.Node
	lastUse  map[*formula.Node]int
	spilled  map[*formula.Node]bool
}

func newEvaluator(o op, program []*formula.Node) *evaluator {
	e := &evaluator{operands: o.operands(), lastUse: map[*formula.Node]int{}, spilled: map[*formula.Node]bool{}}
	e.steps = formula.Schedule(forVectors(program[len(program)-1], map[*formula.Node]*formula.Node{}))
	for i, n := range e.steps {
		for _, arg := range n.Args {
			e.lastUse[arg] = i
		}
	}
	return e
}

// spillTo moves the values that are needed latest to the stack, until the rest fit the registers.
func (e *evaluator) spillTo(registers int) {
	for e.pressure() > registers {
		latest := slices.MaxFunc(e.mostLive(), func(a, b *formula.Node) int { return e.lastUse[a] - e.lastUse[b] })
		e.spilled[latest] = true
	}
}

// The Bits of a fused multiply-add say which of its terms are negated.
const (
	negatedProduct = 1
	negatedAddend  = 2
)

// negations has what negating each operand of a fused multiply-add does.
var negations = [...]uint64{negatedProduct, negatedProduct, negatedAddend}

// forVectors drops the rare cases, tests of the sign bit, and negations that a fused multiply-add
// can absorb.
func forVectors(n *formula.Node, done map[*formula.Node]*formula.Node) *formula.Node {
	if n.Step == formula.Rare {
		return forVectors(n.Args[1], done)
	}
	if done[n] == nil {
		c := &formula.Node{Step: n.Step, Bits: n.Bits}
		for i, arg := range n.Args {
			if arg.Step == formula.Negative {
				arg = arg.Args[0]
			} else if n.Step == formula.FMA && arg.Step == formula.Neg {
				arg = arg.Args[0]
				c.Bits ^= negations[i]
			}
			c.Args = append(c.Args, forVectors(arg, done))
		}
		done[n] = c
	}
	return done[n]
}

func (e *evaluator) inRegister(n *formula.Node) bool {
	readInPlace := n.Step == formula.Input && e.operands[n.Bits] == "float64"
	return n.Step != formula.Constant && !readInPlace && !e.spilled[n]
}

// mostLive returns the values in registers at the step that has most.
func (e *evaluator) mostLive() (most []*formula.Node) {
	var live []*formula.Node
	for i, n := range e.steps {
		live = slices.DeleteFunc(live, func(m *formula.Node) bool { return e.lastUse[m] <= i })
		if e.inRegister(n) {
			live = append(live, n)
		}
		if len(live) > len(most) {
			most = slices.Clone(live)
		}
	}
	return most
}

func (e *evaluator) pressure() int { return len(e.mostLive()) }

// run computes a result for each set of inputs.
func (e *evaluator) run(inputs [][]Op) (results []Op) {
	values := map[*formula.Node][]Op{}
	for i, n := range e.steps {
		// A constant that no instruction could take from memory is loaded once for all vectors.
		var shared Op
		if len(n.Args) > 1 && n.Args[0].Step == formula.Constant && n.Step != formula.FMA {
			shared = load(values[n.Args[0]][0])
		}
		for v := range inputs {
			var x [3]Op
			for j, arg := range n.Args {
				x[j] = values[arg][v]
			}
			if shared != nil {
				x[0] = shared
			}
			var result Op
			switch n.Step {
			case formula.Constant:
				result = every(64, n.Bits)
			case formula.Input:
				result = toFloat64(inputs[v][n.Bits], e.operands[n.Bits])
			case formula.FMA:
				result = fused(x, n.Bits, func(j int) bool { return e.lastUse[n.Args[j]] == i })
			default:
				result = vectorStep(n, x[0], x[1], x[2])
			}
			if e.spilled[n] {
				slot := AllocLocal(32)
				VMOVDQU(result, slot)
				result = slot
			}
			values[n] = append(values[n], result)
		}
	}
	return values[e.steps[len(e.steps)-1]]
}

// toFloat64 converts an operand of a Go type.
func toFloat64(x Op, goType string) Op {
	switch goType {
	case "int32":
		return do(VCVTDQ2PD, x)
	case "float32":
		return do(VCVTPS2PD, x)
	}
	return x
}

// fused overwrites an operand that is no longer needed, if there is one.
func fused(x [3]Op, negated uint64, dies func(operand int) bool) Op {
	overwriteFactor := [...]func(...Op){VFMADD213PD, VFNMADD213PD, VFMSUB213PD, VFNMSUB213PD}[negated]
	overwriteFactorBefore := [...]func(...Op){VFMADD132PD, VFNMADD132PD, VFMSUB132PD, VFNMSUB132PD}[negated]
	overwriteAddend := [...]func(...Op){VFMADD231PD, VFNMADD231PD, VFMSUB231PD, VFNMSUB231PD}[negated]
	for j := range 2 {
		if dies(j) && !IsMem(x[j]) {
			if IsMem(x[1-j]) && !IsMem(x[2]) {
				return into(x[j], overwriteFactorBefore, x[2], x[1-j])
			}
			return into(x[j], overwriteFactor, x[1-j], x[2])
		}
	}
	if IsMem(x[0]) {
		x[0], x[1] = x[1], x[0]
	}
	if IsMem(x[2]) || !dies(2) {
		x[2] = do(VMOVDQU, x[2])
	}
	return into(x[2], overwriteAddend, x[0], x[1])
}

// vectorStep does one step. A truth value is the top bit of a lane.
func vectorStep(n *formula.Node, a, b, c Op) Op {
	switch n.Step {
	case formula.Sqrt:
		return do(VSQRTPD, a)
	case formula.Abs:
		return do(VPAND, a, every(64, math.MaxInt64))
	case formula.Neg:
		return do(VPXOR, a, every(64, 1<<63))
	case formula.Round:
		return do(VROUNDPD, a, toEven)
	case formula.Floor:
		return do(VROUNDPD, a, down)
	case formula.Choose:
		return choose(64, load(a), b, c)
	case formula.ShiftLeft:
		return do(VPSLLQ, a, U8(n.Bits))
	case formula.ShiftRight:
		return do(VPSRLQ, a, U8(n.Bits))
	}
	return map[formula.Step]func(a, b Op) Op{
		formula.Add: plain(VADDPD), formula.Sub: plain(VSUBPD), formula.Mul: plain(VMULPD), formula.Div: plain(VDIVPD),
		formula.Min: plain(VMINPD), formula.Max: plain(VMAXPD),
		formula.Less: plain(VCMPPD, less), formula.Equal: plain(VCMPPD, equal), formula.NotEqual: plain(VCMPPD, notEqual),
		formula.Both: plain(VPAND), formula.Either: plain(VPOR), formula.And: plain(VPAND), formula.Xor: plain(VPXOR),
		formula.AddBits: plain(VPADDQ), formula.SubBits: plain(VPSUBQ),
	}[n.Step](a, b)
}
