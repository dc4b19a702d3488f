package hpvm

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// HPVM copies a tracked buffer to the device of each leaf that is given it, and back only on
// request or for a leaf on the CPU. Here there is one copy, so a program that forgets a request
// still gets the right values, and a finding.

// A buffer is what is known of one allocation.
type buffer struct {
	isBlock bool // a leaf allocated it, so it needs no tracking
	// missed says that a leaf was given it untracked, which explains a later request or untrack.
	missed    bool
	trackings []*tracking
	parts     map[order.Range]*memory.Object
	history   order.History[*actor]
	// unsettled says that history may hold work that the host has not waited for.
	unsettled bool
}

// A tracking is a range that the host has registered.
type tracking struct {
	order.Range
	dropped bool // by untrackMemory
	// used and wrote are the last leaves to have done so to a device's copy that is still there.
	used, wrote *deviceUse
}

type deviceUse struct {
	leaf  *leaf
	task  *order.Task
	place program.Place
}

func (r *run) setUses(t *tracking, used, wrote *deviceUse) {
	count := func(use *deviceUse) int {
		if use == nil {
			return 0
		}
		return 1
	}
	r.usedOnDevice += count(used) - count(t.used)
	r.writtenOnDevice += count(wrote) - count(t.wrote)
	t.used, t.wrote = used, wrote
}

func (r *run) bufferOf(root *memory.Object) *buffer {
	if r.buffers[root] == nil {
		r.buffers[root] = &buffer{}
	}
	return r.buffers[root]
}

// part returns an object for some of the buffer's bytes, which keeps its address while the buffer lives.
func (b *buffer) part(root *memory.Object, offset, size int64) *memory.Object {
	key := order.Range{Start: offset, End: offset + size}
	if b.parts == nil {
		b.parts = map[order.Range]*memory.Object{}
	}
	if b.parts[key] == nil {
		b.parts[key] = root.Part(offset, size)
		b.parts[key].Name = root.Name
	}
	return b.parts[key]
}

// forget drops what is known of an allocation that is about to be released.
func (r *run) forget(root *memory.Object) {
	if b := r.buffers[root]; b != nil {
		for _, t := range b.trackings {
			r.setUses(t, nil, nil)
		}
		for _, part := range b.parts {
			part.Release()
		}
		delete(r.buffers, root)
	}
}

func (b *buffer) trackingAt(offset int64) *tracking {
	if i := slices.IndexFunc(b.trackings, func(t *tracking) bool { return t.Start == offset && !t.dropped }); i >= 0 {
		return b.trackings[i]
	}
	return nil
}

// untracked says why an address is not that of a tracked buffer.
func (b *buffer) untracked(name string, offset int64) string {
	for _, t := range b.trackings {
		if t.Start < offset && offset < t.End && !t.dropped {
			return fmt.Sprintf("a pointer %d bytes into %s, which is tracked only by its start", offset-t.Start, name)
		}
	}
	return name + ", which is not tracked"
}

func (r *run) track(c *interp.Call) {
	p, size := c.Arg(0).Pointer(), c.Arg(1).Uint()
	o := c.Object(p)
	if o.Buffer == nil || o.Buffer.Released() {
		if !c.IsNull(p) && r.checks(device.CheckMemory) {
			reportCall(c, plugins.InvalidPointer, "%s of a pointer that is to no live buffer", c.Site().Builtin)
		}
		return
	}
	root, start := o.Buffer.Root()
	room := max(o.Size-p.Offset(), 0)
	if (p.Offset() < 0 || size > uint64(room)) && r.checks(device.CheckMemory) {
		reportCall(c, plugins.OutOfBounds, "%d bytes are tracked from byte %d of %s, which has %d", size, p.Offset(), o.Name, o.Size)
	}
	if b, start := r.bufferOf(root), start+p.Offset(); b.trackingAt(start) == nil {
		if i := slices.IndexFunc(b.trackings, func(t *tracking) bool { return t.Start == start }); i >= 0 {
			r.setUses(b.trackings[i], nil, nil)
			b.trackings = slices.Delete(b.trackings, i, i+1)
		}
		b.trackings = append(b.trackings, &tracking{Range: order.Range{Start: start, End: start + int64(min(size, uint64(room)))}})
	}
}

// tracked returns the tracking that a call's first argument names, or reports that there is none.
// HPVM knows a buffer only by its address, so one that has been freed may still be untracked.
func (r *run) tracked(c *interp.Call) *tracking {
	p := c.Arg(0).Pointer()
	o, what := c.Object(p), "a pointer that is to no buffer"
	if c.IsNull(p) || o.Buffer != nil && o.Buffer.Released() && r.code.markerOf(ir.Of(c.Site())).name == "untrackMemory" {
		return nil
	}
	if o.Buffer != nil {
		root, start := o.Buffer.Root()
		b := r.bufferOf(root)
		if t := b.trackingAt(start + p.Offset()); t != nil || b.missed {
			return t
		}
		what = b.untracked(o.Name, start+p.Offset())
	}
	if r.checks(device.CheckMemory) {
		reportCall(c, plugins.MemoryTracking, "%s of %s", c.Site().Builtin, what)
	}
	return nil
}

// request brings back what the host has waited for. Work in flight may still change the device's copy.
func (r *run) request(c *interp.Call) {
	setPointer(c, c.Arg(0).Pointer())
	inFlight := func(use *deviceUse) *deviceUse {
		if use != nil && use.task.Settled() {
			return nil
		}
		return use
	}
	if t := r.tracked(c); t != nil {
		r.setUses(t, inFlight(t.used), inFlight(t.wrote))
	}
}

func (r *run) untrack(c *interp.Call) {
	if t := r.tracked(c); t != nil {
		t.dropped = true
		r.setUses(t, nil, t.wrote)
	}
}

// checkTracked returns the tracking of a pointer that a leaf is given, or reports that it has none.
func (c *leafCall) checkTracked(i int, root *memory.Object, offset int64) *tracking {
	b := c.bufferOf(root)
	t := b.trackingAt(offset)
	if t == nil && !b.isBlock && c.checks(device.CheckMemory) {
		b.missed = true
		c.reportArgument(plugins.MemoryTracking, i, "leaf %s is given %s", c.leaf.Name, b.untracked(root.Name, offset))
	}
	return t
}

// leavesHost reports whether the leaf works on copies of its buffers. Under --strict every leaf
// counts as doing so, since its hint may change.
func (c *leafCall) leavesHost() bool {
	return (c.leaf.onGPU || c.Strict) && c.checks(device.CheckMemory)
}

func (c *leafCall) noteUse(t *tracking, write *plugins.Site) {
	switch used := (&deviceUse{c.leaf, c.task, c.leaf.Place}); {
	case !c.leavesHost():
		c.setUses(t, nil, nil)
	case write == nil:
		c.setUses(t, used, t.wrote)
	default:
		c.setUses(t, used, &deviceUse{c.leaf, c.task, c.placeOfSite(write)})
	}
}

// checkRequested reports a host access to bytes whose current copy is on a device.
func (r *run) checkRequested(l *plugins.Launch, a *plugins.Access, b *buffer, bytes order.Range) {
	for _, t := range b.trackings {
		use, does, label, did := t.wrote, "reads", "read", "wrote"
		if a.Write {
			use, does, label, did = t.used, "writes", "written", "used"
		}
		if bytes.End <= t.Start || t.End <= bytes.Start {
			continue
		}
		if a.Write && t.dropped {
			r.setUses(t, nil, nil)
		}
		if use == nil || !use.task.Settled() { // before the wait it is a race, if anything
			continue
		}
		r.setUses(t, nil, nil)
		l.Report(plugins.Sighting{Kind: plugins.MemoryTracking, Event: &a.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
			f := plugins.Finding{
				Message:   fmt.Sprintf("the host %s %s without requesting it since leaf %s %s it", does, a.Object.Element(a.Low, a.Size), use.leaf.Name, did),
				Locations: append(l.Trace(&a.Event, label), note(use.place, "the leaf %s it here", did)),
				Object:    l.Describe(a.Object), Hint: "call llvm_hpvm_request_mem after the wait and before this; untracking copies nothing back",
			}
			if !use.leaf.onGPU {
				f.Hint += "; it matters only if the leaf is moved to a GPU"
			}
			return f, nil
		})
	}
}
