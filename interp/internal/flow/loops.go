package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A loop has one edge into its header from outside, and one back edge, from a latch that only jumps.
type loop struct {
	header, latch *Block
	parent        *loop
	members       []*Block // its own blocks, and the headers of the loops directly inside it
	spins         bool     // it reads something that another work-item may change
	meets         bool     // it holds a Converge
	counter       code.Reg
}

func (b *Block) isHeader() bool { return slices.ContainsFunc(b.Preds, b.dominates) }

// contains needs the blocks in the order that layOut gives them.
func (l *loop) contains(b *Block) bool { return l.header.index <= b.index && b.index <= l.latch.index }

// outermostWithout returns the outermost loop that holds b but not other, or nil.
func (b *Block) outermostWithout(other *Block) (outermost *loop) {
	for l := b.loop; l != nil && !l.contains(other); l = l.parent {
		outermost = l
	}
	return outermost
}

// Shape gives every loop its one entry and one latch. It must be called before there are phis.
func (g *Graph) Shape() {
	g.separateEdges()
	g.order()
	for _, b := range g.Blocks {
		if slices.ContainsFunc(b.Preds, func(pred *Block) bool { return pred.index >= b.index && !b.dominates(pred) }) {
			g.makeReducible(slices.Clone(g.Blocks))
			g.order()
			break
		}
	}
	for _, b := range g.Blocks {
		var inside, outside []*Block
		for _, pred := range b.Preds {
			if b.dominates(pred) {
				inside = append(inside, pred)
			} else {
				outside = append(outside, pred)
			}
		}
		if inside != nil {
			g.funnel(outside, b)
			g.funnel(inside, b)
		}
	}
	g.mergeBlocks()
}

// makeReducible gives each cycle among blocks that has several entries a single new one, which
// dispatches on a variable that every edge into an old entry sets.
func (g *Graph) makeReducible(blocks []*Block) {
	for _, cycle := range cyclesAmong(blocks) {
		inCycle := map[*Block]bool{}
		for _, b := range cycle {
			inCycle[b] = true
		}
		var entries []*Block
		for _, b := range cycle {
			if slices.ContainsFunc(b.Preds, func(pred *Block) bool { return !inCycle[pred] }) {
				entries = append(entries, b)
			}
		}
		if len(entries) == 1 {
			cycle = slices.DeleteFunc(cycle, func(b *Block) bool { return b == entries[0] })
		} else {
			g.dispatch(entries)
		}
		g.makeReducible(cycle)
	}
}

func (g *Graph) dispatch(entries []*Block) {
	which := g.NewVar(g.Const(lanes.W32, 0))
	head := g.NewBlock()
	for i, entry := range entries {
		for _, pred := range slices.Clone(entry.Preds) {
			via := g.NewBlock()
			pred.retarget(entry, via)
			g.Set(via, which, g.Const(lanes.W32, uint64(i)))
			via.Link(head)
		}
	}
	head.Site = entries[0].Site
	test := head
	for i, entry := range entries[:len(entries)-1] {
		test.End = g.Node(code.Branch, lanes.W32, g.Op(lanes.Eq32, g.Get(test, which), g.Const(lanes.W32, uint64(i))))
		test.End.Block, test.End.Detail = test, &code.Detail{}
		next := g.NewBlock()
		test.Link(entry)
		test.Link(next)
		test = next
	}
	test.Link(entries[len(entries)-1])
}

// cyclesAmong returns the strongly connected components of more than one block, by Tarjan's algorithm.
func cyclesAmong(blocks []*Block) (cycles [][]*Block) {
	const unvisited, finished = 0, 1 << 30
	low := make(map[*Block]int, len(blocks))
	for _, b := range blocks {
		low[b] = unvisited
	}
	var stack []*Block
	var visit func(b *Block)
	visit = func(b *Block) {
		stack = append(stack, b)
		position := len(stack)
		low[b] = position
		for _, succ := range b.Succs {
			if state, among := low[succ]; among {
				if state == unvisited {
					visit(succ)
				}
				low[b] = min(low[b], low[succ])
			}
		}
		if low[b] == position {
			component := stack[position-1:]
			for _, member := range component {
				low[member] = finished
			}
			if stack = stack[:position-1]; len(component) > 1 {
				cycles = append(cycles, slices.Clone(component))
			}
		}
	}
	for _, b := range blocks {
		if low[b] == unvisited {
			visit(b)
		}
	}
	return cycles
}

// layOut finds the loops, and reorders the blocks so that each loop is contiguous.
func (g *Graph) layOut() {
	g.loops = nil
	for _, b := range g.Blocks {
		b.loop = nil
	}
	for _, header := range slices.Backward(g.Blocks) { // inner loops first
		if i := slices.IndexFunc(header.Preds, header.dominates); i >= 0 {
			g.collect(&loop{header: header, latch: header.Preds[i]})
		}
	}
	var top []*Block
	for _, b := range g.Blocks {
		owner := b.loop
		if owner != nil && owner.header == b {
			owner = owner.parent
		}
		if owner == nil {
			top = append(top, b)
		} else {
			owner.members = append(owner.members, b)
		}
	}
	g.Blocks = g.Blocks[:0]
	var place func([]*Block)
	place = func(blocks []*Block) {
		for _, b := range blocks {
			b.index, g.Blocks = len(g.Blocks), append(g.Blocks, b)
			if b.loop != nil && b.loop.header == b {
				place(b.loop.members)
			}
		}
	}
	place(top)
}

// collect walks back from a loop's latch, claiming free blocks and adopting inner loops.
func (g *Graph) collect(l *loop) {
	g.loops = append(g.loops, l)
	l.header.loop = l
	for work := []*Block{l.latch}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		inner := b.loop
		for inner != nil && inner.parent != nil {
			inner = inner.parent
		}
		if inner == nil {
			b.loop, work = l, append(work, b.Preds...)
		} else if inner != l {
			inner.parent, work = l, append(work, inner.header.idom)
		}
	}
}
