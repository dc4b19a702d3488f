package hpvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Each launch of a leaf is a task of package order. It follows the tasks at the far ends of its
// ancestors' edges and, in a stream, its stage's last item. A graph runs inside the call that
// starts it, so the host's accesses so far precede every task to come, and the host is one task
// that is always settled. wait and pop settle the tasks that they cover.
//
// Recording a leaf's bytes has a price, so it is done only where some task may be unordered with it.

// An actor is an access, as a race names it.
type actor struct {
	who    string
	place  program.Place
	object *plugins.Object
	mode   order.Mode
	launch *graphLaunch // nil for the host
	item   int          // of a stream
}

func (r *run) placeOfSite(site *plugins.Site) program.Place {
	return append(site.Stack(r.code.Program), program.Place{})[0]
}

// watchLeaf returns the plugins that a leaf's launch needs, and what checks their records after it.
func (r *run) watchLeaf(c *leafCall) (watching []plugins.Plugin, check func()) {
	if !r.checks(device.CheckRace) || c.leaf.onlyAllocates {
		return nil, func() {}
	}
	whole, byReplica := &order.Watcher{BySite: true}, &footprint{at: c.at}
	if c.at.watched {
		watching = append(watching, whole)
	}
	if c.at.byReplica {
		watching = append(watching, byReplica)
	}
	return watching, func() {
		for _, use := range whole.Uses() {
			if !slices.Contains(c.tables, use.Root) && use.Object.Mode != memory.ReadOnly && !use.Root.Released() {
				by := &actor{"leaf " + c.leaf.Name, r.placeOfSite(use.Site), use.Object, use.Mode, r.current, r.current.pushed}
				r.touch(use.Root, c.task, by, use.Bytes)
			}
		}
		if c.at.byReplica {
			r.compareReplicas(byReplica)
		}
	}
}

// touch records a task's access, and reports its races.
func (r *run) touch(root *memory.Object, task *order.Task, by *actor, bytes order.Ranges) {
	b := r.bufferOf(root)
	b.unsettled = b.unsettled || by.launch != nil
	for _, conflict := range b.history.Touch(order.Access[*actor]{Task: task, Mode: by.mode, By: by}, bytes) {
		other := conflict.By
		reason, hint := "in a node that no path of edges orders before it", "join the two nodes with an edge, which may carry just the buffer's size"
		switch {
		case by.launch == nil && other.launch.stream:
			reason, hint = "for an item that has not been popped", "pop that item, or wait for the graph, first"
		case by.launch == nil:
			reason, hint = "in a graph that has not been waited for", "wait for the graph first"
		case by.launch != other.launch:
			reason, hint = "in another graph, which has not been waited for", "wait for that graph before starting this one"
		case by.item != other.item:
			reason, hint = "for an earlier item of the stream", "stages overlap on different items: give each item its own buffer, or pop one before pushing the next"
		}
		r.reportRace(by, other, conflict.Bytes[0].Start, reason, hint)
	}
}

// reportRace reports two accesses that first meet at an offset in their allocation.
func (r *run) reportRace(later, earlier *actor, offset int64, reason, hint string) {
	words := func(a *actor) (noun, label string) {
		if a.mode.Writes() {
			return "write", "written by " + a.who
		}
		return "read", "read by " + a.who
	}
	noun, label := words(later)
	otherNoun, otherLabel := words(earlier)
	o := later.object
	_, start := o.Buffer.Root()
	size := min(o.ElementSize()&-o.ElementSize(), 8)
	if !o.Indexed() {
		size = 1
	}
	f := finding(plugins.DataRace, later.place, "data race on %s: %s by %s and %s by %s", o.Element((offset-start)/size*size, size), noun, later.who, otherNoun, earlier.who)
	f.Locations[0].Label, f.Hint = label, hint
	f.Object = fmt.Sprintf("%s, %d bytes", cmp.Or(o.Buffer.Name, o.Name), o.Size)
	r.report(f, plugins.Location{Place: earlier.place, Role: plugins.Other, Label: otherLabel, Message: fmt.Sprintf("the %s, %s", otherNoun, reason)})
}

// hostWatcher checks the host's accesses against graphs in flight and buffers on a device.
type hostWatcher struct{ *run }

func (hostWatcher) Name() string { return "hpvm" }

func (w hostWatcher) Attach(l *plugins.Launch) plugins.Subscription {
	s := plugins.Subscribe(plugins.Events{Access: func(a *plugins.Access) {
		if a.Object.Buffer == nil {
			return
		}
		root, start := a.Object.Buffer.Root()
		if b := w.buffers[root]; b != nil {
			bytes := order.Range{Start: start + a.Low, End: start + a.High}
			w.checkRequested(l, a, b, bytes)
			if b.unsettled = b.unsettled && w.inFlight > 0; b.unsettled {
				w.touch(root, w.task, &actor{who: "the host", place: l.Place(a.Site), object: a.Object, mode: order.ModeOf(a)}, order.Ranges{bytes})
			}
		}
	}})
	s.Wants = func(site *plugins.Site) bool {
		return (site.Reads && w.watching.reads || site.Writes && w.watching.writes) &&
			(site.Targets == nil || slices.ContainsFunc(site.Targets, func(id int) bool { return l.Objects[id].Space == memory.Global }))
	}
	return s
}

// hostAccesses chooses among the host's accesses.
type hostAccesses struct{ reads, writes bool }

// rewatch has the host watched only while an access of its could be wrong, since that is slower.
func (r *run) rewatch(c *interp.Call) {
	reads := r.inFlight > 0 && r.checks(device.CheckRace) || r.writtenOnDevice > 0
	if wanted := (hostAccesses{reads, reads || r.usedOnDevice > 0}); wanted != r.watching {
		r.watching = wanted
		c.AskWants()
	}
}

// beforeFree counts the host's release of a block as a write of all of it.
func (r *run) beforeFree(c *interp.Call, p interp.Pointer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	o := c.Object(p)
	if b := r.buffers[o.Buffer]; b != nil && b.unsettled && r.role() == inHost {
		r.touch(o.Buffer, r.task, &actor{who: "the host's release", place: placeOfCall(c), object: o, mode: order.Write}, order.Ranges{{End: o.Size}})
	}
	r.forget(o.Buffer)
}
