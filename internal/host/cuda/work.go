package cuda

import (
	"runtime/debug"
	"time"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/monitor"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// An operation is something that a stream or a graph's node does. It never changes, so graphs share it.
type operation interface {
	nodeType() cu.GraphNodeType
	// run is called with the lock held, and releases it for anything slow. It may panic with a refusal.
	run(*work)
}

// A memoryOperation is one that reads or writes memory.
type memoryOperation interface {
	// expectedUses returns the bytes that it may touch. Only those that the host can see matter.
	expectedUses(*heap) []hazard.Use
}

// A holdingOperation has something that lives for as long as any node or command has the operation.
type holdingOperation interface {
	hold()
	drop()
}

func hold(op operation) {
	if holder, ok := op.(holdingOperation); ok {
		holder.hold()
	}
}

func drop(op operation) {
	if holder, ok := op.(holdingOperation); ok {
		holder.drop()
	}
}

type emptyOperation struct{}

func (emptyOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeEmpty }
func (emptyOperation) run(*work)                  {}

// A work is an operation that is in a queue.
type work struct {
	monitor.Command
	op      operation
	context *context
	// expected and used are the bytes that it may touch, and that it did, if the host can see any memory.
	expected, used []hazard.Use
}

// issue puts an operation in a queue.
func (c *context) issue(q *queue.Queue, op operation, at site, waitList []*queue.Event) *queue.Event {
	h := c.rt.heap
	w := &work{op: op, context: c}
	_, callsHost := op.(*hostOperation)
	hold(op)
	w.Event = q.Enqueue(queue.Command{Name: at.name, Origin: at.Origin, WaitList: waitList, Work: w, MayBlock: callsHost})
	if toucher, ok := op.(memoryOperation); ok && h.hostVisible > 0 {
		w.expected = toucher.expectedUses(h)
		h.monitor.Issue(&w.Command, w.expected)
	}
	return w.Event
}

// Run implements queue.Work. A failure is reported as that of the call which issued it.
func (w *work) Run(*queue.Event) error {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	c := w.context
	hostAccesses := c.rt.heap.monitor
	hostAccesses.Start(&w.Command, w.expected)
	if failure := refusals.Attempt(func() { w.op.run(w) }); failure != nil {
		c.rt.report(w.site(), failure)
	}
	hostAccesses.End(&w.Command, w.used)
	if c.stalledKernels > 0 {
		c.lastActive = time.Now()
	}
	return nil
}

// Release implements queue.Work.
func (w *work) Release() {
	drop(w.op)
	w.op = nil
}

func (w *work) site() site { return site{w.Name, w.Origin} }
