package flow

import (
	"cmp"
	"slices"
)

// placePhis turns every Get and Set into plain uses and phis, by the algorithm of Cytron and others.
func (g *Graph) placePhis() {
	setIn := make([][]*Block, len(g.vars))
	crosses := make([]bool, len(g.vars)) // it is read in a block before being set there
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			if n.Op != Get && n.Op != Set {
				continue
			}
			if blocks := setIn[n.Imm]; len(blocks) > 0 && blocks[len(blocks)-1] == b {
				continue
			}
			if n.Op == Get {
				crosses[n.Imm] = true
			} else {
				setIn[n.Imm] = append(setIn[n.Imm], b)
			}
		}
	}
	frontiers := g.frontiers()
	oldPhis := make([]int, len(g.Blocks))
	for i, b := range g.Blocks {
		oldPhis[i] = len(b.Phis)
	}
	for v, work := range setIn {
		g.epoch++
		for crosses[v] && len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			for _, join := range frontiers[b.index] {
				if join.visited != g.epoch {
					join.visited, work = g.epoch, append(work, join)
					g.newPhi(join, g.vars[v].initial).Imm = uint64(v)
				}
			}
		}
	}
	g.rename(oldPhis)
	g.vars = g.vars[:0]
}

// newPhi adds a phi whose arguments all start as initial.
func (g *Graph) newPhi(b *Block, initial *Node) *Node {
	phi := g.Node(Phi, initial.Class)
	for range b.Preds {
		phi.Args = append(phi.Args, initial)
	}
	phi.Block, b.Phis = b, append(b.Phis, phi)
	return phi
}

func (g *Graph) frontiers() [][]*Block {
	frontiers := make([][]*Block, len(g.Blocks))
	for _, join := range g.Blocks {
		for _, b := range join.Preds {
			for ; b != join.idom; b = b.idom {
				known := frontiers[b.index]
				if len(known) > 0 && known[len(known)-1] == join {
					break
				}
				frontiers[b.index] = append(known, join)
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
	var log []undo
	preorder := slices.SortedFunc(slices.Values(g.Blocks), func(a, b *Block) int { return cmp.Compare(a.enter, b.enter) })
	for _, b := range preorder {
		for ; len(log) > 0 && log[len(log)-1].until <= b.enter; log = log[:len(log)-1] {
			current[log[len(log)-1].v] = log[len(log)-1].value
		}
		set := func(v uint64, value *Node) {
			log, current[v] = append(log, undo{v, current[v], b.leave}), value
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
		for _, succ := range b.Succs {
			if phis := succ.Phis[oldPhis[succ.index]:]; len(phis) > 0 {
				edge := slices.Index(succ.Preds, b)
				for _, phi := range phis {
					phi.Args[edge] = current[phi.Imm]
				}
			}
		}
	}
}
