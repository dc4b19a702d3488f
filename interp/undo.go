package interp

import (
	"cmp"
	"iter"
	"math/bits"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

const undoPageSize = 512

// An undoLog holds what the bytes of buffers were before a run first wrote them. It puts back only
// those that were written, since others may own their neighbours.
type undoLog struct {
	buffers map[*memory.Object]*undoBuffer // by root
	last    *undoBuffer
}

type undoBuffer struct {
	root   *memory.Object
	object *plugins.Object // through which it was first written
	pages  map[int64]*undoPage
	// The page that was written last:
	lastStart int64
	last      *undoPage
}

type undoPage struct {
	shadow  *[undoPageSize]byte // nil if it had none
	written [undoPageSize / 64]uint64
	data    [undoPageSize]byte
}

// keep is called before some bytes of a buffer's binding change.
func (u *undoLog) keep(b *binding, at, size int64) {
	root, start := b.object.Buffer.Root()
	buffer := u.bufferOf(root, b.object)
	for at, end := start+at, start+at+size; at < end; {
		inside, run := at%undoPageSize, min(64-at%64, end-at)
		buffer.page(at - inside).written[inside/64] |= ^uint64(0) >> (64 - run) << (inside % 64)
		at += run
	}
}

// keepReach is keep for the lanes of an access.
func (u *undoLog) keepReach(b *binding, x *reach, size int64, set *alu.LaneSet) {
	if b.object.Buffer == nil {
		return
	}
	if row := x.alu.Batch.Linear(size); x.column == nil && set.Dense() && x.strides.Equal(&row) {
		u.keep(b, x.offset(set.First), int64(set.Count)*size)
		return
	}
	for lane := range set.All() {
		u.keep(b, x.offset(lane), size)
	}
}

func (u *undoLog) bufferOf(root *memory.Object, through *plugins.Object) *undoBuffer {
	if u.last != nil && u.last.root == root {
		return u.last
	}
	if u.buffers == nil {
		u.buffers = map[*memory.Object]*undoBuffer{}
	}
	if u.buffers[root] == nil {
		u.buffers[root] = &undoBuffer{root: root, object: through, pages: map[int64]*undoPage{}}
	}
	u.last = u.buffers[root]
	return u.last
}

func (b *undoBuffer) page(start int64) *undoPage {
	if b.last != nil && start == b.lastStart {
		return b.last
	}
	page := b.pages[start]
	if page == nil {
		page = &undoPage{}
		copy(page.data[:], b.root.Bytes()[start:])
		if shadow := b.root.ShadowIfAny(); shadow != nil {
			page.shadow = new([undoPageSize]byte)
			copy(page.shadow[:], shadow[start:])
		}
		b.pages[start] = page
	}
	b.lastStart, b.last = start, page
	return page
}

// spans yields each run of written bytes, as its first and one past its last.
func (p *undoPage) spans() iter.Seq2[int64, int64] {
	return func(yield func(int64, int64) bool) {
		for i, word := range p.written {
			for ; word != 0; word &= word + word&-word {
				first := bits.TrailingZeros64(word)
				low := int64(64*i + first)
				if !yield(low, low+int64(bits.TrailingZeros64(^(word>>first)))) {
					return
				}
			}
		}
	}
}

// undo puts the bytes back, and leaves in the log what the run made of them.
func (u *undoLog) undo() {
	for root, buffer := range u.buffers {
		if root.Released() {
			continue
		}
		data, shadow := root.Bytes(), root.ShadowIfAny()
		lowest := root.Size()
		for start, page := range buffer.pages {
			page.exchange(&page.data, data[start:])
			if shadow != nil {
				page.shadow = cmp.Or(page.shadow, new([undoPageSize]byte))
				page.exchange(page.shadow, shadow[start:])
			}
			lowest = min(lowest, start)
		}
		if shadow != nil {
			root.Reconsider(lowest)
		}
	}
}

func (p *undoPage) exchange(kept *[undoPageSize]byte, memory []byte) {
	before := *kept
	for low, high := range p.spans() {
		copy(kept[low:high], memory[low:])
		copy(memory[low:high], before[low:])
	}
}

// A difference is a defined byte that two runs left with other values.
type difference struct {
	object *plugins.Object
	offset int64
}

// firstDifference compares memory with what the run that was undone had made of it.
func (u *undoLog) firstDifference() (first difference, found bool) {
	for root, buffer := range u.buffers {
		if root.Released() {
			continue
		}
		_, origin := buffer.object.Buffer.Root()
		for start, page := range buffer.pages {
			at, differs := page.firstDifference(root.Bytes()[start:])
			here := difference{buffer.object, start + at - origin}
			isEarlier := !found || cmp.Or(cmp.Compare(here.object.ID, first.object.ID), cmp.Compare(here.offset, first.offset)) < 0
			if differs && isEarlier {
				first, found = here, true
			}
		}
	}
	return first, found
}

func (p *undoPage) firstDifference(data []byte) (at int64, found bool) {
	for low, high := range p.spans() {
		for at := low; at < high; at++ {
			if data[at] != p.data[at] && (p.shadow == nil || p.shadow[at] == 0) {
				return at, true
			}
		}
	}
	return 0, false
}
