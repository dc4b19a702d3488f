package race

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// A screen shows that atomics and barriers order all conflicting accesses to an area, or else says
// "perhaps". It keeps far less than a replay, in the way of FastTrack (Flanagan and Freund, 2009): no
// sites, no values, and nothing that is ordered before the last write.
//
// Each cell has the accesses that every later one must follow, and those since, which do not conflict
// with one another. An access that conflicts with the latter must follow them too, and they then
// become the former. Where a kernel has barriers, unordered accesses of a group are kept as one.
type screen struct {
	*checker
	area  *area
	only  *bitmap // the lines to screen; nil for all
	grain uint8   // log2 of the bytes in a cell; set by the first record
	cells paged[screenCell]
	// lines numbers those that have been touched, if only some are screened.
	lines map[int64]int64
	nodes paged[traceNode]
	count uint32 // of nodes
	spare uint32 // a list of nodes to use again

	viewer viewer // of the record at hand, at the lane that needed it last
	lane   int
	memo   clockMemo
	// followed remembers, by lane, traces that a work-item was found to follow.
	followed [workitem.MaxLanes]followedTraces
	// behind is a list that the view of some group follows.
	behind listView
}

type screenCell struct{ settled, shared trace }

type followedTraces struct {
	by       trace
	volatile bool
	traces   [2]trace
}

type listView struct {
	list             trace
	known            *clock
	group, groupTime uint32
}

// unsetGrain is a screen's until it has seen a record.
const unsetGrain = 0xff

func newScreen(c *checker, a *area, only *bitmap) *screen {
	return &screen{checker: c, area: a, only: only, grain: unsetGrain, lines: map[int64]int64{}}
}

// passes takes in records, in their order, and reports whether they are sure to race with nothing so far.
func (s *screen) passes(records []*record) bool {
	for _, r := range records {
		if s.launch.Overdue.Load() || s.only.misses(r.low, r.high) {
			continue
		}
		if !s.passesRecord(r) {
			return false
		}
	}
	return true
}

func (s *screen) passesRecord(r *record) bool {
	if r.time >= 1<<timeWidth || r.batch.FirstGroup+uint64(r.batch.Groups) > 1<<groupWidth {
		return false
	}
	if s.grain == unsetGrain {
		s.grain = min(r.grain, coarsestClaim)
	}
	s.viewer = viewer{checker: s.checker, area: s.area, memo: &s.memo, record: r, lane: -1}
	u := r.usage(memory.ScopeDevice)
	common := isTraced | trace(r.time)<<timeShift | [usages]trace{plainRead: readsPlainly, atomicWrite: writesAtomically}[u]
	overwrites := u == plainWrite || u == flagWrite
	passes, grain := true, s.grain&63
	r.each(func(lane, _ int, offset int64) {
		if !passes || s.only.misses(offset, offset+r.size) {
			return
		}
		group, local := r.batch.Locate(lane)
		own := common | trace(group)<<groupShift | trace(local)
		s.lane = lane
		for index := offset >> grain; index <= (offset+r.size-1)>>grain && passes; index++ {
			cell := s.cells.at(s.place(index), &s.area.store)
			switch {
			case cell.settled != 0 && !s.follows(own, cell.settled):
				passes = false
			case overwrites:
				passes = s.settle(cell, own, own)
			case cell.shared == 0:
				cell.shared = own
			case (cell.shared|own)&usageBits == usageBits:
				passes = s.settle(cell, own, cell.shared)
				cell.shared = own
			default:
				cell.shared = s.share(cell.shared, own)
			}
		}
	})
	return passes
}

// place returns where in cells the cell of some index is. Scattered lines are kept side by side.
func (s *screen) place(index int64) int64 {
	if s.only == nil {
		return index
	}
	return s.packedPlace(index)
}

func (s *screen) packedPlace(index int64) int64 {
	perLine := int64(1) << (lineShift - s.grain)
	number, isKnown := s.lines[index/perLine]
	if !isKnown {
		number = int64(len(s.lines))
		s.lines[index/perLine] = number
	}
	return number*perLine + index%perLine
}

// settle reports whether an access follows those that share a cell. It then gives the cell a trace
// that stands for all before.
func (s *screen) settle(cell *screenCell, own, settled trace) bool {
	if s.viewer.record.hasSeen && *cell != (screenCell{}) { // what follows it need not follow them
		return false
	}
	if cell.shared != 0 && !s.follows(own, cell.shared) {
		return false
	}
	if cell.settled&isList != 0 {
		s.drop(cell.settled)
	}
	if cell.shared&isList != 0 && cell.shared != settled {
		s.drop(cell.shared)
	}
	*cell = screenCell{settled: settled}
	return true
}

// drop frees the nodes of a list.
func (s *screen) drop(list trace) {
	last := s.nodes.existing(uint32(list))
	for last.next != 0 {
		last = s.nodes.existing(last.next)
	}
	last.next = s.spare
	s.spare = uint32(list)
	s.behind = listView{}
}

// share returns a trace for some accesses and one more.
func (s *screen) share(earlier, own trace) trace {
	used := (earlier | own) & usageBits
	if earlier&isList == 0 {
		if both, ok := s.merge(earlier, own); ok {
			return both | used
		}
		return isList | used | trace(s.push(own, s.push(earlier, 0)))
	}
	index := uint32(earlier)
	for looked := 0; index != 0 && looked < shortBucket; looked++ {
		node := s.nodes.existing(index)
		if both, ok := s.merge(node.trace, own); ok {
			node.trace = both
			return earlier | used
		}
		index = node.next
	}
	return isList | used | trace(s.push(own, uint32(earlier)))
}

// merge returns one trace that whatever follows it follows both of two, if that is likely to do.
func (s *screen) merge(earlier, own trace) (both trace, ok bool) {
	switch {
	case earlier.sameItem(own):
		return own, true
	case !s.hasBarriers || !earlier.sameGroup(own):
		return 0, false
	case earlier.time() < s.viewer.record.everyone:
		return own, true
	}
	return own&^(localBits|timeBits) | wholeGroup | max(own&timeBits, earlier&timeBits), true
}

func (s *screen) push(t trace, next uint32) (index uint32) {
	index = s.spare
	if index != 0 {
		s.spare = s.nodes.existing(index).next
	} else {
		s.count++
		index = s.count
	}
	*s.nodes.at(int64(index), &s.area.store) = traceNode{t, next}
	return index
}

// follows reports whether some accesses happen before the present one.
func (s *screen) follows(own, earlier trace) bool {
	if earlier.sameItem(own) || earlier.sameGroup(own) && earlier.time() < s.viewer.record.everyone {
		return true
	}
	return s.followsByClock(own, earlier)
}

func (s *screen) followsByClock(own, earlier trace) bool {
	v := &s.viewer
	known := &s.followed[s.lane%workitem.MaxLanes]
	if by := own &^ usageBits; known.by != by || known.volatile != v.record.site.Volatile {
		*known = followedTraces{by: by, volatile: v.record.site.Volatile}
	}
	if known.traces[0] == earlier || known.traces[1] == earlier {
		return true
	}
	if v.lane != s.lane {
		v.moveTo(s.lane)
	}
	if earlier&isList != 0 {
		return s.groupFollows(earlier) || s.followsEach(v, earlier)
	}
	w := earlier.witness()
	if !v.follows(&w) {
		return false
	}
	known.traces = [2]trace{earlier, known.traces[0]}
	return true
}

// groupFollows reports whether a list is behind the viewer for reasons that it shares with its group.
// Many often read what many wrote, so the answer is kept.
func (s *screen) groupFollows(list trace) bool {
	v := &s.viewer
	asked := listView{list, v.known, v.group, v.groupTime}
	if asked == s.behind {
		return true
	}
	anyone := v.asAnyOfGroup()
	if !s.followsEach(&anyone, list) {
		return false
	}
	s.behind = asked
	return true
}

func (s *screen) followsEach(v *viewer, list trace) bool {
	for index := uint32(list); index != 0; {
		node := s.nodes.existing(index)
		if w := node.trace.witness(); !v.follows(&w) {
			return false
		}
		index = node.next
	}
	return true
}
