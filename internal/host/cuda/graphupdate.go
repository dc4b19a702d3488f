package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// GraphExecUpdate is cudaGraphExecUpdate.
func (a *API) GraphExecUpdate(exec, h cu.Handle, result *cu.GraphExecUpdateResultInfo) {
	x, g := a.exec(exec), a.graph(h)
	store(result, x.graph.compare(g))
	fits := result.Result == cu.GraphExecUpdateSuccess
	require(fits, cu.ErrorGraphExecUpdateFailure, "the graph has other nodes or edges than the executable one")
	x.graph.updateFrom(g)
	x.reindex()
}

// compare says whether another graph has nodes of the same types, in the same order and with the same edges.
func (g *graph) compare(other *graph) cu.GraphExecUpdateResultInfo {
	if g.nodes.len() != other.nodes.len() {
		return cu.GraphExecUpdateResultInfo{Result: cu.GraphExecUpdateErrorTopologyChanged}
	}
	counterparts := make(map[*node]*node, g.nodes.len())
	ownNodes := g.nodes.all()
	for i, n := range other.nodes.all() {
		counterparts[n] = ownNodes[i]
	}
	for _, n := range other.nodes.all() {
		own := counterparts[n]
		isNew := func(dependency *node) bool { return !own.dependencies.has(counterparts[dependency]) }
		switch {
		case own.dependencies.len() != n.dependencies.len() || slices.ContainsFunc(n.dependencies.all(), isNew):
			return cu.GraphExecUpdateResultInfo{Result: cu.GraphExecUpdateErrorTopologyChanged, ErrorNode: n.handle()}
		case own.op.nodeType() != n.op.nodeType() || len(own.children()) != len(n.children()):
			return cu.GraphExecUpdateResultInfo{Result: cu.GraphExecUpdateErrorNodeTypeChanged, ErrorNode: n.handle()}
		}
		for i, child := range own.children() {
			if inner := child.compare(n.children()[i]); inner.Result != cu.GraphExecUpdateSuccess {
				return inner
			}
		}
	}
	return cu.GraphExecUpdateResultInfo{}
}

// updateFrom takes the operations of a graph that compares equal.
func (g *graph) updateFrom(other *graph) {
	g.retainObjectsOf(other)
	g.conditions = slices.Clone(other.conditions)
	ownNodes := g.nodes.all()
	for i, n := range other.nodes.all() {
		own := ownNodes[i]
		op, hasChildren := own.op.(childOperation)
		if !hasChildren {
			own.set(n.op, n.made)
			continue
		}
		op.choice = operationOf[childOperation](n).choice
		own.op = op
		for j, child := range op.graphs {
			child.updateFrom(n.children()[j])
		}
	}
}

func (a *API) updateChild(n *node, child cu.Handle) {
	own, other := n.childGraph(), a.graph(child)
	requireValue(own.compare(other).Result == cu.GraphExecUpdateSuccess, "the graph has other nodes or edges than the node's own")
	own.updateFrom(other)
}
