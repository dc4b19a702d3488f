package ir

// Flow answers questions about the paths through a verified function.
type Flow struct {
	// Predecessors lists, by Block.Index, the blocks that lead straight to each.
	Predecessors [][]*Block
	dominance    dominance
}

// NewFlow analyses a function.
func NewFlow(f *Function) *Flow {
	preds := new(verifier).predecessors(f)
	return &Flow{preds, newDominance(f, preds)}
}

// Precedes reports whether every path to instruction b runs a first.
func (f *Flow) Precedes(a, b *Instr) bool {
	if a.Block == b.Block {
		return a.ID < b.ID
	}
	return f.dominance.dominates(a.Block, b.Block)
}
