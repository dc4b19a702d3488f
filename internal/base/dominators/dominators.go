// Package dominators finds the dominator tree of a flow graph, by Lengauer and Tarjan's algorithm
// with path compression. A block dominates another if it is on every path from the entry to it.
package dominators

// Graph is the blocks that the entry reaches, numbered from 0 in the preorder of a depth-first search.
type Graph[B any] struct {
	Parents []int32         // by number, in the search's tree
	Preds   func(int32) []B // the blocks that lead straight to one
	Number  func(B) int32   // negative for a block that is not reached
}

// Immediate returns the number of each block's nearest dominator. The entry's is its own.
func (g Graph[B]) Immediate() []int32 {
	idom := make([]int32, len(g.Parents))
	f := make(forest, len(g.Parents))
	for w := range int32(len(f)) {
		f[w] = vertex{semi: w, best: w, ancestor: none}
	}
	for w := int32(len(f) - 1); w > 0; w-- {
		at := &f[w]
		parent := g.Parents[w]
		for _, pred := range g.Preds(w) {
			if v := g.Number(pred); v >= 0 {
				at.semi = min(at.semi, f[f.eval(v)].semi)
			}
		}
		at.ancestor = parent
		at.next = f[at.semi].bucket
		f[at.semi].bucket = w
		// Each vertex in the parent's bucket gets its dominator, or a vertex that has the same one.
		for v := f[parent].bucket; v != 0; v = f[v].next {
			idom[v] = f.eval(v)
			if f[idom[v]].semi == f[v].semi {
				idom[v] = parent
			}
		}
		f[parent].bucket = 0
	}
	for w := 1; w < len(f); w++ {
		if idom[w] != f[w].semi {
			idom[w] = idom[idom[w]]
		}
	}
	return idom
}

const none = -1

type vertex struct {
	semi           int32 // its semidominator
	ancestor, best int32 // in the forest
	bucket, next   int32 // a list, ended by 0, of the vertices whose semidominator it is
}

// A forest links each finished vertex towards its parent.
type forest []vertex

// eval returns the vertex with the least semidominator on the forest's path to v.
func (f forest) eval(v int32) int32 {
	at := &f[v]
	if at.ancestor != none && f[at.ancestor].ancestor != none {
		if best := f.eval(at.ancestor); f[best].semi < f[at.best].semi {
			at.best = best
		}
		at.ancestor = f[at.ancestor].ancestor
	}
	return at.best
}
