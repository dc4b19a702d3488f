package flow

import (
	"cmp"
	"slices"
)

// placePhis turns every Get and Set into plain uses and phis, by the algorithm of Cytron and others.
func (g *Graph) placePhis() {
	setIn := make([][]*Block, len(g.vars))
	readIn := make([][]*Block, len(g.vars)) // before being set there
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			switch {
			case n.Op != Get && n.Op != Set || endsWith(setIn[n.Imm], b):
			case n.Op == Set:
				setIn[n.Imm] = append(setIn[n.Imm], b)
			case !endsWith(readIn[n.Imm], b):
				readIn[n.Imm] = append(readIn[n.Imm], b)
			}
		}
	}
	frontiers := g.frontiers()
	oldPhis := make([]int, len(g.Blocks))
	for i, b := range g.Blocks {
		oldPhis[i] = len(b.Phis)
	}
	live := liveness{marks: make([]struct{ set, live int32 }, len(g.Blocks))}
	for v, work := range setIn {
		if len(work) == 0 || len(readIn[v]) == 0 {
			continue
		}
		live.find(work, readIn[v])
		g.epoch++
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			for _, join := range frontiers[b.index] {
				if join.visited != g.epoch && live.mayEnter(join) {
					join.visited = g.epoch
					work = append(work, join)
					g.newPhi(join, g.vars[v].initial).Imm = uint64(v)
				}
			}
		}
	}
	g.rename(oldPhis)
	g.vars = g.vars[:0]
}

func endsWith(blocks []*Block, b *Block) bool { return len(blocks) > 0 && blocks[len(blocks)-1] == b }

// liveness keeps a variable from getting phis where nothing can read them. Without it, each variable
// in an arm of a switch would get one with an argument for every arm. It is exact for a variable
// whose life is short, and otherwise knows only a block that sets it before every read.
type liveness struct {
	marks    []struct{ set, live int32 } // by block, the last variable of which that is so
	variable int32
	exact    bool
	scope    *Block
	work     []*Block
}

func (l *liveness) find(setIn, readIn []*Block) {
	l.variable++
	first, last := readIn[0].enter, readIn[0].enter
	for _, b := range readIn {
		first, last = min(first, b.enter), max(last, b.enter)
		l.marks[b.index].live = l.variable
	}
	l.scope = nil
	for _, b := range setIn { // dominators come first
		l.marks[b.index].set = l.variable
		if b.enter < first && last < b.leave {
			l.scope = b
		}
	}
	effort := 16 + 4*(len(setIn)+len(readIn))
	l.work = append(l.work[:0], readIn...)
	for len(l.work) > 0 {
		b := l.work[len(l.work)-1]
		effort -= len(b.Preds)
		if effort < 0 {
			break
		}
		l.work = l.work[:len(l.work)-1]
		for _, pred := range b.Preds {
			if mark := &l.marks[pred.index]; mark.set != l.variable && mark.live != l.variable {
				mark.live = l.variable
				l.work = append(l.work, pred)
			}
		}
	}
	l.exact = len(l.work) == 0
}

func (l *liveness) mayEnter(b *Block) bool {
	if l.exact {
		return l.marks[b.index].live == l.variable
	}
	return l.scope == nil || l.scope != b && l.scope.dominates(b)
}

// newPhi adds a phi whose arguments all start as initial.
func (g *Graph) newPhi(b *Block, initial *Node) *Node {
	phi := g.Node(Phi, initial.Class)
	for range b.Preds {
		phi.Args = append(phi.Args, initial)
	}
	phi.Block = b
	b.Phis = append(b.Phis, phi)
	return phi
}

func (g *Graph) frontiers() [][]*Block {
	frontiers := make([][]*Block, len(g.Blocks))
	for _, join := range g.Blocks {
		for _, b := range join.Preds {
			for ; b != join.idom; b = b.idom {
				if endsWith(frontiers[b.index], join) {
					break
				}
				frontiers[b.index] = append(frontiers[b.index], join)
			}
		}
	}
	return frontiers
}

// rename walks the dominator tree with each variable's current value, undoing as it backs out.
func (g *Graph) rename(oldPhis []int) {
	type undo struct {
		v     uint64
		value *Node
		until int
	}
	current := make([]*Node, len(g.vars))
	for v := range current {
		current[v] = g.vars[v].initial
	}
	g.numberEdges()
	var log []undo
	preorder := slices.SortedFunc(slices.Values(g.Blocks), func(a, b *Block) int { return cmp.Compare(a.enter, b.enter) })
	for _, b := range preorder {
		for ; len(log) > 0 && log[len(log)-1].until <= b.enter; log = log[:len(log)-1] {
			current[log[len(log)-1].v] = log[len(log)-1].value
		}
		set := func(v uint64, value *Node) {
			log = append(log, undo{v, current[v], b.leave})
			current[v] = value
		}
		for _, phi := range b.Phis[oldPhis[b.index]:] {
			set(phi.Imm, phi)
		}
		b.Nodes = slices.DeleteFunc(b.Nodes, func(n *Node) bool {
			switch n.Op {
			case Get:
				n.forward = current[n.Imm]
			case Set:
				set(n.Imm, n.Args[0])
			}
			return n.Op == Get || n.Op == Set
		})
		for i, succ := range b.Succs {
			for _, phi := range succ.Phis[oldPhis[succ.index]:] {
				phi.Args[b.edges[i]] = current[phi.Imm]
			}
		}
	}
}
