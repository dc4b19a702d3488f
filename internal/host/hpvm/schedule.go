package hpvm

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/plugins"
)

// An ordering says which replicas of an earlier sibling a node's replicas wait for, by any path of edges.
type ordering uint8

const (
	unordered ordering = iota
	pairwise           // replica i waits only for replica i
	allToAll
)

// graphsOf records and checks the graph of an internal node: one for all its replicas if they agree,
// and otherwise one for each. They can differ only by their inputs.
func (r *run) graphsOf(at *placement, inputs []value) ([]*graph, error) {
	variants := uint64(1)
	for _, input := range inputs {
		variants = max(variants, uint64(len(input.bits)))
	}
	var graphs []*graph
	for variant := range variants {
		bits := make([]uint64, len(inputs))
		for i, input := range inputs {
			bits[i] = input.of(variant, variants)
		}
		g, err := r.record(at.node().Kernel, bits)
		if err != nil {
			return nil, err
		}
		g.complete(at)
		if g.malformed {
			return nil, r.stop("a malformed graph")
		}
		if variant > 0 && g.equals(graphs[0]) {
			g = graphs[0]
		}
		graphs = append(graphs, g)
	}
	if !slices.ContainsFunc(graphs, func(g *graph) bool { return g != graphs[0] }) {
		return graphs[:1], nil
	}
	each := make([]*graph, at.replicas)
	for replica := range at.replicas {
		each[replica] = graphs[replica/(at.replicas/variants)]
	}
	return each, nil
}

// equals reports whether two runs of one internal node described the same graph.
func (g *graph) equals(other *graph) bool {
	return slices.EqualFunc(g.outputs, other.outputs, sameLink) && slices.EqualFunc(g.children, other.children, sameNode)
}

func sameNode(a, b *node) bool {
	return a.Kernel == b.Kernel && a.grid == b.grid && slices.EqualFunc(a.inputs, b.inputs, sameLink)
}

func sameLink(a, b *link) bool {
	return a.sourceIndex() == b.sourceIndex() && a.place == b.place && a.out == b.out && a.oneToOne == b.oneToOne
}

// sourceIndex returns the index of the child that a link comes from, or -1 for the parent.
func (l *link) sourceIndex() int {
	if l.from == nil {
		return -1
	}
	return l.from.index
}

// complete checks what only a whole graph shows, and sorts it.
func (g *graph) complete(at *placement) {
	if g.malformed {
		return
	}
	for _, n := range g.children {
		if slices.ContainsFunc(at.path, func(outer *node) bool { return ir.Of(outer.Kernel) == ir.Of(n.Kernel) }) {
			g.reject(malformation(n.place, "node %s contains itself", n.Name))
		} else if port := slices.Index(n.inputs, nil); port >= 0 {
			g.reject(malformation(n.place, "%s is fed by no binding or edge", n.input(port)))
		}
	}
	if gap := slices.Index(g.outputs, nil); gap >= 0 {
		last := g.outputs[len(g.outputs)-1]
		g.reject(malformation(last.place, "node %s binds its output %d, but not its output %d", g.owner.Name, last.in, gap))
	}
	for _, n := range g.children {
		if !g.malformed {
			g.sort(n, nil)
		}
	}
}

// sort adds a node to g.sorted after all that it waits for. Trail is the edges that led back to it.
func (g *graph) sort(n *node, trail []*link) {
	if n.after != nil {
		return
	}
	if start := slices.IndexFunc(trail, func(l *link) bool { return l.to == n }); start >= 0 {
		g.rejectCycle(trail[start:])
		return
	}
	after := make([]ordering, len(g.children))
	for _, l := range n.inputs {
		if l.from == nil {
			continue
		}
		g.sort(l.from, append(trail, l))
		if g.malformed {
			return
		}
		direct := allToAll
		if l.oneToOne {
			direct = pairwise
		}
		after[l.from.index] = max(after[l.from.index], direct)
		for i, indirect := range l.from.after {
			if indirect != unordered {
				after[i] = max(after[i], indirect, direct)
			}
		}
	}
	n.after = after
	g.sorted = append(g.sorted, n)
}

func (g *graph) rejectCycle(cycle []*link) {
	names := []string{cycle[0].to.Name}
	var notes []plugins.Location
	for _, l := range slices.Backward(cycle) {
		names = append(names, l.to.Name)
		notes = append(notes, note(l.place, "the edge from %s to %s", l.from.Name, l.to.Name))
	}
	f := malformation(notes[0].Place, "the edges of node %s form a cycle: %s", g.owner.Name, strings.Join(names, " -> "))
	g.reject(f, notes[1:]...)
}

// orderedGroups returns into how many groups the order of two siblings falls, under a parent with
// the given number of replicas. It holds within each group of consecutive replicas, and not across
// them. It is 0 if nothing orders the two.
func orderedGroups(a, b *node, parents uint64) uint64 {
	switch max(a.after[b.index], b.after[a.index]) {
	case pairwise:
		return parents * a.extent.Volume()
	case allToAll:
		return parents
	}
	return 0
}
