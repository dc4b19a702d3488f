package cuda

import (
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// graphs holds those of one context, with all that belongs to them.
type graphs struct {
	graphs        table[graph]
	nodes         table[node]
	execs         table[graphExec]
	userObjects   table[userObject]
	captures      []*capture // in progress
	capturesBegun uint64
	instantiated  int
	conditions    map[cu.Address]*condition
	memory        usage // of the allocations that graphs make
}

func newGraphs(r *Runtime) *graphs {
	return &graphs{
		conditions:  map[cu.Address]*condition{},
		graphs:      newTable[graph](r, "graph", cu.ErrorInvalidValue),
		nodes:       newTable[node](r, "node", cu.ErrorInvalidValue),
		execs:       newTable[graphExec](r, "executable graph", cu.ErrorInvalidValue),
		userObjects: newTable[userObject](r, "user object", cu.ErrorInvalidValue),
	}
}

// A graph is operations and the order among them. It and its nodes get handles when the host asks.
type graph struct {
	all         *graphs
	ownHandle   cu.Handle
	nodes       nodeList
	roots       nodeList        // those with no dependencies
	clones      map[*node]*node // of a clone: its node for each of the original's
	userObjects map[*userObject]uint32
	conditions  []*condition
	isChild     bool
}

type node struct {
	graph        *graph
	ownHandle    cu.Handle
	op           operation
	made         site // the call that gave it its operation
	dependencies nodeList
	dependents   nodeList
	attributes   attributes
	disabled     bool        // in an executable graph
	shown        arena.Block // a kernel's arguments or a conditional's graphs, as the host was last given them
}

// A childOperation is a node's own graph, which a launch issues in its place, or the bodies of a conditional node.
type childOperation struct {
	emptyOperation
	graphs []*graph
	choice *choice // nil unless it is conditional
}

func (op childOperation) nodeType() cu.GraphNodeType {
	if op.choice != nil {
		return cu.GraphNodeTypeConditional
	}
	return cu.GraphNodeTypeGraph
}

// newChild returns an operation that has clones of some graphs.
func newChild(originals ...*graph) (op childOperation) {
	for _, original := range originals {
		child := original.clone()
		child.isChild = true
		op.graphs = append(op.graphs, child)
	}
	return op
}

func (n *node) children() []*graph {
	op, _ := n.op.(childOperation)
	return op.graphs
}

func (all *graphs) newGraph() *graph { return &graph{all: all, userObjects: map[*userObject]uint32{}} }

func (g *graph) handle() cu.Handle {
	if g.ownHandle == 0 {
		g.ownHandle = g.all.graphs.add(g)
	}
	return g.ownHandle
}

func (n *node) handle() cu.Handle {
	if n.ownHandle == 0 {
		n.ownHandle = n.graph.all.nodes.add(n)
	}
	return n.ownHandle
}

func handlesOf(nodes []*node) []cu.Handle {
	handles := make([]cu.Handle, len(nodes))
	for i, n := range nodes {
		handles[i] = n.handle()
	}
	return handles
}

// nodesAt returns the nodes in an array of the host's.
func (g *graph) nodesAt(first *cu.Handle, count uint64) (nodes []*node) {
	for _, h := range sliceOf(first, count) {
		n := g.all.nodes.get(h)
		requireValue(n.graph == g, "a node belongs to another graph")
		nodes = append(nodes, n)
	}
	return nodes
}

func (g *graph) add(op operation, at site, dependencies []*node) *node {
	hold(op)
	n := &node{graph: g, op: op, made: at}
	g.nodes.add(n)
	if len(dependencies) == 0 {
		g.roots.add(n)
	}
	for _, dependency := range dependencies {
		addEdge(dependency, n)
	}
	return n
}

// remove destroys a node with its edges.
func (g *graph) remove(n *node) {
	for _, dependency := range n.dependencies.all() {
		dependency.dependents.remove(n)
	}
	for _, dependent := range n.dependents.all() {
		dependent.dropDependency(n)
	}
	g.nodes.remove(n)
	g.roots.remove(n)
	n.destroy()
}

func addEdge(from, to *node) {
	from.dependents.add(to)
	to.dependencies.add(from)
	to.graph.roots.remove(to)
}

func removeEdge(from, to *node) {
	from.dependents.remove(to)
	to.dropDependency(from)
}

func (n *node) dropDependency(dependency *node) {
	n.dependencies.remove(dependency)
	if n.dependencies.len() == 0 {
		n.graph.roots.add(n)
	}
}

// set gives a node another operation of the same type.
func (n *node) set(op operation, at site) {
	requireValue(op.nodeType() == n.op.nodeType(), "the node is of another type")
	if old, ok := n.op.(*kernelOperation); ok && old.cooperative { // which is an attribute, and no parameter
		op = op.(*kernelOperation).withCooperative(true)
	}
	hold(op)
	n.dropOperation()
	n.op, n.made = op, at
}

func (n *node) dropOperation() {
	for _, child := range n.children() {
		child.destroy()
	}
	drop(n.op)
}

func (n *node) destroy() {
	n.dropOperation()
	n.shown.Free()
	delete(n.graph.all.nodes.live, n.ownHandle)
}

func (g *graph) destroy() {
	for _, n := range g.nodes.all() {
		n.destroy()
	}
	for object, count := range g.userObjects {
		object.release(count)
	}
	delete(g.all.graphs.live, g.ownHandle)
}

// cloneOperation returns the node's operation, as another node may have it.
func (n *node) cloneOperation() operation {
	op, ok := n.op.(childOperation)
	if !ok {
		return n.op
	}
	clone := newChild(op.graphs...)
	clone.choice = op.choice
	return clone
}

func (g *graph) clone() *graph {
	clone := g.all.newGraph()
	clone.clones = make(map[*node]*node, g.nodes.len())
	for _, n := range g.nodes.all() {
		copied := clone.add(n.cloneOperation(), n.made, nil)
		copied.attributes = maps.Clone(n.attributes)
		copied.disabled = n.disabled
		clone.clones[n] = copied
	}
	for _, n := range g.nodes.all() {
		for _, dependency := range n.dependencies.all() {
			addEdge(clone.clones[dependency], clone.clones[n])
		}
	}
	clone.conditions = slices.Clone(g.conditions)
	clone.retainObjectsOf(g)
	return clone
}

// sorted returns the nodes with each after its dependencies, or false if they form a cycle.
func (g *graph) sorted() (order []*node, ok bool) {
	done := make(map[*node]bool, g.nodes.len()) // false while it is being visited
	var visit func(*node) bool
	visit = func(n *node) bool {
		if finished, seen := done[n]; seen {
			return finished
		}
		done[n] = false
		for _, dependency := range n.dependencies.all() {
			if !visit(dependency) {
				return false
			}
		}
		done[n] = true
		order = append(order, n)
		return true
	}
	for _, n := range g.nodes.all() {
		if !visit(n) {
			return nil, false
		}
	}
	return order, true
}

func (a *API) graph(h cu.Handle) *graph { return a.context().graphs.graphs.get(h) }
func (a *API) node(h cu.Handle) *node   { return a.context().graphs.nodes.get(h) }
