package interp

import (
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A reach is the offsets at which some lanes access an object: base, plus a column of int32 or, if
// there is none, strides.
type reach struct {
	base      int64
	strides   workitem.Strides
	column    unsafe.Pointer
	low, high int64 // no lane's offset is outside these
	// alignment is a power of two that divides every offset.
	alignment int64
}

func (x *reach) uniform() bool { return x.column == nil && x.strides.Zero() }

// Terms and spans past these are left to the slow way, which works lane by lane in 64 bits.
const (
	maxIndex = 1 << 31
	maxScale = 1 << 28
	maxSpan  = 1 << 30
)

func extend(t *code.Term, class lanes.Class, bits uint64) int64 {
	if class == lanes.W32 && !t.Unsigned {
		return int64(int32(bits))
	}
	return int64(bits)
}

// locate adds up an access's terms for all lanes at once. It reports whether every lane is aligned
// and inside both its subscripts' bounds and an object of the given size. If exact is set, low and
// high are as tight as can be.
func (r *runner) locate(d *code.Detail, set *laneSet, size int64, exact bool) bool {
	x, regs := &r.reach, r.frame.regs
	*x = reach{base: d.Displacement}
	var low, high, scales int64 // of the columns' share
	columns := 0
	for i := range d.Terms {
		t := &d.Terms[i]
		index := &regs[t.Reg]
		if index.isUniform() || set.count == 1 {
			value := extend(t, index.class, r.lane(index, set.first))
			if t.Bound != 0 && uint64(value) >= uint64(t.Bound) {
				return false
			}
			x.base += value * t.Scale
			continue
		}
		if t.Scale > maxScale || t.Scale < -maxScale {
			return false
		}
		if index.flags&affine != 0 {
			v, ok := r.interval(index, !t.Unsigned)
			if ok && v.high-v.low < maxIndex {
				if t.Bound != 0 && (v.low < 0 || v.high >= t.Bound) {
					if least, most := extremes(lanes.W32, r.pattern(&index.strides), set); v.base+least < 0 || v.base+most >= t.Bound {
						return false
					}
				}
				x.base, x.strides = x.base+v.base*t.Scale, combine(&x.strides, 1, &index.strides, t.Scale)
				continue
			}
		}
		least, most := extremes(index.class, r.spell(index), set)
		if least < -maxIndex || most >= maxIndex || least < 0 && t.Unsigned || t.Bound != 0 && (least < 0 || most >= t.Bound) {
			return false
		}
		if least == most || t.Scale == 0 {
			x.base += least * t.Scale
			continue
		}
		r.addColumn(index, t.Scale, set)
		low, high = low+min(least*t.Scale, most*t.Scale), high+max(least*t.Scale, most*t.Scale)
		scales |= t.Scale
		columns++
	}
	least, most := r.batch.Extremes(&x.strides)
	if high-low+most-least >= maxSpan {
		return false
	}
	scales |= x.strides[0] | x.strides[1] | x.strides[2] | x.strides[3]
	if x.column != nil {
		if least != most {
			r.apply(lanes.Add32, set, x.column, column32(x.column), column32(r.pattern(&x.strides)), source{})
			x.strides, columns = noStrides, columns+1
		}
		if low < -maxSpan/2 || high > maxSpan/2 {
			r.apply(lanes.Sub32, set, x.column, column32(x.column), r.repeated(1, lanes.W32, uint64(low)), source{})
			x.base, low, high = x.base+low, 0, high-low
		}
	}
	x.low, x.high = x.base+low+least, x.base+high+most
	loose := columns > 1 || x.column == nil && least != most && set.count < r.batch.Lanes
	if loose && (exact || x.low < 0 || x.high > size-d.Size) {
		least, most = extremes(lanes.W32, r.offsets(x), set)
		x.low, x.high = x.base+least, x.base+most
	}
	scales |= x.base | maxSpan
	x.alignment = scales & -scales
	return x.low >= 0 && x.low <= x.high && x.high <= size-d.Size && (x.alignment >= d.Align || r.aligned(x, d.Align, set))
}

// addColumn adds a multiple of a register to the runner's reach, modulo 2³².
func (r *runner) addColumn(index *register, scale int64, set *laneSet) {
	x, values := &r.reach, index.column
	if index.class == lanes.W64 {
		values = r.work(workNarrowed)
		r.apply(lanes.Low, set, values, r.source(0, index), source{}, source{})
	}
	factor := r.repeated(1, lanes.W32, uint64(scale))
	if x.column != nil {
		r.apply(lanes.MulAdd32, set, x.column, column32(values), factor, column32(x.column))
		return
	}
	x.column = r.work(workOffsets)
	r.apply(lanes.Mul32, set, x.column, column32(values), factor, source{})
}

// offsets returns a reach as a column, relative to its base.
func (r *runner) offsets(x *reach) unsafe.Pointer {
	if x.column != nil {
		return x.column
	}
	return r.pattern(&x.strides)
}

// aligned checks each lane of a reach whose form does not settle it.
func (r *runner) aligned(x *reach, align int64, set *laneSet) bool {
	if x.uniform() {
		return false
	}
	rest := r.work(workNarrowed)
	r.apply(lanes.And32, set, rest, column32(r.offsets(x)), r.repeated(1, lanes.W32, uint64(align-1)), source{})
	least, most := extremes(lanes.W32, rest, set)
	if least != most || (x.base+least)%align != 0 {
		return false
	}
	x.alignment = align
	return true
}

// The runner's working columns, each wide enough for any class.
const (
	workOffsets = iota
	workNarrowed
	workPhysical
	workLaneOffsets
	workColumns
)

func (r *runner) work(which int) unsafe.Pointer {
	if r.working[which] == nil {
		r.working[which] = r.newColumn(lanes.W64)
	}
	return r.working[which]
}

// laneOffsets returns room for each lane's offset in full.
func (r *runner) laneOffsets() []int64 {
	return unsafe.Slice((*int64)(r.work(workLaneOffsets)), r.batch.Lanes)
}
