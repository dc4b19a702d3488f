package order

import (
	"iter"
	"math/bits"
	"sync/atomic"
)

const pageBytes = 16 << 10

type page [pageBytes / 64]atomic.Uint64

// A footprint gathers the bytes of an object that a task touches, in any order and from many
// goroutines. It keeps a bit for each byte of the pages that were touched.
type footprint struct {
	size  int64
	pages []atomic.Pointer[page]
}

// newFootprint returns an empty footprint on an object of size bytes.
func newFootprint(size int64) *footprint {
	return &footprint{size, make([]atomic.Pointer[page], (size+pageBytes-1)/pageBytes)}
}

// words yields the first byte of r in each word of the bitmap, with r's bits in that word.
func (f *footprint) words(r Range) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		for at, end := max(r.Start, 0), min(r.End, f.size); at < end; {
			n := min(64-at%64, end-at)
			if !yield(at, ^uint64(0)>>(64-n)<<(at%64)) {
				return
			}
			at += n
		}
	}
}

// Add marks the bytes of r that lie in the object.
func (f *footprint) Add(r Range) {
	for at, mask := range f.words(r) {
		slot := &f.pages[at/pageBytes]
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, new(page))
		}
		if word := &slot.Load()[at%pageBytes/64]; word.Load()&mask != mask {
			word.Or(mask)
		}
	}
}

func (f *footprint) covers(r Range) bool {
	for at, mask := range f.words(r) {
		if p := f.pages[at/pageBytes].Load(); p == nil || p[at%pageBytes/64].Load()&mask != mask {
			return false
		}
	}
	return true
}

// Ranges returns the marked bytes, moved up by offset.
func (f *footprint) Ranges(offset int64) Ranges {
	var ranges Ranges
	for i := range f.pages {
		p := f.pages[i].Load()
		if p == nil {
			continue
		}
		for w := range p {
			at := offset + int64(i)*pageBytes + int64(w)*64
			for word := p[w].Load(); word != 0; {
				gap := bits.TrailingZeros64(word)
				run := bits.TrailingZeros64(^(word >> gap))
				ranges = ranges.Append(Range{at + int64(gap), at + int64(gap+run)})
				at += int64(gap + run)
				word >>= gap + run
			}
		}
	}
	return ranges
}
