package interp

import (
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A register holds one scalar for each lane of a batch, in the cheapest of three shapes. A uniform
// one is a single number. An affine one is a number and its strides, modulo the class's width. Only
// what is neither needs a column.
type register struct {
	flags   flags
	class   lanes.Class
	bits    uint64
	strides workitem.Strides // sign-extended from the class; zero where the batch's extent is 1
	column  unsafe.Pointer   // allocated when first needed
	shadow  *shadow          // counts only while undefined is set
}

// With no flag set, a register is uniform and defined.
type flags uint8

const (
	affine flags = 1 << iota
	varying
	undefined
	spelled // an affine value is in the column too
)

func (x *register) isUniform() bool { return x.flags&(affine|varying) == 0 }

func (x *register) setUniform(bits uint64) { x.flags, x.bits = 0, bits }

func (x *register) setAffine(base uint64, strides *workitem.Strides) {
	x.flags, x.bits, x.strides = affine, base&x.class.Mask(), *strides
	if x.class == lanes.W32 {
		for d := range x.strides {
			x.strides[d] = int64(int32(x.strides[d]))
		}
	}
	if x.strides.Zero() {
		x.flags = 0
	}
}

func at32(column unsafe.Pointer, lane int) *uint32 { return (*uint32)(unsafe.Add(column, lane*4)) }

func at64(column unsafe.Pointer, lane int) *uint64 { return (*uint64)(unsafe.Add(column, lane*8)) }

// lane returns the value in one lane.
func (r *runner) lane(x *register, lane int) uint64 {
	switch {
	case x.isUniform():
		return x.bits
	case x.flags&affine != 0:
		return (x.bits + uint64(x.strides.At(r.batch.Coordinates[lane]))) & x.class.Mask()
	case x.class == lanes.W32:
		return uint64(*at32(x.column, lane))
	case x.class == lanes.W64:
		return *at64(x.column, lane)
	}
	return *at64(x.column, lane/64) >> (lane % 64) & 1
}

// setLane sets one lane of a register that has a column.
func (x *register) setLane(lane int, bits uint64) {
	switch x.class {
	case lanes.W32:
		*at32(x.column, lane) = uint32(bits)
	case lanes.W64:
		*at64(x.column, lane) = bits
	default:
		word := at64(x.column, lane/64)
		*word = *word&^(1<<(lane%64)) | bits&1<<(lane%64)
	}
}

// truths returns a Bool column as a set of lanes. Only the active ones mean anything.
func (x *register) truths() *workitem.Lanes { return (*workitem.Lanes)(x.column) }

// overwrite returns the register's column, for an instruction to fill.
func (r *runner) overwrite(x *register) unsafe.Pointer {
	if x.flags = varying; x.column == nil {
		x.column = r.newColumn(x.class)
	}
	return x.column
}

// newColumn staggers columns by a cache line, so that a loop's loads and stores do not alias.
func (r *runner) newColumn(class lanes.Class) unsafe.Pointer {
	words := len(workitem.Lanes{})
	if class != lanes.Bool {
		words = r.chunks*int(class.ChunkBytes())/8 + 8
	}
	if len(r.slab) < words {
		r.slabWords = min(max(2*r.slabWords, 1024, words), 1<<13)
		r.slab = make([]uint64, r.slabWords)
	}
	column := unsafe.Pointer(&r.slab[0])
	r.slab = r.slab[words:]
	return column
}

// spell returns a column with the register's value in every lane of the batch.
func (r *runner) spell(x *register) unsafe.Pointer {
	if x.flags&(varying|spelled) != 0 {
		return x.column
	}
	if x.column == nil {
		x.column = r.newColumn(x.class)
	}
	switch low, high := r.batch.Extremes(&x.strides); {
	case x.flags&affine == 0:
		r.splat(x.class, x.column, x.bits, r.whole.chunks())
		return x.column
	case x.class == lanes.W32:
		r.apply(lanes.Add32, &r.whole, x.column, column32(r.pattern(&x.strides)), r.repeated(spelling, lanes.W32, x.bits), source{})
	case modest(&x.strides) && high-low < 1<<31:
		r.apply(lanes.SExt, &r.whole, x.column, column32(r.pattern(&x.strides)), source{}, source{})
		if x.bits != 0 {
			r.apply(lanes.Add64, &r.whole, x.column, source{x.column, lanes.Chunk * 8}, r.repeated(spelling, lanes.W64, x.bits), source{})
		}
	default:
		for lane := range r.batch.Lanes {
			*at64(x.column, lane) = r.lane(x, lane)
		}
	}
	x.flags |= spelled
	return x.column
}

// vary gives a register a column that may be changed lane by lane.
func (r *runner) vary(x *register) {
	r.spell(x)
	x.flags = x.flags&undefined | varying
}

func (r *runner) splat(class lanes.Class, column unsafe.Pointer, bits uint64, chunks int) {
	switch class {
	case lanes.W32:
		lanes.Splat32(column, uint32(bits), chunks)
	case lanes.W64:
		lanes.Splat64(column, bits, chunks)
	default:
		for i := range chunks {
			*at32(column, i) = -uint32(bits)
		}
	}
}

// assign gives dst the value of src in the given lanes, and anything in the others.
func (r *runner) assign(dst, src *register, set *laneSet) {
	if src.flags&undefined != 0 {
		r.copyShadow(dst, src)
	}
	switch {
	case src.flags&varying == 0:
		dst.flags, dst.bits, dst.strides = src.flags&^spelled, src.bits, src.strides
	case set.count == 1:
		dst.flags, dst.bits = src.flags&undefined, r.lane(src, set.first)
	default:
		step := int(src.class.ChunkBytes())
		start, size := set.first/lanes.Chunk*step, set.chunks()*step
		copy(bytesAt(r.overwrite(dst), start, size), bytesAt(src.column, start, size))
		dst.flags = src.flags
	}
}

func bytesAt(base unsafe.Pointer, start, size int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(base, start)), size)
}

// fewLanes is how many lanes are quicker to visit one by one than through a loop over chunks.
const fewLanes = 6

// blend gives dst the value of src in the given lanes, and keeps its own in the others.
func (r *runner) blend(dst, src *register, set *laneSet) {
	if (dst.flags|src.flags)&undefined != 0 {
		r.blendShadow(dst, src, &set.Lanes)
	}
	if (dst.flags|src.flags)&varying == 0 && dst.bits == src.bits && (dst.flags^src.flags)&affine == 0 &&
		(src.isUniform() || dst.strides.Equal(&src.strides)) {
		return
	}
	if r.vary(dst); set.count <= fewLanes {
		for lane := range set.All() {
			dst.setLane(lane, r.lane(src, lane))
		}
		return
	}
	op := lanes.Select32.Wide(dst.class)
	if dst.class == lanes.Bool {
		op = lanes.SelectBool
	}
	r.apply(op, set, dst.column, source{unsafe.Pointer(&set.Lanes), lanes.Chunk / 8}, r.source(1, src), r.source(2, dst))
}

// common returns the value of a register in the first of some lanes, and those that share it.
func (r *runner) common(x *register, among *workitem.Lanes) (uint64, workitem.Lanes) {
	bits, same := r.lane(x, among.First()), *among
	if !x.isUniform() && x.class == lanes.Bool {
		if bits != 0 {
			same.Keep(x.truths())
		} else {
			same.Drop(x.truths())
		}
	} else if !x.isUniform() {
		r.apply(lanes.Eq32.Wide(x.class), &r.whole, unsafe.Pointer(&r.mask), r.source(0, x), r.repeated(1, x.class, bits), source{})
		same.Keep(&r.mask)
	}
	return bits, same
}

// settle makes an instruction's result uniform if it is the same in all active lanes.
func (r *runner) settle(x *register) {
	if x.flags&varying != 0 {
		if bits, same := r.common(x, &r.active.Lanes); same == r.active.Lanes {
			x.flags, x.bits = x.flags&undefined, bits
		}
	}
}
