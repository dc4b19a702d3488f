package cuda

import (
	"maps"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// A graphExec is a clone of a graph, ready to be launched.
type graphExec struct {
	graph      *graph
	number     int // by which findings name it
	flags      uint64
	orders     map[*graph][]*node // of the graph and those in it
	byOriginal map[*node]*node
	allocates  []*allocation
	conditions []*condition
	last       *queue.Event // the end of its last launch, which the next waits for
}

func (all *graphs) instantiate(g *graph, flags uint64) *graphExec {
	all.instantiated++
	x := &graphExec{graph: g.clone(), number: all.instantiated, flags: flags, orders: map[*graph][]*node{}, byOriginal: map[*node]*node{}}
	if !x.index(x.graph) {
		x.graph.destroy()
		refuse(cu.ErrorInvalidValue, "the graph's dependencies form a cycle")
	}
	return x
}

// index takes in the nodes of a graph, and reports whether it has no cycle.
func (x *graphExec) index(g *graph) (ok bool) {
	x.orders[g], ok = g.sorted()
	maps.Copy(x.byOriginal, g.clones)
	for _, n := range g.nodes.all() {
		for _, child := range n.children() {
			ok = x.index(child) && ok
		}
		if op, allocates := n.op.(allocateOperation); allocates {
			x.allocates = append(x.allocates, op.allocation)
		}
	}
	x.conditions = append(x.conditions, g.conditions...)
	return ok
}

// reindex is index after the operations have changed.
func (x *graphExec) reindex() {
	x.allocates, x.conditions = nil, nil
	x.index(x.graph)
}

func (a *API) exec(h cu.Handle) *graphExec { return a.context().graphs.execs.get(h) }

// execNode returns an executable graph's clone of a node.
func (a *API) execNode(exec, h cu.Handle) *node {
	n := a.exec(exec).byOriginal[a.node(h)]
	requireValue(n != nil, "the node was not in the graph when that was instantiated")
	return n
}

// GraphInstantiate is cudaGraphInstantiate.
func (a *API) GraphInstantiate(created *cu.Handle, h cu.Handle, flags uint64) {
	g := a.graph(h)
	if flags&uint64(cu.GraphInstantiateFlagDeviceLaunch) != 0 {
		unsupported("a graph that the device launches")
	}
	const known = cu.GraphInstantiateFlagAutoFreeOnLaunch | cu.GraphInstantiateFlagUpload | cu.GraphInstantiateFlagUseNodePriority
	requireValue(flags&^uint64(known) == 0, "the flags have bits that the call does not take")
	store(created, 0)
	*created = g.all.execs.add(g.all.instantiate(g, flags))
}

// GraphInstantiateWithFlags is cudaGraphInstantiateWithFlags.
func (a *API) GraphInstantiateWithFlags(created *cu.Handle, h cu.Handle, flags uint64) {
	a.GraphInstantiate(created, h, flags)
}

// GraphInstantiateWithParams is cudaGraphInstantiateWithParams.
func (a *API) GraphInstantiateWithParams(created *cu.Handle, h cu.Handle, params *cu.GraphInstantiateParams) {
	deref(params).ErrNodeOut = 0
	params.ResultOut = cu.GraphInstantiateError
	a.GraphInstantiate(created, h, params.Flags)
	params.ResultOut = cu.GraphInstantiateSuccess
}

// GraphExecGetFlags is cudaGraphExecGetFlags.
func (a *API) GraphExecGetFlags(h cu.Handle, flags *uint64) {
	store(flags, a.exec(h).flags&^uint64(cu.GraphInstantiateFlagUpload))
}

// GraphUpload is cudaGraphUpload, for which there is nothing to do.
func (a *API) GraphUpload(h, stream cu.Handle) {
	a.exec(h)
	a.stream(stream)
}

// A destroyOperation destroys an executable graph's clone, once its last launch has ended.
type destroyOperation struct {
	emptyOperation
	graph *graph
}

func (op destroyOperation) run(*work) { op.graph.destroy() }

// GraphExecDestroy is cudaGraphExecDestroy.
func (a *API) GraphExecDestroy(h cu.Handle) {
	c := a.context()
	x := c.graphs.execs.take(h)
	if x.last == nil || x.last.Done() {
		x.graph.destroy()
		return
	}
	c.streams.issue(c.streams.internal(), destroyOperation{graph: x.graph}, a.site(), []*queue.Event{x.last})
}

// GraphNodeGetEnabled is cudaGraphNodeGetEnabled.
func (a *API) GraphNodeGetEnabled(exec, h cu.Handle, enabled *int32) {
	store(enabled, boolInt(!a.switchable(exec, h).disabled))
}

// GraphNodeSetEnabled is cudaGraphNodeSetEnabled.
func (a *API) GraphNodeSetEnabled(exec, h cu.Handle, enabled uint32) {
	a.switchable(exec, h).disabled = enabled == 0
}

func (a *API) switchable(exec, h cu.Handle) *node {
	n := a.execNode(exec, h)
	_, usesMemory := n.op.(memoryOperation)
	requireValue(usesMemory, "only the node of a kernel, a copy or a fill can be disabled")
	return n
}
