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

// An entry is an access with its bytes or, as a conflict, with those that it shares with a new one.
type entry[T any] struct {
	Access[T]
	bytes Set
}

// A history remembers who touched the bytes of one object.
type history[T any] struct {
	size   int64 // of the object
	trails []*trail[T]
	index  *index[T] // nil while they are few
}

// A trail is the accesses of one chain in one mode. A task that does not follow an earlier access
// of the chain does not follow a later one either, so only the last to each byte counts. Most
// accesses are settled before anything is compared with them, so they are merely listed, and the
// bytes that no longer count are dropped whenever the list has doubled.
type trail[T any] struct {
	last    stamp
	mode    Mode
	entries []entry[T] // oldest first
	chunks  int        // in entries
	limit   int        // of chunks, past which it is compacted
	// union holds the bytes of entries[:united], and perhaps more. It spares a search of a long list.
	union  *bitmap
	united int
	// These are the last search of the index, and its last visit to a cell, that came upon the trail.
	search, visit uint64
}

// shortList is how many entries are not worth compacting, or keeping a union of.
const shortList = 64

const (
	// fewTrails is how many are not worth an index.
	fewTrails = 32
	// maxRivals is how many chains an access is found to race with, where there is an index. Without
	// a limit, tasks that all race with one another would take quadratic time.
	maxRivals = 8
)

// touch records an access by the task that started last, and returns its conflicts, or some of them.
func (h *history[T]) touch(access Access[T], bytes Set) (conflicts []entry[T], isAll bool) {
	if bytes.Empty() {
		return nil, true
	}
	h.prune()
	conflicts, isAll = h.unordered(access.Task, bytes, access.Mode.Conflicts)
	own := h.trailOf(access)
	own.record(entry[T]{access, bytes}, h.size)
	if h.index != nil {
		h.index.add(own, entry[T]{access, bytes})
	}
	return conflicts, isAll
}

// prune drops the settled trails, and indexes the rest if they are many.
func (h *history[T]) prune() {
	if h.index != nil && h.index.room > 0 {
		return
	}
	h.trails = slices.DeleteFunc(h.trails, func(t *trail[T]) bool { return t.last.isSettled() })
	h.index = nil
	if len(h.trails) > fewTrails {
		h.index = newIndex(h.trails, h.size)
	}
}

// trailOf returns the trail that an access continues, or else a new one.
func (h *history[T]) trailOf(access Access[T]) *trail[T] {
	key := trailKey{access.Task.chain, access.Mode}
	if h.index == nil {
		if i := slices.IndexFunc(h.trails, func(t *trail[T]) bool { return t.key() == key }); i >= 0 {
			return h.trails[i]
		}
	} else if t := h.index.trails[key]; t != nil {
		return t
	}
	t := &trail[T]{mode: access.Mode, limit: shortList}
	h.trails = append(h.trails, t)
	return t
}

// unordered returns the accesses to some bytes that a task does not follow, in the modes that a test
// picks. If those are of very many chains, it returns only some.
func (h *history[T]) unordered(task *Task, bytes Set, picks func(Mode) bool) (found []entry[T], isAll bool) {
	rivals := 0
	compare := func(t *trail[T]) (wantsMore bool) {
		if shared := t.after(task.horizon(t.last.chain), bytes, h.size); shared != nil {
			found = append(found, shared...)
			rivals++
		}
		return rivals < maxRivals
	}
	if h.index != nil {
		isAll = h.index.search(task, bytes, picks, compare)
		return found, isAll
	}
	for _, t := range h.trails {
		if picks(t.mode) {
			compare(t)
		}
	}
	return found, true
}

func (t *trail[T]) key() trailKey { return trailKey{t.last.chain, t.mode} }

// after returns the last accesses to some bytes, of those by tasks past a position in the chain.
func (t *trail[T]) after(horizon uint64, bytes Set, objectSize int64) (found []entry[T]) {
	first := sort.Search(len(t.entries), func(i int) bool { return t.entries[i].Task.position > horizon })
	candidates := t.entries[first:]
	if len(candidates) > shortList {
		t.unite(objectSize)
		bytes = t.union.intersect(bytes)
	}
	for _, e := range slices.Backward(candidates) {
		if bytes.Empty() {
			break
		}
		if shared := e.bytes.Intersect(bytes); !shared.Empty() {
			found = append(found, entry[T]{e.Access, shared})
			bytes = bytes.Subtract(shared)
		}
	}
	slices.Reverse(found)
	return found
}

// unite brings the union up to date.
func (t *trail[T]) unite(objectSize int64) {
	if t.union == nil {
		t.union = newBitmap(objectSize)
	}
	for _, e := range t.entries[t.united:] {
		t.union.addSet(e.bytes)
	}
	t.united = len(t.entries)
}

func (t *trail[T]) record(e entry[T], objectSize int64) {
	t.last = *e.Task.stamp
	t.entries = append(t.entries, e)
	t.chunks += len(e.bytes.chunks)
	switch {
	case len(t.entries) == 1:
		t.limit += 2 * t.chunks
	case t.chunks > t.limit:
		t.compact(objectSize)
	}
}

// compact leaves each byte to the last access of it, unless that is settled.
func (t *trail[T]) compact(objectSize int64) {
	later := newBitmap(objectSize)
	var kept []entry[T]
	t.chunks = 0
	for _, e := range slices.Backward(t.entries) {
		if e.Task.isSettled() {
			break
		}
		e.bytes = e.bytes.Subtract(later.intersect(e.bytes))
		if !e.bytes.Empty() {
			later.addSet(e.bytes)
			kept = append(kept, e)
			t.chunks += len(e.bytes.chunks)
		}
	}
	slices.Reverse(kept)
	t.entries = kept
	t.limit = shortList + 2*t.chunks
	t.union, t.united = nil, 0
}
