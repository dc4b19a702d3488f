package jit

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A Run is machine code for consecutive lane operations that each give a column. It takes a vector of
// lanes through all of them, so that values which are not needed afterwards never reach memory. It is
// made for the shapes that its inputs had, none of which may have undefined bits.
type Run struct {
	// End is the instruction after its last.
	End     int32
	text    *text
	inputs  []input
	outputs []code.Reg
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

// Apply runs it in the active lanes.
func (r *Run) Apply(u *alu.Unit, regs []alu.Register) {
	for _, in := range r.inputs {
		if in.shape == alu.Affine {
			u.Materialise(&regs[in.reg])
		}
	}
	for _, reg := range r.outputs {
		u.Overwrite(&regs[reg])
	}
	for first, end := range u.Active.ChunkSpans() {
		r.text.run(regs, nil, first*lanes.Chunk, end*lanes.Chunk)
	}
}

// Fuses reports whether a Run can take in an instruction whose operands have the given shapes. It
// takes just those to which the interpreter would also give a column.
func Fuses(op code.Op, a, b, c alu.Flags) bool {
	all := a | b | c
	if op >= lanes.NumOps || vectorOps[op] == nil || all&alu.Varying == 0 || all&alu.Undefined != 0 {
		return false
	}
	if op == lanes.AndBool || op == lanes.OrBool {
		return a == b
	}
	return lanes.Infos[op].Rule != lanes.RuleSelect || a == alu.Varying
}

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
	written := map[code.Reg]bool{}
	shapeOf := func(reg code.Reg) alu.Flags {
		if written[reg] {
			return alu.Varying
		}
		return regs[reg].Shape()
	}
	for ; r.End-start < maxRun; r.End++ {
		in := &f.Instrs[r.End]
		if in.Op >= lanes.NumOps || !Fuses(in.Op, shapeOf(in.A), shapeOf(in.B), shapeOf(in.C)) {
			break
		}
		for _, reg := range in.Reads() {
			if given := (input{reg, shapeOf(reg)}); !written[reg] && !slices.Contains(r.inputs, given) {
				r.inputs = append(r.inputs, given)
			}
		}
		written[in.Dst] = true
	}
	return r
}
