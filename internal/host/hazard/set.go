package hazard

import (
	"iter"
	"math/bits"
)

// Range is the bytes from Start up to End.
type Range struct{ Start, End int64 }

// Empty reports whether the range has no bytes.
func (r Range) Empty() bool { return r.End <= r.Start }

// Intersect returns the bytes that are in both ranges.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Start, other.Start), min(r.End, other.End)}
}

func (r Range) contains(other Range) bool { return r.Start <= other.Start && other.End <= r.End }

// adjoins reports whether the two ranges leave no gap between them.
func (r Range) adjoins(other Range) bool { return r.Start <= other.End && other.Start <= r.End }

func (r Range) hull(other Range) Range {
	return Range{min(r.Start, other.Start), max(r.End, other.End)}
}

const (
	lineBytes = 64 // a line is the aligned bytes that one mask stands for
	wholeLine = ^uint64(0)
)

// Set is a set of bytes. It takes one chunk for a range or for a stride that divides a line, and
// never more than one for each line of a scatter. The zero Set is empty.
type Set struct {
	chunks []chunk // ascending and apart; each starts and ends with a byte of the set
}

// A chunk is the bytes of a range whose place in their line has its bit set in mask.
type chunk struct {
	Range
	mask uint64
}

// SetOf returns the bytes of ranges that ascend.
func SetOf(ranges ...Range) (s Set) {
	for _, r := range ranges {
		s.Append(r)
	}
	return s
}

// Append adds a range that starts no earlier than the last one did.
func (s *Set) Append(r Range) {
	if !s.Empty() {
		r.Start = max(r.Start, s.Hull().End)
	}
	s.appendChunk(r, wholeLine)
}

// appendChunk adds bytes that come after all that the set has.
func (s *Set) appendChunk(r Range, mask uint64) {
	if mask == 0 || r.Empty() {
		return
	}
	r.Start = nextInMask(r.Start, mask)
	r.End -= int64(bits.LeadingZeros64(bits.RotateLeft64(mask, -int(r.End%lineBytes))))
	if r.Empty() {
		return
	}
	if n := len(s.chunks); n > 0 {
		last := &s.chunks[n-1]
		if last.mask == mask && nextInMask(last.End, mask) == r.Start {
			last.End = r.End
			return
		}
	}
	s.chunks = append(s.chunks, chunk{r, mask})
}

// nextInMask returns the first byte, from an offset on, whose bit is set in a mask that is not 0.
func nextInMask(from int64, mask uint64) int64 {
	return from + int64(bits.TrailingZeros64(bits.RotateLeft64(mask, -int(from%lineBytes))))
}

// Empty reports whether the set has no bytes.
func (s Set) Empty() bool { return len(s.chunks) == 0 }

// Hull returns the least range that holds the set.
func (s Set) Hull() Range {
	if s.Empty() {
		return Range{}
	}
	return Range{s.chunks[0].Start, s.chunks[len(s.chunks)-1].End}
}

// Spans yields ranges that ascend and cover the set. They may have gaps of less than a line.
func (s Set) Spans() iter.Seq[Range] {
	return func(yield func(Range) bool) {
		for _, c := range s.chunks {
			if !yield(c.Range) {
				return
			}
		}
	}
}

// Size returns the number of bytes in the set.
func (s Set) Size() (size int64) {
	for _, c := range s.chunks {
		size += countBelow(c.End, c.mask) - countBelow(c.Start, c.mask)
	}
	return size
}

// countBelow returns how many bytes before an offset have their bit set in a mask.
func countBelow(offset int64, mask uint64) int64 {
	inLastLine := mask & (1<<(offset%lineBytes) - 1)
	return offset/lineBytes*int64(bits.OnesCount64(mask)) + int64(bits.OnesCount64(inLastLine))
}

// Intersect returns the bytes that are in both sets.
func (s Set) Intersect(other Set) (both Set) {
	if s.Hull().Intersect(other.Hull()).Empty() {
		return both
	}
	mine, theirs := s.chunks, other.chunks
	for len(mine) > 0 && len(theirs) > 0 {
		both.appendChunk(mine[0].Intersect(theirs[0].Range), mine[0].mask&theirs[0].mask)
		if mine[0].End < theirs[0].End {
			mine = mine[1:]
		} else {
			theirs = theirs[1:]
		}
	}
	return both
}

// Subtract returns the bytes that are not in the other set.
func (s Set) Subtract(other Set) (rest Set) {
	if other.Empty() {
		return s
	}
	theirs := other.chunks
	for _, c := range s.chunks {
		for len(theirs) > 0 && theirs[0].Start < c.End {
			cut := theirs[0]
			rest.appendChunk(Range{c.Start, cut.Start}, c.mask)
			rest.appendChunk(c.Intersect(cut.Range), c.mask&^cut.mask)
			c.Start = max(c.Start, cut.End)
			if cut.End > c.End {
				break
			}
			theirs = theirs[1:]
		}
		rest.appendChunk(c.Range, c.mask)
	}
	return rest
}
