// Package queue orders a host program's commands, and runs them. It is what OpenCL's command queues
// and CUDA's streams have in common, and knows neither API's handles or error codes.
//
// A command is put in a Queue, which returns its Event. It waits for the events in its wait list,
// and for those that its place in the queue implies. As it starts it becomes a task of package
// hazard that follows the same events, and that task is settled once the host has seen it end.
//
// A Scheduler runs one command at a time, the oldest first, on whichever thread calls Advance or
// Await. So a launch costs no switch of threads, and a program that leaves commands unordered still
// behaves repeatably while it is told about them. An API whose calls must return at once has them
// run in the background instead: see background.go.
//
// The Scheduler has the one lock of a runtime. Every method here is called with it held. It is
// released while the host waits, while a callback runs, and for whatever is passed to Unlocked.
package queue

import (
	"container/heap"
	"slices"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/host/hazard"
)

// Scheduler runs the commands of any number of queues.
type Scheduler struct {
	mu       sync.Mutex
	progress sync.Cond // signalled when an event ends
	epoch    time.Time

	issued       uint64    // commands so far
	ready        eventHeap // commands that wait for nothing
	current      *Event    // the running command that has not yielded, or nil
	running      []*Event  // with those that have too
	afterRunning []func()
	callbacks    []func() // due to be called
	observations []observation
	background   background
}

// An observation is the host having seen a task end. That orders it before the commands that are
// issued later, but not before older ones that merely have not run yet.
type observation struct {
	task   *hazard.Task
	issued uint64
}

// NewScheduler returns a scheduler whose lock is not held.
func NewScheduler() *Scheduler {
	s := &Scheduler{epoch: time.Now()}
	s.progress.L = &s.mu
	return s
}

// Lock takes the runtime's lock.
func (s *Scheduler) Lock() { s.mu.Lock() }

// Unlock releases the runtime's lock.
func (s *Scheduler) Unlock() { s.mu.Unlock() }

// Unlocked runs f without the lock.
func (s *Scheduler) Unlocked(f func()) {
	s.mu.Unlock()
	defer s.mu.Lock()
	f()
}

// Now returns the timer that host and device share, in nanoseconds.
func (s *Scheduler) Now() uint64 { return uint64(s.epoch.UnixNano() + int64(time.Since(s.epoch))) }

// Later arranges a call without the lock, so that the callback may use the runtime.
func (s *Scheduler) Later(callback func()) { s.callbacks = append(s.callbacks, callback) }

// RunCallbacks makes the calls that are due.
func (s *Scheduler) RunCallbacks() {
	for len(s.callbacks) > 0 {
		due := s.callbacks
		s.callbacks = nil
		s.Unlocked(func() {
			for _, callback := range due {
				callback()
			}
		})
	}
}

// AfterRunning calls f, with the lock held, once no command is running, which may be now.
// That is when memory may go that a kernel could reach through a stored pointer.
func (s *Scheduler) AfterRunning(f func()) {
	if len(s.running) > 0 {
		s.afterRunning = append(s.afterRunning, f)
	} else {
		f()
	}
}

// Advance runs ready commands and due callbacks, until there are none or another thread is at it.
func (s *Scheduler) Advance() {
	s.RunCallbacks()
	for s.canStart() {
		s.run(s.takeReady())
		s.RunCallbacks()
	}
}

func (s *Scheduler) canStart() bool { return len(s.ready) > 0 && s.current == nil }

// Idle reports whether every command that has not ended is waiting for another, or has yielded.
func (s *Scheduler) Idle() bool { return len(s.ready) == 0 && s.current == nil }

// Running returns the commands that have started and not ended. The list is the scheduler's own.
func (s *Scheduler) Running() []*Event { return s.running }

// RunsAlone reports whether just one command is running and none is ready. Without host events, all
// that have not started are then waiting for that one.
func (s *Scheduler) RunsAlone() bool { return len(s.running) == 1 && len(s.ready) == 0 }

func (s *Scheduler) makeReady(e *Event) { heap.Push(&s.ready, e) }

func (s *Scheduler) takeReady() *Event { return heap.Pop(&s.ready).(*Event) }

func (s *Scheduler) run(e *Event) {
	s.settleBefore(e.serial)
	s.current = e
	s.running = append(s.running, e)
	err := e.execute()
	s.running = slices.DeleteFunc(s.running, func(other *Event) bool { return other == e })
	if s.current == e {
		s.current = nil
	}
	if len(s.running) == 0 {
		for _, f := range s.afterRunning {
			f()
		}
		s.afterRunning = nil
	}
	e.End(err)
}

func (s *Scheduler) observe(task *hazard.Task) {
	if s.Idle() {
		task.Settle()
	} else {
		s.observations = append(s.observations, observation{task, s.issued})
	}
}

// settleBefore settles what the host had seen when it issued a command.
func (s *Scheduler) settleBefore(serial uint64) {
	for len(s.observations) > 0 && s.observations[0].issued < serial {
		s.observations[0].task.Settle()
		s.observations = s.observations[1:]
	}
}

// Await blocks until an event is done, which orders it before whatever the host does next.
func (s *Scheduler) Await(e *Event) {
	s.Advance()
	for !e.Done() {
		s.progress.Wait()
		s.Advance()
	}
	e.Observe()
}
