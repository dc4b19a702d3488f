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
	conflicts, isAll := c.histories[root].touch(access, bytes)
	for _, earlier := range conflicts {
		races = append(races, Race[A]{Later: access, Earlier: earlier.Access, Bytes: earlier.bytes, AtLeast: !isAll})
	}
	return races
}

// Unordered returns earlier accesses to some bytes that a task does not follow, in the modes that a
// test picks. If there are very many, it returns only some.
func (c *Checker[A]) Unordered(root *memory.Object, task *Task, bytes Set, picks func(Mode) bool) (others []Access[A]) {
	h := c.histories[root]
	if h == nil {
		return nil
	}
	found, _ := h.unordered(task, bytes, picks)
	for _, earlier := range found {
		others = append(others, earlier.Access)
	}
	return others
}

// Forget drops what is known of a root that is being released.
func (c *Checker[A]) Forget(root *memory.Object) { delete(c.histories, root) }
