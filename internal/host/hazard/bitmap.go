package hazard

import "sync/atomic"

// A bitmap gathers bytes of an object, in any order and from many goroutines. It has a bit for each
// byte and, so that a long range costs little, a bit for each whole line. Either marks a byte.
type bitmap struct {
	size         int64
	bytes, lines pagedBits
}

// newBitmap returns an empty bitmap for an object of size bytes.
func newBitmap(size int64) *bitmap {
	return &bitmap{size: size, bytes: newPagedBits(size), lines: newPagedBits(size/lineBytes + 1)}
}

// add marks the bytes of r that lie in the object.
func (b *bitmap) add(r Range) {
	r = r.Intersect(Range{0, b.size})
	if r.End-r.Start < lineBytes {
		b.bytes.set(r, wholeLine)
		return
	}
	whole := Range{(r.Start + lineBytes - 1) / lineBytes, r.End / lineBytes}
	if whole.Empty() {
		b.bytes.set(r, wholeLine)
		return
	}
	b.bytes.set(Range{r.Start, whole.Start * lineBytes}, wholeLine)
	b.lines.set(whole, wholeLine)
	b.bytes.set(Range{whole.End * lineBytes, r.End}, wholeLine)
}

// addEach marks size bytes at each of some offsets from a base.
func (b *bitmap) addEach(base int64, offsets []int32, size int64) {
	pattern := wholeLine >> (wordBits - min(size, wordBits))
	for _, offset := range offsets {
		at := base + int64(offset)
		place := uint64(at) % wordBits
		inOneWord := at >= 0 && at+size <= b.size && place+uint64(size) <= wordBits
		if !inOneWord {
			b.add(Range{at, at + size})
		} else if wanted := pattern << place; b.bytes.word(at)&wanted != wanted {
			b.bytes.or(at, wanted)
		}
	}
}

func (b *bitmap) addSet(s Set) {
	for _, c := range s.chunks {
		if c.mask == wholeLine {
			b.add(c.Range)
		} else {
			b.bytes.set(c.Intersect(Range{0, b.size}), c.mask)
		}
	}
}

// stretch returns the mask of the line that holds a byte, and an offset up to which all lines have it.
func (b *bitmap) stretch(at int64) (mask uint64, end int64) {
	const wordOfLines = wordBits * lineBytes
	line := at / lineBytes
	lines := b.lines.word(line)
	switch {
	case lines == wholeLine:
		return wholeLine, at - at%wordOfLines + wordOfLines
	case lines == 0 && b.bytes.pageOf(at) == nil:
		return 0, at - at%wordOfLines + wordOfLines
	case lines>>(line%wordBits)&1 != 0:
		return wholeLine, (line + 1) * lineBytes
	}
	return b.bytes.word(at), (line + 1) * lineBytes
}

// covers reports whether all of a range is marked.
func (b *bitmap) covers(r Range) bool {
	if !(Range{0, b.size}).contains(r) {
		return false
	}
	for at := r.Start; at < r.End; {
		mask, end := b.stretch(at)
		if mask != wholeLine && nextInMask(at, ^mask) < min(end, r.End) {
			return false
		}
		at = end
	}
	return true
}

// intersect returns the bytes of a set that are marked.
func (b *bitmap) intersect(s Set) (marked Set) {
	for _, c := range s.chunks {
		r := c.Intersect(Range{0, b.size})
		for at := r.Start; at < r.End; {
			mask, end := b.stretch(at)
			marked.appendChunk(Range{at, min(end, r.End)}, mask&c.mask)
			at = end
		}
	}
	return marked
}

const (
	wordBits = 64
	pageBits = 16 << 10
)

type page [pageBits / wordBits]atomic.Uint64

// pagedBits is an array of bits that takes memory only for the pages in which one is set.
type pagedBits []atomic.Pointer[page]

func newPagedBits(count int64) pagedBits { return make(pagedBits, (count+pageBits-1)/pageBits) }

func (p pagedBits) pageOf(bit int64) *page { return p[uint64(bit)/pageBits].Load() }

// word returns the word that holds a bit.
func (p pagedBits) word(bit int64) uint64 {
	if words := p.pageOf(bit); words != nil {
		return words[uint64(bit)%pageBits/wordBits].Load()
	}
	return 0
}

// set sets those bits of a range whose place in their word is set in mask.
func (p pagedBits) set(r Range, mask uint64) {
	for at := r.Start; at < r.End; {
		place := uint64(at) % wordBits
		count := min(wordBits-place, uint64(r.End-at))
		wanted := wholeLine >> (wordBits - count) << place & mask
		if p.word(at)&wanted != wanted {
			p.or(at, wanted)
		}
		at += int64(count)
	}
}

// or sets bits in the word that holds a given one.
func (p pagedBits) or(bit int64, wanted uint64) {
	if p.pageOf(bit) == nil {
		p[bit/pageBits].CompareAndSwap(nil, new(page))
	}
	p.pageOf(bit)[uint64(bit)%pageBits/wordBits].Or(wanted)
}
