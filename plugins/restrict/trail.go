package restrict

import (
	"math"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A trail is the accesses of one usage to one area. Most are never looked at, since other pointers
// keep to other parts of the area, or are always ahead. So it keeps their bounds and a log of whole
// events, and marks cells lane by lane only when an access falls within those bounds.
type trail struct {
	usage     usage
	low, high int64
	log       []record

	granule int64 // the bytes of a cell, which divides the offset and size of every access in pages
	pages   map[int64]*page
}

// These bound a trail's memory. Past them it forgets older accesses, which can only hide a finding.
const (
	maxRecords = 4096
	maxPages   = 4096
)

const (
	pageCells  = 256
	maxGranule = 16
)

type page [pageCells]mark

// A mark is the latest access to a cell.
type mark struct {
	group uint64
	time  uint64 // by the clock of its batch; 0 if there was none
	site  int32
	local int32
}

// A placement says where an object's bytes lie in their area. Groups' copies of a local one lie end to end.
type placement struct{ start, groupStride int64 }

func (p placement) offset(a *plugins.Access, lane int) int64 {
	return p.start + p.groupStride*int64(a.Batch.GroupOf(lane)) + a.Offset(lane)
}

// A record is an event that outlives its call.
type record struct {
	access    plugins.Access
	lanes     workitem.Lanes
	placement placement
	time      uint64
}

// trails holds those of each area.
type trails map[area][]*trail

// of returns the trail of a usage in an area.
func (all trails) of(a area, u usage) *trail {
	for _, t := range all[a] {
		if t.usage == u {
			return t
		}
	}
	t := &trail{usage: u, low: math.MaxInt64, granule: maxGranule}
	all[a] = append(all[a], t)
	return t
}

// add logs an access. The batch is a copy of the event's that does not change.
func (t *trail) add(a *plugins.Access, batch *workitem.Batch, at placement, time uint64) {
	t.low, t.high = min(t.low, at.start+a.Low), max(t.high, at.start+a.High)
	if len(t.log) == maxRecords {
		t.log = slices.Delete(t.log, 0, maxRecords/2)
	}
	kept := plugins.Access{
		Event: plugins.Event{Batch: batch, Site: a.Site},
		Size:  a.Size, Base: a.Base, Strides: a.Strides, Column: slices.Clone(a.Column), Align: a.Align,
	}
	t.log = append(t.log, record{kept, *a.Lanes, at, time})
}

// mayOverlap reports whether an access is within the trail's bounds.
func (t *trail) mayOverlap(a *plugins.Access, at placement) bool {
	return at.start+a.Low < t.high && t.low < at.start+a.High
}

// settle moves the log into the cells.
func (t *trail) settle() {
	for i := range t.log {
		r := &t.log[i]
		a := &r.access
		all := t.granule | a.Align | a.Size | r.placement.start | r.placement.groupStride
		t.refine(all & -all)
		var near cursor
		for lane := range r.lanes.All() {
			group, local := a.Batch.Locate(lane)
			t.fill(&near, r.placement.offset(a, lane), a.Size, mark{group, r.time, int32(a.Site.ID), int32(local)})
		}
	}
	t.log = t.log[:0]
}

// refine cuts the cells down to a granule.
func (t *trail) refine(granule int64) {
	if granule == t.granule {
		return
	}
	coarse, size := t.pages, t.granule
	t.pages, t.granule = nil, granule
	var near cursor
	for index, p := range coarse {
		for i, m := range p {
			if m.time != 0 {
				t.fill(&near, (index*pageCells+int64(i))*size, size, m)
			}
		}
	}
}

// A cursor remembers the last page that was looked up, since neighbouring lanes mostly share one.
type cursor struct {
	index int64
	page  *page
}

func (t *trail) pageOf(near *cursor, cell int64) *page {
	if index := cell / pageCells; near.page == nil || near.index != index {
		*near = cursor{index, t.pages[index]}
	}
	return near.page
}

func (t *trail) fill(near *cursor, offset, size int64, m mark) {
	first, end := t.cells(offset, size)
	for cell := first; cell < end; cell++ {
		if t.pageOf(near, cell) == nil {
			if t.pages == nil || len(t.pages) == maxPages {
				t.pages = map[int64]*page{}
			}
			near.page = new(page)
			t.pages[near.index] = near.page
		}
		near.page[cell%pageCells] = m
	}
}

// cells returns the span of cells that some bytes touch.
func (t *trail) cells(offset, size int64) (first, end int64) {
	shift := bits.TrailingZeros64(uint64(t.granule))
	return offset >> shift, (offset + size + t.granule - 1) >> shift
}

// find returns the first mark on some bytes that passes a test. The trail must be settled.
func (t *trail) find(near *cursor, offset, size int64, test func(mark) bool) (mark, bool) {
	first, end := t.cells(offset, size)
	for cell := first; cell < end; cell++ {
		if p := t.pageOf(near, cell); p != nil {
			if m := p[cell%pageCells]; m.time != 0 && test(m) {
				return m, true
			}
		}
	}
	return mark{}, false
}

// reset empties the trail, and keeps the room of its log.
func (t *trail) reset() {
	*t = trail{usage: t.usage, low: math.MaxInt64, granule: maxGranule, log: t.log[:0]}
}
