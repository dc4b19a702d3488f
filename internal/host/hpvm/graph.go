package hpvm

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// maxChildren is the most nodes that one node may create, and maxPorts the most outputs it may have.
const (
	maxChildren = 4096
	maxPorts    = 4096
)

// A graph is the children of an internal node, as its calls have described them.
type graph struct {
	owner       *program.Kernel
	firstHandle uint64
	call        *interp.Call // that is being made, if any
	children    []*node
	outputs     []*link // by port
	malformed   bool
	sorted      []*node // each after those that it waits for
}

// A node is a child in a graph, or a root.
type node struct {
	*program.Kernel
	grid
	graph  *graph    // that it is in; nil for a root
	index  int       // in its graph
	call   *ir.Instr // that created it
	place  program.Place
	inputs []*link       // by port
	uses   map[int]*link // of its outputs, by port
	after  []ordering    // by sibling
}

// A link is a binding or an edge. An end with no node is the parent's.
type link struct {
	from, to         *node
	out, in          int
	oneToOne, stream bool
	place            program.Place
}

func newNode(k *program.Kernel, place program.Place) *node {
	return &node{
		Kernel: k, grid: grid{extent: workitem.ID{1, 1, 1}}, place: place,
		inputs: make([]*link, len(k.Params)), uses: map[int]*link{},
	}
}

// record runs an internal node, and returns its graph unsorted.
func (r *run) record(k *program.Kernel, inputs []uint64) (*graph, error) {
	args := make([]interp.Arg, len(inputs))
	for i, p := range k.Params {
		if args[i] = valueArg(p, inputs[i]); p.Kind == program.BufferParam {
			args[i].Object, args[i].Offset = r.locate(inputs[i])
		}
	}
	g := &graph{owner: k, firstHandle: r.nextHandle}
	r.recording = g
	defer func() { r.recording = nil }()
	return g, r.launch(interp.Launch{Kernel: k, Range: oneItem(), Args: args}, doneBy("node "+k.Name), internalWatcher{})
}

// internalWatcher reports an internal node that computes.
type internalWatcher struct{}

func (internalWatcher) Name() string { return "hpvm" }

func (internalWatcher) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		if a.Object.Param != nil && a.Object.Space == memory.Global {
			l.ReportAt(plugins.APIError, &a.Event, fmt.Sprintf("node %s accesses %s, but a node that creates or binds others may do nothing else",
				l.Kernel.Name, a.Object.Name), "accessed")
		}
	}})
}

// reject reports a fault that keeps a graph from running.
func (r *run) reject(g *graph, f plugins.Finding, notes ...plugins.Location) {
	if g.malformed = true; g.call != nil {
		notes = append(g.call.Launch().Trace(g.call.Event(), "")[1:], notes...)
	}
	r.report(f, notes...)
}

// nodeFunction returns the kernel of the function in a call's second argument, or nil.
func (r *run) nodeFunction(c *interp.Call) *program.Kernel {
	f := c.Function(c.Arg(1).Pointer())
	if f == nil {
		misuse(c, "the second operand of %s is not a function", c.Site().Builtin)
		return nil
	}
	if f.IsDeclaration() {
		c.Abort(fmt.Errorf("the node function %s is not defined", describe.FunctionName(f)))
	}
	if err := r.code.checkPorts(f); err != nil {
		c.Abort(err)
	}
	return r.code.kernelOf(f)
}

func (r *run) createNode(c *interp.Call) {
	g, k, dims, at := r.recording, r.nodeFunction(c), c.Arg(0).Uint(), placeOfCall(c)
	if k == nil {
		g.malformed = true
		return
	}
	if len(g.children) == maxChildren {
		c.Abort(fmt.Errorf("node %s creates more than the limit of %d nodes", g.owner.Name, maxChildren))
	}
	n := newNode(k, at)
	n.graph, n.index, n.call = g, len(g.children), ir.Of(c.Site())
	switch given := uint64(c.NumArgs() - 2); {
	case dims > 3:
		r.reject(g, finding(plugins.APIError, at, "node %s is given %d dimensions, but may have at most 3", k.Name, dims))
	case dims != given:
		r.reject(g, finding(plugins.APIError, at, "node %s is given %s, but %s", k.Name, usertext.Count(dims, "dimension"), usertext.Count(given, "extent")))
	default:
		n.dims = int(dims)
	}
	for d := range n.dims {
		extent := c.Arg(2 + d)
		t := extent.Type()
		if t.Kind != ir.Int || t.Bits != 64 {
			f := finding(plugins.APIError, at, "extent %c of node %s is %s, not 64 bits wide", "xyz"[d], k.Name, typeName(t))
			f.Hint = "cast it to size_t"
			r.report(f)
		}
		if t.Kind != ir.Int {
			g.malformed = true
		} else if n.extent[d] = extent.Uint(); n.extent[d] == 0 {
			r.reject(g, finding(plugins.APIError, at, "extent %c of node %s is zero", "xyz"[d], k.Name))
		}
	}
	g.children = append(g.children, n)
	setPointer(c, c.PointerAt(firstNodeHandle+r.nextHandle%nodeHandles))
	r.nextHandle++
}

// child returns the node whose handle is an argument, or nil.
func (r *run) child(c *interp.Call, arg int) *node {
	g, handle := r.recording, c.Address(c.Arg(arg).Pointer())-firstNodeHandle
	if index := (handle - g.firstHandle) % nodeHandles; handle < nodeHandles && index < uint64(len(g.children)) {
		return g.children[index]
	}
	if !g.malformed { // or else this follows from a node that could not be created
		r.reject(g, finding(plugins.MalformedGraph, placeOfCall(c), "operand %d of %s is not a child of node %s", arg, c.Site().Builtin, g.owner.Name))
	}
	return nil
}

func port(c *interp.Call, arg int) int { return int(uint32(c.Arg(arg).Uint())) }

func (r *run) bindIn(c *interp.Call) {
	g, l := r.recording, &link{to: r.child(c, 0), out: port(c, 1), in: port(c, 2), stream: port(c, 3) != 0, place: placeOfCall(c)}
	if l.to != nil && r.hasPort(g, l, g.owner.Name, "input", l.out, len(g.owner.Params)) && r.feed(g, l) {
		r.checkType(g, l, ir.Of(g.owner).Params[l.out].Typ)
	}
}

func (r *run) bindOut(c *interp.Call) {
	g, l := r.recording, &link{from: r.child(c, 0), out: port(c, 1), in: port(c, 2), stream: port(c, 3) != 0, place: placeOfCall(c)}
	if l.from == nil || !r.hasPort(g, l, g.owner.Name, "output", l.in, maxPorts) || !r.drain(g, l) {
		return
	}
	if missing := l.in + 1 - len(g.outputs); missing > 0 {
		g.outputs = append(g.outputs, make([]*link, missing)...)
	}
	if earlier := g.outputs[l.in]; earlier != nil {
		r.reject(g, finding(plugins.MalformedGraph, l.place, "output %d of node %s is bound twice", l.in, g.owner.Name), note(earlier.place, "it is first bound here"))
	}
	g.outputs[l.in] = l
}

func (r *run) edge(c *interp.Call) {
	g, l := r.recording, &link{
		from: r.child(c, 0), to: r.child(c, 1), oneToOne: port(c, 2) == 0, out: port(c, 3), in: port(c, 4),
		stream: port(c, 5) != 0, place: placeOfCall(c),
	}
	setPointer(c, c.PointerAt(firstNodeHandle-1))
	if l.from == nil || l.to == nil || !r.feed(g, l) || !r.drain(g, l) {
		return
	}
	if l.oneToOne && l.from.grid != l.to.grid {
		r.reject(g, finding(plugins.MalformedGraph, l.place, "a one-to-one edge joins node %s, whose grid is %v, to node %s, whose grid is %v",
			l.from.Name, l.from.grid, l.to.Name, l.to.grid))
	}
}

func (r *run) hasPort(g *graph, l *link, name, noun string, port, ports int) bool {
	if port >= ports {
		r.reject(g, finding(plugins.MalformedGraph, l.place, "node %s has no %s %d: it has %s, numbered from 0", name, noun, port, usertext.Count(ports, noun)))
	}
	return port < ports
}

// feed connects a link to its child's input.
func (r *run) feed(g *graph, l *link) bool {
	if !r.hasPort(g, l, l.to.Name, "input", l.in, len(l.to.inputs)) {
		return false
	}
	if earlier := l.to.inputs[l.in]; earlier != nil {
		r.reject(g, finding(plugins.MalformedGraph, l.place, "%s is fed twice", l.to.input(l.in)), note(earlier.place, "it is first fed here"))
		return false
	}
	l.to.inputs[l.in] = l
	return true
}

// drain connects a link to its child's output. An internal node's outputs are known only once it has run.
func (r *run) drain(g *graph, l *link) bool {
	if earlier := l.from.uses[l.out]; earlier != nil {
		r.reject(g, finding(plugins.MalformedGraph, l.place, "output %d of node %s is used twice", l.out, l.from.Name), note(earlier.place, "it is first used here"))
		return false
	}
	l.from.uses[l.out] = l
	if leaf := r.code.leafOf(ir.Of(l.from.Kernel)); leaf != nil && !leaf.malformed {
		return r.hasPort(g, l, l.from.Name, "output", l.out, len(leaf.outputs)) && r.checkType(g, l, leaf.outputs[l.out].typ)
	}
	return true
}

// checkType checks that a value of type t may travel along a link.
func (r *run) checkType(g *graph, l *link, t *ir.Type) bool {
	if l.to == nil {
		return true
	}
	want := ir.Of(l.to.Kernel).Params[l.in].Typ
	if t.Equal(want) {
		return true
	}
	f := finding(plugins.MalformedGraph, l.place, "%s is %s, but is fed %s", l.to.input(l.in), typeName(want), typeName(t))
	if l.from != nil && (want.Kind == ir.Float && t.Kind == ir.Double || want.Kind == ir.Int && want.Bits < 32 && t.Bits == 32) {
		f.Hint = "a returned value is promoted like any variadic argument, so take it as " + typeName(t)
	}
	r.reject(g, f)
	return false
}

func (n *node) input(port int) string {
	return fmt.Sprintf("input %d of node %s, %s,", port, n.Name, n.Params[port].Name)
}
