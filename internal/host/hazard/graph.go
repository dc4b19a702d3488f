package hazard

import (
	"cmp"
	"slices"
)

// Tasks start in some order that respects their dependencies. Each joins a chain, a sequence in
// which every task depends on the one before, and carries a vector clock over the other chains. A
// task is settled once it is known to precede all that start later, as when the host has waited for
// it. Settled tasks drop out of clocks and histories, so memory follows the work in flight and not
// the length of the run. Past MaxChains, the oldest work is forgotten: conflicts may then be
// missed, but none is invented, and Graph.Incomplete says so.

// MaxChains is how many chains of a Graph may have tasks that are not settled.
const MaxChains = 16384

// Graph is a partial order of tasks. The zero Graph is empty.
type Graph struct {
	// OnSettle, if set, is called when more tasks have been settled.
	OnSettle func()

	chains     []*chain // oldest first; holds every chain that has an unsettled task
	made       uint64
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

// Task is a node of a Graph.
type Task struct {
	stamp
	graph *Graph
	clock *clock // nil if it follows no other chain
	// passedOn is clock with the task's own stamp, once a task of another chain has needed it.
	passedOn *clock
}

// A clock holds a stamp for each of some chains, by id. They never change, so tasks share clocks.
type clock struct {
	stamps []stamp
	// continued is how many of the stamps are known not to end their chains.
	continued int
	settled   bool
}

// Start adds a task that is ordered after the given ones and after all that are settled. Nil
// tasks are ignored.
func (g *Graph) Start(after ...*Task) *Task {
	t := &Task{graph: g}
	var others []*Task
	for _, p := range after {
		switch {
		case p == nil:
		case t.chain == nil && p.endsChain():
			t.chain, t.clock = p.chain, p.clock
		case !p.isSettled():
			others = append(others, p)
		}
	}
	if others != nil {
		t.clock = join(t.clock, others)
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

// join returns the clock of what follows both a clock and some tasks.
func join(base *clock, tasks []*Task) *clock {
	if first := tasks[0]; base == nil && len(tasks) == 1 { // as for each command after a barrier
		if first.passedOn == nil {
			first.passedOn = merge(nil, tasks)
		}
		return first.passedOn
	}
	return merge(base, tasks)
}

func merge(base *clock, tasks []*Task) *clock {
	stamps := slices.Clone(base.all())
	previous := base
	for _, t := range tasks {
		stamps = append(stamps, t.stamp)
		if t.clock != previous && t.clock != base {
			stamps = append(stamps, t.clock.all()...)
		}
		previous = t.clock
	}
	return &clock{stamps: latest(stamps)}
}

func (c *clock) all() []stamp {
	if c == nil {
		return nil
	}
	return c.stamps
}

// endedChain returns a chain whose last task the clock has, or nil. Continuing one keeps the chains
// as few as the tasks that can run at once.
func (c *clock) endedChain() *chain {
	for ; c != nil && c.continued < len(c.stamps); c.continued++ {
		if s := c.stamps[c.continued]; s.endsChain() {
			return s.chain
		}
	}
	return nil
}

// latest sorts stamps, keeping the last of each chain unless it is settled.
func latest(stamps []stamp) []stamp {
	stamps = slices.DeleteFunc(stamps, stamp.isSettled)
	slices.SortFunc(stamps, func(a, b stamp) int {
		return cmp.Or(cmp.Compare(a.chain.id, b.chain.id), cmp.Compare(b.position, a.position))
	})
	return slices.Clone(slices.CompactFunc(stamps, func(a, b stamp) bool { return a.chain == b.chain }))
}

func (g *Graph) list(c *chain) {
	if c.listed {
		return
	}
	if len(g.chains) == MaxChains {
		g.dropSettled()
	}
	if len(g.chains) == MaxChains {
		for _, old := range g.chains[:MaxChains/2] {
			old.settled = old.length
		}
		g.incomplete = true
		g.dropSettled()
	}
	c.listed = true
	g.chains = append(g.chains, c)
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
	t.chain.settled = max(t.chain.settled, t.position)
	if t.clock != nil && !t.clock.settled {
		for _, s := range t.clock.stamps {
			s.chain.settled = max(s.chain.settled, s.position)
		}
		t.clock.settled = true
	}
	if t.graph.OnSettle != nil {
		t.graph.OnSettle()
	}
}

// Settled reports whether t precedes every task that starts from now on.
func (t *Task) Settled() bool { return t.isSettled() }

// Follows reports whether t is ordered after a task that started earlier. It must be asked before
// anything is settled that was not when t started.
func (t *Task) Follows(earlier *Task) bool { return earlier.position <= t.horizon(earlier.chain) }

// FollowsAll reports whether t is ordered after every task that has started, as Follows would.
func (t *Task) FollowsAll() bool {
	t.graph.dropSettled()
	return !slices.ContainsFunc(t.graph.chains, func(c *chain) bool { return t.horizon(c) < c.length })
}

// horizon returns the position of the last task of c that t is or follows.
func (t *Task) horizon(c *chain) uint64 {
	if c == t.chain {
		return t.position
	}
	stamps := t.clock.all()
	i, found := slices.BinarySearchFunc(stamps, c.id, func(s stamp, id uint64) int { return cmp.Compare(s.chain.id, id) })
	if found {
		return max(c.settled, stamps[i].position)
	}
	return c.settled
}
