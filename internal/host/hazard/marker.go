package hazard

import (
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Every launch of a host program is recorded, so an access has to cost little. One that lies in
// bytes known to be marked is dropped, an affine one is marked a row at a time, and only an
// irregular one lane by lane. Ranges that adjoin are joined before they reach the shared bitmap.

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

func (ms *markers) markerFor(a *plugins.Access) *marker {
	key := recordKey{object: a.Object, mode: ModeOf(a), site: a.Site}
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
	pending   Range // touched, and not yet marked
	covered   Range // known to be marked
	reached   Range // holds all that this batch has touched
	work      int64 // ranges marked since covered was last tested
}

func (m *marker) access(a *plugins.Access) {
	span := Range{m.record.offset + a.Low, m.record.offset + a.High}
	if m.covered.contains(span) {
		return
	}
	if m.reached.Empty() {
		m.reached = span
	}
	m.reached = m.reached.hull(span)
	switch {
	case a.High-a.Low == a.Size:
		m.add(span)
	case a.Column == nil && *a.Lanes == a.Batch.All:
		m.addBox(a)
	default:
		m.addLanes(a)
	}
	m.learnCovered(span)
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

func (m *marker) add(r Range) {
	if r.adjoins(m.pending) {
		m.pending = m.pending.hull(r)
		return
	}
	m.flush()
	m.pending = r
}

func (m *marker) flush() {
	m.record.bytes.add(m.pending)
	m.pending = Range{}
	m.work++
}

func (m *marker) addLanes(a *plugins.Access) {
	contiguous := a.Column == nil && a.Strides == a.Batch.Linear(a.Size)
	for low, high := range a.Lanes.Spans() {
		if contiguous {
			start := m.record.offset + a.Offset(low)
			m.add(Range{start, start + int64(high-low)*a.Size})
			continue
		}
		for lane := low; lane < high; lane++ {
			start := m.record.offset + a.Offset(lane)
			m.add(Range{start, start + a.Size})
		}
	}
}

// An axis is a direction in which an affine access repeats.
type axis struct{ stride, count int64 }

// addBox adds an affine access by all the lanes of a batch.
func (m *marker) addBox(a *plugins.Access) {
	b := a.Batch
	counts := [...]int64{int64(b.Size[0]), int64(b.Size[1]), int64(b.Size[2]), int64(b.Groups)}
	low, _ := b.Extremes(&a.Strides)
	row := Range{m.record.offset + a.Base + low, m.record.offset + a.Base + low + a.Size}
	axes := make([]axis, 0, len(counts))
	for d, count := range counts {
		stride := max(a.Strides[d], -a.Strides[d])
		if stride <= row.End-row.Start {
			row.End += stride * (count - 1)
		} else if count > 1 {
			axes = append(axes, axis{stride, count})
		}
	}
	m.addRows(row, axes)
}

func (m *marker) addRows(row Range, axes []axis) {
	if len(axes) == 0 {
		m.add(row)
		return
	}
	outer, inner := axes[len(axes)-1], axes[:len(axes)-1]
	for range outer.count {
		m.addRows(row, inner)
		row.Start += outer.stride
		row.End += outer.stride
	}
}
