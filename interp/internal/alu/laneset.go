package alu

import (
	"iter"
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A LaneSet is a set of lanes, with what loops need to know of it.
type LaneSet struct {
	workitem.Lanes
	Count, First, Last int
	// occupied has a bit for each chunk that holds a lane, and for the short gaps between those.
	occupied uint32
}

// Set makes the set hold the given lanes.
func (s *LaneSet) Set(to *workitem.Lanes) {
	s.Lanes = *to
	s.Refresh()
}

// Refresh must follow any change to Lanes.
func (s *LaneSet) Refresh() {
	count, occupied := 0, uint32(0)
	words, all := len(s.Lanes), &s.Lanes
	if all[4]|all[5]|all[6]|all[7]|all[8]|all[9]|all[10]|all[11]|all[12]|all[13]|all[14]|all[15] == 0 {
		words = 4
	}
	for i := words - 2; i >= 0; i -= 2 { // without branches, which sparse sets would mispredict
		low, high := s.Lanes[i], s.Lanes[i+1]
		count += bits.OnesCount64(low) + bits.OnesCount64(high)
		occupied = occupied<<4 | occupiedHalves(low) | occupiedHalves(high)<<2
	}
	s.Count, s.occupied = count, occupied
	if count == 0 {
		return
	}
	low, high := bits.TrailingZeros32(occupied)/2, (bits.Len32(occupied)-1)/2
	s.First = low*64 + bits.TrailingZeros64(s.Lanes[low])
	s.Last = high*64 + bits.Len64(s.Lanes[high]) - 1
	before := occupied<<1 | occupied<<2 | occupied<<3
	after := occupied>>1 | occupied>>2 | occupied>>3
	s.occupied |= before & after
}

// occupiedHalves returns a bit for each half of a word that is not 0.
func occupiedHalves(word uint64) uint32 {
	return uint32(-(word&(1<<32-1))>>63) | uint32(-(word>>32)>>63)<<1
}

// SetOne makes the set hold one lane.
func (s *LaneSet) SetOne(lane int) {
	*s = LaneSet{Count: 1, First: lane, Last: lane, occupied: 1 << (lane / lanes.Chunk)}
	s.Add(lane)
}

// Occupied returns how many chunks a loop over the set visits.
func (s *LaneSet) Occupied() int { return bits.OnesCount32(s.occupied) }

// ChunkSpans yields each run of those chunks, as its first and one past its last.
func (s *LaneSet) ChunkSpans() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for left := s.occupied; left != 0; left &= left + left&-left {
			first := bits.TrailingZeros32(left)
			if !yield(first, first+bits.TrailingZeros32(^(left>>first))) {
				return
			}
		}
	}
}

// Chunks returns how many chunks there are from the first lane's to the last's.
func (s *LaneSet) Chunks() int { return s.Last/lanes.Chunk - s.First/lanes.Chunk + 1 }

// Dense reports whether the lanes are consecutive.
func (s *LaneSet) Dense() bool { return s.Count == s.Last-s.First+1 }

// Mask returns the set's bits from the first lane's chunk on, as loops take them.
func (s *LaneSet) Mask() unsafe.Pointer { return s.From(lanes.Bool, unsafe.Pointer(&s.Lanes)) }

// From returns a column from the first lane's chunk on.
func (s *LaneSet) From(class lanes.Class, column unsafe.Pointer) unsafe.Pointer {
	return unsafe.Add(column, uintptr(s.First)/lanes.Chunk*class.ChunkBytes())
}

// Extremes returns the least and greatest value of a column, taken as signed, in the set's lanes.
func (s *LaneSet) Extremes(class lanes.Class, column unsafe.Pointer) (low, high int64) {
	if class == lanes.W64 {
		return lanes.Range64(s.From(class, column), s.Mask(), s.Chunks())
	}
	low32, high32 := lanes.Range32(s.From(class, column), s.Mask(), s.Chunks())
	return int64(low32), int64(high32)
}
