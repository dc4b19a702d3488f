// Package queue orders a host program's commands, and runs them. It is what OpenCL's command queues
// and CUDA's streams have in common, and knows neither API's handles or error codes.
//
// A command is put in a Queue, which returns its Event. It waits for the events in its wait list,
// and for those that its place in the queue implies. As it starts it becomes a task of package
// hazard that follows the same events, and that task is settled once the host has seen it end.
//
// A Scheduler runs one command at a time, on whichever thread calls Advance or Await. So a launch
// costs no switch of threads, and a program that leaves commands unordered still behaves
// repeatably while it is told about them.
//
// The Scheduler has the one lock of a runtime. Every method here is called with it held. It is
// released while the host waits, while a callback runs, and for whatever is passed to Unlocked.
package queue

import (
	"sync"
	"time"
)

// Scheduler runs the commands of any number of queues.
type Scheduler struct {
	mu       sync.Mutex
	progress sync.Cond // signalled when an event ends
	epoch    time.Time

	ready        []*Event // commands that wait for nothing
	busy         bool     // some thread is running a command
	afterRunning []func()
	callbacks    []func() // due to be called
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

// AfterRunning calls f, with the lock held, once the running command has ended, or now if there is
// none. That is when memory may go that a kernel could reach through a stored pointer.
func (s *Scheduler) AfterRunning(f func()) {
	if s.busy {
		s.afterRunning = append(s.afterRunning, f)
	} else {
		f()
	}
}

// Advance runs ready commands and due callbacks, until there are none or another thread is at it.
func (s *Scheduler) Advance() {
	s.RunCallbacks()
	for len(s.ready) > 0 && !s.busy {
		s.run(s.takeReady())
		s.RunCallbacks()
	}
}

func (s *Scheduler) takeReady() *Event {
	e := s.ready[0]
	s.ready[0] = nil
	if len(s.ready) == 1 {
		s.ready = s.ready[:0] // which keeps the array for the next command
	} else {
		s.ready = s.ready[1:]
	}
	return e
}

func (s *Scheduler) run(e *Event) {
	s.busy = true
	err := e.execute()
	s.busy = false
	for _, f := range s.afterRunning {
		f()
	}
	s.afterRunning = nil
	e.End(err)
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
