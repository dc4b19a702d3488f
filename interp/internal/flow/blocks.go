package flow

import "slices"

// order drops unreachable blocks, sorts the rest in reverse postorder, and finds their dominators.
func (g *Graph) order() {
	g.epoch++
	type visit struct {
		block *Block
		next  int
	}
	entry := g.Blocks[0]
	entry.visited = g.epoch
	stack := []visit{{entry, len(entry.Succs)}}
	var reached []*Block
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.next == 0 {
			reached, stack = append(reached, top.block), stack[:len(stack)-1]
			continue
		}
		top.next--
		if succ := top.block.Succs[top.next]; succ.visited != g.epoch {
			succ.visited = g.epoch
			stack = append(stack, visit{succ, len(succ.Succs)})
		}
	}
	slices.Reverse(reached)
	g.Blocks = reached
	for i, b := range reached {
		b.index, b.idom = i, nil
		for p := len(b.Preds) - 1; p >= 0; p-- {
			if b.Preds[p].visited != g.epoch {
				b.dropPred(p)
			}
		}
	}
	g.findDominators()
}

// findDominators is the iterative algorithm of Cooper, Harvey and Kennedy.
func (g *Graph) findDominators() {
	entry := g.Blocks[0]
	for changed := true; changed; {
		changed = false
		for _, b := range g.Blocks[1:] {
			var idom *Block
			for i := range b.Preds {
				pred := b.Preds[len(b.Preds)-1-i]
				if pred != entry && pred.idom == nil {
					continue
				}
				for idom != nil && idom != pred {
					if idom.index > pred.index {
						idom = idom.idom
					} else {
						pred = pred.idom
					}
				}
				idom = pred
			}
			changed, b.idom = changed || idom != b.idom, idom
		}
	}
	// A block's subtree is the leave-enter blocks from enter on, in a preorder of the tree.
	for _, b := range g.Blocks {
		b.leave = 1
	}
	for _, b := range slices.Backward(g.Blocks[1:]) {
		b.idom.leave += b.leave
	}
	free := make([]int, len(g.Blocks))
	entry.enter, entry.depth, free[0] = 0, 0, 1
	for _, b := range g.Blocks[1:] {
		b.enter, b.depth = free[b.idom.index], b.idom.depth+1
		free[b.idom.index] += b.leave
		b.leave += b.enter
		free[b.index] = b.enter + 1
	}
}

func (b *Block) dominates(other *Block) bool { return b.enter <= other.enter && other.enter < b.leave }

func (b *Block) dropPred(i int) {
	b.Preds = slices.Delete(b.Preds, i, i+1)
	for _, phi := range b.Phis {
		phi.Args = slices.Delete(phi.Args, i, i+1)
	}
}

// retarget moves b's edge from one block to another. Neither may have phis.
func (b *Block) retarget(from, to *Block) {
	b.Succs[slices.Index(b.Succs, from)] = to
	from.dropPred(slices.Index(from.Preds, b))
	to.Preds = append(to.Preds, b)
}

// funnel makes some of a block's predecessors reach it through a new block.
func (g *Graph) funnel(preds []*Block, to *Block) {
	via := g.NewBlock()
	for _, pred := range preds {
		pred.retarget(to, via)
	}
	via.Link(to)
}

// separateEdges leaves at most one edge between any two blocks.
func (g *Graph) separateEdges() {
	for _, b := range g.Blocks {
		if len(b.Succs) == 2 && b.Succs[0] == b.Succs[1] {
			g.funnel([]*Block{b}, b.Succs[0])
		}
	}
}

// mergeBlocks joins each block to a predecessor that leads nowhere else.
func (g *Graph) mergeBlocks() {
	for _, b := range g.Blocks {
		for len(b.Succs) == 1 && len(b.Succs[0].Preds) == 1 && len(b.Succs[0].Phis) == 0 {
			next := b.Succs[0]
			for _, n := range next.Nodes {
				b.Add(n)
			}
			if b.End, b.Succs = next.End, next.Succs; b.End != nil {
				b.End.Block = b
			}
			for _, succ := range b.Succs {
				succ.Preds[slices.Index(succ.Preds, next)] = b
			}
			next.Succs, next.Nodes = nil, nil
		}
	}
	g.order()
}

// skipEmptyBlocks lets a branch go straight to where an arm that computes nothing leads.
func (g *Graph) skipEmptyBlocks() {
	for _, b := range slices.Backward(g.Blocks) {
		if len(b.Nodes) > 0 || len(b.Phis) > 0 || len(b.Preds) != 1 || len(b.Succs) != 1 {
			continue
		}
		pred, succ := b.Preds[0], b.Succs[0]
		if succ.isHeader() || slices.Contains(pred.Succs, succ) {
			continue
		}
		edge := slices.Index(succ.Preds, b)
		if !slices.ContainsFunc(succ.Phis, func(phi *Node) bool { return phi.Args[edge].IsPure() }) {
			pred.Succs[slices.Index(pred.Succs, b)], succ.Preds[edge] = succ, pred
			b.Succs = nil
		}
	}
	g.order()
}
