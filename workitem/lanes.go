package workitem

import (
	"iter"
	"math/bits"
)

// MaxLanes is the most work-items that run side by side.
const MaxLanes = 1024

// Lanes is a set of lanes, a bit for each. The zero value is empty.
type Lanes [MaxLanes / 64]uint64

// Span returns the lanes from low up to high.
func Span(low, high int) (s Lanes) {
	s.AddSpan(low, high)
	return s
}

// AddSpan adds the lanes from low up to high.
func (s *Lanes) AddSpan(low, high int) {
	for low < high {
		n := min(high-low, 64-low%64)
		s[low/64] |= ^uint64(0) >> (64 - n) << (low % 64)
		low += n
	}
}

// CountSpan returns how many of the lanes from low up to high are in the set.
func (s *Lanes) CountSpan(low, high int) (count int) {
	for low < high {
		n := min(high-low, 64-low%64)
		count += bits.OnesCount64(s[low/64] >> (low % 64) << (64 - n))
		low += n
	}
	return count
}

// Bits returns a bit for each of the lanes from low up to high, which are at most 64.
func (s *Lanes) Bits(low, high int) uint64 {
	word := s[low/64] >> (low % 64)
	if (high-1)/64 > low/64 {
		word |= s[low/64+1] << (64 - low%64)
	}
	return word & (1<<(high-low) - 1)
}

// Has reports whether lane is in the set.
func (s *Lanes) Has(lane int) bool { return s[uint(lane)/64]>>(uint(lane)%64)&1 != 0 }

// Add puts lane in the set.
func (s *Lanes) Add(lane int) { s[uint(lane)/64] |= 1 << (uint(lane) % 64) }

// Remove takes lane out of the set.
func (s *Lanes) Remove(lane int) { s[uint(lane)/64] &^= 1 << (uint(lane) % 64) }

// Empty reports whether the set has no lane.
func (s *Lanes) Empty() bool {
	return s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7]|s[8]|s[9]|s[10]|s[11]|s[12]|s[13]|s[14]|s[15] == 0
}

// Count returns the number of lanes.
func (s *Lanes) Count() (count int) {
	for i := range s {
		count += bits.OnesCount64(s[i])
	}
	return count
}

// First returns the lowest lane, or -1.
func (s *Lanes) First() int { return s.Next(0) }

// Next returns the lowest lane that is at least from, or -1.
func (s *Lanes) Next(from int) int {
	for i := from / 64; i < len(s); i++ {
		word := s[i]
		if i == from/64 {
			word &= ^uint64(0) << (from % 64)
		}
		if word != 0 {
			return i*64 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// Previous returns the highest lane up to the given one, or -1.
func (s *Lanes) Previous(upTo int) int {
	mask := ^uint64(0) >> (63 - uint(upTo)%64)
	for i := upTo / 64; i >= 0; i-- {
		if word := s[i] & mask; word != 0 {
			return i*64 + bits.Len64(word) - 1
		}
		mask = ^uint64(0)
	}
	return -1
}

// Last returns the highest lane, or -1.
func (s *Lanes) Last() int { return s.Previous(MaxLanes - 1) }

// Keep removes the lanes that are not in t.
func (s *Lanes) Keep(t *Lanes) {
	for i := range s {
		s[i] &= t[i]
	}
}

// Drop removes the lanes of t.
func (s *Lanes) Drop(t *Lanes) {
	for i := range s {
		s[i] &^= t[i]
	}
}

// Join adds the lanes of t.
func (s *Lanes) Join(t *Lanes) {
	for i := range s {
		s[i] |= t[i]
	}
}

// Meets reports whether the sets share a lane.
func (s *Lanes) Meets(t *Lanes) bool {
	var shared uint64
	for i := range s {
		shared |= s[i] & t[i]
	}
	return shared != 0
}

// Within reports whether every lane is also in t.
func (s *Lanes) Within(t *Lanes) bool {
	var extra uint64
	for i := range s {
		extra |= s[i] &^ t[i]
	}
	return extra == 0
}

// All yields the lanes in rising order.
func (s *Lanes) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range s {
			for word := s[i]; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Spans yields each run of consecutive lanes, as its first and one past its last.
func (s *Lanes) Spans() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, carry := 0, uint64(0)
		for i, word := range s {
			for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
				if bit := bits.TrailingZeros64(edges); word>>bit&1 != 0 {
					start = i*64 + bit
				} else if !yield(start, i*64+bit) {
					return
				}
			}
			carry = word >> 63
		}
		if carry != 0 {
			yield(start, MaxLanes)
		}
	}
}
