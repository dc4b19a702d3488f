package race

import (
	"slices"
	"sort"
	"sync"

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
	// hasSeen says that known has more than later accesses of its lanes will: see relayed.seen.
	hasSeen bool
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

	now      uint32
	changed  [spaces]bool    // for a space, since the recorder last looked
	shared   [spaces]*moment // a copy of current, while there are no clocks
	current  [spaces]moment
	items    [spaces]itemTable // for the spaces that matter
	hasItems bool              // they are made only when needed

	localLocations locations
	joins          [spaces]joinCache
	phases         map[phaseKey]*phase

	teams, arrived      workitem.Lanes
	draftRuns, lastRuns []knownRun
}

// reset starts a batch or, given nil for both, lets go of the launch.
func (o *order) reset(c *checker, b *batch) {
	o.clearItems()
	o.localLocations.reset()
	clear(o.draftRuns[:cap(o.draftRuns)])
	*o = order{checker: c, batch: b, items: o.items, localLocations: o.localLocations, draftRuns: o.draftRuns[:0]}
}

func (o *order) needItems() {
	if o.hasItems {
		return
	}
	o.hasItems = true
	if cap(o.items[global].items)+cap(o.items[local].items) == 0 {
		if idle, ok := idleItems.Get().(*[spaces]itemTable); ok {
			o.items = *idle
		}
	}
	for s := range spaces {
		if o.matters[s] {
			o.items[s].start(o.batch.Lanes)
		}
	}
}

// idleItems passes the largest part of an order from one batch of a backlog to the next.
var idleItems sync.Pool

// releaseItems follows the last event of a batch.
func (o *order) releaseItems() {
	if !o.hasItems {
		return
	}
	o.clearItems()
	idleItems.Put(new(o.items))
	o.items, o.hasItems = [spaces]itemTable{}, false
}

func (o *order) clearItems() {
	for s := range spaces {
		o.items[s].clear()
	}
}

// momentOf returns what is ordered before some lanes now. A volatile access needs no fence to come
// after what they have seen.
func (o *order) momentOf(s space, lanes *workitem.Lanes, volatile bool) *moment {
	hasClocks := !o.items[s].isEmpty()
	if m := o.shared[s]; m != nil && m.time == o.now && !hasClocks {
		return m
	}
	m := new(o.current[s])
	m.time = o.now
	if hasClocks {
		m.known, m.hasSeen = o.knownRuns(s, lanes, volatile)
	} else {
		o.shared[s] = m
	}
	return m
}

// knownRuns returns the clocks of some lanes. Those of the last moment often serve again.
func (o *order) knownRuns(s space, lanes *workitem.Lanes, volatile bool) (runs []knownRun, hasSeen bool) {
	var joins joinCache
	runs = o.draftRuns[:0]
	for item := range o.items[s].spans(lanes) {
		known := item.known
		if volatile && item.seen != nil {
			known = joins.join(known, item.seen)
			hasSeen = hasSeen || known != item.known.current()
		}
		switch n := len(runs); {
		case n > 0 && runs[n-1].clock == known:
			runs[n-1].end = item.end
		case n > 0:
			runs = append(runs, knownRun{item.end, known})
		case known != nil:
			runs = append(runs, knownRun{end: item.first}, knownRun{item.end, known})
		}
	}
	o.draftRuns = runs
	if !slices.Equal(runs, o.lastRuns) {
		o.lastRuns = append([]knownRun(nil), runs...)
	}
	return o.lastRuns, hasSeen
}

func (m *moment) knownAt(lane int) *clock {
	i := sort.Search(len(m.known), func(i int) bool { return lane < m.known[i].end })
	if i == len(m.known) {
		return nil
	}
	return m.known[i].clock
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

func (o *order) passBarrier(b *plugins.Barrier) {
	teams := o.teamsOf(b.Scope, b.Lanes)
	o.now++
	if isPartial(b) {
		o.needItems()
	}
	for s := range spaces {
		if !o.matters[s] {
			continue
		}
		fenced := s.isIn(b.Fences)
		if fenced {
			o.advance(s, b, teams)
		} else {
			o.current[s].wrongSpace = passed{b.Site, o.now}
		}
		if !o.hasItems {
			continue
		}
		o.eachArrived(b, teams, func(team *workitem.Lanes, level int) {
			if o.synchronizes && o.relays {
				o.relay(s, team, level)
			}
			if fenced {
				o.share(s, team, level)
			}
		})
	}
}

// isPartial reports whether a barrier's teams may be other than whole groups or sub-groups.
func isPartial(b *plugins.Barrier) bool { return b.Masks != nil || b.Partial }

// advance notes the time of a barrier that fences a space.
func (o *order) advance(s space, b *plugins.Barrier, teams *workitem.Lanes) {
	m := &o.current[s]
	o.changed[s] = true
	if b.Scope == memory.ScopeSubGroup {
		m.tooNarrow = passed{b.Site, o.now}
	}
	switch {
	case isPartial(b):
	case b.Scope == memory.ScopeGroup && teams == &o.batch.All:
		m.everyone, m.barriers = o.now, nil
	default:
		m.barriers = o.timesAfter(m.barriers, b.Scope, teams)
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

// noLevel is the level of a team that is no whole group or sub-group.
const noLevel = -1

// eachArrived visits each set of lanes that waited for one another at a barrier, with its scope's level.
func (o *order) eachArrived(b *plugins.Barrier, teams *workitem.Lanes, visit func(team *workitem.Lanes, level int)) {
	team := &o.arrived
	if b.Partial {
		visit(b.Lanes, noLevel)
		return
	}
	if b.Masks == nil {
		o.eachTeam(b.Scope, teams, func(low, high int) {
			*team = workitem.Span(low, high)
			visit(team, levelOf(b.Scope))
		})
		return
	}
	for rest := *b.Lanes; !rest.Empty(); rest.Drop(team) {
		first := rest.First()
		low, high := o.batch.Team(first, o.launch.SubGroupSize)
		*team = workitem.Lanes{}
		for lane := low; lane < high; lane++ {
			if lane == first || b.Masks[first]>>(lane-low)&1 != 0 {
				team.Add(lane)
			}
		}
		visit(team, noLevel)
	}
}

// share gives each member of a team what all of them know. Barrier times do not cover a team that
// has no level, so its members also learn of one another.
func (o *order) share(s space, team *workitem.Lanes, level int) {
	var known, last *clock
	for item := range o.items[s].spans(team) {
		if item.known != last {
			known, last = join(known, item.known), item.known
		}
		for lane := item.first; lane < item.end && level == noLevel; lane++ {
			known = known.with(o.itemKey(lane), o.now)
		}
	}
	for item := range o.items[s].ownSpans(team) {
		item.known = known
	}
}

func (o *order) awaitCopy(c *plugins.Copy) {
	o.now++
	o.batch.awaited[c.ID] = o.now
	o.changed = [spaces]bool{true, true, true}
	if o.synchronizes && o.matters[global] { // so that a release passes it on
		o.needItems()
		group, _ := o.batch.Locate(c.Lanes.First())
		team := workitem.Span(o.batch.Team(c.Lanes.First(), workitem.MaxGroupSize))
		done := (*clock)(nil).with(key(uint32(group), copyKey, c.ID), o.now)
		for item := range o.items[global].ownSpans(&team) {
			item.known = join(item.known, done)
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
