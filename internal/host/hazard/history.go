package hazard

import (
	"slices"
	"sort"
)

// Access is one task's use of an object in one mode. By is whatever the caller needs to name it.
type Access[T any] struct {
	Task *Task
	Mode Mode
	By   T
}

// A conflict is an earlier access that nothing orders before a new one, with the bytes they share.
type conflict[T any] struct {
	Access[T]
	bytes Ranges
}

// A history remembers who touched the bytes of one object. The zero history is empty.
type history[T any] struct {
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

// touch records an access by the task that started last, and returns its conflicts.
func (h *history[T]) touch(access Access[T], bytes Ranges) []conflict[T] {
	if len(bytes) == 0 {
		return nil
	}
	h.trails = slices.DeleteFunc(h.trails, func(t trail[T]) bool { return t.last.isSettled() })
	var conflicts []conflict[T]
	own := -1
	for i := range h.trails {
		t := &h.trails[i]
		if t.last.chain == access.Task.chain && t.mode == access.Mode {
			own = i
			continue
		}
		horizon := access.Task.horizon(t.last.chain)
		if horizon < t.last.position && t.mode.Conflicts(access.Mode) {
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

// appendConflicts adds the trail's accesses to some bytes, by tasks past a position in its chain.
func (t *trail[T]) appendConflicts(conflicts []conflict[T], bytes Ranges, horizon uint64) []conflict[T] {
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
				conflicts = append(conflicts, conflict[T]{Access: *s.access})
			}
			conflicts[i].bytes = conflicts[i].bytes.Append(r.Intersect(s.Range))
		}
	}
	return conflicts
}

// record makes an access the last one to some bytes, cutting the spans that it covers.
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
