package race

import (
	"iter"
	"math/bits"
)

// pageWords is the size of a bitmap's pages.
const pageWords = 512

// A bitmap is a set of numbers that takes memory only near its members.
type bitmap struct {
	pages [][]uint64
	words int64 // that it has room for
}

// A word is some of the numbers from 64*index on.
type word struct {
	index int64
	mask  uint64
}

func newBitmap(size int64) bitmap { return bitmap{words: size/64 + 1} }

func (b *bitmap) isEmpty() bool { return b.pages == nil }

// at returns the members among 64 numbers.
func (b *bitmap) at(index int64) uint64 {
	if page := b.pages[uint64(index)/pageWords]; page != nil {
		return page[uint64(index)%pageWords]
	}
	return 0
}

func (b *bitmap) has(n int64) bool { return b.at(n>>6)>>(n&63)&1 != 0 }

// hasAny reports whether there is a member from low up to high.
func (b *bitmap) hasAny(low, high int64) bool {
	for index := low >> 6; index <= (high-1)>>6; index++ {
		if b.pages[index/pageWords] == nil {
			index |= pageWords - 1
		} else if b.at(index)&spanMask(index, low, high) != 0 {
			return true
		}
	}
	return false
}

// misses reports whether a set of lines, where nil stands for all, has none of some bytes.
func (b *bitmap) misses(low, high int64) bool {
	return b != nil && !b.hasLineOf(low, high)
}

func (b *bitmap) hasLineOf(low, high int64) bool {
	first, last := low>>lineShift, (high-1)>>lineShift
	if first == last { // as for most single accesses
		return b.has(first)
	}
	return b.hasAny(first, last+1)
}

// spanMask returns the numbers of a word that lie from low up to high.
func spanMask(index, low, high int64) uint64 {
	mask := ^uint64(0) << uint64(max(low-64*index, 0))
	return mask & (^uint64(0) >> uint64(max(64*index+64-high, 0)))
}

// add returns how many of the numbers are new.
func (b *bitmap) add(words []word, s *store) (fresh int64) {
	if b.pages == nil && len(words) > 0 {
		b.pages = make([][]uint64, (b.words+pageWords-1)/pageWords)
	}
	pages := b.pages
	for _, w := range words {
		page := pages[uint64(w.index)/pageWords]
		if page == nil {
			page = zeroed[uint64](s, int(min(b.words, pageWords)))
			pages[uint64(w.index)/pageWords] = page
		}
		members := &page[uint64(w.index)%pageWords]
		fresh += int64(bits.OnesCount64(w.mask &^ *members))
		*members |= w.mask
	}
	return fresh
}

// appendCommon appends those of some numbers that are members.
func (b *bitmap) appendCommon(common, words []word) []word {
	if b.isEmpty() {
		return common
	}
	for _, w := range words {
		if both := b.at(w.index) & w.mask; both != 0 {
			common = append(common, word{w.index, both})
		}
	}
	return common
}

// eachPage yields the members a page at a time, in a list that is valid until the next.
func (b *bitmap) eachPage() iter.Seq[[]word] {
	return func(yield func([]word) bool) {
		var words []word
		for i, page := range b.pages {
			words = words[:0]
			for j, mask := range page {
				if mask != 0 {
					words = append(words, word{int64(i*pageWords + j), mask})
				}
			}
			if len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

// appendSpan appends the numbers from low up to high.
func appendSpan(words []word, low, high int64) []word {
	w, last := word{low >> 6, ^uint64(0) << (low & 63)}, (high-1)>>6
	for ; w.index < last; w = (word{w.index + 1, ^uint64(0)}) {
		words = append(words, w)
	}
	w.mask &= ^uint64(0) >> (-high & 63)
	return append(words, w)
}

// eachSpan visits each run of numbers within a word, as its first and one past its last.
func (w word) eachSpan(visit func(low, high int64)) {
	for mask := w.mask; mask != 0; mask &= mask + mask&-mask {
		first := bits.TrailingZeros64(mask)
		low := 64*w.index + int64(first)
		visit(low, low+int64(bits.TrailingZeros64(^(mask>>first))))
	}
}
