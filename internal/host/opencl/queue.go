package opencl

import (
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
)

const queueFlags = cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | cl.QUEUE_PROFILING_ENABLE

type commandQueue struct {
	object
	*queue.Queue
	flags      uint64
	properties []uint64
	last       *queue.Event // or nil
}

func (*commandQueue) class() (string, cl.Status) { return "queue", cl.INVALID_COMMAND_QUEUE }

func (q *commandQueue) setFlags(flags uint64) {
	q.flags = flags
	q.OutOfOrder = flags&cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0
	q.Timed = flags&cl.QUEUE_PROFILING_ENABLE != 0
}

// CreateCommandQueue is clCreateCommandQueue.
func (a *API) CreateCommandQueue(context, device Handle, flags uint64) Handle {
	return a.newQueue(context, device, flags, nil)
}

// CreateCommandQueueWithProperties is clCreateCommandQueueWithProperties.
func (a *API) CreateCommandQueueWithProperties(context, device Handle, properties Properties) Handle {
	var flags uint64
	list := properties.read(cl.INVALID_VALUE, func(name, value uint64) {
		switch name {
		case cl.QUEUE_PROPERTIES:
			flags = value
		case cl.QUEUE_SIZE:
			refuse(cl.INVALID_QUEUE_PROPERTIES, "only a queue on the device has a size, and the device has none")
		default:
			refuse(cl.INVALID_VALUE, "%#x is not a property of a queue", name)
		}
	})
	return a.newQueue(context, device, flags, list)
}

func (a *API) newQueue(context, device Handle, flags uint64, properties []uint64) Handle {
	c := a.useContext(context)
	lookup[*rootDevice](a, device)
	checkQueueFlags(flags)
	q := &commandQueue{Queue: c.commands.NewQueue(), properties: properties}
	a.rt.register(q, c)
	q.Number = q.number
	q.setFlags(flags)
	c.queues++
	c.othersMakeQueues = c.othersMakeQueues || a.rt.config.Thread() != c.thread
	q.destroy = func() { c.queues-- }
	return q.handle
}

func checkQueueFlags(flags uint64) {
	const onDevice = cl.QUEUE_ON_DEVICE | cl.QUEUE_ON_DEVICE_DEFAULT
	require(flags&^(queueFlags|onDevice) == 0, cl.INVALID_VALUE, "the queue's properties have unknown bits")
	require(flags&onDevice == 0, cl.INVALID_QUEUE_PROPERTIES, "the device has no queues of its own")
}

// SetCommandQueueProperty is OpenCL 1.0's clSetCommandQueueProperty.
func (a *API) SetCommandQueueProperty(h Handle, flags uint64, enable uint32, old *uint64) {
	q := lookup[*commandQueue](a, h)
	checkQueueFlags(flags)
	store(old, q.flags)
	if flags&cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0 {
		a.Finish(h)
	}
	if enable == cl.FALSE {
		q.setFlags(q.flags &^ flags)
	} else {
		q.setFlags(q.flags | flags)
	}
}

// RetainCommandQueue is clRetainCommandQueue.
func (a *API) RetainCommandQueue(h Handle) { retain[*commandQueue](a, h) }

// ReleaseCommandQueue is clReleaseCommandQueue.
func (a *API) ReleaseCommandQueue(h Handle) { release[*commandQueue](a, h) }

// GetCommandQueueInfo is clGetCommandQueueInfo.
func (a *API) GetCommandQueueInfo(h Handle, q Query) {
	asked := lookup[*commandQueue](a, h)
	switch q.Name {
	case cl.QUEUE_CONTEXT:
		put(q, asked.context.handle)
	case cl.QUEUE_DEVICE:
		put(q, a.rt.device.handle)
	case cl.QUEUE_REFERENCE_COUNT:
		q.uint32(asked.refs)
	case cl.QUEUE_PROPERTIES:
		q.uint64(asked.flags)
	case cl.QUEUE_PROPERTIES_ARRAY:
		q.uint64(asked.properties...)
	case cl.QUEUE_DEVICE_DEFAULT:
		put(q, Handle(0))
	case cl.QUEUE_SIZE:
		refuse(cl.INVALID_COMMAND_QUEUE, "only a queue on the device has a size")
	default:
		q.unknown()
	}
}

// Flush is clFlush. Commands run soon without it, so there is nothing to do.
func (a *API) Flush(h Handle) { lookup[*commandQueue](a, h) }

// Finish is clFinish.
func (a *API) Finish(h Handle) {
	q := lookup[*commandQueue](a, h)
	if !q.OutOfOrder && q.Drained() { // which leaves another queue's launches deferred
		return
	}
	a.rt.runDeferred(q.last)
	q.Finish()
}

// EnqueueMarkerWithWaitList is clEnqueueMarkerWithWaitList.
func (a *API) EnqueueMarkerWithWaitList(h Handle, events Events) {
	a.enqueue(lookup[*commandQueue](a, h), events, request{kind: cl.COMMAND_MARKER})
}

// EnqueueBarrierWithWaitList is clEnqueueBarrierWithWaitList.
func (a *API) EnqueueBarrierWithWaitList(h Handle, events Events) {
	a.enqueue(lookup[*commandQueue](a, h), events, request{kind: cl.COMMAND_BARRIER})
}

// EnqueueMarker is clEnqueueMarker.
func (a *API) EnqueueMarker(h Handle, result *Handle) {
	lookup[*commandQueue](a, h)
	require(result != nil, cl.INVALID_VALUE, "there is nowhere to put the event")
	a.EnqueueMarkerWithWaitList(h, Events{Result: result})
}

// EnqueueBarrier is clEnqueueBarrier.
func (a *API) EnqueueBarrier(h Handle) { a.EnqueueBarrierWithWaitList(h, Events{}) }

// EnqueueWaitForEvents is clEnqueueWaitForEvents.
func (a *API) EnqueueWaitForEvents(h Handle, events List[Handle]) {
	lookup[*commandQueue](a, h)
	for _, e := range events.nonEmpty("events") {
		lookup[*event](a, e)
	}
	a.EnqueueBarrierWithWaitList(h, Events{Wait: events})
}
