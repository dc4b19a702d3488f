package ir

// dominance answers whether one block of a function is on every path to another. It is built by
// Lengauer and Tarjan's algorithm with path compression. The blocks that the entry reaches are
// numbered from 1 in depth-first order, so 0 means none.
type dominance struct {
	number []int32 // by Block.Index
	nodes  []dominanceNode
}

type dominanceNode struct {
	block                       *Block
	parent, semi, idom          int32
	ancestor, best              int32 // the forest of finished nodes
	bucket, nextInBucket        int32 // the nodes whose semidominator this is
	first, size, nextChildFirst int32 // the subtree's interval in the dominator tree
}

func newDominance(f *Function, preds [][]*Block) *dominance {
	d := &dominance{number: make([]int32, len(f.Blocks)), nodes: make([]dominanceNode, 1, len(f.Blocks)+1)}
	d.search(f.Blocks[0])
	nodes := d.nodes
	last := int32(len(nodes) - 1)
	for w := last; w > 1; w-- {
		node := &nodes[w]
		for _, pred := range preds[node.block.Index] {
			if v := d.number[pred.Index]; v != 0 {
				node.semi = min(node.semi, nodes[d.eval(v)].semi)
			}
		}
		node.nextInBucket, nodes[node.semi].bucket = nodes[node.semi].bucket, w
		node.ancestor = node.parent
		for v := nodes[node.parent].bucket; v != 0; v = nodes[v].nextInBucket {
			if nodes[v].idom = d.eval(v); nodes[nodes[v].idom].semi == nodes[v].semi {
				nodes[v].idom = node.parent
			}
		}
		nodes[node.parent].bucket = 0
	}
	for w := int32(2); w <= last; w++ {
		if node := &nodes[w]; node.idom != node.semi {
			node.idom = nodes[node.idom].idom
		}
	}
	for w := last; w > 1; w-- {
		nodes[nodes[w].idom].size += nodes[w].size
	}
	for w := int32(1); w <= last; w++ {
		node, above := &nodes[w], &nodes[nodes[w].idom]
		node.first, node.nextChildFirst = above.nextChildFirst, above.nextChildFirst+1
		above.nextChildFirst += node.size
	}
	return d
}

func (d *dominance) search(entry *Block) {
	type edge struct {
		from int32
		to   *Block
	}
	for stack := []edge{{0, entry}}; len(stack) > 0; {
		e := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; d.number[e.to.Index] != 0 {
			continue
		}
		n := int32(len(d.nodes))
		d.number[e.to.Index] = n
		d.nodes = append(d.nodes, dominanceNode{block: e.to, parent: e.from, semi: n, best: n, size: 1})
		for _, next := range e.to.Instrs[len(e.to.Instrs)-1].Blocks {
			stack = append(stack, edge{n, next})
		}
	}
}

// eval returns the node with the least semidominator on the forest's path to v.
func (d *dominance) eval(v int32) int32 {
	node := &d.nodes[v]
	if above := &d.nodes[node.ancestor]; above.ancestor != 0 {
		if best := d.eval(node.ancestor); d.nodes[best].semi < d.nodes[node.best].semi {
			node.best = best
		}
		node.ancestor = above.ancestor
	}
	return node.best
}

// dominates reports whether every path to b goes through a, as it does if there is no path.
func (d *dominance) dominates(a, b *Block) bool {
	above, below := &d.nodes[d.number[a.Index]], &d.nodes[d.number[b.Index]]
	return below.block == nil || above.first <= below.first && below.first < above.first+above.size
}

func (d *dominance) reaches(b *Block) bool { return d.number[b.Index] != 0 }
