package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// An event stands for the point at which it was last recorded: in a stream, or in a capture.
type event struct {
	handle   cu.Handle
	flags    uint32
	mark     *mark // nil if it has not been recorded in a stream
	capture  *capture
	frontier []*node
}

// A mark is the command for one recording of an event. It is its own operation.
type mark struct {
	command *queue.Event
	time    uint64
}

func (*mark) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeEventRecord }
func (m *mark) run(w *work)              { m.time = w.context.rt.commands.Now() }

// commands returns what waiting for the event means.
func (e *event) commands() []*queue.Event {
	if e.mark == nil {
		return nil
	}
	return []*queue.Event{e.mark.command}
}

// A recordOperation is a graph's node that records an event, and a waitOperation one that waits for
// it. The graph's launch does that.
type (
	recordOperation struct {
		emptyOperation
		event *event
	}
	waitOperation struct {
		emptyOperation
		event *event
	}
)

func (recordOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeEventRecord }
func (waitOperation) nodeType() cu.GraphNodeType   { return cu.GraphNodeTypeWaitEvent }

// EventCreate is cudaEventCreate.
func (a *API) EventCreate(created *cu.Handle) { a.EventCreateWithFlags(created, cu.EventDefault) }

// EventCreateWithFlags is cudaEventCreateWithFlags.
func (a *API) EventCreateWithFlags(created *cu.Handle, flags uint32) {
	requireFlags(flags, cu.EventBlockingSync|cu.EventDisableTiming|cu.EventInterprocess|a.hipFlags())
	requireValue(flags&cu.EventInterprocess == 0 || flags&cu.EventDisableTiming != 0, "an interprocess event cannot be timed")
	store(created, 0)
	e := &event{flags: flags}
	e.handle = a.context().events.add(e)
	*created = e.handle
}

// EventDestroy is cudaEventDestroy.
func (a *API) EventDestroy(h cu.Handle) { a.context().events.take(h) }

// EventRecord is cudaEventRecord.
func (a *API) EventRecord(h, stream cu.Handle) {
	a.EventRecordWithFlags(h, stream, cu.EventRecordDefault)
}

// EventRecordWithFlags is cudaEventRecordWithFlags.
func (a *API) EventRecordWithFlags(h, stream cu.Handle, flags uint32) {
	e, s := a.context().events.get(h), a.stream(stream)
	requireFlags(flags, cu.EventRecordExternal)
	switch {
	case flags == cu.EventRecordExternal:
		require(s.capture != nil, cu.ErrorIllegalState, "the flag for an external event needs a stream that is being captured")
		a.submit(s, recordOperation{event: e})
	case s.capture != nil:
		s.capture.requireValid()
		e.capture, e.frontier = s.capture, slices.Clone(s.frontier.all())
	default:
		m := &mark{}
		m.command = a.submit(s, m)
		e.recorded(m)
	}
}

func (e *event) recorded(m *mark) {
	e.mark = m
	e.capture, e.frontier = nil, nil
}

// StreamWaitEvent is cudaStreamWaitEvent.
func (a *API) StreamWaitEvent(stream, h cu.Handle, flags uint32) {
	c := a.context()
	s, e := a.stream(stream), c.events.get(h)
	requireFlags(flags, cu.EventWaitExternal)
	switch {
	case flags == cu.EventWaitExternal:
		require(s.capture != nil, cu.ErrorIllegalState, "the flag for an external event needs a stream that is being captured")
		a.submit(s, waitOperation{event: e})
	case e.capture != nil && !e.capture.ended:
		if s == c.streams.legacy {
			e.capture.invalidate(cu.ErrorStreamCaptureImplicit, "the legacy stream cannot join a capture")
		}
		e.capture.join(s, e.frontier)
	case e.capture != nil:
		refuse(cu.ErrorInvalidValue, "the event was last recorded in a capture, which has ended")
	case e.mark == nil:
	case s.capture != nil:
		s.capture.invalidate(cu.ErrorStreamCaptureIsolation, "a stream that is being captured cannot wait for work outside the capture")
	default:
		a.submit(s, emptyOperation{}, e.mark.command)
	}
}

// awaitable returns an event that the host may wait for.
func (a *API) awaitable(h cu.Handle) *event {
	e := a.context().events.get(h)
	const reason = "the event was last recorded in a capture"
	switch {
	case e.capture == nil:
	case e.capture.ended:
		refuse(cu.ErrorInvalidValue, reason)
	default:
		e.capture.invalidate(cu.ErrorCapturedEvent, reason)
	}
	return e
}

// EventSynchronize is cudaEventSynchronize.
func (a *API) EventSynchronize(h cu.Handle) { a.context().await(a.awaitable(h).commands()...) }

// EventQuery is cudaEventQuery.
func (a *API) EventQuery(h cu.Handle) { a.query(a.awaitable(h).commands()...) }

// EventElapsedTime is cudaEventElapsedTime. The time is that of the simulation.
func (a *API) EventElapsedTime(milliseconds *float32, start, end cu.Handle) {
	first, second := a.timed(start), a.timed(end)
	if a.query(first.command, second.command) {
		store(milliseconds, float32(int64(second.time-first.time))/1e6)
	}
}

func (a *API) timed(h cu.Handle) *mark {
	e := a.awaitable(h)
	require(e.flags&cu.EventDisableTiming == 0, cu.ErrorInvalidResourceHandle, "an event has timing disabled")
	require(e.mark != nil, cu.ErrorInvalidResourceHandle, "an event has not been recorded")
	return e.mark
}
