package hazard

import "math/rand/v2"

// RangeTree holds values, each for a range, and finds those whose ranges overlap another. The ranges
// may overlap too. The zero RangeTree is empty.
//
// It is a treap in the order of the ranges' starts, in which each node knows how far its subtree
// reaches. The priorities are random, but no result depends on them.
type RangeTree[T any] struct {
	root  *Interval[T]
	added uint64
}

// Interval is a value in a RangeTree. Its range must not change.
type Interval[T any] struct {
	Range
	Value T

	serial      uint64 // orders those that have one start
	priority    uint64 // no less than its children's
	reach       int64  // the greatest End in its subtree
	left, right *Interval[T]
}

// Empty reports whether the tree holds nothing.
func (t *RangeTree[T]) Empty() bool { return t.root == nil }

// Add keeps a value for a range.
func (t *RangeTree[T]) Add(r Range, value T) *Interval[T] {
	t.added++
	added := &Interval[T]{Range: r, Value: value, serial: t.added, priority: rand.Uint64(), reach: r.End}
	before, after := t.root.split(added)
	t.root = before.join(added).join(after)
	return added
}

// Remove takes out what Add returned, if that is still there.
func (t *RangeTree[T]) Remove(removed *Interval[T]) { t.root = t.root.without(removed) }

// Overlapping returns the intervals that share a byte with a range, in the order of their starts.
func (t *RangeTree[T]) Overlapping(r Range) []*Interval[T] { return t.root.appendOverlapping(nil, r) }

func (n *Interval[T]) precedes(other *Interval[T]) bool {
	return n.Start < other.Start || n.Start == other.Start && n.serial < other.serial
}

// The methods below take a node as its subtree, and nil as an empty one.

// withChildren gives the node other children, and returns it.
func (n *Interval[T]) withChildren(left, right *Interval[T]) *Interval[T] {
	n.left, n.right = left, right
	n.reach = n.End
	if left != nil {
		n.reach = max(n.reach, left.reach)
	}
	if right != nil {
		n.reach = max(n.reach, right.reach)
	}
	return n
}

func (n *Interval[T]) split(at *Interval[T]) (before, after *Interval[T]) {
	if n == nil {
		return nil, nil
	}
	if n.precedes(at) {
		before, after = n.right.split(at)
		return n.withChildren(n.left, before), after
	}
	before, after = n.left.split(at)
	return before, n.withChildren(after, n.right)
}

// join adds a subtree all of whose nodes come later.
func (n *Interval[T]) join(later *Interval[T]) *Interval[T] {
	switch {
	case n == nil:
		return later
	case later == nil:
		return n
	case n.priority >= later.priority:
		return n.withChildren(n.left, n.right.join(later))
	}
	return later.withChildren(n.join(later.left), later.right)
}

func (n *Interval[T]) without(removed *Interval[T]) *Interval[T] {
	switch {
	case n == nil:
		return nil
	case n == removed:
		rest := n.left.join(n.right)
		n.left, n.right = nil, nil // whoever still holds it must not keep the others alive
		return rest
	case n.precedes(removed):
		return n.withChildren(n.left, n.right.without(removed))
	}
	return n.withChildren(n.left.without(removed), n.right)
}

func (n *Interval[T]) appendOverlapping(found []*Interval[T], r Range) []*Interval[T] {
	if n == nil || n.reach <= r.Start {
		return found
	}
	found = n.left.appendOverlapping(found, r)
	if n.Start >= r.End {
		return found
	}
	if !n.Intersect(r).Empty() {
		found = append(found, n)
	}
	return n.right.appendOverlapping(found, r)
}
