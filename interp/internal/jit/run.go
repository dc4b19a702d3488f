package jit

import (
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A Run is machine code for consecutive lane operations that each give a column. It takes a vector of
// lanes through all of them, so that values which are not needed afterwards never reach memory. It is
// made for the shapes that its inputs had, none of which may have undefined bits.
//
// It may also hold checks, and gives up if one fails in an active lane. So that the interpreter can
// then start again, such a run leaves its inputs alone until it is done.
type Run struct {
	// End is the instruction after its last.
	End     int32
	text    *text
	inputs  []input
	outputs []code.Reg
	// replaced holds the outputs that are inputs too, if it has checks. They get other columns.
	replaced []code.Reg
}

type input struct {
	reg   code.Reg
	shape alu.Flags
}

// maxRun keeps a Run's loop in the processor's cache of decoded instructions.
const maxRun = 256

// Suits reports whether registers have the shapes that the run was made for.
func (r *Run) Suits(regs []alu.Register) bool {
	for _, in := range r.inputs {
		if regs[in.reg].Shape() != in.shape {
			return false
		}
	}
	return true
}

// maxReplaced is how many inputs a run with checks may overwrite.
const maxReplaced = 48

// Scratch is what runs need beside a frame.
type Scratch struct {
	active *workitem.Lanes
	// inputs holds, by class and then as in Run.replaced, the columns that inputs had.
	inputs [lanes.W64 + 1][maxReplaced]alu.Register
}

// Apply runs it in the active lanes, and reports whether every check passed. If not, the inputs are as they were.
func (r *Run) Apply(u *alu.Unit, regs []alu.Register, s *Scratch) bool {
	for _, in := range r.inputs {
		if in.shape == alu.Affine {
			u.Materialise(&regs[in.reg])
		}
	}
	r.swapReplaced(regs, s)
	for _, written := range [...][]code.Reg{r.outputs, r.replaced} {
		for _, reg := range written {
			u.Reserve(&regs[reg])
		}
	}
	s.active = &u.Active.Lanes
	for first, end := range u.Active.ChunkSpans() {
		if reached, _ := r.text.run(regs, unsafe.Pointer(s), first*lanes.Chunk, end*lanes.Chunk); reached < end*lanes.Chunk {
			r.swapReplaced(regs, s)
			return false
		}
	}
	for _, reg := range r.outputs {
		regs[reg].Flags = alu.Varying
	}
	return true
}

func (r *Run) swapReplaced(regs []alu.Register, s *Scratch) {
	for i, reg := range r.replaced {
		regs[reg].SwapColumn(&s.inputs[regs[reg].Class][i])
	}
}

// Fuses reports whether a Run can take in an instruction whose operands have the given shapes. It
// takes just those to which the interpreter would also give a column.
func Fuses(op code.Op, a, b, c alu.Flags) bool {
	all := a | b | c
	switch {
	case !MayFuse(op) || all&alu.Varying == 0 || all&alu.Undefined != 0:
		return false
	case op == code.Guard:
		return b == alu.Varying
	case op == lanes.AndBool || op == lanes.OrBool:
		return a == b
	}
	return op >= lanes.NumOps || lanes.Infos[op].Rule != lanes.RuleSelect || a == alu.Varying
}

// MayFuse reports whether Fuses holds of an instruction for any shapes, on this machine.
func MayFuse(op code.Op) bool { return fusible[op] }

var fusible = func() (fusible [code.NumOps]bool) {
	for op := range code.NumOps {
		fusible[op] = CompilesRuns && (op < lanes.NumOps && vectorOps[op] != nil || otherSteps[op].compile != nil)
	}
	return fusible
}()

// CompileRun compiles the longest run from an instruction that Fuses. It returns nil if this
// machine cannot run such code.
func CompileRun(f *code.Function, start int32, regs []alu.Register) *Run {
	if !CompilesRuns {
		return nil
	}
	r := planRun(f, start, regs)
	v := newVectors(f, start, r)
	top := v.NewLabel()
	v.prepare()
	v.Place(top)
	v.Legacy(x86.Load, maskIndex, x86.In(firstNumber))
	v.Unary(x86.ShiftRight, false, x86.In(maskIndex), 3)
	for pc := start; pc < r.End; pc++ {
		v.instruction(pc)
	}
	v.Unary(x86.AddImmediate, false, x86.In(firstNumber), v.lanes)
	v.Legacy(x86.Compare, firstNumber, x86.In(secondNumber))
	v.JumpIf(x86.Below, top)
	v.Place(v.stop)
	v.ZeroUpper()
	v.Return()

	r.outputs = v.stored
	r.text = install(v.Finish())
	if r.text == nil {
		return nil
	}
	return r
}

// planRun finds a run's end and inputs.
func planRun(f *code.Function, start int32, regs []alu.Register) *Run {
	r := &Run{End: start}
	written, hasChecks := map[code.Reg]bool{}, false
	shapeOf := func(reg code.Reg) alu.Flags {
		if written[reg] {
			return alu.Varying
		}
		return regs[reg].Shape()
	}
	for ; r.End-start < maxRun; r.End++ {
		in := &f.Instrs[r.End]
		if !MayFuse(in.Op) || !Fuses(in.Op, shapeOf(in.A), shapeOf(in.B), shapeOf(in.C)) {
			break
		}
		checks := hasChecks || otherSteps[in.Op].mayFail
		if checks && len(r.inputs)+len(in.Reads()) > maxReplaced {
			break
		}
		hasChecks = checks
		for _, reg := range in.Reads() {
			if given := (input{reg, shapeOf(reg)}); !written[reg] && !slices.Contains(r.inputs, given) {
				r.inputs = append(r.inputs, given)
			}
		}
		for _, reg := range in.Writes() {
			written[reg] = true
		}
	}
	for _, in := range r.inputs {
		if hasChecks && written[in.reg] && in.shape != 0 {
			r.replaced = append(r.replaced, in.reg)
		}
	}
	return r
}
