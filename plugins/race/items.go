package race

import (
	"iter"
	"slices"

	"github.com/oclsim/oclsim/workitem"
)

// An itemTable holds the clocks of a batch's lanes, for one space. Mostly a whole group fences, and
// one of it makes the atomic access. So neighbouring lanes share an entry, as a span, until an event
// tells them apart. Spans never merge again.
type itemTable struct {
	items  []itemClocks // by lane; only the first of each span's counts. Empty while there are no clocks
	starts workitem.Lanes
}

// An itemSpan is lanes from first up to end that have the same clocks.
type itemSpan struct {
	*itemClocks
	first, end int
}

func (t *itemTable) start(lanes int) {
	t.items = slices.Grow(t.items, lanes)[:lanes]
	t.starts.Add(0)
}

func (t *itemTable) clear() {
	if t.isEmpty() {
		return
	}
	for lane := range t.starts.All() {
		t.items[lane] = itemClocks{}
	}
	*t = itemTable{items: t.items[:0]}
}

func (t *itemTable) isEmpty() bool { return len(t.items) == 0 }

// split makes a lane the first of a span.
func (t *itemTable) split(lane int) {
	if lane < len(t.items) && !t.starts.Has(lane) {
		t.items[lane] = *t.at(lane)
		t.starts.Add(lane)
	}
}

// at returns a lane's clocks, which must not be changed.
func (t *itemTable) at(lane int) *itemClocks { return &t.items[t.starts.Previous(lane)] }

// own returns a lane's clocks, which no other then shares.
func (t *itemTable) own(lane int) *itemClocks {
	t.split(lane)
	t.split(lane + 1)
	return &t.items[lane]
}

// spans yields the clocks of some lanes, which must not be changed.
func (t *itemTable) spans(lanes *workitem.Lanes) iter.Seq[itemSpan] {
	return func(yield func(itemSpan) bool) {
		for first, end := range lanes.Spans() {
			for item := t.at(first); ; item = &t.items[first] {
				next := t.endOfSpan(first, end)
				if !yield(itemSpan{item, first, next}) {
					return
				}
				first = next
				if first == end {
					break
				}
			}
		}
	}
}

func (t *itemTable) endOfSpan(lane, limit int) int {
	if lane+1 == limit || t.starts.Has(lane+1) {
		return lane + 1
	}
	if next := t.starts.Next(lane + 1); next >= 0 {
		return min(next, limit)
	}
	return limit
}

// ownSpans is spans for clocks that no other lanes then share.
func (t *itemTable) ownSpans(lanes *workitem.Lanes) iter.Seq[itemSpan] {
	for first, end := range lanes.Spans() {
		t.split(first)
		t.split(end)
	}
	return t.spans(lanes)
}
