package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// What a simplified graph's loops carry from one iteration to the next, and what makes them end.

// InLoop reports whether a loop holds the block, as FindLoops or Assemble last found.
func (b *Block) InLoop() bool { return b.loop != nil }

// holds is contains for blocks in any order.
func (l *loop) holds(b *Block) bool {
	inner := b.loop
	for inner != nil && inner != l {
		inner = inner.parent
	}
	return inner == l
}

// Steering returns the nodes on which it depends when a loop ends. It needs FindLoops.
func (g *Graph) Steering() map[*Node]bool {
	var work []*Node
	addTest := func(b *Block) {
		if len(b.Succs) == 2 {
			work = append(work, b.End.Args...)
		}
	}
	for _, b := range g.Blocks {
		if b.loop != nil && slices.ContainsFunc(b.Succs, func(succ *Block) bool { return !b.loop.holds(succ) }) {
			addTest(b)
		}
	}
	steering, chooses := map[*Node]bool{}, map[*Block]bool{}
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if steering[n] {
			continue
		}
		steering[n] = true
		work = append(work, n.Args...)
		if n.Op != Phi {
			continue
		}
		for _, b := range n.Block.Preds { // the tests that choose its argument
			for ; b != n.Block.idom.idom && !chooses[b]; b = b.idom {
				chooses[b] = true
				addTest(b)
			}
		}
	}
	return steering
}

// ReplaceCarried replaces each value that a loop of the source carries to its next iteration. It
// gives replace the value and a test for the loop's blocks. It needs FindLoops.
func (g *Graph) ReplaceCarried(replace func(value *Node, inLoop func(*Block) bool) *Node) {
	for _, l := range g.loops {
		if l.header.Uncounted {
			continue
		}
		back := slices.Index(l.header.Preds, l.latch)
		for _, phi := range l.header.Phis {
			phi.Args[back] = replace(phi.Args[back], l.holds)
		}
	}
}

// PhiBeside returns a new phi in the block of another. The caller must replace its arguments.
func (g *Graph) PhiBeside(phi *Node, class lanes.Class) *Node {
	return g.newPhi(phi.Block, g.Const(class, 0))
}
