package opencl

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/order"
)

// An event is a command or a user event. A command has a handle only if the host asked for one.
type event struct {
	object
	command
	queue    *queue // nil for a user event
	call     string // the function that enqueued it
	position int    // in its queue, from 1
	status   int32
	task     *order.Task // from when it starts; nil for a user event
	times    [4]uint64   // from cl.PROFILING_COMMAND_QUEUED on

	after     []*event // its wait list, then what its queue makes it wait for
	listed    int      // the length of its wait list
	pending   int      // how many of after are not done
	waiters   []*event
	listeners []listener
}

type listener struct {
	status   int32
	callback Callback
}

func (*event) class() (string, cl.Status) { return "event", cl.INVALID_EVENT }

func (e *event) done() bool { return e.status <= cl.COMPLETE }

// observed notes that the host has seen the event's status.
func (e *event) observed() {
	if e.done() && e.task != nil {
		e.task.Settle()
	}
}

func (e *event) profiled() bool {
	return e.queue != nil && e.queue.flags&cl.QUEUE_PROFILING_ENABLE != 0
}

func (r *Runtime) stamp(e *event, moment uint32) {
	if e.profiled() {
		e.times[moment-cl.PROFILING_COMMAND_QUEUED] = r.now()
	}
}

// setStatus changes an event's status, and arranges the callbacks that are then due.
func (r *Runtime) setStatus(e *event, status int32) {
	e.status = status
	e.listeners = slices.DeleteFunc(e.listeners, func(l listener) bool {
		if status > l.status {
			return false
		}
		reached := l.status
		if status < 0 {
			reached = status
		}
		if l.status == cl.COMPLETE {
			e.observed()
		}
		r.later(l.callback, uintptr(e.handle), uintptr(reached))
		r.callbacks = append(r.callbacks, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.letGo([]resource{e})
		})
		return true
	})
}

// SetEventCallback is clSetEventCallback.
func (a *API) SetEventCallback(h Handle, status int32, callback Callback) {
	e := lookup[*event](a, h)
	require(callback.Function != 0, cl.INVALID_VALUE, "the callback is NULL")
	require(status >= cl.COMPLETE && status <= cl.SUBMITTED, cl.INVALID_VALUE, "the status is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE")
	e.holds++ // until the callback has returned
	e.listeners = append(e.listeners, listener{status, callback})
	a.rt.setStatus(e, e.status)
}

// CreateUserEvent is clCreateUserEvent.
func (a *API) CreateUserEvent(context Handle) Handle {
	return a.rt.register(&event{command: command{kind: cl.COMMAND_USER}, status: cl.SUBMITTED}, a.useContext(context))
}

// SetUserEventStatus is clSetUserEventStatus.
func (a *API) SetUserEventStatus(h Handle, status int32) {
	e := lookup[*event](a, h)
	require(e.queue == nil, cl.INVALID_EVENT, "the event is not a user event")
	require(status <= cl.COMPLETE, cl.INVALID_VALUE, "the status is neither CL_COMPLETE nor negative")
	require(!e.done(), cl.INVALID_OPERATION, "the event's status has been set already")
	a.rt.complete(e, status)
}

// WaitForEvents is clWaitForEvents.
func (a *API) WaitForEvents(list List[Handle]) {
	var events []*event
	for _, h := range list.nonEmpty("events") {
		e := lookup[*event](a, h)
		requireContext(e, a.context)
		events = append(events, e)
	}
	for _, e := range events {
		a.rt.await(e)
	}
	failed := slices.ContainsFunc(events, func(e *event) bool { return e.status < 0 })
	require(!failed, cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "one of the events has failed")
}

// RetainEvent is clRetainEvent.
func (a *API) RetainEvent(h Handle) { retain[*event](a, h) }

// ReleaseEvent is clReleaseEvent.
func (a *API) ReleaseEvent(h Handle) { release[*event](a, h) }

// GetEventInfo is clGetEventInfo.
func (a *API) GetEventInfo(h Handle, q Query) {
	e := lookup[*event](a, h)
	switch q.Name {
	case cl.EVENT_COMMAND_QUEUE:
		var queue Handle
		if e.queue != nil {
			queue = e.queue.handle
		}
		put(q, queue)
	case cl.EVENT_CONTEXT:
		put(q, e.context.handle)
	case cl.EVENT_COMMAND_TYPE:
		q.uint32(e.kind)
	case cl.EVENT_COMMAND_EXECUTION_STATUS:
		e.observed()
		put(q, e.status)
	case cl.EVENT_REFERENCE_COUNT:
		q.uint32(e.refs)
	default:
		q.unknown()
	}
}

// GetEventProfilingInfo is clGetEventProfilingInfo.
func (a *API) GetEventProfilingInfo(h Handle, q Query) {
	e := lookup[*event](a, h)
	if q.Name < cl.PROFILING_COMMAND_QUEUED || q.Name > cl.PROFILING_COMMAND_COMPLETE {
		q.unknown()
	}
	require(e.profiled(), cl.PROFILING_INFO_NOT_AVAILABLE, "the event is not from a queue with CL_QUEUE_PROFILING_ENABLE")
	require(e.status == cl.COMPLETE, cl.PROFILING_INFO_NOT_AVAILABLE, "the command is not complete")
	e.observed()
	q.uint64(e.times[min(q.Name, cl.PROFILING_COMMAND_END)-cl.PROFILING_COMMAND_QUEUED])
}
