package interp

import (
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A laneSet is a set of lanes, with what loops need to know of it.
type laneSet struct {
	workitem.Lanes
	count, first, last int
	// occupied has a bit for each chunk that holds a lane, and for the short gaps between those.
	occupied uint32
}

func (s *laneSet) set(to *workitem.Lanes) {
	s.Lanes = *to
	s.refresh()
}

func (s *laneSet) refresh() {
	count, occupied := 0, uint32(0)
	for i := len(s.Lanes) - 2; i >= 0; i -= 2 { // without branches, which sparse sets would mispredict
		low, high := s.Lanes[i], s.Lanes[i+1]
		count += bits.OnesCount64(low) + bits.OnesCount64(high)
		occupied = occupied<<4 | nonZero(low&(1<<32-1)) | nonZero(low>>32)<<1 | nonZero(high&(1<<32-1))<<2 | nonZero(high>>32)<<3
	}
	if s.count, s.occupied = count, occupied; count == 0 {
		return
	}
	low, high := bits.TrailingZeros32(occupied)/2, (bits.Len32(occupied)-1)/2
	s.first, s.last = low*64+bits.TrailingZeros64(s.Lanes[low]), high*64+bits.Len64(s.Lanes[high])-1
	before := occupied<<1 | occupied<<2 | occupied<<3
	after := occupied>>1 | occupied>>2 | occupied>>3
	s.occupied |= before & after
}

// nonZero returns 1 for half a word that is not 0.
func nonZero(half uint64) uint32 { return uint32(-half >> 63) }

// chunks returns how many chunks there are from the first lane's to the last's.
func (s *laneSet) chunks() int { return s.last/lanes.Chunk - s.first/lanes.Chunk + 1 }

func (s *laneSet) dense() bool { return s.count == s.last-s.first+1 }

// A source is an operand of a loop.
type source struct {
	column unsafe.Pointer
	step   uintptr
}

func column32(column unsafe.Pointer) source { return source{column, lanes.Chunk * 4} }

// source returns a register as a loop's ith operand.
func (r *runner) source(i int, x *register) source {
	switch {
	case x.flags&(varying|spelled) != 0:
		return source{x.column, x.class.ChunkBytes()}
	case x.flags&affine != 0:
		return source{r.spell(x), x.class.ChunkBytes()}
	}
	return r.repeated(i, x.class, x.bits)
}

// spelling is the position for spell, which runs while a caller holds the chunks of its own operands.
const spelling = 3

// repeated returns one value in every lane as a loop's ith operand. Each position has its own few
// chunks, which are refilled only when the value is not among them.
func (r *runner) repeated(i int, class lanes.Class, value uint64) source {
	switch class {
	case lanes.W32:
		value = value<<32 | value&(1<<32-1)
	case lanes.Bool:
		value = -value
	}
	chunk := &r.repeatedChunks[i][value*0x9e3779b97f4a7c15>>61]
	if chunk[0] != value {
		lanes.Splat64(unsafe.Pointer(chunk), value, 1)
	}
	return source{unsafe.Pointer(chunk), 0}
}

// apply runs an operation's loop over the chunks of a set.
func (r *runner) apply(op lanes.Op, set *laneSet, dst unsafe.Pointer, a, b, c source) {
	loop, step := lanes.Loops[op], lanes.Infos[op].Result.ChunkBytes()
	args := &r.args
	args.Step[0], args.Step[1], args.Step[2] = a.step, b.step, c.step
	for left := set.occupied; left != 0; left &= left + left&-left {
		start := uintptr(bits.TrailingZeros32(left))
		args.Chunks = bits.TrailingZeros32(^(left >> start))
		args.Dst = unsafe.Add(dst, start*step)
		args.Src[0], args.Src[1], args.Src[2] = unsafe.Add(a.column, start*a.step), unsafe.Add(b.column, start*b.step), unsafe.Add(c.column, start*c.step)
		loop(args)
	}
}

// extremes returns the least and greatest value of a column, taken as signed, in a set of lanes.
func extremes(class lanes.Class, column unsafe.Pointer, set *laneSet) (low, high int64) {
	start := uintptr(set.first / lanes.Chunk)
	column, mask := unsafe.Add(column, start*class.ChunkBytes()), unsafe.Add(unsafe.Pointer(&set.Lanes), start*4)
	if class == lanes.W64 {
		return lanes.Range64(column, mask, set.chunks())
	}
	low32, high32 := lanes.Range32(column, mask, set.chunks())
	return int64(low32), int64(high32)
}

// A pattern is the column of what some strides add in each lane, modulo 2³².
type pattern struct {
	strides workitem.Strides
	column  unsafe.Pointer
	valid   bool
	used    uint32
}

// pattern returns the column for some strides. It stays valid for the next few calls.
func (r *runner) pattern(strides *workitem.Strides) unsafe.Pointer {
	r.patternClock++
	oldest := &r.patterns[0]
	for i := range r.patterns {
		p := &r.patterns[i]
		if p.strides.Equal(strides) && p.valid {
			p.used = r.patternClock
			return p.column
		}
		if p.used < oldest.used {
			oldest = p
		}
	}
	p := oldest
	if p.column == nil {
		p.column = r.newColumn(lanes.W32)
	}
	p.strides, p.valid, p.used = *strides, true, r.patternClock
	lanes.Splat32(p.column, 0, r.chunks)
	for d, stride := range strides {
		if stride != 0 {
			// Its own chunk, since the caller may be holding those of repeated.
			lanes.Splat32(unsafe.Pointer(&r.stride), uint32(stride), 1)
			r.apply(lanes.MulAdd32, &r.capacity, p.column, column32(r.coordinate(d)), source{column: unsafe.Pointer(&r.stride)}, column32(p.column))
		}
	}
	return p.column
}

// coordinate returns the column of one of the lanes' coordinates.
func (r *runner) coordinate(d int) unsafe.Pointer {
	c := &r.coordinates[d]
	if c.column == nil {
		c.column = r.newColumn(lanes.W32)
	}
	if !c.valid {
		for lane, coordinates := range r.batch.Coordinates {
			*at32(c.column, lane) = uint32(coordinates[d])
		}
		c.valid = true
	}
	return c.column
}
