package hpvm

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// HPVM copies a tracked buffer to the device of each leaf that is given it, and back only on
// request or for a leaf on the CPU. Here there is one copy, so a program that forgets a request
// still gets the right values, and a finding.

// A tracker knows which buffers the host has registered, and which of them are on a device.
type tracker struct {
	*reporter
	code    *code
	buffers map[*memory.Object]*buffer // by root

	usedOnDevice, writtenOnDevice int // counts of trackings
}

func newTracker(reporter *reporter, code *code) *tracker {
	return &tracker{reporter: reporter, code: code, buffers: map[*memory.Object]*buffer{}}
}

// A buffer is what is known of one allocation.
type buffer struct {
	isBlock bool // a leaf allocated it, so it needs no tracking
	// missed says that a leaf was given it untracked, which explains a later request or untrack.
	missed    bool
	trackings []*tracking
	parts     device.Parts
	// unsettled says that work which the host has not waited for may have touched it.
	unsettled bool
}

// A tracking is a range that the host has registered.
type tracking struct {
	hazard.Range
	dropped bool // by untrackMemory
	// used and wrote are the last leaves to have done so to a device's copy that is still there.
	used, wrote *deviceUse
}

type deviceUse struct {
	leaf  *leaf
	task  *hazard.Task
	place program.Place
}

func (tr *tracker) setUses(t *tracking, used, wrote *deviceUse) {
	count := func(use *deviceUse) int {
		if use == nil {
			return 0
		}
		return 1
	}
	tr.usedOnDevice += count(used) - count(t.used)
	tr.writtenOnDevice += count(wrote) - count(t.wrote)
	t.used, t.wrote = used, wrote
}

func (tr *tracker) bufferOf(root *memory.Object) *buffer {
	if tr.buffers[root] == nil {
		tr.buffers[root] = &buffer{}
	}
	return tr.buffers[root]
}

// forget drops what is known of an allocation that is about to be released.
func (tr *tracker) forget(root *memory.Object) {
	if b := tr.buffers[root]; b != nil {
		for _, t := range b.trackings {
			tr.setUses(t, nil, nil)
		}
		b.parts.Release()
		delete(tr.buffers, root)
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

func (tr *tracker) track(c *interp.Call) {
	p, size := c.Arg(0).Pointer(), c.Arg(1).Uint()
	o := c.Object(p)
	if o.Buffer == nil || o.Buffer.Released() {
		if !c.IsNull(p) && tr.checks(device.CheckMemory) {
			reportCall(c, plugins.InvalidPointer, "%s of a pointer that is to no live buffer", c.Site().Builtin)
		}
		return
	}
	root, start := o.Buffer.Root()
	room := max(o.Size-p.Offset(), 0)
	if (p.Offset() < 0 || size > uint64(room)) && tr.checks(device.CheckMemory) {
		reportCall(c, plugins.OutOfBounds, "%d bytes are tracked from byte %d of %s, which has %d", size, p.Offset(), o.Name, o.Size)
	}
	b := tr.bufferOf(root)
	start += p.Offset()
	if b.trackingAt(start) != nil {
		return
	}
	if dropped := slices.IndexFunc(b.trackings, func(t *tracking) bool { return t.Start == start }); dropped >= 0 {
		tr.setUses(b.trackings[dropped], nil, nil)
		b.trackings = slices.Delete(b.trackings, dropped, dropped+1)
	}
	end := start + int64(min(size, uint64(room)))
	b.trackings = append(b.trackings, &tracking{Range: hazard.Range{Start: start, End: end}})
}

// tracked returns the tracking that a call's first argument names, or reports that there is none.
// HPVM knows a buffer only by its address, so one that has been freed may still be untracked.
func (tr *tracker) tracked(c *interp.Call) *tracking {
	p := c.Arg(0).Pointer()
	o := c.Object(p)
	freed := o.Buffer != nil && o.Buffer.Released()
	untracks := tr.code.markerOf(ir.Of(c.Site())).name == "untrackMemory"
	if c.IsNull(p) || freed && untracks {
		return nil
	}
	what := "a pointer that is to no buffer"
	if o.Buffer != nil {
		root, start := o.Buffer.Root()
		b := tr.bufferOf(root)
		if t := b.trackingAt(start + p.Offset()); t != nil || b.missed {
			return t
		}
		what = b.untracked(o.Name, start+p.Offset())
	}
	if tr.checks(device.CheckMemory) {
		reportCall(c, plugins.MemoryTracking, "%s of %s", c.Site().Builtin, what)
	}
	return nil
}

// request is requestMemory, with which the bytes of a tracked buffer reach the host.
func (r *run) request(c *interp.Call) {
	if t := r.tracker.request(c); t != nil {
		root, _ := c.Object(c.Arg(0).Pointer()).Buffer.Root()
		r.reachHost(root, t.Range)
	}
}

// reachHost reports the undefined bits that leaves have stored in some bytes. The rest are left to
// the check of the host's own uses.
func (r *run) reachHost(buffer *memory.Object, bytes hazard.Range) {
	if buffer.Released() {
		return
	}
	for _, f := range device.ReachHost(buffer, bytes.Start, bytes.End-bytes.Start, r.options.Options) {
		if call := r.lastCalls[f.Kernel]; call != nil {
			call.reword(&f)
			r.report(f)
		}
	}
}

// request brings back what the host has waited for, and returns its tracking or nil. Work in flight
// may still change the device's copy.
func (tr *tracker) request(c *interp.Call) *tracking {
	setPointer(c, c.Arg(0).Pointer())
	inFlight := func(use *deviceUse) *deviceUse {
		if use != nil && use.task.Settled() {
			return nil
		}
		return use
	}
	t := tr.tracked(c)
	if t != nil {
		tr.setUses(t, inFlight(t.used), inFlight(t.wrote))
	}
	return t
}

func (tr *tracker) untrack(c *interp.Call) {
	if t := tr.tracked(c); t != nil {
		t.dropped = true
		tr.setUses(t, nil, t.wrote)
	}
}

// checkTracked returns the tracking of a pointer that a leaf is given, or reports that it has none.
func (c *leafCall) checkTracked(i int, root *memory.Object, offset int64) *tracking {
	b := c.tracker.bufferOf(root)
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
	return (c.leaf.onGPU || c.options.Strict) && c.checks(device.CheckMemory)
}

func (c *leafCall) noteUse(t *tracking, write *plugins.Site) {
	used := &deviceUse{c.leaf, c.task, c.leaf.Place}
	switch {
	case !c.leavesHost():
		c.tracker.setUses(t, nil, nil)
	case write == nil:
		c.tracker.setUses(t, used, t.wrote)
	default:
		c.tracker.setUses(t, used, &deviceUse{c.leaf, c.task, c.placeOfSite(write)})
	}
}

// checkRequested reports a host access to bytes whose current copy is on a device.
func (tr *tracker) checkRequested(l *plugins.Launch, a *plugins.Access, b *buffer, bytes hazard.Range) {
	for _, t := range b.trackings {
		if bytes.End <= t.Start || t.End <= bytes.Start {
			continue
		}
		use := t.wrote
		if a.Write {
			use = t.used
		}
		if a.Write && t.dropped {
			tr.setUses(t, nil, nil)
		}
		if use == nil || !use.task.Settled() { // before the wait it is a race, if anything
			continue
		}
		tr.setUses(t, nil, nil)
		l.Report(plugins.Sighting{Kind: plugins.MemoryTracking, Event: &a.Event}, func() (plugins.Finding, func(plugins.Summary) string) {
			return unrequested(l, a, use), nil
		})
	}
}

func unrequested(l *plugins.Launch, a *plugins.Access, use *deviceUse) plugins.Finding {
	mode := hazard.ModeOf(a)
	did := "wrote"
	if a.Write {
		did = "used"
	}
	element := a.Object.Element(a.Low, a.Size)
	f := plugins.Finding{
		Message:   fmt.Sprintf("the host %s %s without requesting it since leaf %s %s it", mode.Verb(), element, use.leaf.Name, did),
		Locations: append(l.Trace(&a.Event, mode.Participle()), note(use.place, "the leaf %s it here", did)),
		Object:    l.Describe(a.Object),
		Hint:      "call llvm_hpvm_request_mem after the wait and before this; untracking copies nothing back",
	}
	if !use.leaf.onGPU {
		f.Hint += "; it matters only if the leaf is moved to a GPU"
	}
	return f
}
