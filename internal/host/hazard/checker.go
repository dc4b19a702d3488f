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

import (
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Checker finds the races among the tasks of its Graph. It knows memory by root: the object that
// owns the bytes, whatever view they are accessed through. The zero Checker is empty.
type Checker[A Actor] struct {
	Graph
	objects map[*memory.Object]*object[A]
}

// An object is what a Checker remembers of one root.
type object[A Actor] struct {
	history history[A]
	// These are the last launches that may have read, and written, bytes that were not recorded.
	unrecordedReader, unrecordedWriter *Task
}

func (c *Checker[A]) objectOf(root *memory.Object) *object[A] {
	o := c.objects[root]
	if o == nil {
		if c.objects == nil {
			c.objects = map[*memory.Object]*object[A]{}
		}
		o = &object[A]{}
		c.objects[root] = o
	}
	return o
}

// Touch records an access by the task that started last, and returns its races.
func (c *Checker[A]) Touch(root *memory.Object, access Access[A], bytes Ranges) []Race[A] {
	var races []Race[A]
	for _, earlier := range c.objectOf(root).history.touch(access, bytes) {
		races = append(races, Race[A]{Later: access, Earlier: earlier.Access, Bytes: earlier.bytes})
	}
	return races
}

// NoteUnrecorded remembers a launch that ran with no Footprint, for MayRace.
func (c *Checker[A]) NoteUnrecorded(task *Task, launch interp.Launch) {
	for i, arg := range launch.Args {
		if arg.Object == nil {
			continue
		}
		root, _ := arg.Object.Root()
		if root.Released() {
			continue
		}
		o := c.objectOf(root)
		o.unrecordedReader = task
		if mayWrite(launch.Kernel.Params[i], arg.Object) {
			o.unrecordedWriter = task
		}
	}
}

func mayWrite(p *program.Param, given *memory.Object) bool {
	declaredReadOnly := p.Type.Const || p.Space == memory.Constant || p.Mode == memory.ReadOnly
	return !declaredReadOnly && given.Mode != memory.ReadOnly
}

// MayRace reports whether an access could race with a launch whose bytes were not recorded.
func (c *Checker[A]) MayRace(root *memory.Object, access Access[A]) bool {
	o := c.objects[root]
	if o == nil {
		return false
	}
	unordered := func(earlier *Task) bool { return earlier != nil && !access.Task.Follows(earlier) }
	return unordered(o.unrecordedWriter) || access.Mode.Writes() && unordered(o.unrecordedReader)
}

// Forget drops what is known of a root that is being released.
func (c *Checker[A]) Forget(root *memory.Object) { delete(c.objects, root) }
