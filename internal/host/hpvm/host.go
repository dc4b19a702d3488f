package hpvm

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// host is the state of the host's side of the protocol.
type host struct {
	run         *run
	initialized bool
	// outside says that a call outside init and cleanup has been reported since the last of those.
	outside  bool
	returned bool // the program ended of its own accord, and not in failure
	status   int  // what it returned, or gave to exit

	launches []*graphLaunch // by handle
	inFlight int            // of those, how many have not been waited for
	current  *graphLaunch   // whose graph is running
	started  program.Place  // the call that runs it
}

// maxLaunches is how many handles of graphs there are.
const maxLaunches = firstNodeHandle - 1 - firstGraphHandle

// A graphLaunch is what a graph's handle stands for.
type graphLaunch struct {
	root           *program.Kernel
	place          program.Place
	stream, waited bool
	pushed         int

	graph   *graph
	at      *placement
	fixed   []value        // the arguments of launch
	stages  []outcome      // by child, for the last item
	pending []outcome      // of the items that have not been popped
	done    []*hazard.Task // what wait settles
}

func (h *host) initialize(c *interp.Call) {
	if h.initialized {
		misuse(c, "%s is called a second time", c.Site().Builtin)
	}
	h.initialized = true
	h.outside = false
}

func (h *host) cleanup(*interp.Call) {
	h.checkAllWaitedFor()
	h.initialized = false
	h.outside = false
}

func (h *host) checkInitialized(c *interp.Call) {
	if !h.initialized && !h.outside {
		h.outside = true
		misuse(c, "%s is called outside init and cleanup", c.Site().Builtin)
	}
}

// finish is called with what main returns.
func (h *host) finish(c *interp.Call) {
	h.returned = true
	if c.NumArgs() > 0 && c.Arg(0).Type().Kind == ir.Int {
		h.status = int(c.Arg(0).Int())
	}
}

func (h *host) checkAllWaitedFor() {
	for _, g := range h.launches {
		if !g.waited {
			h.run.report(finding(plugins.APIError, g.place, "the graph of %s is never waited for", g.root.Name))
			h.join(g)
		}
	}
}

// must ends the program if a graph could not be run.
func must(c *interp.Call, err error) {
	if err != nil {
		c.Abort(err)
	}
}

// launchGraph is launch(streams, root, arguments).
func (h *host) launchGraph(c *interp.Call) {
	code := h.run.code
	g := &graphLaunch{root: code.nodeFunction(c), place: placeOfCall(c), stream: c.Arg(0).Uint() != 0}
	if g.root == nil {
		c.Abort(h.run.stop("a malformed call"))
	}
	if len(h.launches) == maxLaunches {
		c.Abort(fmt.Errorf("the program has launched more than the limit of %d graphs", maxLaunches))
	}
	setPointer(c, c.PointerAt(firstGraphHandle+uint64(len(h.launches))))
	args := h.argumentsAt(c, g, c.Arg(2).Pointer())
	g.fixed = args.values
	mayRace := g.stream || h.inFlight > 0 || !code.isAwaitedAtOnce(ir.Of(c.Site()))
	g.at = &placement{replicas: 1, total: 1, mayRace: mayRace}
	h.launches = append(h.launches, g)
	h.inFlight++
	if leaf := code.leafOf(ir.Of(g.root)); leaf != nil {
		g.graph = h.run.graphAround(leaf, g.place)
	} else {
		g.at.path = []*node{newNode(g.root, g.place)}
		graphs, err := h.run.graphsOf(g.at, g.fixed)
		must(c, err)
		g.graph = graphs[0]
	}
	args.checkBound(g.graph, func(l *link) bool { return !g.stream || !l.stream })
	if !g.stream {
		result := h.runItem(c, g, g.fixed)
		h.storeOutputs(g, args, result.outputs)
	}
}

// storeOutputs puts a graph's outputs after its arguments. That counts as a write by the graph.
func (h *host) storeOutputs(g *graphLaunch, args *argumentStruct, outputs []value) {
	c := args.call
	packed := h.pack(outputs)
	size := int64(len(packed))
	if size == 0 || !args.checkRoom(args.size()+size, "parameters and outputs") {
		return
	}
	target := args.start.Add(args.size())
	written := c.Write(target, packed)
	if !written || !g.at.mayRace || !h.run.checks(device.CheckRace) {
		return
	}
	o := c.Object(args.start)
	root, start := o.Buffer.Root()
	start += target.Offset()
	by := &actor{who: "the graph of " + g.root.Name, place: g.place, object: o, launch: g}
	bytes := hazard.SetOf(hazard.Range{Start: start, End: start + size})
	h.run.races.touch(root, access{Task: g.done[0], Mode: hazard.Write, By: by}, bytes)
}

// graphAround returns a graph that stands for a root that is itself a leaf.
func (r *run) graphAround(l *leaf, place program.Place) *graph {
	n := newNode(l.Kernel, place)
	n.after = []ordering{unordered}
	g := &graph{reporter: r.reporter, code: r.code, owner: l.Kernel, children: []*node{n}, sorted: []*node{n}}
	for i := range n.inputs {
		n.inputs[i] = &link{to: n, out: i, in: i, stream: true, place: place}
	}
	for i := range l.outputs {
		g.outputs = append(g.outputs, &link{from: n, out: i, in: i, place: place})
	}
	return g
}

// isAwaitedAtOnce reports whether nothing that could race lies between a launch and its wait.
func (c *code) isAwaitedAtOnce(launch *ir.Instr) bool {
	instrs := launch.Block.Instrs
	for _, in := range instrs[slices.Index(instrs, launch)+1:] {
		switch {
		case c.markerOf(in).name == "wait":
			return len(in.Arguments()) > 0 && c.origin(in.Arguments()[0]) == launch
		case in.Op == ir.Load || in.Op == ir.Store:
			if !c.accessesSlot(in) {
				return false
			}
		case in.Op != ir.BitCast && !in.IsLifetimeMarker():
			return false
		}
	}
	return false
}

// runItem runs a graph once. Each child of the root follows its own run for the item before.
func (h *host) runItem(c *interp.Call, g *graphLaunch, streamed []value) outcome {
	h.current, h.started = g, placeOfCall(c)
	bound := func(l *link) value {
		if l.stream {
			return streamed[l.out]
		}
		return g.fixed[l.out]
	}
	lastItem := func(n *node) []*hazard.Task {
		if g.stages == nil {
			return nil
		}
		return g.stages[n.index].done
	}
	result, stages, err := h.run.runGraph(g.graph, g.at, bound, lastItem)
	must(c, err)
	if !g.stream {
		result.done = []*hazard.Task{h.run.races.Start(result.done...)}
	}
	g.stages = stages
	g.done = result.done
	h.run.races.footprints = nil
	h.run.blocks = nil // those that are left have been bound out to the host
	return result
}

// pack lays outputs end to end.
func (h *host) pack(outputs []value) (packed []byte) {
	for _, v := range outputs {
		bytes := binary.LittleEndian.AppendUint64(nil, v.bits[0])
		packed = append(packed, bytes[:h.run.code.layout.Size(v.typ)]...)
	}
	return packed
}

// launched returns the graph whose handle is a call's first argument, or nil.
func (h *host) launched(c *interp.Call, mustStream bool) *graphLaunch {
	index := c.Address(c.Arg(0).Pointer()) - firstGraphHandle
	if index >= uint64(len(h.launches)) {
		misuse(c, "%s is given a handle that launch did not return", c.Site().Builtin)
		return nil
	}
	g := h.launches[index]
	if mustStream && !g.stream {
		misuse(c, "%s on the graph of %s, which was not launched as a stream", c.Site().Builtin, g.root.Name)
		return nil
	}
	return g
}

func (h *host) wait(c *interp.Call) {
	if g := h.launched(c, false); g != nil && !g.waited {
		h.join(g)
	}
}

func (h *host) join(g *graphLaunch) {
	for _, task := range g.done {
		task.Settle()
	}
	*g = graphLaunch{root: g.root, stream: g.stream, waited: true, pending: g.pending}
	h.inFlight--
}

func (h *host) push(c *interp.Call) {
	g := h.launched(c, true)
	switch {
	case g == nil:
	case g.waited:
		misuse(c, "%s after wait has closed the stream of %s", c.Site().Builtin, g.root.Name)
	default:
		args := h.argumentsAt(c, g, c.Arg(1).Pointer())
		args.checkBound(g.graph, func(l *link) bool { return l.stream })
		g.pushed++
		g.pending = append(g.pending, h.runItem(c, g, args.values))
	}
}

func (h *host) pop(c *interp.Call) {
	g := h.launched(c, true)
	if g != nil && len(g.pending) == 0 {
		misuse(c, "%s with no item pending in the stream of %s, so it would block for ever", c.Site().Builtin, g.root.Name)
	}
	if g == nil || len(g.pending) == 0 {
		c.Abort(h.run.stop("a pop that has no result"))
	}
	item := g.pending[0]
	g.pending = g.pending[1:]
	for _, task := range item.done {
		task.Settle()
	}
	packed := h.pack(item.outputs)
	block := h.run.libc.Malloc(c, uint64(len(packed)))
	c.Write(block, packed)
	setPointer(c, block)
}
