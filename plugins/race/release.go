package race

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A release leaves the work-item's clock at an atomic location, and an acquire joins what is there
// to its own. A read-modify-write adds to what is there, and so continues a release sequence; a
// store replaces it. A fence before a relaxed write makes that a release of the clock as it was at
// the fence, and a fence after a relaxed read acquires what the read saw.
//
// A release reaches only as far as its scope, and an acquire looks only as far as its own. So a
// location keeps a clock for each team at each scope.

// levels is the number of scopes from the sub-group up.
const levels = 3

func levelOf(scope memory.Scope) int { return int(scope) - int(memory.ScopeSubGroup) }

// itemClocks is a work-item's part in that.
type itemClocks struct {
	known [spaces]*clock
	// seen is what relaxed reads ordered before now have seen, which a volatile read acquires.
	seen [spaces]*clock
	// pending is what its own relaxed reads have seen, and fenced what its relaxed writes release.
	pending [spaces][levels]*clock
	fenced  [spaces][levels]*moment
}

type locationKey struct {
	area   *area
	offset int64
	group  int // for local memory
}

type location struct {
	device [spaces]*clock
	teams  map[uint64][spaces]*clock // by the key of a group or sub-group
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

// released returns all that is ordered before a lane at a moment, given what it knew then.
func (o *order) released(m *moment, lane int) *clock {
	group, local := o.batch.Locate(lane)
	groupTime, subGroupTime := m.times(o.batch, lane, o.launch.SubGroupSize)
	var known *clock
	for _, run := range m.known {
		if lane < run.end {
			known = run.clock
			break
		}
	}
	own := (*clock)(nil).with(key(uint32(group), itemKey, local), m.time)
	return join(known, own.with(o.teamKey(levelOf(memory.ScopeGroup), lane), groupTime).with(o.teamKey(0, lane), subGroupTime))
}

func (o *order) fence(f *plugins.Fence) {
	if !o.synchronizes {
		return
	}
	o.needItems()
	o.now++
	for s := range spaces {
		if !f.Spaces.Has(s.memory()) {
			continue
		}
		o.changed[s] = o.now
		if f.Order&memory.Acquire != 0 {
			for lane := range f.Lanes.All() {
				a := &o.items[lane]
				for level := range levelOf(f.Scope) + 1 {
					a.known[s], a.pending[s][level] = join(a.known[s], a.pending[s][level]), nil
				}
			}
		}
		if f.Order&memory.Release != 0 {
			m := o.momentOf(s, f.Lanes)
			for lane := range f.Lanes.All() {
				for level := range levelOf(f.Scope) + 1 {
					o.items[lane].fenced[s][level] = &m
				}
			}
		}
	}
}

// acquireSeen lets a volatile read stand in for the reader's fence.
func (o *order) acquireSeen(lanes *workitem.Lanes) {
	if len(o.items) == 0 {
		return
	}
	for s := range spaces {
		var before, seen, after *clock
		for lane := range lanes.All() {
			a := &o.items[lane]
			if a.known[s] != before || a.seen[s] != seen {
				before, seen = a.known[s], a.seen[s]
				after = join(before, seen)
			}
			if after != before {
				a.known[s], o.changed[s] = after, o.now+1
			}
		}
	}
	o.now++
}

// synchronize takes in the releases and acquires of an atomic instruction, lane after lane.
func (o *order) synchronize(area *area, a *plugins.Access) {
	locations, at := &o.locations, locationKey{area: area}
	var start int64
	if area.space == local {
		locations = &o.localLocations
	} else {
		_, start = a.Object.Buffer.Root()
	}
	if a.Order&memory.Release == 0 && len(o.items) == 0 && len(*locations) == 0 {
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
		order, writes := a.Order, a.Write
		if a.Failed != nil && a.Failed.Has(lane) {
			order, writes = a.FailedOrder, false
		}
		if l != nil && a.Read {
			o.read(l, lane, order, a.Scope)
		} else if l != nil {
			*l = location{}
		}
		if writes && (order&memory.Release != 0 || o.items[lane].fenced != [spaces][levels]*moment{}) {
			if l == nil {
				l = &location{}
				(*locations)[at] = l
			}
			o.write(l, lane, order, a.Scope)
		}
	}
}

func (o *order) read(l *location, lane int, order memory.Order, scope memory.Scope) {
	a := &o.items[lane]
	for level := levelOf(o.narrowest); level <= levelOf(scope); level++ {
		for s, there := range o.clocksAt(l, level, lane) {
			if order&memory.Acquire == 0 {
				a.pending[s][level], a.seen[s] = join(a.pending[s][level], there), join(a.seen[s], there)
			} else if known := join(a.known[s], there); known != a.known[s] {
				a.known[s], o.changed[s] = known, o.now
			}
		}
	}
}

func (o *order) write(l *location, lane int, order memory.Order, scope memory.Scope) {
	a := &o.items[lane]
	for level := levelOf(o.narrowest); level <= levelOf(scope); level++ {
		clocks := o.clocksAt(l, level, lane)
		for s := range spaces {
			m := a.fenced[s][level]
			if !o.matters[s] {
				continue
			}
			if order&memory.Release != 0 {
				now := o.current[s]
				now.time = o.now
				now.known = []knownRun{{lane + 1, a.known[s]}}
				o.changed[s] = o.now
				m = &now
			}
			if m != nil {
				clocks[s] = join(clocks[s], o.released(m, lane))
			}
		}
		if level == levels-1 {
			l.device = clocks
			continue
		}
		if l.teams == nil {
			l.teams = map[uint64][spaces]*clock{}
		}
		l.teams[o.teamKey(level, lane)] = clocks
	}
}
