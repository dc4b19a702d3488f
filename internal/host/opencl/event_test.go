package opencl

import (
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

func (h *host) userEvent() (e Handle) {
	h.do(func(a *API) { e = a.CreateUserEvent(h.context) })
	return e
}

func (h *host) marker(q Handle, wait ...Handle) (e Handle) {
	h.do(func(a *API) { a.EnqueueMarkerWithWaitList(q, Events{list(wait...), &e}) })
	return e
}

func TestUserEventHoldsBackOnlyWhatFollowsIt(t *testing.T) {
	h := newHost(t)
	gate, free := h.userEvent(), h.newQueue(cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
	h.marker(h.queue, gate)
	behind := h.fill(h.queue, h.buffer(0), 0, 1)
	h.marker(free, gate)
	beside := h.fill(free, h.buffer(0), 0, 1)
	h.do(func(a *API) { a.EnqueueBarrier(free) })
	pastBarrier := h.fill(free, h.buffer(0), 0, 1)
	statuses := func() []int32 { return []int32{h.status(behind), h.status(beside), h.status(pastBarrier)} }
	equal(t, []int32{cl.QUEUED, cl.COMPLETE, cl.QUEUED}, statuses())

	finished := make(chan cl.Status)
	go func() { finished <- h.rt.Call("clFinish", func(a *API) { a.Finish(free) }) }()
	h.do(func(a *API) { a.SetUserEventStatus(gate, cl.COMPLETE) })
	equal(t, cl.SUCCESS, <-finished)
	equal(t, []int32{cl.COMPLETE, cl.COMPLETE, cl.COMPLETE}, statuses())
	h.fails(cl.INVALID_OPERATION, func(a *API) { a.SetUserEventStatus(gate, cl.COMPLETE) })
	h.fails(cl.INVALID_EVENT, func(a *API) { a.SetUserEventStatus(behind, cl.COMPLETE) })
}

func TestFailedEventEndsWhatWaitsForIt(t *testing.T) {
	h := newHost(t)
	gate, b := h.userEvent(), h.buffer(1)
	doomed := h.fill(h.queue, b, 0, 1, gate)
	h.do(func(a *API) { a.SetUserEventStatus(gate, -5) })
	const failed = cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
	h.fails(failed, func(a *API) { a.WaitForEvents(list(doomed)) })
	h.fails(failed, func(a *API) { a.EnqueueReadBuffer(h.queue, b, cl.TRUE, 0, 4, place(h, int32(0)), after(doomed)) })
	h.expectBuffer(b, 1)
}

func TestCallbacksMayCallTheAPI(t *testing.T) {
	h := newHost(t)
	gate, b := h.userEvent(), h.buffer(1)
	event := h.fill(h.queue, b, 0, 1, gate)
	var seen []uintptr
	h.do(func(a *API) {
		for _, status := range []int32{cl.COMPLETE, cl.SUBMITTED} {
			a.SetEventCallback(event, status, h.callback(func(args [4]uintptr) {
				seen = append(seen, args[1], args[2])
				equal(t, cl.COMPLETE, h.status(Handle(args[0])))
				h.expectBuffer(b, 7)
			}))
		}
		a.ReleaseEvent(event)
	})
	equal(t, nil, seen)
	h.do(func(a *API) { a.SetUserEventStatus(gate, cl.COMPLETE) })
	equal(t, []uintptr{cl.SUBMITTED, 77, cl.COMPLETE, 77}, seen)
	h.fails(cl.INVALID_EVENT, func(a *API) { a.RetainEvent(event) })
}

func TestProfiling(t *testing.T) {
	h := newHost(t)
	plain, timed := h.marker(h.queue), h.fill(h.newQueue(cl.QUEUE_PROFILING_ENABLE), h.buffer(0), 0, 1)
	h.fails(cl.PROFILING_INFO_NOT_AVAILABLE, func(a *API) { a.GetEventProfilingInfo(plain, Query{Name: cl.PROFILING_COMMAND_END}) })
	var times []uint64
	for name := uint32(cl.PROFILING_COMMAND_QUEUED); name <= cl.PROFILING_COMMAND_COMPLETE; name++ {
		times = append(times, ask[uint64](h, name, func(a *API, q Query) { a.GetEventProfilingInfo(timed, q) })...)
	}
	if times[0] == 0 || !slices.IsSorted(times) {
		t.Errorf("the times are %v", times)
	}
}
