package race

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A release leaves the work-item's clock at an atomic location, and an acquire joins what is there
// to its own. A read-modify-write adds to what is there, and so continues a release sequence. A store
// ends the sequences of all other work-items. A fence before a relaxed write makes that a release of
// the clock as it was at the fence, and a fence after a relaxed read acquires what the read saw.
//
// A release reaches only as far as its scope, and an acquire looks only as far as its own. So a
// location keeps a clock for each team at each scope.
//
// In OpenCL an atomic passes on the clock of its own address space. Another space's crosses only if
// each side is a sequentially consistent atomic or a fence of both spaces.
//
// A sequentially consistent fence at device scope is cumulative: through barriers, it also serves
// the atomics of other work-items.

// levels is the number of scopes from the sub-group up.
const levels = 3

func levelOf(scope memory.Scope) int { return int(scope) - int(memory.ScopeSubGroup) }

// A path is how a space's clock gets through an atomic.
type path uint8

const (
	direct   path = iota // the atomic is in that space, or the language does not care
	crossing             // it is in the other
	paths
)

// itemClocks is a work-item's part in that, for one space.
type itemClocks struct {
	known *clock
	// pending is what its own relaxed reads have seen, and fenced what its relaxed writes release.
	pending [paths][levels]*clock
	fenced  [paths][levels]*moment
	relayed
	// unrelayed is its last cumulative fence, until a barrier adds that to offered.
	unrelayed *moment
	// last is its latest read, which a loop that waits makes again and again.
	last clockRead
	// lastRelease is what it released for the moment releasedAt.
	releasedAt  *moment
	lastRelease *clock
	// lastWrite is its latest release by a fence, which a loop that waits also makes again and again.
	lastWrite clockWrite
}

type clockRead struct {
	there *clock
	level int
	path  path
	order memory.Order
}

type clockWrite struct {
	location *location
	released *clock
	level    int
}

// relayed is what any barrier passes on, whatever it fences.
type relayed struct {
	// seen is what the relaxed reads before now have seen. A cumulative fence acquires it, and a
	// volatile access is ordered after it.
	seen *clock
	// offered is what the cumulative fences before now release, through any atomic write.
	offered *clock
}

// An atomicStep is one lane's part in an atomic instruction.
type atomicStep struct {
	lane  int
	space space
	order memory.Order
	scope memory.Scope
}

func (o *order) itemKey(lane int) uint64 {
	group, local := o.batch.Locate(lane)
	return key(uint32(group), itemKey, local)
}

func (o *order) teamKey(level, lane int) uint64 {
	group, local := o.batch.Locate(lane)
	if level == levelOf(memory.ScopeGroup) {
		return key(uint32(group), groupKey, 0)
	}
	return key(uint32(group), subGroupKey, local/o.launch.SubGroupSize)
}

func (o *order) clocksAt(l *location, level, lane int) [spaces]*clock {
	if level == levels-1 {
		return l.device
	}
	if l.narrow == nil {
		return [spaces]*clock{}
	}
	return l.narrow.teams[o.teamKey(level, lane)]
}

func (o *order) setClocks(l *location, level, lane int, clocks [spaces]*clock) {
	if level == levels-1 {
		l.device = clocks
		return
	}
	n := l.needNarrow()
	if n.teams == nil {
		n.teams = map[uint64][spaces]*clock{}
	}
	n.teams[o.teamKey(level, lane)] = clocks
}

// pathOf returns how the clock of a space gets through an atomic in some space.
func (o *order) pathOf(s, atomic space) path {
	if o.keepsSpacesApart && (s == local) != (atomic == local) {
		return crossing
	}
	return direct
}

// released returns all that is ordered before a lane at a moment, given what it knew then.
func (o *order) released(m *moment, lane int) *clock {
	return joinOwn(m.knownAt(lane), o.barriersPassed(m, lane).with(o.itemKey(lane), m.time))
}

// barriersPassed returns what the barriers of a lane's group and sub-group have ordered before a moment.
func (o *order) barriersPassed(m *moment, lane int) (passed *clock) {
	if m.everyone == 0 && m.barriers == nil {
		return nil
	}
	groupTime, subGroupTime := m.times(o.batch, lane, o.launch.SubGroupSize)
	passed = passed.with(o.teamKey(levelOf(memory.ScopeGroup), lane), groupTime)
	return passed.with(o.teamKey(levelOf(memory.ScopeSubGroup), lane), subGroupTime)
}

func (o *order) fence(f *plugins.Fence) {
	if !o.synchronizes {
		return
	}
	o.needItems()
	o.now++
	served := paths
	if f.Spaces&memory.Shared != memory.Shared {
		served = crossing
	}
	cumulative := f.Order&memory.Sequential != 0 && f.Scope == memory.ScopeDevice
	for s := range spaces {
		if !o.matters[s] || !s.isIn(f.Spaces) {
			continue
		}
		o.changed[s] = true
		if f.Order&memory.Acquire != 0 {
			o.acquireByFence(s, f, served, cumulative)
		}
		if f.Order&memory.Release != 0 {
			o.releaseByFence(s, f, served, cumulative)
		}
	}
}

// acquireByFence and releaseByFence see to the paths before served.
func (o *order) acquireByFence(s space, f *plugins.Fence, served path, cumulative bool) {
	var joins [levels + 1]joinCache
	for item := range o.items[s].ownSpans(f.Lanes) {
		for p := range served {
			for level := range levelOf(f.Scope) + 1 {
				if isSeen := cumulative && p == direct; !isSeen {
					item.known = joins[level].join(item.known, item.pending[p][level])
				}
				item.pending[p][level] = nil
			}
		}
		if cumulative {
			item.known = joins[levels].join(item.known, item.seen)
		}
		if cumulative && !o.hasBarriers { // which alone could pass it on
			item.seen = nil
		}
	}
}

func (o *order) releaseByFence(s space, f *plugins.Fence, served path, cumulative bool) {
	m := o.momentOf(s, f.Lanes, false)
	for item := range o.items[s].ownSpans(f.Lanes) {
		for p := range served {
			for level := range levelOf(f.Scope) + 1 {
				item.fenced[p][level] = m
			}
		}
		if cumulative {
			item.unrelayed = m
		}
	}
}

// relay passes on what a team's members have seen and offered. If the team is a whole group or
// sub-group, level is that of its scope.
func (o *order) relay(s space, team *workitem.Lanes, level int) {
	items, first := &o.items[s], team.First()
	var all, last relayed
	firstFence := items.at(first).unrelayed
	together := level != noLevel && firstFence != nil
	for item := range items.spans(team) {
		if item.relayed != last {
			all = relayed{seen: join(all.seen, item.seen), offered: join(all.offered, item.offered)}
			last = item.relayed
		}
		together = together && item.unrelayed == firstFence
	}
	if together { // one key stands for all, as is usual
		all.offered = all.offered.with(o.teamKey(level, first), firstFence.time)
		all.offered = join(all.offered, o.released(firstFence, first))
	}
	var lastKnown *clock
	for item := range items.spans(team) {
		switch m := item.unrelayed; {
		case m == nil:
		case !together:
			for lane := item.first; lane < item.end; lane++ {
				all.offered = join(all.offered, o.released(m, lane))
			}
		case m.knownAt(item.first) != lastKnown:
			lastKnown = m.knownAt(item.first)
			all.offered = join(all.offered, lastKnown)
		}
	}
	for item := range items.ownSpans(team) {
		if item.seen != all.seen {
			o.changed[s] = true
		}
		item.relayed = all
		item.unrelayed = nil
	}
}

// synchronize takes in the releases and acquires of an atomic instruction, lane after lane.
func (o *order) synchronize(area *area, a *plugins.Access) {
	locations, start := &o.locations, startOf(a.Object)
	if area.space == local {
		locations = &o.localLocations
	}
	if a.Order&memory.Release == 0 && !o.hasItems && locations.isEmpty() {
		return
	}
	o.needItems()
	o.now++
	for lane := range a.Lanes.All() {
		step, writes := atomicStep{lane, area.space, a.Order, a.Scope}, a.Write
		if a.Failed != nil && a.Failed.Has(lane) {
			step.order, writes = a.FailedOrder, false
		}
		group, releases := 0, writes && o.mayRelease(step)
		if area.space == local {
			group = o.batch.GroupOf(lane)
		}
		l := locations.at(area, group, start+a.Offset(lane), releases)
		switch {
		case l == nil:
		case a.Read:
			o.read(l, step)
		default:
			o.keepOwnSequence(l, lane)
		}
		if releases {
			o.write(l, step)
		}
	}
}

func (o *order) mayRelease(step atomicStep) bool {
	for s := range spaces {
		if o.matters[s] {
			item := o.items[s].at(step.lane)
			if item.offered != nil || item.fenced[direct][0] != nil {
				return true
			}
		}
	}
	return step.order&memory.Release != 0
}

// keepOwnSequence takes in a store.
func (o *order) keepOwnSequence(l *location, lane int) {
	item := o.itemKey(lane)
	before := l.narrow
	*l = location{}
	if before == nil || before.heads[item] == nil {
		return
	}
	own := before.heads[item]
	l.needNarrow().heads = map[uint64]*[levels][spaces]*clock{item: own}
	for level := levelOf(o.narrowest); level < levels; level++ {
		o.setClocks(l, level, lane, own[level])
	}
}

// serves reports whether an atomic's own order does one half of synchronising along a path.
func (step atomicStep) serves(half memory.Order, p path) bool {
	return step.order&half != 0 && (p == direct || step.order&memory.Sequential != 0)
}

func (o *order) read(l *location, step atomicStep) {
	for level := levelOf(o.narrowest); level <= levelOf(step.scope); level++ {
		for s, there := range o.clocksAt(l, level, step.lane) {
			if there == nil {
				continue
			}
			item, p := o.items[s].own(step.lane), o.pathOf(space(s), step.space)
			read := clockRead{there, level, p, step.order}
			if read == item.last {
				continue
			}
			item.last = read
			known, seen := item.known, item.seen
			joins := &o.joins[s]
			if step.serves(memory.Acquire, p) {
				item.known = joins.join(known, there)
			} else {
				item.pending[p][level] = joins.join(item.pending[p][level], there)
			}
			if p == direct && o.relays {
				item.seen = joins.join(seen, there)
			}
			if item.known != known || item.seen != seen {
				o.changed[s] = true
			}
		}
	}
}

func (o *order) write(l *location, step atomicStep) {
	var head *[levels][spaces]*clock
	if o.hasAtomicStores {
		head = l.headOf(o.itemKey(step.lane))
	}
	for level := levelOf(o.narrowest); level <= levelOf(step.scope); level++ {
		clocks := o.clocksAt(l, level, step.lane)
		for s := range spaces {
			if !o.matters[s] {
				continue
			}
			released := o.releasedBy(step, s, level)
			write, item := clockWrite{l, released, level}, o.items[s].own(step.lane)
			if write == item.lastWrite && !o.hasAtomicStores {
				continue
			}
			item.lastWrite = write
			clocks[s] = join(clocks[s], released)
			if head != nil {
				head[level][s] = join(head[level][s], released)
			}
		}
		o.setClocks(l, level, step.lane, clocks)
	}
}

// releasedBy returns what an atomic write releases of a space, as far as a level.
func (o *order) releasedBy(step atomicStep, s space, level int) (released *clock) {
	item, p := o.items[s].own(step.lane), o.pathOf(s, step.space)
	if p == direct {
		released = item.offered
	}
	m := item.fenced[p][level]
	if step.serves(memory.Release, p) {
		now := o.current[s]
		now.time = o.now
		now.known = []knownRun{{step.lane + 1, item.known}}
		o.changed[s] = true
		return join(released, o.released(&now, step.lane))
	}
	if m != nil && m != item.releasedAt {
		item.releasedAt, item.lastRelease = m, o.released(m, step.lane)
	}
	if m != nil {
		released = join(released, item.lastRelease)
	}
	return released
}
