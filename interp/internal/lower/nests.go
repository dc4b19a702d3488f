package lower

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// markNests finds the loops that may have been two, one inside the other, until an optimiser gave
// them one header. Their back edges do not share the code that ends an iteration: there are several, or
// they join in a block that only jumps.
func (f *frame) markNests() {
	if !f.source.Optimized {
		return
	}
	counts := make([]struct {
		preds, backEdges int
		passed           bool
	}, len(f.source.Blocks))
	for _, block := range f.facts.order {
		own, ways := &counts[block.Index], 1
		works := slices.ContainsFunc(block.Instrs, func(in *ir.Instr) bool { return in.Op != ir.Phi && !in.IsTerminator() })
		own.passed = true
		if !works && len(successors(block)) == 1 {
			ways = own.preds
		}
		for _, succ := range successors(block) {
			theirs := &counts[succ.Index]
			if !theirs.passed {
				theirs.preds++
				continue
			}
			theirs.backEdges += ways
			if theirs.backEdges > 1 {
				f.blocks[succ.Index].Uncounted = true
			}
		}
	}
}
