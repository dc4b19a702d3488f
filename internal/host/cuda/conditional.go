package cuda

import (
	"encoding/binary"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/memory"
)

// A conditional node's launch is two commands. The first reads the condition and issues the body
// that it picks, with another such command after a loop's. The second waits for all of that.

// A condition is a word of device memory. Its handle is its address, which cudaGraphSetConditional stores to.
type condition struct {
	word    []byte
	initial *uint32 // that each launch starts with, or nil
}

// A choice is what makes a node's graphs conditional.
type choice struct {
	*condition
	kind cu.GraphConditionalNodeType
}

// GraphConditionalHandleCreate is cudaGraphConditionalHandleCreate.
func (a *API) GraphConditionalHandleCreate(created *cu.Address, h cu.Handle, initial, flags uint32) {
	g := a.graph(h)
	requireFlags(flags, uint32(cu.GraphCondAssignDefault))
	object, err := memory.New(4)
	must(err, cu.ErrorMemoryAllocation)
	object.Name = "a graph's condition"
	c := &condition{word: object.Bytes()}
	if flags != 0 {
		c.initial = &initial
	}
	store(created, a.rt.heap.allocationOf(object).address)
	g.all.conditions[*created] = c
	g.conditions = append(g.conditions, c)
}

func (a *API) newConditional(params *cu.ConditionalNodeParams) operation {
	all := a.context().graphs
	op := childOperation{choice: &choice{all.conditions[cu.Address(params.Handle)], params.Type}}
	mostBodies := map[cu.GraphConditionalNodeType]uint32{cu.GraphCondTypeIf: 2, cu.GraphCondTypeWhile: 1, cu.GraphCondTypeSwitch: 1 << 16}
	requireValue(op.choice.condition != nil, "the handle is not a condition's")
	requireValue(params.Size > 0 && params.Size <= mostBodies[params.Type], "the number of bodies does not fit the type")
	for range params.Size {
		body := all.newGraph()
		body.isChild = true
		op.graphs = append(op.graphs, body)
	}
	return op
}

// showBodies returns an array of the handles of a conditional node's graphs, which the host may keep.
func (n *node) showBodies() cu.Address {
	bodies := operationOf[childOperation](n).graphs
	block, err := arena.Allocate(int64(len(bodies)) * pointerSize)
	must(err, cu.ErrorMemoryAllocation)
	n.shown = block
	for i, body := range bodies {
		binary.LittleEndian.PutUint64(block.Bytes[i*pointerSize:], uint64(body.handle()))
	}
	return hostptr.Of(block.Bytes)
}

// A startOperation begins a graph's launch.
type startOperation struct {
	emptyOperation
	conditions []*condition
}

func (op startOperation) run(*work) {
	for _, c := range op.conditions {
		if c.initial != nil {
			binary.LittleEndian.PutUint32(c.word, *c.initial)
		}
	}
}

// A testOperation reads a conditional node's condition.
type testOperation struct {
	childOperation
	launch graphLaunch
	end    *queue.Event
}

func (l graphLaunch) issueConditional(op childOperation, at site, waitList []*queue.Event) *queue.Event {
	test := &testOperation{childOperation: op, launch: l}
	first := l.context.issue(l.queue, test, at, waitList)
	test.end = l.context.issue(l.queue, emptyOperation{}, at, []*queue.Event{first})
	return test.end
}

func (op *testOperation) run(w *work) {
	index := uint64(binary.LittleEndian.Uint32(op.choice.word))
	if op.choice.kind != cu.GraphCondTypeSwitch { // the first body is for true
		index = uint64(boolInt(index == 0))
	}
	if index >= uint64(len(op.graphs)) || w.context.fault != cu.Success {
		return
	}
	ends := op.launch.issue(op.graphs[index], w.Event)
	if op.choice.kind == cu.GraphCondTypeWhile {
		ends = []*queue.Event{w.context.issue(w.Queue, op, w.site(), ends)}
	}
	op.end.WaitFor(ends...)
}
