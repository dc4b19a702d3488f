package queue

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/plugins"
)

// Queue is a sequence of commands. By default each waits for the one before.
type Queue struct {
	Number     int    // by which findings name it
	Noun       string // likewise, if it is not the API's own word for a queue
	OutOfOrder bool   // commands wait only for their wait lists and for barriers
	Timed      bool   // events record their Times

	scheduler *Scheduler
	order     *hazard.Graph
	enqueued  int
	// barrier is the last command that all later ones wait for: in an in-order queue, the last one.
	barrier *Event
	// open is the commands that a marker with no wait list would wait for.
	open []*Event
}

// NewQueue returns an empty queue. Queues whose commands may share memory must share their order.
func (s *Scheduler) NewQueue(order *hazard.Graph) *Queue { return &Queue{scheduler: s, order: order} }

// Role is what a command means to the others in an out-of-order queue.
type Role uint8

// The roles.
const (
	Plain   Role = iota
	Marker       // with no wait list, it waits for all before it
	Barrier      // a marker that all after it wait for
)

// Command is what is put in a queue.
type Command struct {
	Name     string // of the API call that made it
	Origin   Origin // may be nil
	Role     Role
	WaitList []*Event // if one of these fails, so does the command
	Work     Work     // may be nil
	// MayBlock says that its work is the host's own code, which may wait for any of the host's threads.
	MayBlock bool
}

// Origin is where in the host's code a call was made.
type Origin interface {
	// Locations returns the user's line that made the call, and then its callers. It may be slow.
	Locations() []plugins.Location
}

// Work is what a command does. Its methods are called with the lock held.
type Work interface {
	// Run does the work, releasing the lock for anything slow. Its error becomes the event's.
	Run(*Event) error
	// Release is called once the command has ended, whether or not it ran.
	Release()
}

// Enqueue adds a command. It does not run before the next Advance or Await.
func (q *Queue) Enqueue(c Command) *Event {
	q.enqueued++
	q.scheduler.issued++
	e := &Event{
		Name: c.Name, Origin: c.Origin, Queue: q, Position: q.enqueued,
		scheduler: q.scheduler, serial: q.scheduler.issued, work: c.Work, mayBlock: c.MayBlock,
		after: slices.Clip(c.WaitList), listed: len(c.WaitList),
	}
	e.stamp(&e.Times.Queued)
	q.place(e, c.Role)
	e.link(e.after)
	if e.pending == 0 {
		q.scheduler.makeReady(e)
	}
	return e
}

func (e *Event) link(after []*Event) {
	for _, earlier := range after {
		if !earlier.Done() {
			earlier.waiters = append(earlier.waiters, e)
			e.pending++
			e.behindHost = e.behindHost || earlier.mayBlock || earlier.behindHost
		}
	}
}

// WaitFor adds to what a command waits for. It must still be waiting for something.
func (e *Event) WaitFor(others ...*Event) {
	e.after = append(e.after, others...)
	e.link(others)
	if e.Needed() {
		e.neededBy.markNeeded(others...)
	}
}

// place adds the dependencies that follow from a command's place in the queue.
func (q *Queue) place(e *Event, role Role) {
	waitsForAll := !q.OutOfOrder || role != Plain && e.listed == 0
	if waitsForAll {
		e.after = append(e.after, q.open...)
		clear(q.open)
		q.open = q.open[:0]
	} else if q.barrier != nil {
		e.after = append(e.after, q.barrier)
	}
	if !q.OutOfOrder || role == Barrier {
		q.barrier = e
	}
	if len(q.open) == cap(q.open) { // pruning only when it is full keeps the cost linear
		q.open = slices.DeleteFunc(q.open, (*Event).Settled)
		q.open = slices.Grow(q.open, len(q.open))
	}
	q.open = append(q.open, e)
}

// Finish awaits every command that is in the queue now.
func (q *Queue) Finish() {
	for _, e := range slices.Clone(q.open) {
		q.scheduler.Await(e)
	}
}

// Drained reports whether the host has waited for all the work of an in-order queue.
func (q *Queue) Drained() bool { return q.barrier == nil || q.barrier.Settled() }
