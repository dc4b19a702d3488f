package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// A graphExec is a clone of a graph. Its launch is a marker in the stream, a command for each node
// in a queue that adds no order, and a marker that waits for them all.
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
	for _, n := range g.nodes {
		x.byOriginal[n.original] = n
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

// A graphLaunch issues the commands of one launch.
type graphLaunch struct {
	*graphExec
	context *context
	queue   *queue.Queue
}

// issue issues a graph's nodes after a command, and returns the commands that end it.
func (l graphLaunch) issue(g *graph, start *queue.Event) []*queue.Event {
	commands := make(map[*node]*queue.Event, len(g.nodes))
	followed := make(map[*node]bool, len(g.nodes))
	for _, n := range l.orders[g] {
		var waitList []*queue.Event
		for _, dependency := range n.dependencies {
			waitList = append(waitList, commands[dependency])
			followed[dependency] = true
		}
		if waitList == nil {
			waitList = append(waitList, start)
		}
		commands[n] = l.issueNode(n, waitList)
	}
	ends := []*queue.Event{start}
	for _, n := range g.nodes {
		if !followed[n] {
			ends = append(ends, commands[n])
		}
	}
	return ends
}

func (l graphLaunch) issueNode(n *node, waitList []*queue.Event) *queue.Event {
	c := l.context
	issue := func(op operation, waitList []*queue.Event) *queue.Event {
		return c.issue(l.queue, op, n.made, waitList)
	}
	if n.disabled {
		return issue(emptyOperation{}, waitList)
	}
	switch op := n.op.(type) {
	case childOperation:
		if op.choice != nil {
			return l.issueConditional(op, n.made, waitList)
		}
		start := issue(op, waitList)
		return issue(op, l.issue(n.childGraph(), start))
	case recordOperation:
		m := &mark{}
		m.command = issue(m, waitList)
		op.event.recorded(m)
		return m.command
	case waitOperation:
		waitList = append(waitList, op.event.commands()...)
	case allocateOperation:
		c.graphs.beginAllocation(op.allocation)
	case freeOperation:
		c.beginFree(op.allocation, n.made)
	}
	return issue(n.op, waitList)
}

// GraphLaunch is cudaGraphLaunch.
func (a *API) GraphLaunch(h, stream cu.Handle) {
	c := a.context()
	x, s := a.exec(h), a.stream(stream)
	if s.capture != nil {
		a.submit(s, newChild(x.graph))
		return
	}
	stillAllocated := slices.ContainsFunc(x.allocates, func(m *allocation) bool { return m.inGraph.issued })
	freesFirst := x.flags&uint64(cu.GraphInstantiateFlagAutoFreeOnLaunch) != 0
	requireValue(freesFirst || !stillAllocated, "what the graph allocated in its last launch has not been freed")
	if s == c.streams.legacy {
		c.graphs.forbidLegacyStream()
	}
	var waitList []*queue.Event
	if x.last != nil {
		waitList = append(waitList, x.last)
	}
	launch := graphLaunch{graphExec: x, context: c, queue: a.rt.heap.commands.NewQueue()}
	launch.queue.OutOfOrder = true
	launch.queue.Noun, launch.queue.Number = "graph", x.number
	at := a.site()
	start := c.streams.issue(s, startOperation{conditions: x.conditions}, at, waitList)
	x.last = c.streams.issue(s, emptyOperation{}, at, launch.issue(x.graph, start))
	c.streams.throttle(x.last, len(x.byOriginal))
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
	requireValue(flags < 2*uint64(cu.GraphInstantiateFlagUseNodePriority), "the flags have bits that the call does not take")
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
	if len(g.nodes) != len(other.nodes) {
		return cu.GraphExecUpdateResultInfo{Result: cu.GraphExecUpdateErrorTopologyChanged}
	}
	counterparts := make(map[*node]*node, len(g.nodes))
	for i, n := range other.nodes {
		counterparts[n] = g.nodes[i]
	}
	lastDependent := make(map[*node]*node, len(g.nodes))
	for _, n := range other.nodes {
		own := counterparts[n]
		for _, dependency := range own.dependencies {
			lastDependent[dependency] = own
		}
		isNew := func(dependency *node) bool { return lastDependent[counterparts[dependency]] != own }
		switch {
		case len(own.dependencies) != len(n.dependencies) || slices.ContainsFunc(n.dependencies, isNew):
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
	for i, n := range other.nodes {
		own := g.nodes[i]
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
