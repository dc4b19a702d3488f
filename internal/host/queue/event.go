package queue

import (
	"errors"
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
)

// State is how far an event has come. It only rises, and may skip.
type State uint8

// The states.
const (
	Queued State = iota
	Submitted
	Running
	Ended // well or not: see Event.Err
)

// ErrWaitList ends a command that did not run, because an event in its wait list failed.
var ErrWaitList = errors.New("an event that it waits for has failed")

// Times are the moments of a command's life, by Scheduler.Now.
type Times struct{ Queued, Submitted, Started, Ended uint64 }

// Event is the progress of a command, or of something that the host does itself.
type Event struct {
	// These are zero for a host event.
	Name     string
	Origin   Origin // may be nil
	Queue    *Queue
	Position int          // in its queue, from 1
	Task     *hazard.Task // from when it starts
	Times    Times        // if its queue is timed

	scheduler  *Scheduler
	work       Work
	state      State
	err        error
	serial     uint64 // its place among all the scheduler's commands, from 1
	mayBlock   bool
	behindHost bool
	yielded    bool
	neededBy   *Event // one that a thread of the host is waiting for, and that cannot end before this

	after     []*Event // its wait list, then what its queue makes it wait for
	listed    int      // the length of its wait list
	pending   int      // how many of after are not done
	waiters   []*Event
	listeners []listener
}

type listener struct {
	state    State
	callback func(error)
}

// NewHostEvent returns an event that belongs to no command, and that the host will End.
func (s *Scheduler) NewHostEvent() *Event { return &Event{scheduler: s, state: Submitted} }

// State returns how far the event has come. Whoever tells the host must call Observe.
func (e *Event) State() State { return e.state }

// Done reports whether the event has ended.
func (e *Event) Done() bool { return e.state == Ended }

// Err returns why the event failed, or nil.
func (e *Event) Err() error { return e.err }

// Observe notes that the host has seen the event's state. If it has ended, that orders it before
// whatever the host does next. What one host thread has seen counts for all, since their own
// synchronisation is out of sight.
func (e *Event) Observe() {
	if e.Done() && e.Task != nil {
		e.scheduler.observe(e.Task)
	}
}

// ObserveStart notes that the host has seen a command start, and so all that it waited for end.
func (e *Event) ObserveStart() { e.scheduler.observe(e.Task) }

// BehindHost reports whether the command, when it was issued, had to wait for one that may block.
func (e *Event) BehindHost() bool { return e.behindHost }

// Settled reports whether the command has ended, and is ordered before all that start from now on.
func (e *Event) Settled() bool { return e.Done() && e.Task.Settled() }

// Notify arranges a call, without the lock, once the event has reached a state. The callback is
// given the event's error at that moment. Being told of the end counts as observing it.
func (e *Event) Notify(state State, callback func(error)) {
	e.listeners = append(e.listeners, listener{state, callback})
	e.reach(e.state)
}

// reach sets the state, and arranges the callbacks that are then due.
func (e *Event) reach(state State) {
	e.state = state
	waiting := e.listeners[:0]
	for _, l := range e.listeners {
		if l.state > state {
			waiting = append(waiting, l)
			continue
		}
		if l.state == Ended {
			e.Observe()
		}
		err := e.err
		e.scheduler.Later(func() { l.callback(err) })
	}
	clear(e.listeners[len(waiting):])
	e.listeners = waiting
}

func (e *Event) stamp(moment *uint64) {
	if e.Queue.Timed {
		*moment = e.scheduler.Now()
	}
}

// execute starts a command's task, and does its work.
func (e *Event) execute() error {
	tasks := make([]*hazard.Task, 0, 4)
	for _, earlier := range slices.Backward(e.after) { // the queue's own order comes first, and keeps its chain
		tasks = append(tasks, earlier.Task)
	}
	e.Task = e.Queue.order.Start(tasks...)
	for _, listed := range e.after[:e.listed] {
		if listed.err != nil {
			return ErrWaitList
		}
	}
	e.stamp(&e.Times.Submitted)
	e.reach(Running)
	e.stamp(&e.Times.Started)
	var err error
	if e.work != nil {
		err = e.work.Run(e)
	}
	e.stamp(&e.Times.Ended)
	return err
}

// End ends a host event, with an error if it failed, and readies the commands that waited for it.
// The scheduler ends the others.
func (e *Event) End(err error) {
	s := e.scheduler
	e.err = err
	e.reach(Ended)
	for _, waiter := range e.waiters {
		waiter.pending--
		if waiter.pending == 0 {
			s.makeReady(waiter)
		}
	}
	// What waited for the host follows all that the host had seen.
	if waitedForHost := e.Queue == nil || e.yielded; waitedForHost || s.Idle() {
		s.settleBefore(s.issued + 1)
	}
	e.after, e.waiters = nil, nil
	e.neededBy = nil
	if e.work != nil {
		e.work.Release()
		e.work = nil
	}
	s.progress.Broadcast()
}
