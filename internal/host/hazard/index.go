package hazard

import (
	"math/bits"
	"sort"
)

// An index finds the trails that an access may conflict with, in a history that has too many to try
// each. It is a segment tree over the object's lines, for each mode. An access leaves a mark in the
// largest cells that it fills, and a search looks at the cells that it overlaps.
//
// Many marks in one cell are either races, of which a few are enough, or are ordered before the
// search. A cell remembers which were, so that the tasks which come after need not look again.
type index[T any] struct {
	whole  Range // a power of two of lines, which holds the object
	roots  [modeCount]*cell[T]
	trails map[trailKey]*trail[T]
	// room is how many more chunks it takes before it is built anew, without what no longer counts.
	room int
	// These number the searches, and their visits to cells.
	searches, visits uint64
}

type trailKey struct {
	chain *chain
	mode  Mode
}

type cell[T any] struct {
	low, high *cell[T]
	marks     []mark[T]
	// orderedBefore follows marks[:ordered].
	orderedBefore *Task
	ordered       int
}

// A mark says that a trail may have touched a cell, no later than at a position in its chain.
type mark[T any] struct {
	trail    *trail[T]
	position uint64
}

func newIndex[T any](trails []*trail[T], objectSize int64) *index[T] {
	x := &index[T]{
		whole:  Range{0, lineBytes << bits.Len64(uint64(objectSize/lineBytes))},
		trails: make(map[trailKey]*trail[T], len(trails)),
	}
	chunks := 0
	for _, t := range trails {
		t.search, t.visit = 0, 0
		chunks += t.chunks
		for _, e := range t.entries {
			x.add(t, e)
		}
	}
	x.room = chunks + shortList
	return x
}

func (x *index[T]) add(t *trail[T], e entry[T]) {
	x.trails[t.key()] = t
	x.room -= len(e.bytes.chunks)
	x.roots[t.mode] = x.roots[t.mode].add(x.whole, e.bytes.chunks, mark[T]{t, e.Task.position})
}

// halves splits a cell's range, and the chunks that overlap it.
func halves(r Range, chunks []chunk) (low, high Range, lowChunks, highChunks []chunk) {
	middle := (r.Start + r.End) / 2
	first := sort.Search(len(chunks), func(i int) bool { return chunks[i].End > middle })
	end := first
	if end < len(chunks) && chunks[end].Start < middle {
		end++
	}
	return Range{r.Start, middle}, Range{middle, r.End}, chunks[:end], chunks[first:]
}

// add marks the cells of a range for the chunks that overlap it, and returns c or, for nil, a new cell.
func (c *cell[T]) add(r Range, chunks []chunk, m mark[T]) *cell[T] {
	if len(chunks) == 0 {
		return c
	}
	if c == nil {
		c = &cell[T]{}
	}
	isLine := r.End-r.Start == lineBytes
	isFilled := chunks[0].Start < r.Start+lineBytes && chunks[0].End > r.End-lineBytes
	if isLine || isFilled {
		c.marks = append(c.marks, m)
		return c
	}
	low, high, lowChunks, highChunks := halves(r, chunks)
	c.low = c.low.add(low, lowChunks, m)
	c.high = c.high.add(high, highChunks, m)
	return c
}

// A search offers each trail once that may have touched some bytes, out of a task's sight.
type search[T any] struct {
	*index[T]
	task  *Task
	offer func(*trail[T]) (wantsMore bool)
}

// search looks among the modes that a test picks, and reports whether it got to the end.
func (x *index[T]) search(task *Task, bytes Set, picks func(Mode) bool, offer func(*trail[T]) bool) bool {
	x.searches++
	s := search[T]{x, task, offer}
	for mode, root := range x.roots {
		if root != nil && picks(Mode(mode)) && !s.descend(root, x.whole, bytes.chunks) {
			return false
		}
	}
	return true
}

func (s search[T]) descend(c *cell[T], r Range, chunks []chunk) bool {
	if c == nil || len(chunks) == 0 {
		return true
	}
	if len(c.marks) > 0 && !s.visit(c) {
		return false
	}
	low, high, lowChunks, highChunks := halves(r, chunks)
	return s.descend(c.low, low, lowChunks) && s.descend(c.high, high, highChunks)
}

// visit offers the trails of a cell, the latest first. It also sorts out the marks that it passes.
func (s search[T]) visit(c *cell[T]) bool {
	s.visits++
	if c.orderedBefore == nil || !s.task.inherits(c.orderedBefore) {
		c.ordered = 0
	}
	c.orderedBefore = s.task
	for i := len(c.marks) - 1; i >= c.ordered; {
		t := c.marks[i].trail
		at := stamp{t.last.chain, c.marks[i].position}
		switch {
		case at.isSettled() || t.visit == s.visits:
			last := len(c.marks) - 1
			c.marks[i] = c.marks[last]
			c.marks = c.marks[:last]
		case at == *s.task.stamp:
		case s.task.reaches(at):
			c.marks[i], c.marks[c.ordered] = c.marks[c.ordered], c.marks[i]
			c.ordered++
			continue
		default:
			t.visit = s.visits
			c.marks[i].position = t.last.position // so that it stands for the trail's other marks here
			if !s.offerOnce(t) {
				return false
			}
		}
		i--
	}
	return true
}

func (s search[T]) offerOnce(t *trail[T]) (wantsMore bool) {
	if t.search == s.searches {
		return true
	}
	t.search = s.searches
	return s.offer(t)
}
