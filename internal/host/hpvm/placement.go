package hpvm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

// A replica is a path of ids from the root. Replicas are numbered with the innermost x fastest, so
// those under one replica of any ancestor are consecutive.
//
// A leaf's launch has a copy of its grid for each replica of its parent. The copies are laid out as
// the grid of the nearest ancestor that is replicated, and the ancestors above repeat that along z.
// Each copy is one work-group or, if it is too large for that, several.
//
// Where the replicas of an internal node create different graphs, each runs alone: the ids of that
// node and of its ancestors are pinned.

// maxReplicas is the most replicas that a node may have in all.
const maxReplicas = math.MaxUint32 - 1

// A grid is the extents of a node, which are 1 past its dimensions.
type grid struct {
	dims   int
	extent workitem.ID
}

func (g grid) String() string { return g.format(g.extent) }

func (g grid) format(id workitem.ID) string {
	parts := make([]string, g.dims)
	for d := range parts {
		parts[d] = fmt.Sprint(id[d])
	}
	return "(" + strings.Join(parts, ",") + ")"
}

// A placement is a node, after its ancestors from the root down.
type placement struct {
	path []*node
	// Of its total replicas, those that run together are a number from first on. They share their
	// ids in the first pinned nodes of the path.
	first, replicas, total uint64
	pinned                 int
	mayRace                bool // a task may be unordered with the node
	partlyOrdered          bool // a task may be ordered with only some of its replicas
}

func (p *placement) node() *node { return p.path[len(p.path)-1] }

// inside returns the placement of a child.
func (p *placement) inside(n *node) (*placement, error) {
	inner := *p
	inner.path = append(slices.Clip(p.path), n)
	for _, extent := range n.extent {
		if extent > maxReplicas/inner.total {
			return nil, fmt.Errorf("%v: node %s has more than the limit of %d replicas in all", n.place, n.Name, uint64(maxReplicas))
		}
		inner.first *= extent
		inner.replicas *= extent
		inner.total *= extent
	}
	return &inner, nil
}

// pin returns the placement of one replica alone.
func (p *placement) pin(replica uint64) *placement {
	one := *p
	one.first += replica
	one.replicas = 1
	one.pinned = len(p.path)
	one.mayRace = true
	return &one
}

// idAt returns the id that a replica has at one level of the path.
func (p *placement) idAt(level int, replica uint64) workitem.ID {
	replica += p.first
	for _, inner := range p.path[level+1:] {
		replica /= inner.extent.Volume()
	}
	extent := p.path[level].extent
	return extent.At(replica % extent.Volume())
}

// nearest returns the index in the path of the nearest ancestor that is replicated, or -1.
func (p *placement) nearest() int {
	for i := len(p.path) - 2; i >= p.pinned; i-- {
		if p.path[i].extent.Volume() > 1 {
			return i
		}
	}
	return -1
}

// copies returns how the copies of the leaf's grid are laid out.
func (p *placement) copies() workitem.ID {
	if p.nearest() < 0 {
		return workitem.ID{1, 1, 1}
	}
	layout := p.path[p.nearest()].extent
	layout[2] = p.replicas / p.node().extent.Volume() / layout[0] / layout[1]
	return layout
}

func (p *placement) fitsGroup() bool { return p.node().extent.Volume() <= workitem.MaxGroupSize }

func (p *placement) launchRange() (workitem.Range, error) {
	own := p.node().extent
	r := workitem.Range{Dims: 3, Local: own}
	if !p.fitsGroup() {
		cut, err := workitem.NewRange(own[:], nil, nil)
		if err != nil {
			return r, err
		}
		r.Local = cut.Local
	}
	for d, copies := range p.copies() {
		r.Global[d] = own[d] * copies
	}
	return r, r.Check()
}

// replicaOf returns the replica that a work-item is, counted from p.first.
func (p *placement) replicaOf(item workitem.Item) uint64 {
	own, copies := p.node().extent, p.copies()
	var inner, outer uint64
	for d := 2; d >= 0; d-- {
		inner = inner*own[d] + item.Global[d]%own[d]
		outer = outer*copies[d] + item.Global[d]/own[d]
	}
	return outer*own.Volume() + inner
}

// who names a replica: "cell (1,0) of block (2,1)".
func (p *placement) who(replica uint64) string {
	var names []string
	for level, n := range slices.Backward(p.path) {
		if n.dims > 0 {
			names = append(names, n.Name+" "+n.format(p.idAt(level, replica)))
		} else if names == nil {
			names = append(names, n.Name)
		}
	}
	return strings.Join(names, " of ")
}

// handleAt returns the handle by which a leaf knows the node at a level of its path: 1 for the leaf
// itself, 2 for its parent, and so on.
func (p *placement) handleAt(level int) uint64 { return uint64(len(p.path) - level) }

// parentQuery stands for getParentNode where a query's dimension is expected.
const parentQuery = 3

// dimensionsQuery does the same for getNumDims.
const dimensionsQuery = 4

// reportQuery is called with a handle and a dimension for a query that has no answer.
func (r *run) reportQuery(c *interp.Call) {
	handle, dimension := c.Arg(0).Uint(), c.Arg(1).Uint()
	path := r.placed.path
	if handle == 0 || handle > uint64(len(path)) {
		misuse(c, "the node that is asked about is neither the running leaf nor one that encloses it")
		return
	}
	n := path[uint64(len(path))-handle]
	if dimension == parentQuery {
		misuse(c, "node %s is asked for its parent, but is the root", n.Name)
		return
	}
	has := [...]string{"none", "only x", "only x and y"}[n.dims]
	misuse(c, "node %s is asked about its dimension %c, but has %s", n.Name, "xyz"[dimension], has)
}
