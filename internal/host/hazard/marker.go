package hazard

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Every launch of a host program is recorded, so an access has to cost little. One that lies in
// bytes known to be marked is dropped, an affine one is marked a row at a time, and only an
// irregular one lane by lane. Rows that adjoin, as in the iterations of a loop, are joined before
// they reach the shared bitmap.

// markers holds the markers of one runner.
type markers struct {
	footprint *Footprint
	byObject  [][modeCount]*marker  // by Object.ID
	byKey     map[recordKey]*marker // in its stead, for Footprint.BySite
	all       []*marker
}

func (ms *markers) access(a *plugins.Access) {
	if a.Object.Buffer != nil {
		ms.markerFor(a).access(a)
	}
}

func (ms *markers) series(s *plugins.Series) {
	if s.Object.Buffer == nil || len(s.Offsets) == 0 {
		return
	}
	a := plugins.Access{Event: s.Event, Object: s.Object, Read: s.Site.Reads, Write: s.Site.Writes, Size: s.Size}
	ms.markerFor(&a).series(s)
}

func (ms *markers) markerFor(a *plugins.Access) *marker {
	key := recordKey{object: a.Object, mode: ModeOf(a), site: a.Site}
	if ms.footprint.FindsFlags && (a.Atomic || a.Site.Volatile) {
		key.mode = flagModeOf(a)
	}
	if missing := a.Object.ID + 1 - len(ms.byObject); missing > 0 {
		ms.byObject = append(ms.byObject, make([][modeCount]*marker, missing)...)
	}
	last := &ms.byObject[a.Object.ID][key.mode]
	switch {
	case ms.footprint.BySite:
		return ms.markerOfSite(key)
	case *last == nil || (*last).object != a.Object:
		*last = ms.newMarker(key)
	case a.Site.ID < (*last).firstSite.ID:
		(*last).firstSite = a.Site
		ms.footprint.recordFor(key)
	}
	return *last
}

func flagModeOf(a *plugins.Access) Mode {
	mode := ModeOf(a)
	if a.Site.RelaxedIn.Has(memory.Global) {
		mode |= Atomic
	}
	loopWaitsOnIt := a.Site.RelaxedIn.Has(memory.Local)
	if !a.Write && (a.Atomic || loopWaitsOnIt) {
		mode |= Flag
	}
	return mode
}

func (ms *markers) markerOfSite(key recordKey) *marker {
	if ms.byKey == nil {
		ms.byKey = map[recordKey]*marker{}
	}
	m := ms.byKey[key]
	if m == nil {
		m = ms.newMarker(key)
		ms.byKey[key] = m
	}
	return m
}

func (ms *markers) newMarker(key recordKey) *marker {
	m := &marker{record: ms.footprint.recordFor(key), object: key.object, firstSite: key.site}
	ms.all = append(ms.all, m)
	return m
}

func (ms *markers) flush(*workitem.Batch) {
	for _, m := range ms.all {
		if !m.reached.Empty() {
			m.flush()
			ms.footprint.extend(m.record, m.reached)
			m.reached = Range{}
		}
	}
}

// A marker adds one runner's accesses to a record. Its ranges are offsets in the root.
type marker struct {
	record    *record
	object    *plugins.Object
	firstSite *plugins.Site
	pending   box   // touched, and not yet marked
	covered   Range // known to be marked
	reached   Range // holds all that this batch has touched
	work      int64 // ranges marked since covered was last tested
}

func (m *marker) access(a *plugins.Access) {
	span := Range{m.record.offset + a.Low, m.record.offset + a.High}
	if !m.reach(span) {
		return
	}
	switch {
	case a.High-a.Low == a.Size:
		m.add(box{row: span})
	case a.Column != nil:
		m.addColumn(a)
	case *a.Lanes == a.Batch.All:
		m.addBox(a)
	default:
		m.addLanes(a)
	}
	m.learnCovered(span)
}

func (m *marker) series(s *plugins.Series) {
	start := m.record.offset
	span := Range{start + int64(slices.Min(s.Offsets)), start + int64(slices.Max(s.Offsets)) + s.Size}
	if m.reach(span) {
		m.record.bytes.addEach(start, s.Offsets, s.Size)
		m.work += int64(len(s.Offsets))
		m.learnCovered(span)
	}
}

// reach takes in the span of an access, and reports whether any of it may be unmarked.
func (m *marker) reach(span Range) bool {
	if m.covered.contains(span) {
		return false
	}
	if m.reached.Empty() {
		m.reached = span
	}
	m.reached = m.reached.hull(span)
	return true
}

// learnCovered tests whether a span is all marked, once marking has cost as much as that test can.
func (m *marker) learnCovered(span Range) {
	if m.work*lineBytes < span.End-span.Start {
		return
	}
	m.work = 0
	if !m.record.bytes.covers(span) {
		return
	}
	if span.adjoins(m.covered) {
		span = span.hull(m.covered)
	}
	m.covered = span
}

// A box is a row of bytes that repeats along some axes.
type box struct {
	row  Range
	axes [len(workitem.Strides{})]axis // those in use come first
}

type axis struct{ stride, count int64 }

func (m *marker) add(b box) {
	if b.row.adjoins(m.pending.row) && b.axes == m.pending.axes {
		m.pending.row = m.pending.row.hull(b.row)
		return
	}
	m.flush()
	m.pending = b
}

func (m *marker) flush() {
	m.mark(m.pending.row, m.pending.axes[:])
	m.pending = box{}
}

func (m *marker) mark(row Range, axes []axis) {
	if len(axes) == 0 || axes[0].count == 0 {
		m.record.bytes.add(row)
		m.work++
		return
	}
	for range axes[0].count {
		m.mark(row, axes[1:])
		row.Start += axes[0].stride
		row.End += axes[0].stride
	}
}

// addColumn adds an irregular access.
func (m *marker) addColumn(a *plugins.Access) {
	for low, high := range a.Lanes.Spans() {
		m.record.bytes.addEach(m.record.offset+a.Base, a.Column[low:high], a.Size)
		m.work += int64(high - low)
	}
}

// addLanes adds an affine access by some of the lanes of a batch.
func (m *marker) addLanes(a *plugins.Access) {
	contiguous := a.Strides == a.Batch.Linear(a.Size)
	var run Range
	for low, high := range a.Lanes.Spans() {
		if contiguous {
			start := m.record.offset + a.Offset(low)
			m.addRow(Range{start, start + int64(high-low)*a.Size})
			continue
		}
		for lane := low; lane < high; lane++ {
			start := m.record.offset + a.Offset(lane)
			if start < run.Start || start > run.End {
				m.record.bytes.add(run)
				run = Range{start, start}
			}
			run.End = max(run.End, start+a.Size)
		}
		m.work += int64(high - low)
	}
	m.record.bytes.add(run)
}

// addRow marks a short row at once, since it is seldom worth joining to the next.
func (m *marker) addRow(row Range) {
	if row.End-row.Start >= lineBytes {
		m.add(box{row: row})
		return
	}
	m.record.bytes.add(row)
	m.work++
}

// addBox adds an affine access by all the lanes of a batch.
func (m *marker) addBox(a *plugins.Access) {
	batch := a.Batch
	counts := [...]int64{int64(batch.Size[0]), int64(batch.Size[1]), int64(batch.Size[2]), int64(batch.Groups)}
	low, _ := batch.Extremes(&a.Strides)
	start := m.record.offset + a.Base + low
	b := box{row: Range{start, start + a.Size}}
	used := 0
	for d, count := range counts {
		stride := max(a.Strides[d], -a.Strides[d])
		if stride <= b.row.End-b.row.Start {
			b.row.End += stride * (count - 1)
		} else if count > 1 {
			b.axes[used] = axis{stride, count}
			used++
		}
	}
	m.add(b)
}
