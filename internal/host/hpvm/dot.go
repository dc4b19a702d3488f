package hpvm

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

// maxDrawn is the most nodes that a drawing may have.
const maxDrawn = 100_000

// Draw returns the graphs that a host program launches as Graphviz DOT, or "" if it has none. It
// runs the internal nodes with arguments of zero, and not main, and draws malformed graphs as they
// are. Like Run, it edits p's module.
func Draw(ctx context.Context, p *program.Program) (string, error) {
	r, err := newRun(ctx, p, Options{Options: device.Options{Skip: device.AllChecks}}, &report.Collector{})
	if err != nil {
		return "", err
	}
	defer r.close() //nolint:errcheck // nothing was written
	d := drawing{run: r}
	var drawn []*ir.Function
	for _, launch := range r.code.roots() {
		var root *ir.Function
		if args := launch.Arguments(); len(args) > 0 { // a malformed call may lack the second
			root, _ = r.code.origin(args[min(1, len(args)-1)]).(*ir.Function)
		}
		if root == nil || root.IsDeclaration() {
			return "", fmt.Errorf("%v: the root that is launched here is not a function that the program defines and names",
				r.code.placeOf(launch))
		}
		if !slices.Contains(drawn, root) {
			drawn = append(drawn, root)
			if _, err := d.node(newNode(r.code.kernelOf(root), r.code.placeOf(launch)), nil, nil); err != nil {
				return "", err
			}
		}
	}
	if drawn == nil {
		return "", nil
	}
	return "digraph hpvm {\n  node [shape=box];\n" + d.text.String() + "}\n", nil
}

type drawing struct {
	*run
	text  strings.Builder
	nodes int
}

// ends names the DOT nodes at which links enter and leave a node.
type ends struct{ in, out string }

func (d *drawing) line(depth int, format string, args ...any) {
	fmt.Fprintf(&d.text, "%s%s\n", strings.Repeat("  ", depth+1), fmt.Sprintf(format, args...))
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text) + `"`
}

// node draws a leaf as a box, and an internal node as a cluster with a point each for its inputs and outputs.
func (d *drawing) node(n *node, parent *program.Kernel, outer []*ir.Function) (ends, error) {
	d.nodes++
	if d.nodes > maxDrawn {
		return ends{}, fmt.Errorf("the graphs have more than the limit of %d nodes", maxDrawn)
	}
	id := fmt.Sprint("n", d.nodes)
	depth := len(outer)
	label := n.Name + d.extents(n, parent)
	if l := d.code.leafOf(ir.Of(n.Kernel)); l != nil || slices.Contains(outer, ir.Of(n.Kernel)) {
		if l == nil {
			label += "\n(contains itself)"
		} else if l.onGPU {
			label += "\nGPU"
		}
		d.line(depth, "%s [label=%s];", id, quote(label))
		return ends{id, id}, nil
	}
	if err := d.code.checkPorts(ir.Of(n.Kernel)); err != nil {
		return ends{}, err
	}
	g, err := d.record(n.Kernel, make([]uint64, len(n.Params)))
	if err != nil {
		return ends{}, err
	}
	own := ends{id + "_in", id + "_out"}
	d.line(depth, "subgraph cluster_%s {", id)
	d.line(depth+1, "label=%s;", quote(label))
	if len(n.Params) > 0 {
		d.line(depth+1, `%s [label="in", shape=plaintext];`, own.in)
	}
	if len(g.outputs)+len(n.uses) > 0 {
		d.line(depth+1, `%s [label="out", shape=plaintext];`, own.out)
	}
	children := map[*node]ends{nil: {own.out, own.in}}
	links := slices.Clone(g.outputs)
	for _, child := range g.children {
		children[child], err = d.node(child, n.Kernel, append(outer, ir.Of(n.Kernel)))
		if err != nil {
			return ends{}, err
		}
		links = append(links, child.inputs...)
	}
	d.links(depth+1, slices.DeleteFunc(links, func(l *link) bool { return l == nil }), children)
	d.line(depth, "}")
	return own, nil
}

// extents writes a node's grid as its creator does: " [16, n]".
func (d *drawing) extents(n *node, parent *program.Kernel) string {
	if n.dims == 0 {
		return ""
	}
	var names []string
	for _, operand := range n.call.Arguments()[firstExtent:] {
		p, _ := d.code.origin(operand).(*ir.Param)
		if i := slices.Index(ir.Of(parent).Params, p); i >= 0 {
			names = append(names, parent.Params[i].Name)
		} else if extent, known := d.code.constant(operand); known {
			names = append(names, fmt.Sprint(extent))
		} else {
			names = append(names, "?")
		}
	}
	return " [" + strings.Join(names, ", ") + "]"
}

// links draws one arrow for all links of one kind between the same two nodes.
func (d *drawing) links(depth int, links []*link, at map[*node]ends) {
	var arrows []link
	ports := map[link][]string{}
	for _, l := range links {
		arrow := link{from: l.from, to: l.to, oneToOne: l.oneToOne, stream: l.stream}
		if ports[arrow] == nil {
			arrows = append(arrows, arrow)
		}
		name := fmt.Sprint("output ", l.in)
		if l.to != nil {
			name = l.to.Params[l.in].Name
		}
		ports[arrow] = append(ports[arrow], fmt.Sprintf("%d: %s", l.out, name))
	}
	for _, arrow := range arrows {
		style := "solid"
		lines := ports[arrow]
		switch {
		case arrow.from == nil || arrow.to == nil:
			style = "dashed"
		case arrow.oneToOne:
			lines = append(lines, "one-to-one")
		default:
			lines = append(lines, "all-to-all")
		}
		if arrow.stream {
			style += ",bold"
		}
		d.line(depth, "%s -> %s [label=%s, style=%s];", at[arrow.from].out, at[arrow.to].in, quote(strings.Join(lines, "\n")), quote(style))
	}
}
