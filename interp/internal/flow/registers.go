package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// Registers are given out by linear scan. A value's life has no holes, since lanes that wait
// further on still need it while others run the code between.

// life is the instructions over which a value holds its register.
type life struct {
	start, end int32
	used       bool
	reg        code.Reg
	shares     *Node // the loop's phi whose register it is computed straight into
}

type allocator struct {
	g     *Graph
	f     *code.Function
	lives []life
	// starts and ends list, by instruction, the phis that are first written there and the values
	// that are last read there.
	starts, ends [][]*Node
	free         [3][]code.Reg
}

func (a *allocator) newReg(class lanes.Class) code.Reg {
	a.f.Classes = append(a.f.Classes, class)
	return code.Reg(len(a.f.Classes) - 1)
}

// measure finds each value's life, given the position of every instruction.
func (a *allocator) measure(instructions int32) {
	a.lives = make([]life, a.g.nodes+1)
	use := func(n *Node, at int32) {
		for i, arg := range n.Args {
			b, until := n.useBlock(i), at
			if n.Op == Phi {
				until = b.last
			}
			if l := b.outermostWithout(arg.Block); l != nil {
				until = l.latch.last + 1
			}
			life := &a.lives[arg.id]
			life.used, life.end = true, max(life.end, until)
		}
	}
	for _, b := range a.g.Blocks {
		for _, phi := range b.Phis {
			use(phi, 0)
			start := b.first
			for _, pred := range b.Preds {
				start = min(start, pred.last)
				if left := pred.outermostWithout(b); left != nil {
					start = min(start, left.header.first)
				}
			}
			a.lives[phi.id].start = start
		}
		for i, n := range b.Nodes {
			a.lives[n.id].start = b.first + int32(i)
			use(n, b.first+int32(i))
		}
		if b.End != nil {
			use(b.End, b.last)
		}
	}
	for _, l := range a.g.loops {
		a.coalesce(l)
	}
	a.starts, a.ends = make([][]*Node, instructions+1), make([][]*Node, instructions+1)
	for _, b := range a.g.Blocks {
		for _, phi := range b.Phis {
			start := a.lives[phi.id].start
			a.starts[start] = append(a.starts[start], phi)
		}
	}
}

// coalesce saves a loop's move where the next value is computed after the last use of this one.
func (a *allocator) coalesce(l *loop) {
	back := slices.Index(l.header.Preds, l.latch)
	for _, phi := range l.header.Phis {
		next, life := phi.Args[back], &a.lives[phi.id]
		nextLife := &a.lives[next.id]
		computedAfter := next.Op < lanes.NumOps && nextLife.start >= life.end
		joinedAfter := next.Op == Phi && next.Block != l.header && nextLife.start > life.end
		if (computedAfter || joinedAfter) && next.Block.loop == l && nextLife.shares == nil {
			nextLife.shares = phi
		}
		life.end = l.latch.last + 1
	}
}

// take gives a value a register.
func (a *allocator) take(n *Node) code.Reg {
	life := &a.lives[n.id]
	free := &a.free[n.Class]
	switch {
	case life.shares != nil:
		life.reg = a.lives[life.shares.id].reg
		return life.reg
	case len(*free) > 0:
		last := len(*free) - 1
		life.reg = (*free)[last]
		*free = (*free)[:last]
	default:
		life.reg = a.newReg(n.Class)
	}
	a.ends[life.end] = append(a.ends[life.end], n)
	return life.reg
}

// begin gives registers to the phis that must hold one from an instruction on.
func (a *allocator) begin(at int32) {
	for _, phi := range a.starts[at] {
		a.take(phi)
	}
}

// release frees the registers that an instruction is the last to read.
func (a *allocator) release(at int32) {
	for _, n := range a.ends[at] {
		a.free[n.Class] = append(a.free[n.Class], a.lives[n.id].reg)
	}
	a.ends[at] = nil
}

// moves returns the moves on an edge, ordered so that they act as one.
func (a *allocator) moves(from, to *Block, reg func(*Node) code.Reg) (ordered []code.Move) {
	if len(to.Phis) == 0 {
		return nil
	}
	edge := from.edges[slices.Index(from.Succs, to)]
	var pending []code.Move
	readers, unwritten := map[code.Reg]int{}, map[code.Reg]int{} // the second indexes pending
	for _, phi := range to.Phis {
		arg := phi.Args[edge]
		if move := (code.Move{Dst: reg(phi), Src: reg(arg)}); move.Dst != move.Src {
			life := &a.lives[arg.id]
			move.Take = len(from.Succs) == 1 && !arg.IsLeaf() && life.end == from.last && life.shares == nil
			unwritten[move.Dst] = len(pending)
			pending = append(pending, move)
			readers[move.Src]++
		}
	}
	// Writing a register may free the one that it read, and so on.
	write := func(dst code.Reg) {
		for i, ok := unwritten[dst]; ok && readers[dst] == 0; i, ok = unwritten[dst] {
			move := pending[i]
			delete(unwritten, dst)
			readers[move.Src]--
			move.Take = move.Take && readers[move.Src] == 0
			ordered = append(ordered, move)
			dst = move.Src
		}
	}
	for _, move := range pending {
		write(move.Dst)
	}
	for i, move := range pending {
		if _, inCycle := unwritten[move.Dst]; inCycle { // which only a back edge can have
			spare := a.newReg(a.f.Classes[move.Src])
			ordered = append(ordered, code.Move{Dst: spare, Src: move.Src})
			pending[i].Src = spare
			readers[move.Src]--
			write(move.Src)
		}
	}
	return ordered
}
