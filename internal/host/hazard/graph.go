package hazard

import "slices"

// Tasks start in some order that respects their dependencies. Each joins a chain, a sequence in
// which every task depends on the one before, and carries a vector clock over the other chains. A
// task is settled once it is known to precede all that start later, as when the host has waited for
// it. Settled tasks drop out of clocks and histories, so memory follows the work in flight and not
// the length of the run. Past MaxChains, the work so far is forgotten: conflicts may then be
// missed, but none is invented, and Graph.Incomplete says so.

// MaxChains is how many chains of a Graph may have tasks that are not settled, without any being forgotten.
const MaxChains = 1 << 18

// maxListed leaves room for some settled chains too, so that they are not dropped one by one.
const maxListed = MaxChains + MaxChains/8

// Graph is a partial order of tasks. The zero Graph is empty.
type Graph struct {
	// OnSettle, if set, is called when more tasks have been settled.
	OnSettle func()

	chains     []*chain // oldest first; holds every chain that has an unsettled task
	made       uint64
	sinks      int // tasks that are not settled, and that no other follows
	incomplete bool
}

type chain struct {
	id              uint64
	length, settled uint64
	listed          bool // in Graph.chains
}

// A stamp stands for a chain's tasks up to a position, counted from 1.
type stamp struct {
	chain    *chain
	position uint64
}

func (s stamp) isSettled() bool { return s.position <= s.chain.settled }
func (s stamp) endsChain() bool { return s.position == s.chain.length }
func (s stamp) settle()         { s.chain.settled = max(s.chain.settled, s.position) }

// Task is a node of a Graph.
type Task struct {
	*stamp // apart from the task, so that the clocks which name it keep nothing else alive
	graph  *Graph
	clock  *clock // nil if it follows no other chain
	// passedOn is clock with the task's own stamp, once a task of another chain has needed it.
	passedOn *clock
	isSink   bool
}

// Start adds a task that is ordered after the given ones and after all that are settled. Nil
// tasks are ignored.
func (g *Graph) Start(after ...*Task) *Task {
	g.sinks++
	t := &Task{stamp: &stamp{}, graph: g, isSink: true}
	if i := slices.IndexFunc(after, func(p *Task) bool { return p != nil && p.endsChain() }); i >= 0 {
		*t.stamp, t.clock = *after[i].stamp, after[i].clock
	}
	for _, p := range after {
		if p != nil {
			t.Join(p)
		}
	}
	if t.chain == nil {
		t.chain = t.clock.endedChain()
	}
	if t.chain == nil {
		g.made++
		t.chain = &chain{id: g.made}
	}
	g.list(t.chain)
	t.chain.length++
	t.position = t.chain.length
	return t
}

// Join orders t after one more task. Nothing may follow t yet.
func (t *Task) Join(earlier *Task) {
	earlier.dropSink()
	switch {
	case t.Follows(earlier):
	case t.clock == nil: // as for each command after a barrier, which all share one clock
		if earlier.passedOn == nil {
			earlier.passedOn = earlier.merge(earlier.clock, leafOf(*earlier.stamp))
		}
		t.clock = earlier.passedOn
	default:
		t.joinClock(earlier.clock, *earlier.stamp)
	}
}

// JoinPredecessors is Join for all that another task follows, but not for that task itself.
func (t *Task) JoinPredecessors(of *Task) { t.joinClock(of.clock, stamp{of.chain, of.position - 1}) }

func (t *Task) joinClock(c *clock, s stamp) {
	t.clock = t.merge(t.clock, c)
	t.clock = t.merge(t.clock, leafOf(s))
}

func (t *Task) dropSink() {
	if t.isSink {
		t.isSink = false
		t.graph.sinks--
	}
}

func (g *Graph) list(c *chain) {
	if c.listed {
		return
	}
	if len(g.chains) == cap(g.chains) { // making room only when it is full keeps the cost linear
		g.makeRoom()
	}
	c.listed = true
	g.chains = append(g.chains, c)
}

func (g *Graph) makeRoom() {
	g.dropSettled()
	if len(g.chains) >= MaxChains {
		for _, old := range g.chains {
			old.settled = old.length
		}
		g.incomplete = true
		g.dropSettled()
	}
	g.chains = append(make([]*chain, 0, min(2*len(g.chains)+16, maxListed)), g.chains...)
}

func (g *Graph) dropSettled() {
	for _, c := range g.chains {
		c.listed = c.settled < c.length
	}
	g.chains = slices.DeleteFunc(g.chains, func(c *chain) bool { return !c.listed })
}

// Incomplete reports whether so much was in flight that some of it was forgotten.
func (g *Graph) Incomplete() bool { return g.incomplete }

// Settle orders t, and all that precede it, before every task that starts from now on.
func (t *Task) Settle() {
	t.dropSink()
	t.settle()
	t.clock.settle()
	if t.graph.OnSettle != nil {
		t.graph.OnSettle()
	}
}

// Settled reports whether t precedes every task that starts from now on.
func (t *Task) Settled() bool { return t.isSettled() }

// Follows reports whether t is ordered after a task that started earlier. It must be asked before
// anything is settled that was not when t started.
func (t *Task) Follows(earlier *Task) bool { return t.reaches(*earlier.stamp) }

func (t *Task) reaches(s stamp) bool { return s.position <= t.horizon(s.chain) }

// FollowsAll reports whether t is ordered after every task that has started. Once the graph is
// Incomplete, it may wrongly say no.
func (t *Task) FollowsAll() bool { return t.isSink && t.graph.sinks == 1 }

// inherits reports whether t is known to follow all that another task follows.
func (t *Task) inherits(other *Task) bool {
	return t.Follows(other) || t.clock == other.clock && t.reaches(stamp{other.chain, other.position - 1})
}

// horizon returns the position of the last task of c that t is or follows.
func (t *Task) horizon(c *chain) uint64 {
	if c == t.chain {
		return t.position
	}
	return max(c.settled, t.clock.positionIn(c))
}
