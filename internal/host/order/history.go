package order

import (
	"slices"
	"sort"
)

// Range is the bytes from Start up to End.
type Range struct{ Start, End int64 }

// Ranges is a set of bytes, as ranges that ascend and do not overlap.
type Ranges []Range

// Append adds a range that starts no earlier than the last one does.
func (rs Ranges) Append(r Range) Ranges {
	if n := len(rs); n > 0 && r.Start <= rs[n-1].End {
		rs[n-1].End = max(rs[n-1].End, r.End)
		return rs
	}
	return append(rs, r)
}

// Intersect returns the bytes that are in both sets.
func (rs Ranges) Intersect(other Ranges) Ranges {
	var both Ranges
	for len(rs) > 0 && len(other) > 0 {
		if r := (Range{max(rs[0].Start, other[0].Start), min(rs[0].End, other[0].End)}); r.Start < r.End {
			both = both.Append(r)
		}
		if rs[0].End < other[0].End {
			rs = rs[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

// Size returns the number of bytes in the set.
func (rs Ranges) Size() (size int64) {
	for _, r := range rs {
		size += r.End - r.Start
	}
	return size
}

// Mode is how bytes are accessed.
type Mode uint8

// The modes. Atomic combines with either of the others.
const (
	Read Mode = iota
	Write
	Atomic
)

// Writes reports whether the mode changes bytes.
func (m Mode) Writes() bool { return m&Write != 0 }

// Conflicts reports whether accesses in the two modes race unless they are ordered.
func (m Mode) Conflicts(other Mode) bool { return (m | other).Writes() && m&other&Atomic == 0 }

// Access is one task's use of an object in one mode. By is whatever the caller needs to name it.
type Access[T any] struct {
	Task *Task
	Mode Mode
	By   T
}

// Conflict is an earlier access that nothing orders before a new one, with the bytes they share.
type Conflict[T any] struct {
	Access[T]
	Bytes Ranges
}

// History remembers who touched the bytes of one object. The zero History is empty.
type History[T any] struct {
	trails []trail[T]
}

// A trail is the last access of one chain, in one mode, to each byte. A task that does not follow
// an earlier access of the chain does not follow the last one either, so that is all to keep.
type trail[T any] struct {
	last  stamp
	mode  Mode
	spans []span[T] // ascending
}

type span[T any] struct {
	Range
	access *Access[T]
}

// Touch records an access by the task that started last, and returns its conflicts.
func (h *History[T]) Touch(access Access[T], bytes Ranges) []Conflict[T] {
	if len(bytes) == 0 {
		return nil
	}
	h.trails = slices.DeleteFunc(h.trails, func(t trail[T]) bool { return t.last.isSettled() })
	var conflicts []Conflict[T]
	own := -1
	for i := range h.trails {
		t := &h.trails[i]
		if t.last.chain == access.Task.chain && t.mode == access.Mode {
			own = i
		} else if horizon := access.Task.horizon(t.last.chain); horizon < t.last.position && t.mode.Conflicts(access.Mode) {
			conflicts = t.appendConflicts(conflicts, bytes, horizon)
		}
	}
	if own < 0 {
		own = len(h.trails)
		h.trails = append(h.trails, trail[T]{mode: access.Mode})
	}
	h.trails[own].record(&access, bytes)
	return conflicts
}

// overlapping returns the bounds of the spans that share a byte with r.
func (t *trail[T]) overlapping(r Range) (from, to int) {
	from = sort.Search(len(t.spans), func(i int) bool { return t.spans[i].End > r.Start })
	to = sort.Search(len(t.spans), func(i int) bool { return t.spans[i].Start >= r.End })
	return from, to
}

func (t *trail[T]) appendConflicts(conflicts []Conflict[T], bytes Ranges, horizon uint64) []Conflict[T] {
	index := map[*Access[T]]int{}
	for _, r := range bytes {
		from, to := t.overlapping(r)
		for _, s := range t.spans[from:to] {
			if s.access.Task.position <= horizon {
				continue
			}
			i, seen := index[s.access]
			if !seen {
				i = len(conflicts)
				index[s.access] = i
				conflicts = append(conflicts, Conflict[T]{Access: *s.access})
			}
			conflicts[i].Bytes = conflicts[i].Bytes.Append(Range{max(r.Start, s.Start), min(r.End, s.End)})
		}
	}
	return conflicts
}

func (t *trail[T]) record(access *Access[T], bytes Ranges) {
	t.last = access.Task.stamp
	from, to := t.overlapping(Range{bytes[0].Start, bytes[len(bytes)-1].End})
	old := t.spans[from:to]
	merged := make([]span[T], 0, 4)
	for _, r := range bytes {
		for len(old) > 0 && old[0].Start < r.End {
			s := &old[0]
			if s.Start < r.Start {
				merged = append(merged, span[T]{Range{s.Start, min(s.End, r.Start)}, s.access})
			}
			if s.End > r.End {
				s.Start = r.End
				break
			}
			old = old[1:]
		}
		merged = append(merged, span[T]{r, access})
	}
	t.spans = slices.Replace(t.spans, from, to, append(merged, old...)...)
	if len(t.spans) > maxSpans {
		t.spans = slices.DeleteFunc(t.spans, func(s span[T]) bool { return s.access.Task.isSettled() })
	}
	if len(t.spans) > maxSpans {
		t.spans = slices.Clone(t.spans[:maxSpans/2])
		access.Task.graph.incomplete = true
	}
}
