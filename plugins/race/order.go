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

// barrierTimes is the times of the last barriers that fenced one space. It never changes, so records
// share it.
type barrierTimes struct {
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
	barriers *barrierTimes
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
	*checker
	batch *batch

	now     uint32
	changed [spaces]uint32 // when anything last changed for a space
	current [spaces]moment
	items   []itemClocks // by lane; empty until needed

	localLocations map[locationKey]*location

	teams workitem.Lanes
}

// reset starts a batch or, given nil for both, lets go of the launch.
func (o *order) reset(c *checker, b *batch) {
	clear(o.items)
	clear(o.localLocations)
	*o = order{checker: c, batch: b, items: o.items[:0], localLocations: o.localLocations}
}

func (o *order) needItems() {
	if len(o.items) == 0 {
		o.items = slices.Grow(o.items, o.batch.Lanes)[:o.batch.Lanes]
	}
}

func (o *order) momentOf(s space, lanes *workitem.Lanes) moment {
	m := o.current[s]
	m.time = o.now
	if len(o.items) > 0 {
		for lane := range lanes.All() {
			known := o.items[lane].known[s]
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

// times returns when a lane's group and sub-group last passed a barrier.
func (m *moment) times(b *batch, lane, subGroupSize int) (group, subGroup uint32) {
	group = m.everyone
	if passed := m.barriers; passed != nil {
		if passed.groups != nil {
			group = max(group, passed.groups[b.GroupOf(lane)])
		}
		if passed.subGroups != nil {
			subGroup = passed.subGroups[subGroupIndex(b, lane, subGroupSize)]
		}
	}
	return group, subGroup
}

// passBarrier takes in a barrier, which the whole of some teams has passed.
func (o *order) passBarrier(b *plugins.Barrier, teams *workitem.Lanes) {
	o.now++
	for s := range spaces {
		m := &o.current[s]
		if !b.Fences.Has(s.memory()) {
			m.wrongSpace = passed{b.Site, o.now}
			continue
		}
		o.changed[s] = o.now
		if b.Scope == memory.ScopeSubGroup {
			m.tooNarrow = passed{b.Site, o.now}
		}
		switch {
		case b.Masks != nil:
			o.passMasked(s, b)
			continue
		case b.Scope == memory.ScopeGroup && teams == &o.batch.All:
			m.everyone, m.barriers = o.now, nil
		default:
			m.barriers = o.timesAfter(m.barriers, b.Scope, teams)
		}
		if len(o.items) > 0 {
			o.eachTeam(b.Scope, teams, func(low, high int) {
				team := workitem.Span(low, high)
				o.share(s, &team, nil)
			})
		}
	}
}

func (o *order) timesAfter(before *barrierTimes, scope memory.Scope, teams *workitem.Lanes) *barrierTimes {
	var after barrierTimes
	if before != nil {
		after = *before
	}
	b := o.batch
	size, times := o.launch.SubGroupSize, &after.subGroups
	if scope == memory.ScopeGroup {
		size, times = workitem.MaxGroupSize, &after.groups
	}
	updated := make([]uint32, subGroupIndex(b, b.Lanes-1, size)+1)
	copy(updated, *times)
	o.eachTeam(scope, teams, func(low, _ int) { updated[subGroupIndex(b, low, size)] = o.now })
	*times = updated
	return &after
}

// passMasked orders the lanes that each mask names among themselves.
func (o *order) passMasked(s space, b *plugins.Barrier) {
	o.needItems()
	for rest := *b.Lanes; !rest.Empty(); {
		first := rest.First()
		low, high := o.batch.Team(first, o.launch.SubGroupSize)
		var team workitem.Lanes
		var members *clock
		for lane := low; lane < high; lane++ {
			if lane == first || b.Masks[first]>>(lane-low)&1 != 0 {
				group, local := o.batch.Locate(lane)
				members = members.with(key(uint32(group), itemKey, local), o.now)
				team.Add(lane)
			}
		}
		o.share(s, &team, members)
		rest.Drop(&team)
	}
}

// share gives each of some lanes what all of them know, and more.
func (o *order) share(s space, lanes *workitem.Lanes, known *clock) {
	var seen, lastKnown, lastSeen *clock
	for lane := range lanes.All() {
		if a := &o.items[lane]; a.known[s] != lastKnown || a.seen[s] != lastSeen {
			lastKnown, lastSeen = a.known[s], a.seen[s]
			known, seen = join(known, lastKnown), join(seen, lastSeen)
		}
	}
	for lane := range lanes.All() {
		o.items[lane].known[s], o.items[lane].seen[s] = known, seen
	}
}

func (o *order) awaitCopy(c *plugins.Copy) {
	o.now++
	o.batch.awaited[c.ID] = o.now
	o.changed = [spaces]uint32{o.now, o.now}
	if o.synchronizes { // so that a release passes it on
		o.needItems()
		group, _ := o.batch.Locate(c.Lanes.First())
		low, high := o.batch.Team(c.Lanes.First(), workitem.MaxGroupSize)
		done := (*clock)(nil).with(key(uint32(group), copyKey, c.ID), o.now)
		for lane := low; lane < high; lane++ {
			o.items[lane].known[global] = join(o.items[lane].known[global], done)
		}
	}
}

// teamsOf widens a set of lanes to their whole teams, which takes in those that have exited.
func (o *order) teamsOf(scope memory.Scope, lanes *workitem.Lanes) *workitem.Lanes {
	if *lanes == o.batch.All {
		return &o.batch.All
	}
	o.teams = workitem.Lanes{}
	o.eachTeam(scope, lanes, o.teams.AddSpan)
	return &o.teams
}

func (o *order) eachTeam(scope memory.Scope, lanes *workitem.Lanes, visit func(low, high int)) {
	size := workitem.MaxGroupSize
	if scope == memory.ScopeSubGroup {
		size = o.launch.SubGroupSize
	}
	o.batch.EachTeam(lanes, size, visit)
}
