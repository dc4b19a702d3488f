package flow

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/dominators"
)

// findDominators takes the blocks in the preorder of a depth-first search, with their position
// there in enter and their parent there in idom.
func (g *Graph) findDominators(preorder []*Block) {
	parents := make([]int32, len(preorder))
	for i, b := range preorder[1:] {
		parents[i+1] = int32(b.idom.enter)
	}
	idom := dominators.Graph[*Block]{
		Parents: parents,
		Preds:   func(w int32) []*Block { return preorder[w].Preds },
		Number:  func(b *Block) int32 { return int32(b.enter) },
	}.Immediate()
	entry := preorder[0]
	entry.depth, entry.skip = 0, entry
	for _, b := range preorder[1:] {
		b.adopt(preorder[idom[b.enter]])
	}
	g.numberSubtrees()
}

// adopt hangs b in the dominator tree. The skips form a skew-binary list, after Myers.
func (b *Block) adopt(idom *Block) {
	b.idom, b.skip = idom, idom
	b.depth = idom.depth + 1
	if far := idom.skip; idom.depth-far.depth == far.depth-far.skip.depth {
		b.skip = far.skip
	}
}

// climb returns the nearest of b and its dominators that is not too low, in logarithmic time. The
// entry must not be too low, and whatever lies under a block that is too low must be so too.
func (b *Block) climb(tooLow func(*Block) bool) *Block {
	for tooLow(b) {
		if tooLow(b.skip) {
			b = b.skip
		} else {
			b = b.idom
		}
	}
	return b
}

// numberSubtrees makes a block's subtree the leave-enter blocks from enter on, in a preorder of the tree.
func (g *Graph) numberSubtrees() {
	for _, b := range g.Blocks {
		b.leave = 1
	}
	for _, b := range slices.Backward(g.Blocks[1:]) {
		b.idom.leave += b.leave
	}
	free := make([]int, len(g.Blocks))
	g.Blocks[0].enter, free[0] = 0, 1
	for _, b := range g.Blocks[1:] {
		b.enter = free[b.idom.index]
		free[b.idom.index] += b.leave
		b.leave += b.enter
		free[b.index] = b.enter + 1
	}
}

func (b *Block) dominates(other *Block) bool { return b.enter <= other.enter && other.enter < b.leave }

func commonDominator(a, b *Block) *Block {
	if a == nil || b.dominates(a) {
		return b
	}
	return a.climb(func(above *Block) bool { return !above.dominates(b) })
}
