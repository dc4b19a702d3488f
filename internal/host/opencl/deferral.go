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
// hosts do. So a run of launches in a context's only queue is deferred until the host shows what
// comes next, provided that it cannot tell: the kernels print nothing, and touch nothing that it can see.

// maxDeferral bounds the wait for a host that does something else, and what it can pile up.
const maxDeferral = 250 * time.Millisecond

// A deferral is launches that are ready, but that no call has run yet.
type deferral struct {
	queue   *commandQueue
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
	helps := r.config.Skip&device.CheckRace == 0 && r.config.Debugger == nil
	// While one thread waits, another could put a racing command in a queue of its own.
	alone := q.context.queues == 1 && !q.context.threaded && !q.OutOfOrder
	if !req.unseen || !helps || !alone {
		return false
	}
	waitsForOther := func(e *queue.Event) bool { return !e.Done() && e.Queue != q.Queue }
	if slices.ContainsFunc(waitList, waitsForOther) {
		return false
	}
	if d := r.deferred; d != nil {
		return d.queue == q && !d.overdue
	}
	return q.last == nil || q.last.Done()
}

// extendDeferral adds a queue's last command to the deferral, which it starts if there is none.
func (r *Runtime) extendDeferral(q *commandQueue) *deferral {
	if r.deferred == nil {
		d := &deferral{queue: q}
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
