package hpvm

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/device"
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
	*reporter
	code        *code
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
		args[i] = device.ScalarArg(p, inputs[i])
		if p.Kind == program.BufferParam {
			args[i].Object, args[i].Offset = r.addresses.locate(inputs[i])
		}
	}
	g := &graph{reporter: r.reporter, code: r.code, owner: k, firstHandle: r.nextHandle}
	r.recording = g
	err := r.launch(interp.Launch{Kernel: k, Range: device.OneItem(), Args: args}, doneBy("node "+k.Name), internalChecker{})
	r.recording = nil
	r.nextHandle += uint64(len(g.children))
	return g, err
}

// internalChecker is the plugin that reports an internal node that computes.
type internalChecker struct{}

func (internalChecker) Name() string { return "hpvm" }

func (internalChecker) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		if a.Object.Param != nil && a.Object.Space == memory.Global {
			const format = "node %s accesses %s, but a node that creates or binds others may do nothing else"
			l.ReportAt(plugins.APIError, &a.Event, fmt.Sprintf(format, l.Kernel.Name, a.Object.Name), "accessed")
		}
	}})
}

// reject reports a fault that keeps a graph from running.
func (g *graph) reject(f plugins.Finding, notes ...plugins.Location) {
	g.malformed = true
	if g.call != nil {
		notes = append(g.call.Launch().Trace(g.call.Event(), "")[1:], notes...)
	}
	g.report(f, notes...)
}

// malformation returns a finding about the shape of a graph.
func malformation(at program.Place, format string, args ...any) plugins.Finding {
	return finding(plugins.MalformedGraph, at, format, args...)
}

// nodeFunction returns the kernel of the function in a call's second argument, or nil.
func (c *code) nodeFunction(call *interp.Call) *program.Kernel {
	f := call.Function(call.Arg(1).Pointer())
	if f == nil {
		misuse(call, "the second operand of %s is not a function", call.Site().Builtin)
		return nil
	}
	if f.IsDeclaration() {
		call.Abort(fmt.Errorf("the node function %s is not defined", describe.FunctionName(f)))
	}
	must(call, c.checkPorts(f))
	return c.kernelOf(f)
}

// createNode is createNodeND(dimensions, function, extents...).
func (g *graph) createNode(c *interp.Call) {
	k := g.code.nodeFunction(c)
	if k == nil {
		g.malformed = true
		return
	}
	if len(g.children) == maxChildren {
		c.Abort(fmt.Errorf("node %s creates more than the limit of %d nodes", g.owner.Name, maxChildren))
	}
	n := newNode(k, placeOfCall(c))
	n.graph, n.index = g, len(g.children)
	n.call = ir.Of(c.Site())
	g.readGrid(c, n)
	g.children = append(g.children, n)
	setPointer(c, c.PointerAt(firstNodeHandle+(g.firstHandle+uint64(n.index))%nodeHandles))
}

// firstExtent is the first of the arguments of createNodeND that give extents.
const firstExtent = 2

func (g *graph) readGrid(c *interp.Call, n *node) {
	dims := c.Arg(0).Uint()
	extents := uint64(c.NumArgs() - firstExtent)
	switch {
	case dims > 3:
		g.reject(finding(plugins.APIError, n.place, "node %s is given %d dimensions, but may have at most 3", n.Name, dims))
	case dims != extents:
		g.reject(finding(plugins.APIError, n.place, "node %s is given %s, but %s",
			n.Name, usertext.Count(dims, "dimension"), usertext.Count(extents, "extent")))
	default:
		n.dims = int(dims)
	}
	for d := range n.dims {
		extent := c.Arg(firstExtent + d)
		t := extent.Type()
		if !t.Equal(i64) {
			f := finding(plugins.APIError, n.place, "extent %c of node %s is %s, not 64 bits wide", "xyz"[d], n.Name, typeName(t))
			f.Hint = "cast it to size_t"
			g.report(f)
		}
		if t.Kind != ir.Int {
			g.malformed = true
			continue
		}
		n.extent[d] = extent.Uint()
		if n.extent[d] == 0 {
			g.reject(finding(plugins.APIError, n.place, "extent %c of node %s is zero", "xyz"[d], n.Name))
		}
	}
}

// child returns the node whose handle is an argument, or nil.
func (g *graph) child(c *interp.Call, arg int) *node {
	handle := c.Address(c.Arg(arg).Pointer()) - firstNodeHandle
	index := (handle - g.firstHandle) % nodeHandles
	if handle < nodeHandles && index < uint64(len(g.children)) {
		return g.children[index]
	}
	if !g.malformed { // or else this follows from a node that could not be created
		g.reject(malformation(placeOfCall(c), "operand %d of %s is not a child of node %s", arg, c.Site().Builtin, g.owner.Name))
	}
	return nil
}

func port(c *interp.Call, arg int) int { return int(uint32(c.Arg(arg).Uint())) }

func isSet(c *interp.Call, arg int) bool { return uint32(c.Arg(arg).Uint()) != 0 }

// bindIn is bindIn(child, the parent's input, the child's input, streams).
func (g *graph) bindIn(c *interp.Call) {
	l := &link{to: g.child(c, 0), out: port(c, 1), in: port(c, 2), stream: isSet(c, 3), place: placeOfCall(c)}
	if l.to != nil && g.hasPort(l, g.owner.Name, "input", l.out, len(g.owner.Params)) && g.feed(l) {
		g.checkType(l, ir.Of(g.owner).Params[l.out].Typ)
	}
}

// bindOut is bindOut(child, the child's output, the parent's output, streams).
func (g *graph) bindOut(c *interp.Call) {
	l := &link{from: g.child(c, 0), out: port(c, 1), in: port(c, 2), stream: isSet(c, 3), place: placeOfCall(c)}
	if l.from == nil || !g.hasPort(l, g.owner.Name, "output", l.in, maxPorts) || !g.drain(l) {
		return
	}
	if missing := l.in + 1 - len(g.outputs); missing > 0 {
		g.outputs = append(g.outputs, make([]*link, missing)...)
	}
	if earlier := g.outputs[l.in]; earlier != nil {
		g.reject(malformation(l.place, "output %d of node %s is bound twice", l.in, g.owner.Name),
			note(earlier.place, "it is first bound here"))
	}
	g.outputs[l.in] = l
}

// edge is edge(source, target, all-to-all, the source's output, the target's input, streams).
func (g *graph) edge(c *interp.Call) {
	l := &link{
		from: g.child(c, 0), to: g.child(c, 1), oneToOne: !isSet(c, 2), out: port(c, 3), in: port(c, 4),
		stream: isSet(c, 5), place: placeOfCall(c),
	}
	setPointer(c, c.PointerAt(firstNodeHandle-1))
	if l.from == nil || l.to == nil || !g.feed(l) || !g.drain(l) {
		return
	}
	if l.oneToOne && l.from.grid != l.to.grid {
		g.reject(malformation(l.place, "a one-to-one edge joins node %s, whose grid is %v, to node %s, whose grid is %v",
			l.from.Name, l.from.grid, l.to.Name, l.to.grid))
	}
}

func (g *graph) hasPort(l *link, name, noun string, port, ports int) bool {
	if port >= ports {
		g.reject(malformation(l.place, "node %s has no %s %d: it has %s, numbered from 0",
			name, noun, port, usertext.Count(ports, noun)))
	}
	return port < ports
}

// feed connects a link to its child's input.
func (g *graph) feed(l *link) bool {
	if !g.hasPort(l, l.to.Name, "input", l.in, len(l.to.inputs)) {
		return false
	}
	if earlier := l.to.inputs[l.in]; earlier != nil {
		g.reject(malformation(l.place, "%s is fed twice", l.to.input(l.in)),
			note(earlier.place, "it is first fed here"))
		return false
	}
	l.to.inputs[l.in] = l
	return true
}

// drain connects a link to its child's output. An internal node's outputs are known only once it has run.
func (g *graph) drain(l *link) bool {
	if earlier := l.from.uses[l.out]; earlier != nil {
		g.reject(malformation(l.place, "output %d of node %s is used twice", l.out, l.from.Name),
			note(earlier.place, "it is first used here"))
		return false
	}
	l.from.uses[l.out] = l
	if leaf := g.code.leafOf(ir.Of(l.from.Kernel)); leaf != nil && !leaf.malformed {
		return g.hasPort(l, l.from.Name, "output", l.out, len(leaf.outputs)) && g.checkType(l, leaf.outputs[l.out].typ)
	}
	return true
}

// checkType checks that a value of type t may travel along a link.
func (g *graph) checkType(l *link, t *ir.Type) bool {
	if l.to == nil {
		return true
	}
	want := ir.Of(l.to.Kernel).Params[l.in].Typ
	if t.Equal(want) {
		return true
	}
	f := malformation(l.place, "%s is %s, but is fed %s", l.to.input(l.in), typeName(want), typeName(t))
	if l.from != nil && promotesTo(want, t) {
		f.Hint = "a returned value is promoted like any variadic argument, so take it as " + typeName(t)
	}
	g.reject(f)
	return false
}

// promotesTo reports whether C passes a variadic argument of one type as another.
func promotesTo(from, to *ir.Type) bool {
	if from.Kind == ir.Float {
		return to.Kind == ir.Double
	}
	return from.Kind == ir.Int && from.Bits < 32 && to.Bits == 32
}

func (n *node) input(port int) string {
	return fmt.Sprintf("input %d of node %s, %s,", port, n.Name, n.Params[port].Name)
}
