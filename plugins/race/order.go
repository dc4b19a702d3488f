package race

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Time counts a batch's synchronising events. An access is ordered after those of its group from
// before the group's last barrier, and likewise for its sub-group. Anything more is in the lane's
// clock, which exists only where a kernel orders accesses through atomics or masked barriers.

// barriers is the times of the last barriers that fenced one space. It never changes, so records
// share it.
type barriers struct {
	groups    []uint32 // by group of the batch, where they differ
	subGroups []uint32 // by subGroupIndex
}

// A passed barrier is kept only to explain a race.
type passed struct {
	site *plugins.Site
	time uint32
}

// A moment is what is ordered before a record's lanes.
type moment struct {
	time     uint32
	everyone uint32 // the time of the last barrier that the whole batch passed
	barriers *barriers
	known    []knownRun
	// tooNarrow is the last barrier that fenced the space only in a sub-group, and wrongSpace the last
	// that did not fence it.
	tooNarrow, wrongSpace passed
}

// A knownRun gives the clock of the lanes before end that no earlier run has.
type knownRun struct {
	end   int
	clock *clock
}

// order is a batch's state of synchronisation.
type order struct {
	now     uint32
	changed [spaces]uint32 // when anything last changed for a space
	current [spaces]moment
	agents  []agent // by lane; empty until needed

	localLocations map[locationKey]*location

	teams, draftLanes workitem.Lanes
	draft             record
}

func (o *order) resetOrder() {
	o.now, o.changed, o.current = 0, [spaces]uint32{}, [spaces]moment{}
	clear(o.agents)
	clear(o.localLocations)
	o.agents = o.agents[:0]
}

func (w *watcher) needAgents() {
	if len(w.agents) == 0 {
		w.agents = slices.Grow(w.agents, w.batch.Lanes)[:w.batch.Lanes]
	}
}

func (w *watcher) momentOf(s space, lanes *workitem.Lanes) moment {
	m := w.current[s]
	m.time = w.now
	if len(w.agents) > 0 {
		for lane := range lanes.All() {
			known := w.agents[lane].known[s]
			if n := len(m.known); n > 0 && m.known[n-1].clock == known {
				m.known[n-1].end = lane + 1
			} else if n > 0 || known != nil {
				if n == 0 {
					m.known = append(m.known, knownRun{end: lane})
				}
				m.known = append(m.known, knownRun{lane + 1, known})
			}
		}
	}
	return m
}

func subGroupIndex(b *batch, lane, size int) int {
	group := b.GroupOf(lane)
	return group*((b.GroupLanes+size-1)/size) + (lane-group*b.GroupLanes)/size
}

// times returns when a lane's group and sub-group last met.
func (m *moment) times(b *batch, lane, subGroupSize int) (group, subGroup uint32) {
	group = m.everyone
	if met := m.barriers; met != nil {
		if met.groups != nil {
			group = max(group, met.groups[b.GroupOf(lane)])
		}
		if met.subGroups != nil {
			subGroup = met.subGroups[subGroupIndex(b, lane, subGroupSize)]
		}
	}
	return group, subGroup
}

// meet takes in a barrier, which the whole of some teams has passed.
func (w *watcher) meet(b *plugins.Barrier, teams *workitem.Lanes) {
	w.now++
	for s := range spaces {
		m := &w.current[s]
		if !b.Fences.Has(s.memory()) {
			m.wrongSpace = passed{b.Site, w.now}
			continue
		}
		if w.changed[s] = w.now; b.Scope == memory.ScopeSubGroup {
			m.tooNarrow = passed{b.Site, w.now}
		}
		switch {
		case b.Masks != nil:
			w.meetByMask(s, b)
			continue
		case b.Scope == memory.ScopeGroup && teams == &w.batch.All:
			m.everyone, m.barriers = w.now, nil
		default:
			m.barriers = w.afterMeeting(m.barriers, b.Scope, teams)
		}
		if len(w.agents) > 0 {
			w.eachTeam(b.Scope, teams, func(low, high int) {
				team := workitem.Span(low, high)
				w.share(s, &team, nil)
			})
		}
	}
}

func (w *watcher) afterMeeting(before *barriers, scope memory.Scope, teams *workitem.Lanes) *barriers {
	var after barriers
	if before != nil {
		after = *before
	}
	b, size, times := w.batch, w.launch.SubGroupSize, &after.subGroups
	if scope == memory.ScopeGroup {
		size, times = workitem.MaxGroupSize, &after.groups
	}
	updated := make([]uint32, subGroupIndex(b, b.Lanes-1, size)+1)
	copy(updated, *times)
	w.eachTeam(scope, teams, func(low, _ int) { updated[subGroupIndex(b, low, size)] = w.now })
	*times = updated
	return &after
}

// meetByMask orders the lanes that each mask names among themselves.
func (w *watcher) meetByMask(s space, b *plugins.Barrier) {
	w.needAgents()
	for rest := *b.Lanes; !rest.Empty(); {
		first := rest.First()
		low, high := w.batch.Team(first, w.launch.SubGroupSize)
		var team workitem.Lanes
		var members *clock
		for lane := low; lane < high; lane++ {
			if lane == first || b.Masks[first]>>(lane-low)&1 != 0 {
				group, local := w.batch.Locate(lane)
				members = members.with(key(uint32(group), itemKey, local), w.now)
				team.Add(lane)
			}
		}
		w.share(s, &team, members)
		rest.Drop(&team)
	}
}

// share gives each of some lanes what all of them know, and more.
func (w *watcher) share(s space, lanes *workitem.Lanes, known *clock) {
	var seen, lastKnown, lastSeen *clock
	for lane := range lanes.All() {
		if a := &w.agents[lane]; a.known[s] != lastKnown || a.seen[s] != lastSeen {
			lastKnown, lastSeen = a.known[s], a.seen[s]
			known, seen = join(known, lastKnown), join(seen, lastSeen)
		}
	}
	for lane := range lanes.All() {
		w.agents[lane].known[s], w.agents[lane].seen[s] = known, seen
	}
}

func (w *watcher) awaitCopy(c *plugins.Copy) {
	w.now++
	w.batch.awaited[c.ID], w.changed = w.now, [spaces]uint32{w.now, w.now}
	if w.synchronizes { // so that a release passes it on
		w.needAgents()
		group, _ := w.batch.Locate(c.Lanes.First())
		low, high := w.batch.Team(c.Lanes.First(), workitem.MaxGroupSize)
		done := (*clock)(nil).with(key(uint32(group), copyKey, c.ID), w.now)
		for lane := low; lane < high; lane++ {
			w.agents[lane].known[global] = join(w.agents[lane].known[global], done)
		}
	}
}

// A viewer is one lane of a record, looking back at witnesses.
type viewer struct {
	*checker
	record *record
	lane   int
	// thinned has a bit for each byte of the cell to which some group wrote several values that
	// history no longer holds. That group had no race within itself.
	thinned uint8

	group                   uint32
	local                   uint16
	groupTime, subGroupTime uint32
	known                   *clock
	run                     int
	memo                    [8]struct {
		clock *clock
		item  uint64
		time  uint32
	}
}

// moveTo takes lanes in rising order.
func (v *viewer) moveTo(lane int) {
	r := v.record
	group, local := r.batch.Locate(lane)
	v.lane, v.group, v.local, v.known = lane, uint32(group), uint16(local), nil
	v.groupTime, v.subGroupTime = r.times(r.batch, lane, v.launch.SubGroupSize)
	for v.run < len(r.known) && r.known[v.run].end <= lane {
		v.run++
	}
	if v.run < len(r.known) {
		v.known = r.known[v.run].clock
	}
}

func (v *viewer) subGroupOf(local uint16) int { return int(local) / v.launch.SubGroupSize }

// follows reports whether a witness happens before the viewer's access.
func (v *viewer) follows(w *witness) bool {
	r := v.record
	if w.flags&isCopy != 0 {
		if w.group != v.group {
			return w.time < v.known.at(key(w.group, copyKey, int(w.value)))
		}
		awaited := r.batch.awaited[w.value]
		return int32(w.value) == r.copy || awaited != 0 && awaited <= r.time
	}
	if w.group == v.group {
		if w.time < v.groupTime || w.local == v.local && (r.copy == 0 || r.batch.GroupLanes == 1) {
			return true
		}
		if w.time < v.subGroupTime && v.subGroupOf(w.local) == v.subGroupOf(v.local) && (r.copy == 0 || r.batch.GroupLanes <= v.launch.SubGroupSize) {
			return true
		}
	}
	if v.known == nil {
		return false
	}
	// The witnesses of one cell tend to come from the same few work-items.
	item, memo := key(w.group, itemKey, int(w.local)), &v.memo[(w.group+uint32(w.local))%uint32(len(v.memo))]
	if memo.clock != v.known || memo.item != item {
		memo.clock, memo.item, memo.time = v.known, item, v.known.at(item)
		if v.hasBarriers {
			memo.time = max(memo.time, v.known.at(key(w.group, groupKey, 0)), v.known.at(key(w.group, subGroupKey, v.subGroupOf(w.local))))
		}
	}
	return w.time < memo.time
}

// shares reports whether a witness is in the viewer's own team at a scope.
func (v *viewer) shares(scope memory.Scope, w *witness) bool {
	return scope == memory.ScopeDevice || w.group == v.group &&
		(scope == memory.ScopeGroup || scope == memory.ScopeSubGroup && v.subGroupOf(w.local) == v.subGroupOf(v.local))
}

// apart reports whether no access can be ordered after both of two witnesses, neither of which is
// ordered before the viewer's, without being ordered after that too. Atomics must order nothing.
func (v *viewer) apart(a, b *witness) bool {
	switch {
	case a.group != b.group:
		return true
	case a.group != v.group:
		return false
	case v.subGroupBarriers || v.narrowest == memory.ScopeSubGroup:
		return v.subGroupOf(a.local) != v.subGroupOf(b.local)
	}
	return a.local != b.local
}
