package opencl

import (
	"slices"
	"strings"
	"time"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/program"
)

// Recording the bytes that a kernel touches can cost several times as much as running it, and is of
// no use if the host waits for the kernel before it enqueues anything that could race with it. Most
// hosts do. So a run of launches, each ordered after the one before, is deferred until the host shows
// what comes next, provided that it cannot tell: the kernels print nothing, and touch nothing that it can see.

// maxDeferral bounds the wait for a host that does something else, and what it can pile up.
const maxDeferral = 250 * time.Millisecond

// A deferral is launches that are ready, but that no call has run yet.
type deferral struct {
	queue   *commandQueue
	first   int // the position there of its first launch
	last    *queue.Event
	timer   *time.Timer
	overdue bool // they are running, or have run, in the background
	awaited bool // the host is waiting for them all
}

func printsAnything(p *program.Program) bool {
	return slices.ContainsFunc(ir.Of(p).Functions, func(f *ir.Function) bool { return strings.Contains(f.Name, "printf") })
}

// mayDefer reports whether a request may be deferred. It must be ready once those before it have run.
func (r *Runtime) mayDefer(q *commandQueue, req request, waitList []*queue.Event) bool {
	helps := r.config.Checks(device.CheckRace) && r.config.Debugger == nil
	if !req.unseen || !helps || q.mayRaceDuringWait() {
		return false
	}
	d := r.deferred
	waitsForOther := func(e *queue.Event) bool { return !e.Done() && (d == nil || !d.holds(e)) }
	switch {
	case slices.ContainsFunc(waitList, waitsForOther):
		return false
	case d == nil:
		return q.last == nil || q.last.Done()
	}
	followsLast := !q.OutOfOrder || slices.Contains(waitList, d.last)
	return d.queue == q && followsLast && !d.overdue
}

func (d *deferral) holds(e *queue.Event) bool {
	return e.Queue == d.queue.Queue && e.Position >= d.first
}

// mayRaceDuringWait reports whether, while one thread waits for the queue's launches, another is
// likely to enqueue a command that does not follow them.
func (q *commandQueue) mayRaceDuringWait() bool {
	c := q.context
	allowsUnordered := c.queues > 1 || q.OutOfOrder
	return c.othersMakeQueues || c.othersEnqueue && allowsUnordered
}

// extendDeferral adds a queue's last command to the deferral, which it starts if there is none.
func (r *Runtime) extendDeferral(q *commandQueue) *deferral {
	if r.deferred == nil {
		d := &deferral{queue: q, first: q.last.Position}
		d.timer = time.AfterFunc(maxDeferral, func() {
			r.Call("a deferred launch", func(*API) { d.overdue = true })
		})
		r.deferred = d
	}
	r.deferred.last = q.last
	return r.deferred
}

// advance runs the commands that are ready, unless they are deferred.
func (r *Runtime) advance() {
	if r.deferred == nil || r.deferred.overdue {
		r.commands.Advance()
	}
}

// runDeferred must come before anything that the order or the state of commands bears on. The call
// is about to wait for the given events, or to see that they have ended.
func (r *Runtime) runDeferred(awaited ...*queue.Event) {
	if d := r.deferred; d != nil && slices.Contains(awaited, d.last) {
		r.endDeferral().awaited = true
		r.commands.Await(d.last)
	} else if d != nil {
		r.complete(r.endDeferral())
	}
}

func (r *Runtime) endDeferral() *deferral {
	d := r.deferred
	d.timer.Stop()
	r.deferred = nil
	return d
}

// complete runs deferred launches to their end, without the host's learning of it.
func (r *Runtime) complete(d *deferral) {
	r.commands.Advance()
	for !d.last.Done() { // another thread is running commands
		r.commands.Unlocked(func() { time.Sleep(time.Millisecond) })
		r.commands.Advance()
	}
}
