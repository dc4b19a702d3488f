package parse

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// markOptimized decides which bodies LLVM's passes have run over. The flags in debug information
// only say what was asked of clang, so the evidence is in the code: a function counts as optimised
// unless it looks as clang's front end leaves it, with no tail call, in a module with no mark of a pass.
func (p *parser) markOptimized() {
	for _, notes := range p.functions {
		f := notes.fn
		params, spilled := countSpills(f)
		fewSpills := 2*spilled < params
		noEvidence := params == 0 && !p.module.Compiled
		f.Optimized = f.Optimized || p.sawPasses || fewSpills || noEvidence
	}
}

// countSpills counts the parameters that are values, and those of them that the entry block
// copies to the stack.
func countSpills(f *ir.Function) (params, spilled int) {
	stored := make([]bool, len(f.Params))
	for _, in := range f.Blocks[0].Instrs {
		if in.Op != ir.Store {
			continue
		}
		param, isParam := origin(in.Stored()).(*ir.Param)
		if slot, ok := origin(in.Address()).(*ir.Instr); isParam && ok && slot.Op == ir.Alloca {
			stored[param.ID] = true
		}
	}
	for i, param := range f.Params {
		if param.ByVal != nil || param.ByRef != nil || param.SRet != nil {
			continue
		}
		params++
		if stored[i] {
			spilled++
		}
	}
	return params, spilled
}

// origin looks through the few steps that a calling convention puts around a parameter or its slot.
func origin(v ir.Value) ir.Value {
	steps := []ir.Opcode{ir.GetElementPtr, ir.ExtractValue, ir.ShuffleVector}
	for range 4 {
		in, ok := v.(*ir.Instr)
		if !ok || !in.Op.IsCast() && !slices.Contains(steps, in.Op) {
			break
		}
		v = in.Args[0]
	}
	return v
}
