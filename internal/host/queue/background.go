package queue

import "time"

// CUDA's calls return before their commands run, and a command may wait for what the host does
// next. So a thread of the host runs only commands that it is waiting for, and a goroutine runs the
// rest. That starts after a delay, since most programs wait at once, and then no thread is woken.
//
// A running command that may be waiting for another one yields, and the next then starts beside it.

const (
	startDelay = time.Millisecond
	// patience is how long a command that may be waiting keeps the others from starting.
	patience = 20 * time.Millisecond
)

type background struct {
	timer   *time.Timer
	due     bool // the timer is set
	started bool // a goroutine is about to take the lock
}

// RunSoon sees to it that the ready commands run, whether or not the host waits for them.
func (s *Scheduler) RunSoon() {
	b := &s.background
	if b.due || !s.canStart() {
		return
	}
	b.due = true
	if b.timer == nil {
		b.timer = time.AfterFunc(startDelay, func() { s.runInBackground(&b.due) })
	} else {
		b.timer.Reset(startDelay)
	}
}

// RunNow is RunSoon without the delay.
func (s *Scheduler) RunNow() {
	if b := &s.background; !b.started && s.canStart() {
		b.started = true
		go s.runInBackground(&b.started)
	}
}

func (s *Scheduler) runInBackground(arranged *bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*arranged = false
	for s.canStart() && !s.leavesToHost(s.ready[0]) {
		s.run(s.takeReady())
	}
	s.RunCallbacks()
}

// leavesToHost reports whether a thread that is waiting for a command is free to run it, which
// spares waking it after each one.
func (s *Scheduler) leavesToHost(e *Event) bool {
	return e.Needed() && !e.mayBlock && len(s.running) == 0
}

// Wait blocks until an event is done. Unlike Await it runs only what the event needs, and does not observe it.
func (s *Scheduler) Wait(e *Event) {
	e.markNeeded(e)
	for !e.Done() {
		if s.canStart() && s.ready[0].neededBy == e && !s.ready[0].mayBlock {
			s.run(s.takeReady())
			continue
		}
		s.RunNow()
		s.progress.Wait()
	}
	s.RunSoon()
}

// Drain blocks until the scheduler is Idle.
func (s *Scheduler) Drain() {
	for !s.Idle() {
		s.RunNow()
		s.progress.Wait()
	}
}

// markNeeded notes that some commands, and all that they wait for, must end before e can.
func (e *Event) markNeeded(commands ...*Event) {
	pending := append(make([]*Event, 0, 8), commands...)
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !next.Done() && next.neededBy != e {
			next.neededBy = e
			pending = append(pending, next.after...)
		}
	}
}

// Needed reports whether some thread of the host is blocked until the command ends.
func (e *Event) Needed() bool { return e.neededBy != nil }

// Yield lets other commands start while this one is running.
func (e *Event) Yield() {
	if s := e.scheduler; s.current == e {
		s.current = nil
		e.yielded = true
		s.RunNow()
		s.progress.Broadcast()
	}
}

// HasYielded reports whether other commands may start while this one is running.
func (e *Event) HasYielded() bool { return e.yielded }

// YieldSoon has the command yield unless it is about to end. It may be called without the lock.
func (e *Event) YieldSoon() {
	time.AfterFunc(patience, func() {
		e.scheduler.Lock()
		defer e.scheduler.Unlock()
		e.Yield()
	})
}
