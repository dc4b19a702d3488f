package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// schedule gives each pure node a block and a position, after Click's global code motion: as late
// as its uses allow, then out of every loop that it does not depend on. It leaves each block's
// Nodes holding all that the block runs.
func (g *Graph) schedule() {
	entry := g.Blocks[0]
	var all []*Node
	g.Walk(func(n *Node) {
		all = append(all, n)
		switch {
		case n.Op == Result:
			n.Block = n.Args[0].Block
		case n.IsLeaf() || n.IsPure():
			n.Block = entry // the earliest block, for now
			for _, arg := range n.Args {
				if arg.Block.depth > n.Block.depth {
					n.Block = arg.Block
				}
			}
		}
	})
	g.dropUnreachedPhis()
	latest := make([]*Block, g.nodes+1)
	usedBy := func(n *Node) {
		for i, arg := range n.Args {
			if arg.IsPure() {
				latest[arg.id] = commonDominator(latest[arg.id], n.useBlock(i))
			}
		}
	}
	for _, n := range all {
		if !n.IsPure() {
			usedBy(n)
		}
	}
	for _, n := range slices.Backward(all) {
		if n.IsPure() {
			b := latest[n.id]
			for b.loop != nil && b.loop.header.idom.depth >= n.Block.depth {
				b = b.loop.header.idom
			}
			n.Block = b
			usedBy(n)
		}
	}
	g.sequence(g.fuse(all))
}

// multiplyAdd returns the product that a sum can take in, and the operation that then does both.
func multiplyAdd(sum lanes.Op) (product, fused lanes.Op, ok bool) {
	switch sum {
	case lanes.Add32:
		return lanes.Mul32, lanes.MulAdd32, true
	case lanes.Add64:
		return lanes.Mul64, lanes.MulAdd64, true
	case lanes.FAdd32:
		return lanes.FMul32, lanes.FMulAdd32, true
	case lanes.FAdd64:
		return lanes.FMul64, lanes.FMulAdd64, true
	}
	return 0, 0, false
}

// fuse makes one instruction of a product and the sum that is its only use, and returns the nodes
// that are left.
func (g *Graph) fuse(all []*Node) []*Node {
	const absorbed = -1
	uses := make([]int32, g.nodes+1)
	for _, n := range all {
		for _, arg := range n.Args {
			uses[arg.id]++
		}
	}
	for _, n := range all {
		multiply, fused, isSum := multiplyAdd(n.Op)
		if !isSum {
			continue
		}
		for i, product := range n.Args {
			if product.Op == multiply && uses[product.id] == 1 && product.Block == n.Block {
				addend := n.Args[1-i]
				n.Op = fused
				n.Args = append(n.small[:0], product.Args[0], product.Args[1], addend)
				uses[product.id] = absorbed
				break
			}
		}
	}
	return slices.DeleteFunc(all, func(n *Node) bool { return uses[n.id] == absorbed })
}

// useBlock returns the block in which a node uses its ith argument.
func (n *Node) useBlock(i int) *Block {
	if n.Op == Phi {
		return n.Block.Preds[i]
	}
	return n.Block
}

// sequence orders each block. A pure node follows the last effect whose result it needs, which
// frees that register early. One that needs none waits until it is used.
func (g *Graph) sequence(all []*Node) {
	follows := make([]*Node, g.nodes+1)
	position := make([]int32, g.nodes+1)
	for _, b := range g.Blocks {
		for i, n := range b.Nodes {
			follows[n.id], position[n.id] = n, int32(i)
		}
	}
	followers := map[*Node][]*Node{}
	rest := make([][]*Node, len(g.Blocks))
	for _, n := range all {
		if n.Op == Result {
			follows[n.id] = n.Args[0]
		} else if n.IsPure() {
			var last *Node
			for _, arg := range n.Args {
				effect := follows[arg.id]
				isInBlock := effect != nil && effect.Block == n.Block
				if isInBlock && (last == nil || position[effect.id] > position[last.id]) {
					last = effect
				}
			}
			follows[n.id] = last
			if last != nil {
				followers[last] = append(followers[last], n)
			} else {
				rest[n.Block.index] = append(rest[n.Block.index], n)
			}
		}
	}
	g.epoch++
	for _, b := range g.Blocks {
		effects := b.Nodes
		b.Nodes = nil
		for _, effect := range effects {
			g.place(b, effect)
			for _, n := range followers[effect] {
				g.place(b, n)
			}
		}
		for _, n := range rest[b.index] {
			g.place(b, n)
		}
	}
}

func (g *Graph) place(b *Block, n *Node) {
	if n.mark == g.epoch {
		return
	}
	n.mark = g.epoch
	for _, arg := range n.Args {
		if arg.IsPure() && arg.Block == b {
			g.place(b, arg)
		}
	}
	b.Nodes = append(b.Nodes, n)
}

// closeLoops makes each value that is used outside its loop leave it through a phi, since lanes
// leave at different times and the loop goes on overwriting the value's register.
func (g *Graph) closeLoops() {
	type exit struct {
		value *Node
		block *Block
	}
	phis := map[exit]*Node{}
	var valueIn func(value *Node, b *Block) *Node
	valueIn = func(value *Node, b *Block) *Node {
		l := value.Block.loop
		if l == nil || l.contains(b) {
			return value
		}
		join := b.climb(func(above *Block) bool { return above.depth > 0 && above.idom.index > l.latch.index })
		phi := phis[exit{value, join}]
		if phi == nil {
			phi = g.newPhi(join, value)
			phis[exit{value, join}] = phi
			for i, pred := range join.Preds {
				phi.Args[i] = valueIn(value, pred)
			}
		}
		return valueIn(phi, b)
	}
	closeArgs := func(nodes ...*Node) {
		for _, n := range nodes {
			for i, arg := range n.Args {
				n.Args[i] = valueIn(arg, n.useBlock(i))
			}
		}
	}
	for _, b := range g.Blocks {
		closeArgs(b.Phis...)
		closeArgs(b.Nodes...)
		if b.End != nil {
			closeArgs(b.End)
		}
	}
}

// markLoops notes which loops may wait for another work-item, and which hold a barrier.
func (g *Graph) markLoops(waits func(*Node) bool) {
	g.epoch++ // marks what a branch in a loop depends on
	var work []*Node
	for _, b := range g.Blocks {
		if b.loop != nil && b.End != nil {
			work = append(work, b.End.Args...)
		}
	}
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if n.mark != g.epoch {
			n.mark = g.epoch
			work = append(work, n.Args...)
		}
	}
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			spins := n.mark == g.epoch && !n.IsPure() && waits(n)
			isBarrier := n.Op == code.Converge
			for l := b.loop; l != nil && (spins || isBarrier); l = l.parent {
				l.spins = l.spins || spins
				l.hasBarrier = l.hasBarrier || isBarrier
			}
		}
	}
}
