package opencl

import "github.com/oclsim/oclsim/internal/host/opencl/cl"

const queueFlags = cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | cl.QUEUE_PROFILING_ENABLE

type queue struct {
	object
	flags      uint64
	properties []uint64
	enqueued   int
	// barrier is the last command that all later ones wait for: in an in-order queue, the last one.
	barrier *event
	// open is the commands that a marker with no wait list would wait for.
	open []*event
}

func (*queue) class() (string, cl.Status) { return "queue", cl.INVALID_COMMAND_QUEUE }

func (q *queue) inOrder() bool { return q.flags&cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0 }

// doneWith reports whether an in-order queue is gone, and the host has waited for all of its work.
func (q *queue) doneWith() bool {
	return q.refs == 0 && (q.barrier == nil || q.barrier.done() && q.barrier.task.Settled())
}

// CreateCommandQueue is clCreateCommandQueue.
func (a *API) CreateCommandQueue(context, device Handle, flags uint64) Handle {
	return a.newQueue(context, device, &queue{flags: flags})
}

// CreateCommandQueueWithProperties is clCreateCommandQueueWithProperties.
func (a *API) CreateCommandQueueWithProperties(context, device Handle, properties Properties) Handle {
	q := &queue{}
	q.properties = properties.read(cl.INVALID_VALUE, func(name, value uint64) {
		switch name {
		case cl.QUEUE_PROPERTIES:
			q.flags = value
		case cl.QUEUE_SIZE:
			refuse(cl.INVALID_QUEUE_PROPERTIES, "only a queue on the device has a size, and the device has none")
		default:
			refuse(cl.INVALID_VALUE, "%#x is not a property of a queue", name)
		}
	})
	return a.newQueue(context, device, q)
}

func (a *API) newQueue(context, device Handle, q *queue) Handle {
	c := a.useContext(context)
	lookup[*rootDevice](a, device)
	checkQueueFlags(q.flags)
	c.concurrent = c.concurrent || !q.inOrder() || c.lastQueue != nil && !c.lastQueue.doneWith()
	c.lastQueue = q
	return a.rt.register(q, c)
}

func checkQueueFlags(flags uint64) {
	const onDevice = cl.QUEUE_ON_DEVICE | cl.QUEUE_ON_DEVICE_DEFAULT
	require(flags&^(queueFlags|onDevice) == 0, cl.INVALID_VALUE, "the queue's properties have unknown bits")
	require(flags&onDevice == 0, cl.INVALID_QUEUE_PROPERTIES, "the device has no queues of its own")
}

// SetCommandQueueProperty is OpenCL 1.0's clSetCommandQueueProperty.
func (a *API) SetCommandQueueProperty(h Handle, flags uint64, enable uint32, old *uint64) {
	q := lookup[*queue](a, h)
	checkQueueFlags(flags)
	store(old, q.flags)
	if flags&cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0 {
		a.Finish(h)
	}
	if q.flags &^= flags; enable != cl.FALSE {
		q.flags |= flags
	}
	q.context.concurrent = q.context.concurrent || !q.inOrder()
}

// RetainCommandQueue is clRetainCommandQueue.
func (a *API) RetainCommandQueue(h Handle) { retain[*queue](a, h) }

// ReleaseCommandQueue is clReleaseCommandQueue.
func (a *API) ReleaseCommandQueue(h Handle) { release[*queue](a, h) }

// GetCommandQueueInfo is clGetCommandQueueInfo.
func (a *API) GetCommandQueueInfo(h Handle, q Query) {
	queue := lookup[*queue](a, h)
	switch q.Name {
	case cl.QUEUE_CONTEXT:
		put(q, queue.context.handle)
	case cl.QUEUE_DEVICE:
		put(q, a.rt.device.handle)
	case cl.QUEUE_REFERENCE_COUNT:
		q.uint32(queue.refs)
	case cl.QUEUE_PROPERTIES:
		q.uint64(queue.flags)
	case cl.QUEUE_PROPERTIES_ARRAY:
		q.uint64(queue.properties...)
	case cl.QUEUE_DEVICE_DEFAULT:
		put(q, Handle(0))
	case cl.QUEUE_SIZE:
		refuse(cl.INVALID_COMMAND_QUEUE, "only a queue on the device has a size")
	default:
		q.unknown()
	}
}

// Flush is clFlush. Commands run as soon as they can, so there is nothing to do.
func (a *API) Flush(h Handle) { lookup[*queue](a, h) }

// Finish is clFinish.
func (a *API) Finish(h Handle) {
	q := lookup[*queue](a, h)
	for _, e := range append([]*event(nil), q.open...) {
		a.rt.await(e)
	}
}

// EnqueueMarkerWithWaitList is clEnqueueMarkerWithWaitList.
func (a *API) EnqueueMarkerWithWaitList(h Handle, events Events) {
	a.enqueue(lookup[*queue](a, h), events, command{kind: cl.COMMAND_MARKER})
}

// EnqueueBarrierWithWaitList is clEnqueueBarrierWithWaitList.
func (a *API) EnqueueBarrierWithWaitList(h Handle, events Events) {
	a.enqueue(lookup[*queue](a, h), events, command{kind: cl.COMMAND_BARRIER})
}

// EnqueueMarker is clEnqueueMarker.
func (a *API) EnqueueMarker(h Handle, result *Handle) {
	lookup[*queue](a, h)
	require(result != nil, cl.INVALID_VALUE, "there is nowhere to put the event")
	a.EnqueueMarkerWithWaitList(h, Events{Result: result})
}

// EnqueueBarrier is clEnqueueBarrier.
func (a *API) EnqueueBarrier(h Handle) { a.EnqueueBarrierWithWaitList(h, Events{}) }

// EnqueueWaitForEvents is clEnqueueWaitForEvents.
func (a *API) EnqueueWaitForEvents(h Handle, events List[Handle]) {
	lookup[*queue](a, h)
	for _, e := range events.nonEmpty("events") {
		lookup[*event](a, e)
	}
	a.EnqueueBarrierWithWaitList(h, Events{Wait: events})
}
