package cuda

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/monitor"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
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

// reportHostRace words a race of the host's own access with a command.
func (r *Runtime) reportHostRace(race monitor.Race) {
	other := site{race.Command.Name, race.Command.Origin}
	f := plugins.Finding{Kind: plugins.DataRace, Locations: site{"the host", race.Stack}.locations()}
	f.Locations[0].Label = race.Mode.Participle() + " by the host"
	lines := other.locations()
	access, notes := lines[0], command.HostNotes(lines, "")[1:]
	var programs []*program.Program
	if k := race.Command.Kernel; k != nil {
		f.Kind, f.Kernel = plugins.UnorderedCommands, k.Name
		other.name = "kernel " + k.Name
		access.Place = hazard.PlaceOf(race.Use.Site, k.Program, k.Place)
		access.Source = k.Program.SourceLine(access.Place)
		notes = command.LaunchNotes(lines, k)
		programs = append(programs, k.Program)
	}
	access.Role = plugins.Other
	access.Message = "the command, which may still be running"
	access.Label = race.Use.Mode.Participle() + " by " + other.name
	f.Message = fmt.Sprintf("the host %s bytes that %s %s, and has not waited for it", race.Mode.Verb(), other.name, race.Use.Mode.Verb())
	f.Locations = slices.Concat(f.Locations[:1], []plugins.Location{access}, f.Locations[1:], notes)
	m := r.heap.allocationOf(race.Use.Root)
	f.Object = fmt.Sprintf("byte %d of %v, which is %s", race.Bytes.Hull().Start, m, m.kind)
	f.Hint = "first wait for the command's stream, for an event after it, or for the device"
	r.config.Recorder.Finding(f, programs...)
}
