package hazard

import (
	"iter"
	"math/bits"
	"sync/atomic"
)

const (
	pageBytes = 16 << 10
	wordBytes = 64 // that one word of a page stands for
)

type page [pageBytes / wordBytes]atomic.Uint64

// A byteSet gathers the bytes of an object that a task touches, in any order and from many
// goroutines. It keeps a bit for each byte of the pages that were touched.
type byteSet struct {
	size  int64
	pages []atomic.Pointer[page]
}

// newByteSet returns an empty set on an object of size bytes.
func newByteSet(size int64) *byteSet {
	return &byteSet{size, make([]atomic.Pointer[page], (size+pageBytes-1)/pageBytes)}
}

// words yields the first byte of r in each word of the bitmap, with r's bits in that word.
func (s *byteSet) words(r Range) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		end := min(r.End, s.size)
		for at := max(r.Start, 0); at < end; {
			n := min(wordBytes-at%wordBytes, end-at)
			lowBits := ^uint64(0) >> (wordBytes - n)
			if !yield(at, lowBits<<(at%wordBytes)) {
				return
			}
			at += n
		}
	}
}

// add marks the bytes of r that lie in the object.
func (s *byteSet) add(r Range) {
	for at, mask := range s.words(r) {
		slot := &s.pages[at/pageBytes]
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, new(page))
		}
		if word := &slot.Load()[at%pageBytes/wordBytes]; word.Load()&mask != mask {
			word.Or(mask)
		}
	}
}

func (s *byteSet) covers(r Range) bool {
	for at, mask := range s.words(r) {
		if p := s.pages[at/pageBytes].Load(); p == nil || p[at%pageBytes/wordBytes].Load()&mask != mask {
			return false
		}
	}
	return true
}

// ranges returns the marked bytes, moved up by offset.
func (s *byteSet) ranges(offset int64) Ranges {
	var ranges Ranges
	for i := range s.pages {
		p := s.pages[i].Load()
		if p == nil {
			continue
		}
		for w := range p {
			at := offset + int64(i)*pageBytes + int64(w)*wordBytes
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
