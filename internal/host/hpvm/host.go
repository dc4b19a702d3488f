package hpvm

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// host is the state of the host's side of the protocol.
type host struct {
	task        *order.Task
	initialized bool
	// outside says that a call outside init and cleanup has been reported since the last of those.
	outside  bool
	returned bool // the program ended of its own accord, and not in failure

	launches []*graphLaunch // by handle
	inFlight int            // of those, how many have not been waited for
	current  *graphLaunch   // whose graph is running
	started  program.Place  // the call that runs it

	usedOnDevice, writtenOnDevice int // counts of trackings
	watching                      hostAccesses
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
	fixed   []value       // the arguments of launch
	stages  []outcome     // by child, for the last item
	pending []outcome     // of the items that have not been popped
	done    []*order.Task // what wait settles
}

func (r *run) initialize(c *interp.Call) {
	if r.initialized {
		misuse(c, "%s is called a second time", c.Site().Builtin)
	}
	r.initialized, r.outside = true, false
}

func (r *run) cleanup(*interp.Call) {
	r.checkAllWaitedFor()
	r.initialized, r.outside = false, false
}

func (r *run) checkInitialized(c *interp.Call) {
	if !r.initialized && !r.outside {
		r.outside = true
		misuse(c, "%s is called outside init and cleanup", c.Site().Builtin)
	}
}

// finish is called with what main returns.
func (r *run) finish(c *interp.Call) {
	if r.returned = true; c.NumArgs() > 0 && c.Arg(0).Type().Kind == ir.Int {
		r.status = int(c.Arg(0).Int())
	}
}

func (r *run) checkAllWaitedFor() {
	for _, g := range r.launches {
		if !g.waited {
			r.report(finding(plugins.APIError, g.place, "the graph of %s is never waited for", g.root.Name))
			r.join(g)
		}
	}
}

// must ends the program if a graph could not be run.
func must(c *interp.Call, err error) {
	if err != nil {
		c.Abort(err)
	}
}

func (r *run) launchGraph(c *interp.Call) {
	g := &graphLaunch{root: r.nodeFunction(c), place: placeOfCall(c), stream: c.Arg(0).Uint() != 0}
	if g.root == nil {
		c.Abort(r.stop("a malformed call"))
	}
	if len(r.launches) == maxLaunches {
		c.Abort(fmt.Errorf("the program has launched more than the limit of %d graphs", maxLaunches))
	}
	setPointer(c, c.PointerAt(firstGraphHandle+uint64(len(r.launches))))
	args := c.Arg(2).Pointer()
	var end int64
	g.fixed, end = r.readArguments(c, g, args)
	g.at = &placement{replicas: 1, total: 1, watched: g.stream || r.inFlight > 0 || !r.code.isAwaitedAtOnce(ir.Of(c.Site()))}
	r.launches, r.inFlight = append(r.launches, g), r.inFlight+1
	if leaf := r.code.leafOf(ir.Of(g.root)); leaf != nil {
		g.graph = graphAround(leaf, g.place)
	} else {
		g.at.path = []*node{newNode(g.root, g.place)}
		graphs, err := r.graphsOf(g.at, g.fixed)
		must(c, err)
		g.graph = graphs[0]
	}
	r.checkBound(c, g, args, func(l *link) bool { return !g.stream || !l.stream })
	if g.stream {
		return
	}
	packed := r.pack(r.runItem(c, g, g.fixed).outputs)
	if len(packed) == 0 {
		return
	}
	if r.checkRoom(c, g, args, end+int64(len(packed)), "parameters and outputs") && c.Write(args.Add(end), packed) && g.at.watched && r.checks(device.CheckRace) {
		o := c.Object(args)
		root, start := o.Buffer.Root()
		start += args.Offset() + end
		r.touch(root, g.done[0], &actor{"the graph of " + g.root.Name, g.place, o, order.Write, g, 0}, order.Ranges{{Start: start, End: start + int64(len(packed))}})
	}
}

// graphAround returns a graph that stands for a root that is itself a leaf.
func graphAround(l *leaf, place program.Place) *graph {
	n := newNode(l.Kernel, place)
	n.after = []ordering{unordered}
	g := &graph{owner: l.Kernel, children: []*node{n}, sorted: []*node{n}}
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
			return len(in.Args) > 1 && c.origin(in.Args[1]) == launch
		case in.Op == ir.Load || in.Op == ir.Store:
			if _, isSlot := c.slotsOf(in.Block.Func)[ir.WithoutCasts(in.Args[len(in.Args)-1])]; !isSlot {
				return false
			}
		case in.Op != ir.BitCast && !in.IsLifetimeMarker():
			return false
		}
	}
	return false
}

func (r *run) checkRoom(c *interp.Call, g *graphLaunch, args interp.Pointer, size int64, contents string) bool {
	o := c.Object(args)
	room := o.Size - args.Offset()
	switch {
	case size == 0:
	case o.Null || o.Buffer != nil && o.Buffer.Released() || args.Offset() < 0:
		reportCall(c, plugins.InvalidPointer, "the arguments of %s are in no live object", g.root.Name)
		return false
	case o.Buffer == nil:
		c.Abort(fmt.Errorf("the stack variable %s reaches a graph by a way that oclsim cannot follow", o.Name))
	case size > room:
		misuse(c, "the argument struct %s has %d bytes, but the %s of %s take %d", o.Name, room, contents, g.root.Name, size)
		return false
	}
	return true
}

// readArguments returns the root's parameters, which lie end to end, and their size. It does not
// count as the host's read, since only the graph tells which of them need to be set.
func (r *run) readArguments(c *interp.Call, g *graphLaunch, args interp.Pointer) (values []value, size int64) {
	params := ir.Of(g.root).Params
	if size = r.offsetOf(g, len(params)); !r.checkRoom(c, g, args, size, "parameters") {
		c.Abort(r.stop("a malformed call"))
	}
	for i, p := range params {
		var word [8]byte
		copy(word[:], c.Object(args).Buffer.Bytes()[args.Offset():][r.offsetOf(g, i):r.offsetOf(g, i+1)])
		values = append(values, value{typ: p.Typ, bits: []uint64{binary.LittleEndian.Uint64(word[:])}})
	}
	return values, size
}

func (r *run) offsetOf(g *graphLaunch, param int) (offset int64) {
	for _, p := range ir.Of(g.root).Params[:param] {
		offset += ir.Of(r.code.Program).Layout.Size(p.Typ)
	}
	return offset
}

// checkBound reads, with every check, the arguments that the chosen bindings take.
func (r *run) checkBound(c *interp.Call, g *graphLaunch, args interp.Pointer, chosen func(*link) bool) {
	read := make([]bool, len(g.fixed))
	for _, n := range g.graph.children {
		for _, l := range n.inputs {
			if l.from != nil || !chosen(l) || read[l.out] {
				continue
			}
			var word [8]byte
			start := r.offsetOf(g, l.out)
			read[l.out] = c.Read(args.Add(start), word[:r.offsetOf(g, l.out+1)-start])
			if g.fixed[l.out].typ.Kind != ir.Pointer {
				continue
			}
			if o := c.Object(c.PointerAt(binary.LittleEndian.Uint64(word[:]))); o.Buffer == nil && !o.Null {
				c.Abort(fmt.Errorf("input %d of %s points to %s, which is not a buffer that a graph can use", l.out, g.root.Name, o.Name))
			}
		}
	}
}

// runItem runs a graph once. Each child of the root follows its own run for the item before.
func (r *run) runItem(c *interp.Call, g *graphLaunch, streamed []value) outcome {
	r.current, r.started = g, placeOfCall(c)
	result, stages, err := r.runGraph(g.graph, g.at, func(l *link) value {
		if l.stream {
			return streamed[l.out]
		}
		return g.fixed[l.out]
	}, func(n *node) []*order.Task {
		if g.stages == nil {
			return nil
		}
		return g.stages[n.index].done
	})
	must(c, err)
	if !g.stream {
		result.done = []*order.Task{r.tasks.Start(result.done...)}
	}
	g.stages, g.done, r.footprints, r.blocks = stages, result.done, nil, nil
	return result
}

// pack lays outputs end to end.
func (r *run) pack(outputs []value) (packed []byte) {
	for _, v := range outputs {
		packed = append(packed, binary.LittleEndian.AppendUint64(nil, v.bits[0])[:ir.Of(r.code.Program).Layout.Size(v.typ)]...)
	}
	return packed
}

// launched returns the graph whose handle is a call's first argument, or nil.
func (r *run) launched(c *interp.Call, mustStream bool) *graphLaunch {
	index := c.Address(c.Arg(0).Pointer()) - firstGraphHandle
	if index >= uint64(len(r.launches)) {
		misuse(c, "%s is given a handle that launch did not return", c.Site().Builtin)
		return nil
	}
	g := r.launches[index]
	if mustStream && !g.stream {
		misuse(c, "%s on the graph of %s, which was not launched as a stream", c.Site().Builtin, g.root.Name)
		return nil
	}
	return g
}

func (r *run) wait(c *interp.Call) {
	if g := r.launched(c, false); g != nil && !g.waited {
		r.join(g)
	}
}

func (r *run) join(g *graphLaunch) {
	for _, task := range g.done {
		task.Settle()
	}
	*g = graphLaunch{root: g.root, stream: g.stream, waited: true, pending: g.pending}
	r.inFlight--
}

func (r *run) push(c *interp.Call) {
	g, args := r.launched(c, true), c.Arg(1).Pointer()
	switch {
	case g == nil:
	case g.waited:
		misuse(c, "%s after wait has closed the stream of %s", c.Site().Builtin, g.root.Name)
	default:
		streamed, _ := r.readArguments(c, g, args)
		r.checkBound(c, g, args, func(l *link) bool { return l.stream })
		g.pushed++
		g.pending = append(g.pending, r.runItem(c, g, streamed))
	}
}

func (r *run) pop(c *interp.Call) {
	g := r.launched(c, true)
	if g != nil && len(g.pending) == 0 {
		misuse(c, "%s with no item pending in the stream of %s, so it would block for ever", c.Site().Builtin, g.root.Name)
	}
	if g == nil || len(g.pending) == 0 {
		c.Abort(r.stop("a pop that has no result"))
	}
	item := g.pending[0]
	g.pending = g.pending[1:]
	for _, task := range item.done {
		task.Settle()
	}
	packed := r.pack(item.outputs)
	block := r.libc.Malloc(c, uint64(len(packed)))
	c.Write(block, packed)
	setPointer(c, block)
}
