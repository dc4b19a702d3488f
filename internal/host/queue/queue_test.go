package queue

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/host/hazard"
)

// A rig holds a scheduler's lock, and logs what its commands do.
type rig struct {
	*testing.T
	*Scheduler
	order hazard.Graph
	log   []string
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, Scheduler: NewScheduler()}
	r.Lock()
	return r
}

type loggedWork struct {
	rig      *rig
	do       func() error
	released bool
}

func (w *loggedWork) Run(e *Event) error {
	w.rig.log = append(w.rig.log, e.Name)
	if w.do == nil {
		return nil
	}
	return w.do()
}

func (w *loggedWork) Release() { w.released = true }

func (r *rig) add(q *Queue, name string, role Role, waitList ...*Event) *Event {
	return q.Enqueue(Command{Name: name, Role: role, WaitList: waitList, Work: &loggedWork{rig: r}})
}

// expect advances, and checks what has been logged since the last time.
func (r *rig) expect(want ...string) {
	r.Helper()
	r.Advance()
	if !slices.Equal(r.log, want) {
		r.Errorf("got %q, want %q", r.log, want)
	}
	r.log = nil
}

func TestInOrderQueueWaitsBehindAHostEvent(t *testing.T) {
	r := newRig(t)
	q, other := r.NewQueue(&r.order), r.NewQueue(&r.order)
	gate := r.NewHostEvent()
	first := r.add(q, "first", Plain, gate)
	second := r.add(q, "second", Plain)
	beside := r.add(other, "beside", Plain)
	r.expect("beside")
	gate.End(nil)
	r.expect("first", "second")
	if !second.Task.Follows(first.Task) || second.Task.Follows(beside.Task) {
		t.Error("a task must follow its own queue, and no other")
	}
}

func TestOutOfOrderQueue(t *testing.T) {
	r := newRig(t)
	q := r.NewQueue(&r.order)
	q.OutOfOrder = true
	gate := r.NewHostEvent()
	r.add(q, "held", Plain, gate)
	r.add(q, "marker", Marker)
	r.add(q, "past the marker", Plain)
	r.add(q, "barrier", Barrier)
	r.add(q, "past the barrier", Plain)
	r.expect("past the marker")
	gate.End(nil)
	r.expect("held", "marker", "barrier", "past the barrier")
}

func TestFailurePassesOnlyThroughWaitLists(t *testing.T) {
	r := newRig(t)
	q := r.NewQueue(&r.order)
	broken := errors.New("broken")
	failed := q.Enqueue(Command{Name: "failed", Work: &loggedWork{rig: r, do: func() error { return broken }}})
	skipped := &loggedWork{rig: r}
	dependent := q.Enqueue(Command{Name: "dependent", WaitList: []*Event{failed}, Work: skipped})
	next := r.add(q, "next", Plain)
	r.expect("failed", "next")
	if !errors.Is(failed.Err(), broken) || !errors.Is(dependent.Err(), ErrWaitList) || next.Err() != nil {
		t.Errorf("the errors are %v, %v and %v", failed.Err(), dependent.Err(), next.Err())
	}
	if !skipped.released {
		t.Error("work that did not run was not released")
	}
}

func TestWhatSettlesACommand(t *testing.T) {
	for name, test := range map[string]struct {
		host func(*rig, *Event)
		want bool
	}{
		"nothing":             {func(*rig, *Event) {}, false},
		"notice of a start":   {func(_ *rig, e *Event) { e.Notify(Running, func(error) {}) }, false},
		"notice of the end":   {func(_ *rig, e *Event) { e.Notify(Ended, func(error) {}) }, true},
		"a wait":              {func(r *rig, e *Event) { r.Await(e) }, true},
		"a look at it":        {func(_ *rig, e *Event) { e.Observe() }, true},
		"finishing its queue": {func(_ *rig, e *Event) { e.Queue.Finish() }, true},
	} {
		r := newRig(t)
		q := r.NewQueue(&r.order)
		e := q.Enqueue(Command{})
		r.Advance()
		test.host(r, e)
		if q.Drained() != test.want {
			t.Errorf("after %s, Drained is %v", name, q.Drained())
		}
	}
}

func TestCallbacksRunWithoutTheLock(t *testing.T) {
	r := newRig(t)
	q := r.NewQueue(&r.order)
	r.add(q, "command", Plain).Notify(Ended, func(error) {
		r.Lock()
		defer r.Unlock()
		r.add(q, "from the callback", Plain)
	})
	r.expect("command", "from the callback")
}

func TestAwaitLetsAnotherThreadIn(t *testing.T) {
	r := newRig(t)
	gate := r.NewHostEvent()
	e := r.add(r.NewQueue(&r.order), "command", Plain, gate)
	go func() {
		r.Lock()
		defer r.Unlock()
		gate.End(nil)
	}()
	r.Await(e)
	r.expect("command")
}

func TestAfterRunning(t *testing.T) {
	r := newRig(t)
	note := func(text string) { r.log = append(r.log, text) }
	r.AfterRunning(func() { note("at once") })
	r.NewQueue(&r.order).Enqueue(Command{Name: "start", Work: &loggedWork{rig: r, do: func() error {
		r.AfterRunning(func() { note("afterwards") })
		note("end")
		return nil
	}}})
	r.expect("at once", "start", "end", "afterwards")
}

// Each queue's second command becomes ready when it is older than all the others that are.
func TestOldestReadyCommandRunsFirst(t *testing.T) {
	r := newRig(t)
	var want []string
	for i := range 500 {
		q := r.NewQueue(&r.order)
		for _, step := range []string{"first", "second"} {
			name := fmt.Sprint(step, i)
			r.add(q, name, Plain)
			want = append(want, name)
		}
	}
	r.expect(want...)
}
