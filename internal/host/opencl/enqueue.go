package opencl

import (
	"errors"
	"slices"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// Events is the parameters that end every enqueue call.
type Events struct {
	Wait   List[Handle]
	Result *Handle
}

// A request is a command as an enqueue call describes it.
type request struct {
	kind     uint32 // cl.COMMAND_...
	blocking bool
	unseen   bool       // it is a launch whose effects the host cannot see without another command
	needs    []resource // which it holds until it has ended
	// touches is the bytes that the command accesses, where they are known before it runs.
	touches []command.Touch
	// run does the work. It is called with the lock held, and releases it for anything slow.
	run func(*queue.Event)
	// launch is the work of a kernel, in place of run.
	launch *command.Launch
}

// use notes that a command accesses a region.
func (r *request) use(used memRegion, mode hazard.Mode) {
	if used.mem != nil {
		r.needs = append(r.needs, used.mem)
		r.touches = append(r.touches, command.TouchOf(used.Region, mode))
	}
}

func (r *request) role() queue.Role {
	switch r.kind {
	case cl.COMMAND_MARKER:
		return queue.Marker
	case cl.COMMAND_BARRIER:
		return queue.Barrier
	}
	return queue.Plain
}

// enqueue adds a command to a queue, and waits for it if it is blocking.
func (a *API) enqueue(q *commandQueue, events Events, r request) {
	waitList := a.waitList(q.context, events.Wait)
	q.context.othersEnqueue = q.context.othersEnqueue || a.rt.config.Thread() != q.context.thread
	deferred := a.rt.mayDefer(q, r, waitList)
	w := &work{request: r, rt: a.rt, context: q.context}
	var named *event // a command has a handle only if the host asks for one
	if events.Result != nil {
		*events.Result = 0 // a bad pointer fails here, before anything has changed
		named = &event{kind: r.kind, owner: q}
		*events.Result = a.rt.register(named, q.context)
		named.hold(q)
		w.needs = append(w.needs, named)
	}
	w.needs = append(w.needs, q)
	for _, res := range w.needs {
		res.base().holds++
	}
	switch {
	case deferred:
	case r.blocking && !q.OutOfOrder:
		a.rt.runDeferred(append(slices.Clip(waitList), q.last)...)
	case r.blocking:
		a.rt.runDeferred(waitList...)
	default:
		a.rt.runDeferred()
	}
	e := q.Enqueue(queue.Command{Name: a.name, Role: r.role(), WaitList: waitList, Work: w})
	q.last = e
	if deferred {
		w.deferral = a.rt.extendDeferral(q)
	}
	if named != nil {
		named.Event = e
	}
	if r.blocking {
		a.rt.commands.Await(e)
		requireSuccess(e)
	}
}

func (a *API) waitList(c *context, handles List[Handle]) []*queue.Event {
	var events []*queue.Event
	for _, h := range handles.slice("events to wait for", cl.INVALID_EVENT_WAIT_LIST) {
		listed := lookupOr[*event](a, h, cl.INVALID_EVENT_WAIT_LIST)
		requireContext(listed, c)
		events = append(events, listed.Event)
	}
	return events
}

// requireSuccess refuses a blocking call whose command failed.
func requireSuccess(e *queue.Event) {
	err := e.Err()
	if errors.Is(err, queue.ErrWaitList) {
		refuse(statusOf(err), "%v", err)
	}
	if err != nil {
		refuse(statusOf(err), "the command could not run")
	}
}

// A work is a request that is in a queue.
type work struct {
	request
	rt       *Runtime
	context  *context
	deferral *deferral // or nil
}

// Run implements queue.Work. A failure is reported as that of the call which enqueued it.
func (w *work) Run(e *queue.Event) error {
	failure := refusals.Attempt(func() {
		w.context.commands.Check(e, w.touches...)
		if w.run != nil {
			w.run(e)
		}
		if w.launch != nil {
			w.runLaunch(e)
		}
	})
	if failure == nil {
		return nil
	}
	w.rt.reportFailure(e.Name, w.context, failure)
	return eventError(failure.status)
}

func (w *work) runLaunch(e *queue.Event) {
	w.launch.Awaited = w.deferral != nil && w.deferral.awaited && !w.deferral.queue.mayRaceDuringWait()
	err := w.context.commands.Launch(e, *w.launch)
	require(!errors.Is(err, command.ErrInterrupted), cl.OUT_OF_RESOURCES, "a signal stopped the launch")
	must(err, cl.OUT_OF_RESOURCES)
}

// Release implements queue.Work.
func (w *work) Release() { w.rt.dropHolds(w.needs) }
