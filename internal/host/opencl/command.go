package opencl

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/order"
)

// A command runs as soon as all that it waits for is complete, on the thread whose call made it
// ready, and only one runs at a time. So a launch costs no switch of threads, and a program that
// leaves commands unordered still behaves repeatably while it is told about them.

// Events is the parameters that end every enqueue call.
type Events struct {
	Wait   List[Handle]
	Result *Handle
}

type command struct {
	kind     uint32 // cl.COMMAND_...
	blocking bool
	needs    []resource
	// touches is the bytes that the command accesses, where they are known before it runs.
	touches []touch
	// run does the work. It is called with the lock held, and lets go of it for anything slow.
	run func(*event)
}

// enqueue adds a command to a queue, and waits for it if it is blocking.
func (a *API) enqueue(q *queue, events Events, c command) {
	r := a.rt
	e := &event{command: c, queue: q, call: a.name, status: cl.QUEUED}
	for _, h := range events.Wait.slice("events to wait for", cl.INVALID_EVENT_WAIT_LIST) {
		listed := lookupOr[*event](a, h, cl.INVALID_EVENT_WAIT_LIST)
		requireContext(listed, q.context)
		e.after = append(e.after, listed)
	}
	e.listed = len(e.after)
	if events.Result != nil {
		*events.Result = 0 // a bad pointer fails here, before anything has changed
		*events.Result = r.register(e, q.context)
		e.hold(q)
		e.needs = append(e.needs, e)
	}
	e.needs = append(e.needs, q)
	for _, res := range e.needs {
		res.base().holds++
	}
	r.stamp(e, cl.PROFILING_COMMAND_QUEUED)
	q.append(e)
	for _, earlier := range e.after {
		if !earlier.done() {
			earlier.waiters = append(earlier.waiters, e)
			e.pending++
		}
	}
	if e.pending == 0 {
		r.ready = append(r.ready, e)
	}
	if c.blocking {
		r.await(e)
		require(e.status != int32(cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), cl.Status(e.status), "an event that it waits for has failed")
		require(e.status == cl.COMPLETE, cl.Status(e.status), "the command could not run")
	}
}

// append adds the dependencies that follow from a command's place in its queue.
func (q *queue) append(e *event) {
	q.enqueued++
	e.position = q.enqueued
	waitsForAll := q.inOrder() || e.listed == 0 && (e.kind == cl.COMMAND_MARKER || e.kind == cl.COMMAND_BARRIER)
	if waitsForAll {
		e.after = append(e.after, q.open...)
		clear(q.open)
		q.open = q.open[:0]
	} else if q.barrier != nil {
		e.after = append(e.after, q.barrier)
	}
	if q.inOrder() || e.kind == cl.COMMAND_BARRIER {
		q.barrier = e
	}
	if len(q.open) == cap(q.open) {
		q.open = slices.DeleteFunc(q.open, func(e *event) bool { return e.done() && e.task.Settled() })
		q.open = slices.Grow(q.open, len(q.open))
	}
	q.open = append(q.open, e)
}

// advance runs ready commands and due callbacks, until there are none or another thread is at it.
func (r *Runtime) advance() {
	for r.runCallbacks(); len(r.ready) > 0 && r.running == nil; r.runCallbacks() {
		e := r.ready[0]
		if r.ready[0] = nil; len(r.ready) == 1 {
			r.ready = r.ready[:0]
		} else {
			r.ready = r.ready[1:]
		}
		r.running = e
		status := r.execute(e)
		r.running = nil
		r.complete(e, int32(status))
	}
}

func (r *Runtime) execute(e *event) cl.Status {
	c := e.queue.context
	after := make([]*order.Task, 0, 4)
	failed := false
	for i, earlier := range slices.Backward(e.after) { // the queue's own order comes first, and keeps its chain
		after = append(after, earlier.task)
		failed = failed || i < e.listed && earlier.status < 0
	}
	e.task = c.graph.Start(after...)
	if failed {
		return cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
	}
	r.stamp(e, cl.PROFILING_COMMAND_SUBMIT)
	r.setStatus(e, cl.RUNNING)
	r.stamp(e, cl.PROFILING_COMMAND_START)
	failure := attempt(func() {
		for _, t := range e.touches {
			r.check(e, t)
		}
		if e.run != nil {
			e.run(e)
		}
	})
	r.stamp(e, cl.PROFILING_COMMAND_END)
	if c.graph.Incomplete() {
		r.partial("so many commands were in flight at once that the order of the oldest was not checked")
	}
	return (&API{rt: r, name: e.call, context: c}).settle(failure)
}

// complete ends an event with cl.COMPLETE or an error, and readies the commands that waited for it.
func (r *Runtime) complete(e *event, status int32) {
	r.setStatus(e, status)
	for _, waiter := range e.waiters {
		if waiter.pending--; waiter.pending == 0 {
			r.ready = append(r.ready, waiter)
		}
	}
	needs := e.needs
	e.after, e.waiters, e.command = nil, nil, command{kind: e.kind}
	r.letGo(needs)
	r.progress.Broadcast()
}

// await blocks until an event is done, which orders it before whatever the host does next.
func (r *Runtime) await(e *event) {
	for r.advance(); !e.done(); r.advance() {
		r.progress.Wait()
	}
	e.observed()
}
