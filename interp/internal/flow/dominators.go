package flow

import "slices"

// findDominators is Georgiadis's Semi-NCA. It takes the blocks in the preorder of a depth-first
// search, with their position there in enter and their parent there in idom.
func (g *Graph) findDominators(preorder []*Block) {
	// A vertex's least is the lowest semidominator from itself up to, but not including, its ancestor.
	type vertex struct{ semi, least, ancestor int }
	vertices := make([]vertex, len(preorder))
	var path []int
	for w := len(preorder) - 1; w > 0; w-- {
		parent := preorder[w].idom.enter
		semi := parent
		for _, pred := range preorder[w].Preds {
			v := pred.enter
			if v <= w {
				semi = min(semi, v)
				continue
			}
			for path = path[:0]; vertices[v].ancestor > w; v = vertices[v].ancestor {
				path = append(path, v)
			}
			for _, below := range slices.Backward(path) {
				vertices[below].least, vertices[below].ancestor = min(vertices[below].least, vertices[v].least), vertices[v].ancestor
				v = below
			}
			semi = min(semi, vertices[v].least)
		}
		vertices[w] = vertex{semi, semi, parent}
	}
	entry := preorder[0]
	entry.depth, entry.skip = 0, entry
	for _, b := range preorder[1:] {
		b.adopt(b.idom.climb(func(above *Block) bool { return above.enter > vertices[b.enter].semi }))
	}
	g.numberSubtrees()
}

// adopt hangs b in the dominator tree. The skips form a skew-binary list, after Myers.
func (b *Block) adopt(idom *Block) {
	b.idom, b.skip, b.depth = idom, idom, idom.depth+1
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
