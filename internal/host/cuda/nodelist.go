package cuda

import "slices"

// A nodeList is nodes in the order in which they were added, each once. Adding, finding and removing
// one take constant time, so a program can edit a large graph a node at a time. The zero list is empty.
type nodeList struct {
	nodes     []*node       // with nil where one has been removed
	positions map[*node]int // nil while they are few
	removed   int
	start     int // all before it are removed
}

// fewNodes is how many are not worth a map.
const fewNodes = 16

func listOf(nodes ...*node) (l nodeList) {
	for _, n := range nodes {
		l.add(n)
	}
	return l
}

func (l *nodeList) len() int { return len(l.nodes) - l.removed }

func (l *nodeList) has(n *node) bool { return n != nil && l.position(n) >= 0 }

func (l *nodeList) position(n *node) int {
	if l.positions == nil {
		return slices.Index(l.nodes, n)
	}
	if i, ok := l.positions[n]; ok {
		return i
	}
	return -1
}

func (l *nodeList) add(n *node) {
	if l.has(n) {
		return
	}
	l.nodes = append(l.nodes, n)
	switch {
	case l.positions != nil:
		l.positions[n] = len(l.nodes) - 1
	case len(l.nodes) > fewNodes:
		l.compact()
	}
}

func (l *nodeList) remove(n *node) {
	i := l.position(n)
	if i < 0 {
		return
	}
	l.nodes[i] = nil
	delete(l.positions, n)
	l.removed++
	for l.start < len(l.nodes) && l.nodes[l.start] == nil {
		l.start++
	}
	if l.removed > l.len() {
		l.compact()
	}
}

// all returns the nodes. The slice may be the list's own, and lasts until the list changes.
func (l *nodeList) all() []*node {
	if l.removed == 0 {
		return l.nodes
	}
	return slices.DeleteFunc(slices.Clone(l.nodes), func(n *node) bool { return n == nil })
}

// first returns the first nodes, up to a count.
func (l *nodeList) first(count uint64) (nodes []*node) {
	for _, n := range l.nodes[l.start:] {
		if uint64(len(nodes)) == count {
			break
		}
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (l *nodeList) compact() {
	l.nodes = l.all()
	l.removed = 0
	l.start = 0
	l.positions = nil
	if len(l.nodes) <= fewNodes {
		return
	}
	l.positions = make(map[*node]int, len(l.nodes))
	for i, n := range l.nodes {
		l.positions[n] = i
	}
}
