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
}

type clockRead struct {
	there *clock
	level int
	path  path
	order memory.Order
}

// relayed is what any barrier passes on, whatever it fences.
type relayed struct {
	// seen is what the relaxed reads before now have seen. A cumulative fence acquires it, and a
	// volatile access is ordered after it.
	seen *clock
	// offered is what the cumulative fences before now release, through any atomic write.
	offered *clock
}

type locationKey struct {
	area   *area
	offset int64
	group  int // for local memory
}

type location struct {
	device [spaces]*clock
	teams  map[uint64][spaces]*clock // by the key of a group or sub-group
	// heads has what each work-item has added, by its key, if the kernel has stores that need to know.
	heads map[uint64]*[levels][spaces]*clock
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
	return l.teams[o.teamKey(level, lane)]
}

func (o *order) setClocks(l *location, level, lane int, clocks [spaces]*clock) {
	if level == levels-1 {
		l.device = clocks
		return
	}
	if l.teams == nil {
		l.teams = map[uint64][spaces]*clock{}
	}
	l.teams[o.teamKey(level, lane)] = clocks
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
	return join(m.knownAt(lane), o.barriersPassed(m, lane).with(o.itemKey(lane), m.time))
}

// barriersPassed returns what the barriers of a lane's group and sub-group have ordered before a moment.
func (o *order) barriersPassed(m *moment, lane int) (passed *clock) {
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
	var joins joinCache
	for lane := range f.Lanes.All() {
		item := &o.items[s][lane]
		for p := range served {
			for level := range levelOf(f.Scope) + 1 {
				item.known = join(item.known, item.pending[p][level])
				item.pending[p][level] = nil
			}
		}
		if cumulative {
			item.known = joins.join(item.known, item.seen)
		}
	}
}

func (o *order) releaseByFence(s space, f *plugins.Fence, served path, cumulative bool) {
	m := o.momentOf(s, f.Lanes, false)
	for lane := range f.Lanes.All() {
		item := &o.items[s][lane]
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
	items, first := o.items[s], team.First()
	var all, last relayed
	together := level != noLevel && items[first].unrelayed != nil
	for lane := range team.All() {
		if own := items[lane].relayed; own != last {
			all = relayed{seen: join(all.seen, own.seen), offered: join(all.offered, own.offered)}
			last = own
		}
		together = together && items[lane].unrelayed == items[first].unrelayed
	}
	if together { // one key stands for all, as is usual
		all.offered = all.offered.with(o.teamKey(level, first), items[first].unrelayed.time)
		all.offered = join(all.offered, o.released(items[first].unrelayed, first))
	}
	var lastKnown *clock
	for lane := range team.All() {
		switch m := items[lane].unrelayed; {
		case m == nil:
		case !together:
			all.offered = join(all.offered, o.released(m, lane))
		case m.knownAt(lane) != lastKnown:
			lastKnown = m.knownAt(lane)
			all.offered = join(all.offered, lastKnown)
		}
	}
	for lane := range team.All() {
		if items[lane].seen != all.seen {
			o.changed[s] = true
		}
		items[lane].relayed = all
		items[lane].unrelayed = nil
	}
}

// synchronize takes in the releases and acquires of an atomic instruction, lane after lane.
func (o *order) synchronize(area *area, a *plugins.Access) {
	locations, at := &o.locations, locationKey{area: area}
	start := startOf(a.Object)
	if area.space == local {
		locations = &o.localLocations
	}
	if a.Order&memory.Release == 0 && !o.hasItems && len(*locations) == 0 {
		return
	}
	if *locations == nil {
		*locations = map[locationKey]*location{}
	}
	o.needItems()
	o.now++
	for lane := range a.Lanes.All() {
		at.offset = start + a.Offset(lane)
		if area.space == local {
			at.group = o.batch.GroupOf(lane)
		}
		l := (*locations)[at]
		step, writes := atomicStep{lane, area.space, a.Order, a.Scope}, a.Write
		if a.Failed != nil && a.Failed.Has(lane) {
			step.order, writes = a.FailedOrder, false
		}
		if l != nil && a.Read {
			o.read(l, step)
		} else if l != nil {
			o.keepOwnSequence(l, lane)
		}
		if writes && o.mayRelease(step) {
			if l == nil {
				l = &location{}
				(*locations)[at] = l
			}
			o.write(l, step)
		}
	}
}

func (o *order) mayRelease(step atomicStep) bool {
	for s := range spaces {
		if o.matters[s] {
			item := &o.items[s][step.lane]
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
	own := l.heads[item]
	*l = location{}
	if own == nil {
		return
	}
	l.heads = map[uint64]*[levels][spaces]*clock{item: own}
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
			item, p := &o.items[s][step.lane], o.pathOf(space(s), step.space)
			read := clockRead{there, level, p, step.order}
			if read == item.last {
				continue
			}
			item.last = read
			known, seen := item.known, item.seen
			if step.serves(memory.Acquire, p) {
				item.known = join(known, there)
			} else {
				item.pending[p][level] = join(item.pending[p][level], there)
			}
			if p == direct && o.relays {
				item.seen = join(seen, there)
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
			clocks[s] = join(clocks[s], released)
			if head != nil {
				head[level][s] = join(head[level][s], released)
			}
		}
		o.setClocks(l, level, step.lane, clocks)
	}
}

func (l *location) headOf(item uint64) *[levels][spaces]*clock {
	if l.heads == nil {
		l.heads = map[uint64]*[levels][spaces]*clock{}
	}
	if l.heads[item] == nil {
		l.heads[item] = new([levels][spaces]*clock)
	}
	return l.heads[item]
}

// releasedBy returns what an atomic write releases of a space, as far as a level.
func (o *order) releasedBy(step atomicStep, s space, level int) (released *clock) {
	item, p := &o.items[s][step.lane], o.pathOf(s, step.space)
	if p == direct {
		released = item.offered
	}
	m := item.fenced[p][level]
	if step.serves(memory.Release, p) {
		now := o.current[s]
		now.time = o.now
		now.known = []knownRun{{step.lane + 1, item.known}}
		o.changed[s] = true
		m = &now
	}
	if m != nil {
		released = join(released, o.released(m, step.lane))
	}
	return released
}
