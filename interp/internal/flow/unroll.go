package flow

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A Counted loop runs a number of times that constants decide, and is left only from its header.
type Counted struct {
	Trips int
	// Blocks holds its header, then the rest, each after its dominators.
	Blocks []*Block
	// Counters holds the header's phis that have a constant value in each iteration.
	Counters []*Node
	Parent   *Counted // the nearest around it

	loop   *loop
	stayOn uint64 // the value of the header's condition that stays in the loop
}

// CountedLoops returns those that run at most some number of times, the inner ones first. It needs FindLoops.
func (g *Graph) CountedLoops(most int) (found []*Counted) {
	byLoop := map[*loop]*Counted{}
	for _, l := range g.loops {
		if c := count(l, most); c != nil {
			byLoop[l] = c
			found = append(found, c)
		}
	}
	for _, b := range g.Blocks {
		for l := b.loop; l != nil && len(byLoop) > 0; l = l.parent {
			if c := byLoop[l]; c != nil {
				c.Blocks = append(c.Blocks, b)
			}
		}
	}
	found = slices.DeleteFunc(found, func(c *Counted) bool {
		leaves := func(b *Block) bool {
			return slices.ContainsFunc(b.Succs, func(succ *Block) bool { return !c.loop.holds(succ) })
		}
		if slices.ContainsFunc(c.Blocks[1:], leaves) {
			delete(byLoop, c.loop)
		}
		return byLoop[c.loop] == nil
	})
	for _, c := range found {
		for l := c.loop.parent; l != nil && c.Parent == nil; l = l.parent {
			c.Parent = byLoop[l]
		}
	}
	return found
}

// count runs a loop's header on constants.
func count(l *loop, most int) *Counted {
	header := l.header
	if len(header.Succs) != 2 || l.holds(header.Succs[0]) == l.holds(header.Succs[1]) {
		return nil
	}
	c := &Counted{loop: l, stayOn: uint64(lanes.Bit(l.holds(header.Succs[0])))}
	back := slices.Index(header.Preds, l.latch)
	for values := header.constantsFrom(1-back, nil); c.Trips <= most; c.Trips++ {
		condition, isKnown := values.of(header.End.Args[0], maxCounterDepth)
		if !isKnown {
			return nil
		}
		if condition != c.stayOn {
			c.Counters = slices.DeleteFunc(slices.Clone(header.Phis), func(phi *Node) bool { _, has := values[phi]; return !has })
			return c
		}
		next := header.constantsFrom(back, values)
		for phi := range next {
			if _, had := values[phi]; !had {
				delete(next, phi)
			}
		}
		values = next
	}
	return nil
}

const maxCounterDepth = 5

// constants gives the values of some phis.
type constants map[*Node]uint64

// constantsFrom returns the values that a block's phis get along an edge, where those are known.
func (b *Block) constantsFrom(edge int, before constants) constants {
	values := constants{}
	for _, phi := range b.Phis {
		if value, isKnown := before.of(phi.Args[edge], maxCounterDepth); isKnown {
			values[phi] = value
		}
	}
	return values
}

func (c constants) of(n *Node, depth int) (value uint64, isKnown bool) {
	op, isChecked := code.Unchecked(n.Op)
	switch {
	case n.Op == Const:
		return n.Imm, true
	case n.Op == Phi || depth == 0:
		value, isKnown = c[n]
		return value, isKnown
	case isChecked:
		op = op.Wide(n.Class)
	case op >= lanes.NumOps:
		return 0, false
	}
	var v [3]uint64
	for i, arg := range n.Args {
		v[i], isKnown = c.of(arg, depth-1)
		if !isKnown {
			return 0, false
		}
	}
	overflows := isChecked && code.Overflows(n.Op, n.Class, code.Signed(n.Class, v[0]), code.Signed(n.Class, v[1]))
	return lanes.Scalar(op, v[0], v[1], v[2]), !overflows
}

// Unroll puts a copy of each of some loops before it for each of its iterations, so that it runs no
// more. The next Simplify removes it. None may hold another. copyDetail gives each copy of an effect
// a detail of its own.
func (g *Graph) Unroll(loops []*Counted, copyDetail func(code.Detail) code.Detail) {
	for _, c := range loops {
		g.unroll(c, copyDetail)
	}
	g.order()
}

func (g *Graph) unroll(c *Counted, copyDetail func(code.Detail) code.Detail) {
	header := c.Blocks[0]
	back := slices.Index(header.Preds, c.loop.latch)
	for range c.Trips {
		p := &peeler{g: g, copyDetail: copyDetail, nodes: map[*Node]*Node{}, blocks: map[*Block]*Block{}}
		p.peel(c, back)
	}
	header.End.Args[0] = g.Const(lanes.Bool, 1-c.stayOn)
}

// A peeler copies one iteration.
type peeler struct {
	g          *Graph
	copyDetail func(code.Detail) code.Detail
	nodes      map[*Node]*Node
	blocks     map[*Block]*Block
}

func (p *peeler) peel(c *Counted, back int) {
	header, entry := c.Blocks[0], 1-back
	for _, phi := range header.Phis {
		p.nodes[phi] = phi.Args[entry]
	}
	for _, b := range c.Blocks {
		p.copyBlock(b, b == header)
	}
	for _, b := range c.Blocks[1:] {
		p.link(b, header)
	}
	first, last := p.blocks[header], p.blocks[c.loop.latch]
	first.Succs = []*Block{p.blocks[header.Succs[1-c.stayOn]]}
	header.Preds[entry].retarget(header, first)
	header.Preds[entry] = last

	next := make([]*Node, len(header.Phis))
	for i, phi := range header.Phis {
		next[i] = p.value(phi.Args[back])
	}
	for i, phi := range header.Phis {
		phi.Args[entry] = next[i]
	}
}

// copyBlock leaves the arguments of phis, and the edges, for link.
func (p *peeler) copyBlock(b *Block, isHeader bool) {
	own := p.g.NewBlock()
	own.Site, own.Uncounted = b.Site, b.Uncounted
	p.blocks[b] = own
	if !isHeader {
		for _, phi := range b.Phis {
			p.nodes[phi] = p.g.newPhi(own, phi)
		}
	}
	for _, n := range b.Nodes {
		own.Add(p.effect(n))
	}
	if b.End != nil && !isHeader {
		own.End = p.effect(b.End)
		own.End.Block = own
	}
}

func (p *peeler) link(b, header *Block) {
	own := p.blocks[b]
	for _, pred := range b.Preds {
		own.Preds = append(own.Preds, p.blocks[pred])
	}
	for _, succ := range b.Succs {
		if succ != header {
			succ = p.blocks[succ]
		}
		own.Succs = append(own.Succs, succ)
	}
	for _, phi := range b.Phis {
		p.nodes[phi].Args = p.values(phi.Args)
	}
}

func (p *peeler) effect(n *Node) *Node {
	own := p.g.Node(n.Op, n.Class, p.values(n.Args)...)
	own.Imm, own.Detail = n.Imm, p.copyDetail(n.Detail)
	for _, result := range n.Results {
		p.nodes[result] = p.g.AddResult(own, result.Class)
	}
	return own
}

func (p *peeler) values(nodes []*Node) []*Node {
	values := make([]*Node, len(nodes))
	for i, n := range nodes {
		values[i] = p.value(n)
	}
	return values
}

// value returns what a node is in the copy.
func (p *peeler) value(n *Node) *Node {
	if own := p.nodes[n]; own != nil {
		return own
	}
	own := n
	if n.IsPure() {
		own = p.g.rebuilt(n, p.values(n.Args))
	}
	p.nodes[n] = own
	return own
}
