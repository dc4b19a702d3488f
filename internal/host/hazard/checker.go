// Package hazard finds races between tasks. A task is anything that runs as a whole: a command in a
// queue, a node of a dataflow graph, the host between two waits. The order in which tasks happened
// to run proves nothing, so they are judged by the order that the program asked for.
//
// A Graph holds that order. A Footprint records the bytes that a launch touches. A Checker compares
// each task's bytes with those of earlier tasks that it does not follow, and returns the Races,
// which each host API words in its own terms.
//
// Only a Footprint may be shared by goroutines.
package hazard

import "github.com/oclsim/oclsim/memory"

// Checker finds the races among the tasks of its Graph. It knows memory by root: the object that
// owns the bytes, whatever view they are accessed through. The zero Checker is empty.
type Checker[A Actor] struct {
	Graph
	histories map[*memory.Object]*history[A]
}

// Touch records an access by the task that started last, and returns its races.
func (c *Checker[A]) Touch(root *memory.Object, access Access[A], bytes Set) []Race[A] {
	if c.histories == nil {
		c.histories = map[*memory.Object]*history[A]{}
	}
	if c.histories[root] == nil {
		c.histories[root] = &history[A]{size: root.Size()}
	}
	var races []Race[A]
	for _, earlier := range c.histories[root].touch(access, bytes) {
		races = append(races, Race[A]{Later: access, Earlier: earlier.Access, Bytes: earlier.bytes})
	}
	return races
}

// Signals returns the earlier accesses that an access may pass a signal to, or take one from: it
// does not follow them, they share bytes, one of the two is atomic, and one writes.
func (c *Checker[A]) Signals(root *memory.Object, access Access[A], bytes Set) (others []Access[A]) {
	h := c.histories[root]
	if h == nil {
		return nil
	}
	signals := func(other Mode) bool { return other|access.Mode == Atomic|Write }
	for _, earlier := range h.unordered(access.Task, bytes, signals) {
		others = append(others, earlier.Access)
	}
	return others
}

// Forget drops what is known of a root that is being released.
func (c *Checker[A]) Forget(root *memory.Object) { delete(c.histories, root) }
