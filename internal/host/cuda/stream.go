package cuda

import (
	"maps"
	"slices"
	"time"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// A stream is an in-order queue. The legacy stream's commands also wait for all that is in the
// blocking streams, and theirs for all that is in it. A thread's own default stream is a blocking one.

// maxAhead is about how many commands the host may issue before it has to wait for the oldest, as
// it does when a GPU's queue is full.
const maxAhead = 4096

type stream struct {
	queue      *queue.Queue
	flags      uint32
	attributes attributes
	last       *queue.Event // nil until it has a command
	busy       bool         // it is in streams.busy
	unjoined   bool         // it is in streams.unjoined
	// joinedLegacy is the legacy stream's last command that it has waited for.
	joinedLegacy *queue.Event

	capture  *capture // that it is part of, or nil
	frontier nodeList // that the next captured node will depend on
}

// attributes are hints on a stream or a kernel's node, which are only kept.
type attributes map[cu.LaunchAttributeID]cu.LaunchAttributeValue

func (s *stream) isBlocking() bool { return s.flags&cu.StreamNonBlocking == 0 }

// streams is those of one context.
type streams struct {
	table[stream]
	context   *context
	legacy    *stream
	perThread map[*thread]*stream
	made      int
	busy      []*stream // whose work the host may not have waited for, destroyed ones too
	unjoined  []*stream // the blocking ones of those, if the legacy stream has not waited for their last command

	issued     int          // commands since the checkpoint
	checkpoint *queue.Event // the command that the host will have to wait for next
	lastPolled time.Time    // when a query last found work that had not ended
}

func newStreams(c *context) *streams {
	all := &streams{table: newTable[stream](c.rt, "stream", cu.ErrorInvalidResourceHandle), context: c, perThread: map[*thread]*stream{}}
	all.legacy = all.create(cu.StreamDefault)
	return all
}

func (all *streams) create(flags uint32) *stream {
	s := &stream{queue: all.context.rt.heap.commands.NewQueue(), flags: flags, attributes: attributes{}}
	s.queue.Number = all.made
	all.made++
	return s
}

// internal returns a new stream for the runtime's own work, which nothing waits for but the device.
func (all *streams) internal() *stream {
	return &stream{queue: all.context.rt.heap.commands.NewQueue(), flags: cu.StreamNonBlocking}
}

// stream returns the stream that the call means by a handle.
func (a *API) stream(h cu.Handle) *stream {
	all := a.context().streams
	switch {
	case h == cu.StreamPerThread || h == 0 && a.call.PerThread:
		if all.perThread[a.thread] == nil {
			all.perThread[a.thread] = all.create(cu.StreamDefault)
		}
		return all.perThread[a.thread]
	case h == cu.StreamLegacy || h == 0:
		return all.legacy
	}
	return all.get(h)
}

// submit puts an operation in a stream, and returns its command, or nil if it is captured.
func (a *API) submit(s *stream, op operation, waitList ...*queue.Event) *queue.Event {
	c := a.context()
	if s.capture != nil {
		s.addNode(op, a.site())
		return nil
	}
	if s == c.streams.legacy {
		c.graphs.forbidLegacyStream()
	}
	e := c.streams.issue(s, op, a.site(), waitList)
	c.streams.throttle(e, 1)
	return e
}

func (all *streams) issue(s *stream, op operation, at site, waitList []*queue.Event) *queue.Event {
	s.last = all.context.issue(s.queue, op, at, append(waitList, all.implicitWaits(s)...))
	if !s.busy {
		s.busy = true
		all.busy = append(all.busy, s)
	}
	if s != all.legacy && s.isBlocking() && !s.unjoined {
		s.unjoined = true
		all.unjoined = append(all.unjoined, s)
	}
	return s.last
}

// implicitWaits returns the commands of other streams that a stream's next one waits for.
func (all *streams) implicitWaits(s *stream) (waits []*queue.Event) {
	if s != all.legacy {
		if s.isBlocking() && s.joinedLegacy != all.legacy.last {
			s.joinedLegacy = all.legacy.last
			waits = append(waits, all.legacy.last)
		}
		return waits
	}
	for _, other := range all.unjoined {
		other.unjoined = false
		waits = append(waits, other.last)
	}
	all.unjoined = nil
	return waits
}

// throttle keeps the commands in flight, and the list of busy streams, from growing without bound.
func (all *streams) throttle(latest *queue.Event, commands int) {
	all.issued += commands
	if all.issued < maxAhead/2 {
		return
	}
	all.issued = 0
	oldest := all.checkpoint
	all.checkpoint = latest
	all.dropIdle()
	if oldest != nil {
		all.context.rt.commands.Wait(oldest)
	}
}

func (all *streams) dropIdle() {
	all.busy = slices.DeleteFunc(all.busy, func(s *stream) bool {
		s.busy = !s.last.Settled()
		return !s.busy
	})
	all.unjoined = slices.DeleteFunc(all.unjoined, func(s *stream) bool {
		s.unjoined = s.busy
		return !s.unjoined
	})
}

// lastOfEach returns the commands after which the device has no work.
func (all *streams) lastOfEach() []*queue.Event {
	return all.lastOf(func(*stream) bool { return true })
}

func (all *streams) lastOf(test func(*stream) bool) (commands []*queue.Event) {
	all.dropIdle()
	for _, s := range all.busy {
		if test(s) {
			commands = append(commands, s.last)
		}
	}
	return commands
}

// workOf returns the commands after which a stream has no work.
func (a *API) workOf(h cu.Handle) []*queue.Event {
	c, s := a.context(), a.stream(h)
	s.capture.forbid("a stream that is being captured has no work to wait for")
	if s != c.streams.legacy {
		return []*queue.Event{s.last}
	}
	c.graphs.forbidLegacyStream()
	return c.streams.lastOf((*stream).isBlocking)
}

// StreamSynchronize is cudaStreamSynchronize.
func (a *API) StreamSynchronize(h cu.Handle) { a.context().await(a.workOf(h)...) }

// StreamQuery is cudaStreamQuery.
func (a *API) StreamQuery(h cu.Handle) { a.query(a.workOf(h)...) }

func (a *API) query(commands ...*queue.Event) (ended bool) {
	ended = a.context().poll(commands...)
	if !ended {
		a.status = cu.ErrorNotReady
	}
	return ended
}

// The priorities, which change nothing here.
const leastPriority, greatestPriority = 0, -5

// DeviceGetStreamPriorityRange is cudaDeviceGetStreamPriorityRange.
func (a *API) DeviceGetStreamPriorityRange(least, greatest *int32) {
	storeOptional(least, leastPriority)
	storeOptional(greatest, greatestPriority)
}

// StreamCreate is cudaStreamCreate.
func (a *API) StreamCreate(created *cu.Handle) { a.StreamCreateWithFlags(created, cu.StreamDefault) }

// StreamCreateWithFlags is cudaStreamCreateWithFlags.
func (a *API) StreamCreateWithFlags(created *cu.Handle, flags uint32) {
	a.StreamCreateWithPriority(created, flags, leastPriority)
}

// StreamCreateWithPriority is cudaStreamCreateWithPriority.
func (a *API) StreamCreateWithPriority(created *cu.Handle, flags uint32, priority int32) {
	all := a.context().streams
	requireFlags(flags, cu.StreamNonBlocking)
	store(created, 0)
	s := all.create(flags)
	var value cu.LaunchAttributeValue
	*value.Priority() = min(max(priority, greatestPriority), leastPriority)
	s.attributes[cu.LaunchAttributePriority] = value
	*created = all.add(s)
}

// StreamDestroy is cudaStreamDestroy. The stream's work goes on.
func (a *API) StreamDestroy(h cu.Handle) {
	c := a.context()
	if s := c.streams.take(h); s.capture != nil && s.capture.origin == s {
		c.graphs.endCapture(s.capture)
	}
}

// StreamGetFlags is cudaStreamGetFlags.
func (a *API) StreamGetFlags(h cu.Handle, flags *uint32) { store(flags, a.stream(h).flags) }

// StreamGetPriority is cudaStreamGetPriority.
func (a *API) StreamGetPriority(h cu.Handle, priority *int32) {
	value := a.stream(h).attributes[cu.LaunchAttributePriority]
	store(priority, *value.Priority())
}

// StreamGetId is cudaStreamGetId.
func (a *API) StreamGetId(h cu.Handle, id *uint64) { store(id, uint64(a.stream(h).queue.Number)+1) }

// StreamGetDevice is cudaStreamGetDevice.
func (a *API) StreamGetDevice(h cu.Handle, device *int32) {
	a.stream(h)
	store(device, 0)
}

// StreamGetAttribute is cudaStreamGetAttribute.
func (a *API) StreamGetAttribute(h cu.Handle, attribute cu.LaunchAttributeID, value *cu.LaunchAttributeValue) {
	store(value, a.stream(h).attributes[attribute])
}

// StreamSetAttribute is cudaStreamSetAttribute.
func (a *API) StreamSetAttribute(h cu.Handle, attribute cu.LaunchAttributeID, value *cu.LaunchAttributeValue) {
	a.stream(h).attributes[attribute] = *deref(value)
}

// StreamCopyAttributes is cudaStreamCopyAttributes.
func (a *API) StreamCopyAttributes(to, from cu.Handle) {
	a.stream(to).attributes = maps.Clone(a.stream(from).attributes)
}
