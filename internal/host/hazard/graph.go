package hazard

import (
	"cmp"
	"slices"
)

// Tasks start in some order that respects their dependencies. Each joins a chain, a sequence in
// which every task depends on the one before, and carries a vector clock over the other chains. A
// task is settled once it is known to precede all that start later, as when the host has waited for
// it. Settled tasks drop out of clocks and histories, so memory follows the work in flight and not
// the length of the run. Past the limits below, the oldest work is forgotten: conflicts may then be
// missed, but none is invented, and Graph.Incomplete says so.

const (
	maxChains = 4096    // with unsettled tasks, in a Graph
	maxSpans  = 1 << 20 // for one chain and mode, in a history
)

// Graph is a partial order of tasks. The zero Graph is empty.
type Graph struct {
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

// Task is a node of a Graph.
type Task struct {
	stamp
	graph *Graph
	clock []stamp // by chain id; never changed, so tasks share it
}

// Start adds a task that is ordered after the given ones and after all that are settled. Nil
// tasks are ignored.
func (g *Graph) Start(after ...*Task) *Task {
	t := &Task{graph: g}
	var others []stamp
	for _, p := range after {
		switch {
		case p == nil:
		case t.chain == nil && p.position == p.chain.length:
			t.chain, t.clock = p.chain, p.clock
		case !p.isSettled():
			others = append(others, p.stamp)
			others = append(others, p.clock...)
		}
	}
	if t.chain == nil {
		g.made++
		t.chain = &chain{id: g.made}
	}
	if others != nil {
		t.clock = latest(append(others, t.clock...))
	}
	g.list(t.chain)
	t.chain.length++
	t.position = t.chain.length
	return t
}

// latest makes a clock of stamps, keeping the last of each chain unless it is settled.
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
	if len(g.chains) == maxChains {
		g.dropSettled()
	}
	if len(g.chains) == maxChains {
		for _, old := range g.chains[:maxChains/2] {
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
	for _, s := range t.clock {
		s.chain.settled = max(s.chain.settled, s.position)
	}
}

// Settled reports whether t precedes every task that starts from now on.
func (t *Task) Settled() bool { return t.isSettled() }

// Follows reports whether t is ordered after a task that started earlier. It must be asked before
// anything is settled that was not when t started.
func (t *Task) Follows(earlier *Task) bool { return earlier.position <= t.horizon(earlier.chain) }

// horizon returns the position of the last task of c that t is or follows.
func (t *Task) horizon(c *chain) uint64 {
	if c == t.chain {
		return t.position
	}
	i, found := slices.BinarySearchFunc(t.clock, c.id, func(s stamp, id uint64) int { return cmp.Compare(s.chain.id, id) })
	if found {
		return max(c.settled, t.clock[i].position)
	}
	return c.settled
}
