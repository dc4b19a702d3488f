package flow

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// MaxLoopDepth is how deep loops may nest. Several passes take time in proportion to the depth.
const MaxLoopDepth = 512

// A loop has one edge into its header from outside, and one back edge, from a latch that only jumps.
type loop struct {
	header, latch *Block
	parent        *loop
	above         *loop    // a loop around it, as far out as is known
	height        int      // of the nest in it
	members       []*Block // its own blocks, and the headers of the loops directly inside it
	spins         bool     // it reads something that another work-item may change
	hasBarrier    bool
	counter       code.Reg
}

// isHeader needs the loops to be in shape.
func (b *Block) isHeader() bool {
	return len(b.Preds) == 2 && slices.ContainsFunc(b.Preds, b.dominates)
}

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
// It reports false, and leaves the graph unfit for use, if loops nest deeper than MaxLoopDepth.
func (g *Graph) Shape() bool {
	g.separateEdges()
	g.order()
	for _, b := range g.Blocks {
		if slices.ContainsFunc(b.Preds, func(pred *Block) bool { return pred.index >= b.index && !b.dominates(pred) }) {
			if !g.makeReducible(slices.Clone(g.Blocks), 0) {
				return false
			}
			g.order()
			break
		}
	}
	loops := 0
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
			loops++
		}
	}
	g.mergeBlocks()
	if loops <= MaxLoopDepth {
		return true
	}
	g.FindLoops()
	return !slices.ContainsFunc(g.loops, func(l *loop) bool { return l.height >= MaxLoopDepth })
}

// makeReducible gives each cycle among blocks that has several entries a single new one, which
// dispatches on a variable that every edge into an old entry sets.
func (g *Graph) makeReducible(blocks []*Block, depth int) bool {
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
		if depth == MaxLoopDepth || !g.makeReducible(cycle, depth+1) {
			return false
		}
	}
	return true
}

func (g *Graph) dispatch(entries []*Block) {
	which := g.NewVar(g.Const(lanes.W32, 0))
	head := g.NewBlock()
	for i, entry := range entries {
		for _, pred := range entry.Preds {
			via := g.NewBlock()
			pred.retarget(entry, via)
			g.Set(via, which, g.Const(lanes.W32, uint64(i)))
			via.Link(head)
		}
		entry.Preds = nil
	}
	head.Site, head.Uncounted = entries[0].Site, true
	var search func(test *Block, first, end int)
	search = func(test *Block, first, end int) {
		if first+1 == end {
			test.Link(entries[first])
			return
		}
		middle := (first + end) / 2
		test.End = g.Node(code.Branch, lanes.W32, g.Op(lanes.ULt32, g.Get(test, which), g.Const(lanes.W32, uint64(middle))))
		test.End.Block, test.End.Detail = test, &code.Effect{}
		test.Link(g.NewBlock())
		test.Link(g.NewBlock())
		search(test.Succs[0], first, middle)
		search(test.Succs[1], middle, end)
	}
	search(head, 0, len(entries))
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
			stack = stack[:position-1]
			if len(component) > 1 {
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

// FindLoops gives each block its innermost loop.
func (g *Graph) FindLoops() {
	g.loops = nil
	for _, b := range g.Blocks {
		b.loop = nil
	}
	for _, header := range slices.Backward(g.Blocks) { // inner loops first
		if i := slices.IndexFunc(header.Preds, header.dominates); i >= 0 {
			g.collect(&loop{header: header, latch: header.Preds[i]})
		}
	}
}

// layOut finds the loops, and reorders the blocks so that each loop is contiguous.
func (g *Graph) layOut() {
	g.FindLoops()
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
			b.index = len(g.Blocks)
			g.Blocks = append(g.Blocks, b)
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
		if b.loop == nil {
			b.loop = l
			work = append(work, b.Preds...)
		} else if inner := b.loop.outermost(); inner != l {
			inner.parent, inner.above = l, l
			l.height = max(l.height, inner.height+1)
			work = append(work, inner.header.idom)
		}
	}
}

func (l *loop) outermost() *loop {
	for ; l.above != nil; l = l.above {
		l.above = cmp.Or(l.above.above, l.above)
	}
	return l
}
