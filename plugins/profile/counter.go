package profile

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A path holds the counts under one chain of calls that are really made. Blocks and sites already
// tell apart the calls that are inlined. Recursion stays in the path where its call first appears.
type path struct {
	call     *plugins.Site
	parent   *path
	children map[*plugins.Site]*path
	blocks   table[entries]
	sites    table[traffic]
}

// entries counts who entered a block.
type entries struct{ lanes, warps, idle int64 }

func (e *entries) add(other entries, times int64) {
	e.lanes += other.lanes * times
	e.warps += other.warps * times
	e.idle += other.idle * times
}

// traffic counts what a site did.
type traffic struct {
	counts Counts
	worst  *Pattern
}

func (t *traffic) add(other *traffic) {
	t.counts.add(&other.counts)
	if other.worst == nil {
		return
	}
	if t.worst == nil || other.worst.compare(t.worst) < 0 {
		t.worst = other.worst
	}
}

// A table is dense for the path with no calls, which usually has everything.
type table[T any] struct {
	dense  []T
	sparse map[int]*T
}

func (t *table[T]) at(id int) *T {
	if id < len(t.dense) {
		return &t.dense[id]
	}
	return t.sparseAt(id)
}

// peek is at for a reader, and adds no entry.
func (t *table[T]) peek(id int) (value T) {
	if id < len(t.dense) || t.sparse[id] != nil {
		value = *t.at(id)
	}
	return value
}

func (t *table[T]) sparseAt(id int) *T {
	if t.sparse == nil {
		t.sparse = map[int]*T{}
	}
	if t.sparse[id] == nil {
		t.sparse[id] = new(T)
	}
	return t.sparse[id]
}

func (t *table[T]) all() iter.Seq2[int, *T] {
	return func(yield func(int, *T) bool) {
		for id := range t.dense {
			if !yield(id, &t.dense[id]) {
				return
			}
		}
		for _, id := range slices.Sorted(maps.Keys(t.sparse)) {
			if !yield(id, t.sparse[id]) {
				return
			}
		}
	}
}

func newRoot(l *plugins.Launch) *path {
	return &path{
		blocks: table[entries]{dense: make([]entries, len(l.Blocks))},
		sites:  table[traffic]{dense: make([]traffic, len(l.Sites))},
	}
}

// through returns the path after one more call. That is an earlier path if the call is recursive.
func (p *path) through(call *plugins.Site) *path {
	child := p.children[call]
	if child != nil {
		return child
	}
	for child = p; child != nil && child.call != call; {
		child = child.parent
	}
	if p.children == nil {
		p.children = map[*plugins.Site]*path{}
	}
	p.children[call] = cmp.Or(child, &path{call: call, parent: p})
	return p.children[call]
}

// walk visits p and the paths under it, in the order of the code.
func (p *path) walk(visit func(*path)) {
	visit(p)
	for _, call := range slices.SortedFunc(maps.Keys(p.children), compareCalls) {
		if child := p.children[call]; child.parent == p && child.call == call {
			child.walk(visit)
		}
	}
}

func compareCalls(a, b *plugins.Site) int {
	if a == nil || b == nil {
		return 0
	}
	return cmp.Or(cmp.Compare(ir.Of(a).ID, ir.Of(b).ID), compareCalls(a.Caller, b.Caller))
}

// add adds the counts of another root, and of all that is under it.
func (p *path) add(other *path) {
	counterparts := map[*path]*path{other: p}
	other.walk(func(from *path) {
		if from != other {
			counterparts[from] = counterparts[from.parent].through(from.call)
		}
		into := counterparts[from]
		for id, e := range from.blocks.all() {
			into.blocks.at(id).add(*e, 1)
		}
		for id, t := range from.sites.all() {
			into.sites.at(id).add(t)
		}
	})
}

// A counter takes one runner's events.
type counter struct {
	root  *path
	warps warps
	meter meter
	// calls is the last event's calls, and paths the path after each.
	calls []*plugins.Site
	paths []*path
}

func newCounter(l *plugins.Launch) *counter {
	c := &counter{root: newRoot(l), warps: warps{size: l.SubGroupSize}}
	c.meter.warps = &c.warps
	return c
}

func (c *counter) pathOf(calls []*plugins.Site) *path {
	if len(calls) == 0 {
		return c.root
	}
	same := 0
	for same < min(len(calls), len(c.calls)) && calls[same] == c.calls[same] {
		same++
	}
	c.calls = append(c.calls[:same], calls[same:]...)
	c.paths = c.paths[:same]
	p := c.root
	if same > 0 {
		p = c.paths[same-1]
	}
	for _, call := range calls[same:] {
		p = p.through(call)
		c.paths = append(c.paths, p)
	}
	return p
}

func (c *counter) block(b *plugins.Block) {
	if b.Block.From == nil {
		c.pathOf(b.Calls).blocks.at(b.Block.ID).add(c.warps.count(b.Lanes), b.Times)
	}
}

func (c *counter) barrier(b *plugins.Barrier) {
	c.pathOf(b.Calls).sites.at(b.Site.ID).counts[Barriers] += c.warps.count(b.Lanes).lanes
}

func (c *counter) access(a *plugins.Access) {
	t := c.pathOf(a.Calls).sites.at(a.Site.ID)
	present := c.warps.count(a.Lanes)
	space := a.Object.Space
	t.counts.addBytes(space, a.Read, a.Write, a.Size*present.lanes)
	if a.Write && (a.Site.Async || a.Site.Pipelined) {
		t.counts[AsyncCopied] += a.Size * present.lanes
	}
	isImage := a.Object.IsImage() // its layout is the device's own affair
	if a.Size == 0 || !memory.Shared.Has(space) || isImage {
		return
	}
	cost := c.meter.measure(a)
	t.counts.addRequests(space, present.warps, cost.sectors)
	t.counts[ExcessSectors] += cost.excess
	t.counts[BankConflicts] += cost.bankConflicts
	if a.Atomic {
		t.counts[Atomics] += present.lanes
		t.counts[AtomicConflicts] += cost.atomicConflicts
	}
	if t.worst == nil || cost.worstWaste > t.worst.Waste {
		t.worst = c.pattern(a, &cost)
	}
}

// byteMetrics says where the bytes of each space are counted. Constant memory is never written.
var byteMetrics = [...]struct{ read, written Metric }{
	memory.Private:  {PrivateRead, PrivateWritten},
	memory.Global:   {GlobalRead, GlobalWritten},
	memory.Constant: {read: ConstantRead},
	memory.Local:    {LocalRead, LocalWritten},
}

func (c *Counts) addBytes(space memory.Space, read, written bool, bytes int64) {
	if read {
		c[byteMetrics[space].read] += bytes
	}
	if written && space != memory.Constant {
		c[byteMetrics[space].written] += bytes
	}
}

func (c *Counts) addRequests(space memory.Space, requests, sectors int64) {
	switch space {
	case memory.Global:
		c[GlobalRequests] += requests
		c[Sectors] += sectors
	case memory.Local:
		c[LocalRequests] += requests
	}
}

func (c *counter) pattern(a *plugins.Access, cost *cost) *Pattern {
	p := &Pattern{Object: a.Object.Name, Space: a.Object.Space, Verb: "reads", Size: a.Size, Waste: cost.worstWaste}
	if a.Read && a.Write {
		p.Verb = "updates"
	} else if a.Write {
		p.Verb = "writes"
	}
	p.Group, _ = a.Batch.Locate(cost.worstLane)
	for lane, end := a.Batch.Team(cost.worstLane, c.warps.size); lane < end; lane++ {
		offset := int64(-1)
		if a.Lanes.Has(lane) {
			offset = a.Offset(lane) + originOf(a.Object)
		}
		p.Offsets = append(p.Offsets, offset)
	}
	return p
}
