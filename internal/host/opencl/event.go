package opencl

import (
	"errors"
	"slices"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// An event is a command that the host has a handle for, or a user event.
type event struct {
	object
	*queue.Event
	kind  uint32        // cl.COMMAND_...
	owner *commandQueue // nil for a user event
}

func (*event) class() (string, cl.Status) { return "event", cl.INVALID_EVENT }

// executionStatuses gives the status of an event that has not failed.
var executionStatuses = [...]int32{
	queue.Queued:    cl.QUEUED,
	queue.Submitted: cl.SUBMITTED,
	queue.Running:   cl.RUNNING,
	queue.Ended:     cl.COMPLETE,
}

func executionStatus(state queue.State, err error) int32 {
	if err != nil {
		return int32(statusOf(err))
	}
	return executionStatuses[state]
}

// An eventError is the negative status of an event that failed.
type eventError cl.Status

func (e eventError) Error() string { return cl.Status(e).String() }

// statusOf returns the status for an event's error.
func statusOf(err error) cl.Status {
	if status, ok := errors.AsType[eventError](err); ok {
		return cl.Status(status)
	}
	return cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
}

// SetEventCallback is clSetEventCallback.
func (a *API) SetEventCallback(h Handle, status int32, callback Callback) {
	e := lookup[*event](a, h)
	require(callback.Function != 0, cl.INVALID_VALUE, "the callback is NULL")
	state := slices.Index(executionStatuses[:], status)
	require(state >= 0 && status != cl.QUEUED, cl.INVALID_VALUE, "the status is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE")
	e.holds++ // until the callback has returned
	r := a.rt
	if status == cl.COMPLETE {
		r.runDeferred(e.Event)
	} else {
		r.runDeferred()
	}
	e.Notify(queue.State(state), func(err error) {
		if status == cl.RUNNING { // so all that the command waits for have ended
			r.commands.Lock()
			r.commands.EndTransfers()
			r.commands.Unlock()
		}
		r.invoke(callback, uintptr(e.handle), uintptr(executionStatus(queue.State(state), err)))
		r.commands.Lock()
		defer r.commands.Unlock()
		r.dropHolds([]resource{e})
	})
}

// CreateUserEvent is clCreateUserEvent.
func (a *API) CreateUserEvent(context Handle) Handle {
	return a.rt.register(&event{Event: a.rt.commands.NewHostEvent(), kind: cl.COMMAND_USER}, a.useContext(context))
}

// SetUserEventStatus is clSetUserEventStatus.
func (a *API) SetUserEventStatus(h Handle, status int32) {
	e := lookup[*event](a, h)
	require(e.owner == nil, cl.INVALID_EVENT, "the event is not a user event")
	require(status <= cl.COMPLETE, cl.INVALID_VALUE, "the status is neither CL_COMPLETE nor negative")
	a.rt.runDeferred()
	require(!e.Done(), cl.INVALID_OPERATION, "the event's status has been set already")
	if status == cl.COMPLETE {
		e.End(nil)
	} else {
		e.End(eventError(status))
	}
}

// WaitForEvents is clWaitForEvents.
func (a *API) WaitForEvents(list List[Handle]) {
	var events []*queue.Event
	for _, h := range list.nonEmpty("events") {
		e := lookup[*event](a, h)
		requireContext(e, a.context)
		events = append(events, e.Event)
	}
	a.rt.runDeferred(events...)
	for _, e := range events {
		a.rt.commands.Await(e)
	}
	failed := slices.ContainsFunc(events, func(e *queue.Event) bool { return e.Err() != nil })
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
		var owner Handle
		if e.owner != nil {
			owner = e.owner.handle
		}
		put(q, owner)
	case cl.EVENT_CONTEXT:
		put(q, e.context.handle)
	case cl.EVENT_COMMAND_TYPE:
		q.uint32(e.kind)
	case cl.EVENT_COMMAND_EXECUTION_STATUS:
		a.rt.runDeferred(e.Event)
		e.Observe()
		put(q, executionStatus(e.State(), e.Err()))
	case cl.EVENT_REFERENCE_COUNT:
		q.uint32(e.refs)
	default:
		q.unknown()
	}
}

// GetEventProfilingInfo is clGetEventProfilingInfo.
func (a *API) GetEventProfilingInfo(h Handle, q Query) {
	e := lookup[*event](a, h)
	timed := e.owner != nil && e.owner.Timed
	if timed {
		a.rt.runDeferred(e.Event)
	}
	var time uint64
	switch q.Name {
	case cl.PROFILING_COMMAND_QUEUED:
		time = e.Times.Queued
	case cl.PROFILING_COMMAND_SUBMIT:
		time = e.Times.Submitted
	case cl.PROFILING_COMMAND_START:
		time = e.Times.Started
	case cl.PROFILING_COMMAND_END, cl.PROFILING_COMMAND_COMPLETE:
		time = e.Times.Ended
	default:
		q.unknown()
	}
	require(timed, cl.PROFILING_INFO_NOT_AVAILABLE, "the event is not from a queue with CL_QUEUE_PROFILING_ENABLE")
	require(e.Done() && e.Err() == nil, cl.PROFILING_INFO_NOT_AVAILABLE, "the command is not complete")
	e.Observe()
	q.uint64(time)
}
