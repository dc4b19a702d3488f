package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// A graph's launch is a marker in the stream, a command for each node in a queue that adds no order,
// and a marker that waits for them all.

// A graphLaunch issues the commands of one launch.
type graphLaunch struct {
	*graphExec
	context *context
	queue   *queue.Queue
}

// issue issues a graph's nodes after a command, and returns the commands that end it.
func (l graphLaunch) issue(g *graph, start *queue.Event) []*queue.Event {
	commands := make(map[*node]*queue.Event, g.nodes.len())
	for _, n := range l.orders[g] {
		var waitList []*queue.Event
		for _, dependency := range n.dependencies.all() {
			waitList = append(waitList, commands[dependency])
		}
		if waitList == nil {
			waitList = append(waitList, start)
		}
		commands[n] = l.issueNode(n, waitList)
	}
	ends := []*queue.Event{start}
	for _, n := range g.nodes.all() {
		if n.dependents.len() == 0 {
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
