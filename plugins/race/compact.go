package race

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A long loop mostly touches the same bytes again and again. When a log has grown, records that
// repeat another are merged into it. If that is not enough, each site's irregular records become a
// series for each lane, without its repeats. What is left moves to a new store.
//
// Open records of a lane lie between the same barriers, and for closed ones that are vetted time does
// not count. Any others stay as they are, and so do all where the wait for a copy may lie between them.

// spareLog is how far a log may outgrow its area before replaying is the better way.
const spareLog = 16 << 20

// compact shrinks a log or, if that fails, has it replayed.
func (w *recorder) compact(t *accessLog) {
	if w.claimsFlagsEarly(t) {
		return
	}
	lists := []*[]*record{&t.closed}
	if !w.synchronizes && !w.partialBarriers {
		lists = append(lists, &t.open)
	}
	for _, r := range slices.Concat(t.closed, t.sinceBarrier, t.open) {
		r.covered, r.covers = false, false // since the two may be merged with others
	}
	for _, list := range lists {
		mayMerge := func(r *record) bool { return !w.copies && (r.vetted || list == &t.open) }
		*list = mergeRepeats(t.splitCrowdedRows(*list, mayMerge, t.copies(w.batch)), mayMerge)
		*list = w.transposeCrowded(t, *list, mayMerge)
	}

	t.store, t.spare = t.spare, t.store
	t.bytes, t.since = 0, noneOpen
	clear(t.lastClosed)
	for _, list := range [...][]*record{t.closed, t.sinceBarrier, t.open} {
		for i, r := range list {
			list[i] = &t.store.records.copyOf(*r)[0]
			t.bytes += list[i].own(&t.store, false)
		}
	}
	t.spare.reset()
	t.compactAt = max(limits.firstCompaction, 3*t.bytes)
	if t.bytes > 3*t.area.size*int64(t.copies(w.batch))+spareLog {
		w.replayFromNowOn(t)
	}
}

// copies returns how many of the log's area a batch has.
func (t *accessLog) copies(b *batch) int {
	if t.area.space == local {
		return b.Groups
	}
	return 1
}

// splitCrowdedRows cuts writes along a row into their elements again, if a site has made them over and
// over. They start and end anywhere, and so seldom repeat whole.
func (t *accessLog) splitCrowdedRows(records []*record, mayMerge func(*record) bool, copies int) (split []*record) {
	isRow := func(r *record) bool { return len(r.values) > 1 && r.size > r.element && r.varied == nil && mayMerge(r) }
	rows := map[*plugins.Site][]*record{}
	for _, r := range records {
		if isRow(r) {
			rows[r.site] = append(rows[r.site], r)
		}
	}
	for site, own := range rows {
		t.rewrites[site] = t.rewrites[site] || isCrowded(own, copies)
	}
	for _, r := range records {
		if !isRow(r) || !t.rewrites[r.site] {
			split = append(split, r)
			continue
		}
		for parts := range slices.Chunk(r.values, len(r.values)/int(r.size/r.element)) {
			one := &t.store.records.copyOf(*r)[0]
			start := (parts[0].Offset + r.shift) / r.element * r.element
			one.base, one.shift = r.base+start, r.shift-start
			one.size, one.values = r.element, parts
			one.low, one.high = r.low+start, r.high-(r.size-r.element-start)
			one.rebase(&t.store)
			split = append(split, one)
		}
	}
	return split
}

// rebase makes a record's parts count from its base.
func (r *record) rebase(s *store) {
	r.values = s.parts.copyOf(r.values...)
	for i := range r.values {
		r.values[i].Offset += r.shift
	}
	r.shift = 0
}

func mergeRepeats(records []*record, mayMerge func(*record) bool) []*record {
	earliest := map[uint64]*record{}
	return slices.DeleteFunc(records, func(r *record) bool {
		if !mayMerge(r) {
			return false
		}
		key := r.fingerprint(uint64(r.site.ID), 0, plainRead)
		if earlier := earliest[key]; earlier != nil && earlier.site == r.site && earlier.takesIn(r) {
			return true
		}
		earliest[key] = r
		return false
	})
}

// A kindOfAccess is what records must share to become one series.
type kindOfAccess struct {
	site   *plugins.Site
	object *plugins.Object
	size   int64
	writes bool
}

// transposeCrowded replaces the irregular records of each site that has made far more accesses than
// there are bytes between them.
func (w *recorder) transposeCrowded(t *accessLog, records []*record, mayMerge func(*record) bool) []*record {
	var kinds []kindOfAccess
	byKind := map[kindOfAccess][]*record{}
	rest := slices.DeleteFunc(records, func(r *record) bool {
		isIrregular := r.column != nil || r.count == 1 && r.repeats == 1
		if !isIrregular || !mayMerge(r) || r.repeats > 1 && r.base != 0 || r.atomic || r.size != r.element || r.high > math.MaxInt32 {
			return false
		}
		kind := kindOfAccess{r.site, r.object, r.size, r.writes}
		if byKind[kind] == nil {
			kinds = append(kinds, kind)
		}
		byKind[kind] = append(byKind[kind], r)
		return true
	})
	for _, kind := range kinds {
		if own := byKind[kind]; isCrowded(own, t.copies(w.batch)) || hasSteps(own) {
			rest = w.transpose(t, rest, own)
		} else {
			rest = append(rest, own...)
		}
	}
	return rest
}

// isCrowded also holds for many records of few lanes, which take more room than their accesses.
func isCrowded(records []*record, copies int) bool {
	const fewAccesses = 8
	var accesses, high int64
	var lanes workitem.Lanes
	low := int64(math.MaxInt64)
	for _, r := range records {
		accesses += int64(r.accesses()) * (r.size / r.element)
		low, high = min(low, r.low), max(high, r.high)
		lanes.Join(r.lanes)
	}
	count := int64(len(records))
	isWasteful := accesses < fewAccesses*count && count > limits.crowding*int64(lanes.Count())
	return isWasteful || accesses*records[0].element > limits.crowding*(high-low)*int64(copies)
}

// hasSteps reports whether a lane of the last few records goes on by equal steps, as all may.
func hasSteps(records []*record) bool {
	const sample = 4
	var offsets []int32
	last := records[len(records)-1]
	for _, r := range records[max(len(records)-sample, 0):] {
		if r.repeats == 1 && r.column != nil && r.lanes.Has(int(last.first)) {
			offsets = append(offsets, int32(r.base)+r.column[last.first-r.first])
		}
	}
	_, isRegular := commonStep(offsets)
	return isRegular && len(offsets) == sample
}

// A transposer collects the accesses of one lane.
type transposer struct {
	lanes       workitem.Lanes
	offsets     []int32
	values      []byte
	varied      []byte
	accumulator accumulator
}

// transpose appends a series for each lane of some records of one kind.
func (w *recorder) transpose(t *accessLog, list, records []*record) []*record {
	var lanes workitem.Lanes
	wide, byLane := []*record(nil), map[int][]*record{}
	for _, r := range records {
		lanes.Join(r.lanes)
		if r.count == 1 {
			byLane[r.lanes.First()] = append(byLane[r.lanes.First()], r)
		} else {
			wide = append(wide, r)
		}
	}
	p := &w.transposer
	for lane := range lanes.All() {
		p.start(lane, records[0])
		var earliest *record
		for _, own := range [...][]*record{byLane[lane], wide} {
			for _, r := range own {
				if r.lanes.Has(lane) {
					p.add(r, lane)
					if earliest == nil || r.sequence < earliest.sequence {
						earliest = r
					}
				}
			}
		}
		series := &t.store.records.copyOf(p.finish(earliest, lane))[0]
		series.raisesFlag = t.isFlag(series)
		series.own(&t.store, false)
		list = append(list, series)
	}
	return list
}

func (p *transposer) start(lane int, like *record) {
	p.lanes = workitem.Span(lane, lane+1)
	p.accumulator.start(like.size, len(like.values) > 0)
}

func (p *transposer) add(r *record, lane int) {
	if r.repeats > 1 {
		p.accumulator.add(r.column, p.accumulator.interleave(r.values, len(r.column)), r.varied)
		return
	}
	index, size := lane-int(r.first), int(r.size)
	if r.column != nil {
		p.offsets = append(p.offsets, int32(r.base)+r.column[index])
	} else {
		p.offsets = append(p.offsets, int32(r.base+r.strides.At(r.batch.Coordinates[lane])))
	}
	if len(r.values) == 0 {
		return
	}
	at := len(p.values)
	p.values = slices.Grow(p.values, size)[:at+size]
	if part := &r.values[0]; size == 1 {
		p.values[at] = part.Data[index*part.Step]
	} else {
		r.written(index, p.values[at:])
	}
	if r.varied != nil {
		p.varied = append(p.varied, make([]byte, at-len(p.varied))...)
		p.varied = append(p.varied, r.varied[index*size:][:size]...)
	}
}

// finish returns the series, which is otherwise like one of its records.
func (p *transposer) finish(like *record, lane int) record {
	list := &p.accumulator
	if _, isRegular := commonStep(p.offsets); isRegular && len(list.offsets)+len(p.varied) == 0 {
		list.addDistinct(p.offsets, p.values)
	} else {
		list.add(p.offsets, p.values, p.varied)
	}
	p.offsets = p.offsets[:0]
	p.values, p.varied = p.values[:0], p.varied[:0]

	r := *like
	low, high, common := extent(list.offsets)
	r.lanes, r.count = &p.lanes, 1
	r.first, r.last = int32(lane), int32(lane)
	r.base, r.strides = 0, workitem.Strides{}
	r.low, r.high = int64(low), int64(high)+r.size
	r.column, r.repeats = list.offsets, int32(len(list.offsets))
	r.values, r.varied = list.parts(), list.variedIfAny()
	r.grain = grainOf(int64(common) | r.size)
	r.shrink()
	return r
}
