package restrict

import (
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An observer follows the batches of one runner. Its clock advances when some lanes start a call or
// pass a barrier, and says which side of those an access was on.
type observer struct {
	*checker
	batch  *workitem.Batch // a copy, for the trails to keep
	trails trails

	clock         uint64
	startedCall   map[*plugins.Site]*laneTimes
	passedBarrier laneTimes
}

// laneTimes says when each lane last did something.
type laneTimes [workitem.MaxLanes]uint64

func (c *checker) newObserver(plugins.Runner) plugins.Events {
	o := &observer{checker: c, trails: trails{}, clock: 1, startedCall: map[*plugins.Site]*laneTimes{}}
	for call := range c.calls {
		o.startedCall[call] = new(laneTimes)
	}
	return plugins.Events{Start: o.start, Access: o.access, Call: o.call, Barrier: o.barrier, Sync: o.sync}
}

func (o *observer) start(batch *workitem.Batch) {
	kept := *batch
	o.batch = &kept
	for _, inArea := range o.trails {
		for _, t := range inArea {
			t.reset()
		}
	}
}

func (o *observer) tick(times *laneTimes, lanes *workitem.Lanes) {
	o.clock++
	for low, high := range lanes.Spans() {
		for lane := low; lane < high; lane++ {
			times[lane] = o.clock
		}
	}
}

func (o *observer) call(e *plugins.Event) {
	if times := o.startedCall[e.Site.Starts]; times != nil {
		o.tick(times, e.Lanes)
	}
}

func (o *observer) barrier(b *plugins.Barrier) {
	if b.Fences != 0 {
		o.tick(&o.passedBarrier, b.Lanes)
	}
}

func (o *observer) sync(s *plugins.Sync) {
	if s.Kind == plugins.SyncPass {
		o.tick(&o.passedBarrier, s.Lanes)
	}
}

func (o *observer) access(a *plugins.Access) {
	role := o.roles[a.Site.ID]
	if role.writesSource {
		o.checkImage(a)
	}
	where, start, ok := areaOf(a.Object)
	if !ok || a.Size == 0 {
		return
	}
	all := o.trails
	at := placement{start: start}
	if where.buffer == nil {
		at.groupStride = a.Object.Size
	} else if o.ordersGroups {
		o.mu.Lock()
		defer o.mu.Unlock()
		all = o.global
	}
	used := usageOf(a.Site)
	for _, t := range all[where] {
		if role.later && t.mayOverlap(a, at) {
			o.compare(a, at, t, o.clashOf(t.usage, used))
		}
	}
	if role.earlier && (a.Write || !used.writes) {
		all.of(where, used).add(withoutFailed(a), o.batch, at, o.clock)
	}
}

// withoutFailed leaves out the lanes whose compare-and-swap wrote nothing.
func withoutFailed(a *plugins.Access) *plugins.Access {
	if a.Failed == nil {
		return a
	}
	lanes := *a.Lanes
	lanes.Drop(a.Failed)
	succeeded := *a
	succeeded.Lanes = &lanes
	return &succeeded
}

// compare reports the lanes of an access that overlap a trail, and so break a rule.
func (o *observer) compare(a *plugins.Access, at placement, t *trail, c clash) {
	if c.rule == noRule {
		return
	}
	t.settle()
	var found []*breach
	var near cursor
	started := o.startedCall[c.call()]
	for lane := range a.Lanes.All() {
		earlier, ok := t.find(&near, at.offset(a, lane), a.Size, func(m mark) bool { return o.breaks(c, m, lane, started[lane]) })
		if ok {
			found = addBreach(found, earlier, lane)
		}
	}
	for _, b := range found {
		o.report(a, c, b)
	}
}

// breaks reports whether an earlier access to a lane's bytes falls under a clash. The call that made
// the promise started at the given time.
func (o *observer) breaks(c clash, earlier mark, lane int, started uint64) bool {
	group, local := o.batch.Locate(lane)
	// A promise for the whole launch holds for work-items that atomics order, too.
	holdsForAll := o.ordersGroups && c.call() == nil && c.rule != sharedPointer
	switch {
	case holdsForAll:
		return true
	case earlier.group != group || earlier.time < started:
		return false
	case int(earlier.local) == local:
		return c.rule != sharedPointer
	}
	return earlier.time < o.passedBarrier[lane]
}
