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
	entry.visited, entry.enter = g.epoch, 0
	stack := []visit{{entry, len(entry.Succs)}}
	reached := make([]*Block, 0, len(g.Blocks))
	preorder := append(make([]*Block, 0, len(g.Blocks)), entry)
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.next == 0 {
			reached = append(reached, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		top.next--
		if succ := top.block.Succs[top.next]; succ.visited != g.epoch {
			succ.visited = g.epoch
			succ.enter = len(preorder)
			succ.idom = top.block
			stack = append(stack, visit{succ, len(succ.Succs)})
			preorder = append(preorder, succ)
		}
	}
	slices.Reverse(reached)
	g.Blocks = reached
	for i, b := range reached {
		b.index = i
		b.keepPreds(func(pred *Block) bool { return pred.visited == g.epoch && slices.Contains(pred.Succs, b) })
	}
	g.findDominators(preorder)
}

// keepPreds drops the other predecessors, with their arguments of the block's phis.
func (b *Block) keepPreds(keep func(*Block) bool) {
	kept := 0
	for i, pred := range b.Preds {
		if !keep(pred) {
			continue
		}
		if kept < i {
			b.Preds[kept] = pred
			for _, phi := range b.Phis {
				phi.Args[kept] = phi.Args[i]
			}
		}
		kept++
	}
	b.Preds = b.Preds[:kept]
	for _, phi := range b.Phis {
		phi.Args = phi.Args[:kept]
	}
}

// numberEdges sets every block's edges.
func (g *Graph) numberEdges() {
	for _, b := range g.Blocks {
		for i, pred := range b.Preds {
			pred.edges[slices.Index(pred.Succs, b)] = int32(i)
		}
	}
}

// retarget moves b's edge from one block to another, and leaves it to the caller to drop b from the
// predecessors of the first. Neither may have phis.
func (b *Block) retarget(from, to *Block) {
	b.Succs[slices.Index(b.Succs, from)] = to
	to.Preds = append(to.Preds, b)
}

// funnel makes some of a block's predecessors reach it through a new block.
func (g *Graph) funnel(preds []*Block, to *Block) {
	via := g.NewBlock()
	for _, pred := range preds {
		pred.retarget(to, via)
	}
	to.keepPreds(func(pred *Block) bool { return slices.Contains(pred.Succs, to) })
	via.Link(to)
}

// separateEdges leaves at most one edge between any two blocks.
func (g *Graph) separateEdges() {
	for _, b := range g.Blocks {
		g.epoch++
		for i, pred := range b.Preds {
			if pred.visited == g.epoch {
				via := g.NewBlock()
				pred.retarget(b, via)
				via.Succs, b.Preds[i] = []*Block{b}, via
			}
			pred.visited = g.epoch
		}
	}
}

// mergeBlocks joins each block to a predecessor that leads nowhere else.
func (g *Graph) mergeBlocks() {
	g.numberEdges()
	for _, b := range g.Blocks {
		for len(b.Succs) == 1 && len(b.Succs[0].Preds) == 1 && len(b.Succs[0].Phis) == 0 {
			next := b.Succs[0]
			for _, n := range next.Nodes {
				b.Add(n)
			}
			b.End = next.End
			b.Succs, b.edges = next.Succs, next.edges
			if b.End != nil {
				b.End.Block = b
			}
			for i, succ := range b.Succs {
				succ.Preds[b.edges[i]] = b
			}
			next.Succs, next.Nodes = nil, nil
		}
	}
	g.order()
}

// skipEmptyBlocks lets a branch go straight to where an arm that computes nothing leads.
func (g *Graph) skipEmptyBlocks() {
	g.numberEdges()
	for _, b := range slices.Backward(g.Blocks) {
		if len(b.Nodes) > 0 || len(b.Phis) > 0 || len(b.Preds) != 1 || len(b.Succs) != 1 {
			continue
		}
		pred, succ := b.Preds[0], b.Succs[0]
		if succ.isHeader() || slices.Contains(pred.Succs, succ) {
			continue
		}
		edge, way := b.edges[0], slices.Index(pred.Succs, b)
		if !slices.ContainsFunc(succ.Phis, func(phi *Node) bool { return phi.Args[edge].IsPure() }) {
			pred.Succs[way], pred.edges[way] = succ, edge
			succ.Preds[edge] = pred
			b.Succs = nil
		}
	}
	g.order()
}
