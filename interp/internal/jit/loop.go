package jit

import (
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A Loop is machine code for a loop and all inside it, on a frame whose registers are uniform and
// defined. It can start at an instruction, and stops before any that it cannot do, with the frame as
// the interpreter would have left it. Edges that leave the loop are among those.
type Loop struct {
	text    *text
	start   int32
	entries []int32 // by instruction, from start: where its code is
}

// Run runs from an instruction, for at most fuel back edges. It returns the instruction at which it
// stopped, and the fuel that is left. There is a slot for each instruction that NeedsSlot, in their order.
func (l *Loop) Run(regs []alu.Register, slots []Slot, pc int32, fuel int) (stop int32, left int) {
	entry := int(l.text.start) + int(l.entries[pc-l.start])
	at, left := l.text.run(regs, unsafe.Pointer(unsafe.SliceData(slots)), entry, fuel)
	return int32(at), left
}

// CompileLoop returns nil if this machine cannot run such code. If tracking is set, undefined
// constants are left to the interpreter.
func CompileLoop(kernel *code.Kernel, f *code.Function, body *code.Body, tracking bool) *Loop {
	if !CompilesLoops {
		return nil
	}
	c := &loopCompiler{kernel: kernel, body: body, tracking: tracking}
	c.f = f
	c.assignRegisters(body)
	c.compile()
	l := &Loop{text: install(c.Finish()), start: body.Start}
	if l.text == nil {
		return nil
	}
	for _, label := range c.labels {
		l.entries = append(l.entries, int32(c.Offset(label)))
	}
	return l
}

// Compiles reports whether a Loop does the usual case of an instruction.
func Compiles(op code.Op) bool {
	if op < lanes.NumOps {
		return scalarOps[op] != nil || comparisons[op] != nil
	}
	return otherInstructions[op] != nil
}

type loopCompiler struct {
	scalars
	kernel   *code.Kernel
	body     *code.Body
	tracking bool
	labels   []x86.Label // by instruction, from the body's start
	leave    x86.Label
	// cold holds what is to follow the body, out of the way of the usual case.
	cold []func()

	// The instruction being compiled:
	pc    int32
	slots int // how many come before its own
}

// otherInstructions holds how to compile those that are not lane operations.
var otherInstructions = [code.NumOps]func(*loopCompiler, *code.Instr){
	code.Load:           (*loopCompiler).access,
	code.Store:          (*loopCompiler).access,
	code.Address:        (*loopCompiler).address,
	code.FindObject:     (*loopCompiler).find,
	code.FindOffset:     (*loopCompiler).find,
	code.CheckedAdd:     checked(x86.Add),
	code.CheckedSub:     checked(x86.Sub),
	code.CheckedMul:     checked(x86.Multiply),
	code.Freeze:         func(c *loopCompiler, in *code.Instr) { c.move(in.Dst, in.A) },
	code.Unmark:         func(c *loopCompiler, in *code.Instr) { c.move(in.Dst, in.B) },
	code.Guard:          (*loopCompiler).guard,
	code.RequireDivisor: (*loopCompiler).require,
	code.RequireAlive:   (*loopCompiler).require,
	code.Use:            func(*loopCompiler, *code.Instr) {},
	code.Activate:       func(*loopCompiler, *code.Instr) {},
	code.Jump:           (*loopCompiler).jump,
	code.Loop:           (*loopCompiler).repeat,
	code.Branch:         func(c *loopCompiler, in *code.Instr) { c.branch(in, c.test(in.A)) },
}

func (c *loopCompiler) compile() {
	for range c.body.End - c.body.Start {
		c.labels = append(c.labels, c.NewLabel())
	}
	c.leave = c.NewLabel()
	c.loadAssigned()
	c.Unary(x86.JumpTo, false, x86.In(firstNumber), 0)
	for c.pc = c.body.Start; c.pc < c.body.End; c.pc++ {
		in := &c.f.Instrs[c.pc]
		c.Place(c.labelOf(c.pc))
		c.instruction(in)
		if NeedsSlot(in.Op) {
			c.slots++
		}
	}
	for _, emit := range c.cold {
		emit()
	}
	c.Place(c.leave)
	c.storeAssigned()
	c.Return()
}

func (c *loopCompiler) labelOf(pc int32) x86.Label { return c.labels[pc-c.body.Start] }

func (c *loopCompiler) instruction(in *code.Instr) {
	c.stop = c.stopAt(c.pc)
	switch {
	case !Compiles(in.Op) || slices.ContainsFunc(in.Reads(), c.isUndefined):
		c.Jump(c.stop)
	case in.Op >= lanes.NumOps:
		otherInstructions[in.Op](c, in)
	case comparisons[in.Op] != nil:
		c.comparison(in)
	default:
		scalarOps[in.Op](&c.scalars, in)
	}
}

func (c *loopCompiler) isUndefined(reg code.Reg) bool {
	constant, _ := c.f.ConstantIn(reg)
	return constant.Undefined && c.tracking
}

// later returns the label of code that is emitted after the body.
func (c *loopCompiler) later(emit func()) x86.Label {
	label := c.NewLabel()
	c.cold = append(c.cold, func() {
		c.Place(label)
		emit()
	})
	return label
}

// stopAt returns the label of code that leaves an instruction to the interpreter.
func (c *loopCompiler) stopAt(pc int32) x86.Label {
	return c.later(func() {
		c.Unary(x86.MoveImmediate, false, x86.In(firstNumber), pc)
		c.Jump(c.leave)
	})
}

func checked(op x86.Opcode) func(*loopCompiler, *code.Instr) {
	return func(c *loopCompiler, in *code.Instr) {
		c.load(x86.AX, in.A)
		c.Legacy(op.W(c.isWide(in.A)), x86.AX, c.operand(in.B, x86.CX))
		c.JumpIf(x86.Overflow, c.stop)
		c.store(in.Dst, x86.AX)
	}
}

func (c *loopCompiler) require(in *code.Instr) { c.JumpIf(c.test(in.A).Not(), c.stop) }

func (c *loopCompiler) guard(in *code.Instr) {
	c.require(in)
	c.move(in.Dst, in.B)
}

// comparison also compiles the branch that follows, if that is its only use.
func (c *loopCompiler) comparison(in *code.Instr) {
	holds := comparisons[in.Op](&c.scalars, in)
	next := &c.f.Instrs[c.pc+1]
	if next.Op != code.Branch || next.A != in.Dst || c.f.LastUses[c.pc] != c.pc+1 || c.passesOn(next, in.Dst) {
		c.Set(holds, x86.AX)
		c.store(in.Dst, x86.AX)
		return
	}
	c.pc++
	c.stop = c.stopAt(c.pc)
	c.cold = append(c.cold, c.aliasOf(c.labelOf(c.pc), c.stop))
	c.branch(next, holds)
}

// aliasOf returns cold code that makes one label lead to another.
func (c *loopCompiler) aliasOf(label, to x86.Label) func() {
	return func() {
		c.Place(label)
		c.Jump(to)
	}
}

// passesOn reports whether a move on either edge of a branch reads a register.
func (c *loopCompiler) passesOn(branch *code.Instr, reg code.Reg) bool {
	return slices.ContainsFunc(c.f.EdgesOf(branch), func(edge code.Edge) bool {
		return slices.ContainsFunc(edge.Moves, func(m code.Move) bool { return m.Src == reg })
	})
}

// canFollow reports whether an edge stays in the loop and moves nothing undefined.
func (c *loopCompiler) canFollow(edge *code.Edge) bool {
	return edge.Target < c.body.End && !slices.ContainsFunc(edge.Moves, func(m code.Move) bool { return c.isUndefined(m.Src) })
}

// follow compiles an edge. next is the instruction that the code would fall into.
func (c *loopCompiler) follow(edge *code.Edge, next int32) {
	for _, m := range edge.Moves {
		c.move(m.Dst, m.Src)
	}
	if edge.Target != next {
		c.Jump(c.labelOf(edge.Target))
	}
}

const nowhere = -1

func (c *loopCompiler) jump(in *code.Instr) {
	if edge := &c.f.Edges[in.Imm]; c.canFollow(edge) {
		c.follow(edge, c.pc+1)
	} else {
		c.Jump(c.stop)
	}
}

func (c *loopCompiler) repeat(in *code.Instr) {
	c.Unary(x86.AddImmediate, true, x86.In(secondNumber), -1)
	c.JumpIf(x86.LessOrEqual, c.stop)
	c.jump(in)
}

// branch compiles a Branch whose condition is in the flags.
func (c *loopCompiler) branch(in *code.Instr, holds x86.Condition) {
	stop := c.stop
	// take compiles one way out. The interpreter needs the condition in its register.
	take := func(edge *code.Edge, condition, next int32) {
		if c.canFollow(edge) {
			c.follow(edge, next)
			return
		}
		c.Unary(x86.MoveImmediate, false, x86.In(x86.AX), condition)
		c.store(in.A, x86.AX)
		c.Jump(stop)
	}
	near, far := &c.f.Edges[in.Imm], &c.f.Edges[in.Imm+1]
	nearCondition := int32(1)
	if far.Target < near.Target {
		near, far = far, near
		nearCondition, holds = 0, holds.Not()
	}
	if c.canFollow(far) && len(far.Moves) == 0 {
		c.JumpIf(holds.Not(), c.labelOf(far.Target))
	} else {
		c.JumpIf(holds.Not(), c.later(func() { take(far, 1-nearCondition, nowhere) }))
	}
	take(near, nearCondition, c.pc+1)
}
