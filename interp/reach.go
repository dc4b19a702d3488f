package interp

import (
	"math"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A reach is the offsets at which some lanes access an object: base, plus a column of int32 or, if
// there is none, strides.
type reach struct {
	alu *alu.Unit

	base      int64
	strides   workitem.Strides
	column    unsafe.Pointer
	low, high int64 // no lane's offset is outside these
	// alignment is a power of two that divides every offset.
	alignment int64

	sum, narrowed alu.Scratch
}

// Terms and spans past these are left to the checker, which works lane by lane in 64 bits.
const (
	maxIndex = 1 << 31
	maxScale = 1 << 28
	maxSpan  = 1 << 30
)

var noStrides workitem.Strides

func (x *reach) reset(base int64) {
	x.base = base
	x.strides = workitem.Strides{}
	x.column = nil
}

func (x *reach) uniform() bool { return x.column == nil && x.strides.Zero() }

// offset returns one lane's offset.
func (x *reach) offset(lane int) int64 {
	if x.column != nil {
		return x.base + int64(int32(*alu.At32(x.column, lane)))
	}
	return x.base + x.strides.At(x.alu.Batch.Coordinates[lane])
}

// offsets returns the reach as a column, relative to its base.
func (x *reach) offsets() unsafe.Pointer {
	if x.column != nil {
		return x.column
	}
	return x.alu.Pattern(&x.strides)
}

// columnShare is what is known of the terms that have been added to a reach's column.
type columnShare struct {
	terms     int
	low, high int64
	scales    int64 // all, or-ed together
}

// locate adds up an access's terms for all lanes at once. It reports whether every lane is aligned
// and inside both its subscripts' bounds and its object. If exact is set, low and high are as tight
// as can be.
func (x *reach) locate(regs []alu.Register, d *code.AccessDetail, set *alu.LaneSet, b *binding, exact bool) bool {
	u, size := x.alu, b.size
	x.reset(d.Displacement)
	var share columnShare
	for i := range d.Terms {
		t := &d.Terms[i]
		index := &regs[t.Reg]
		if index.IsUniform() || set.Count == 1 {
			value := t.Extend(index.Class, u.Lane(index, set.First))
			if t.Exceeds(value) {
				return false
			}
			x.base += value * t.Scale
		} else if !x.addTerm(t, index, set, &share) {
			return false
		}
	}
	least, most := u.Batch.Extremes(&x.strides)
	if share.high-share.low+most-least >= maxSpan {
		return false
	}
	scales := share.scales | x.strides[0] | x.strides[1] | x.strides[2] | x.strides[3]
	if x.column != nil {
		x.foldIntoColumn(set, &share)
	}
	x.low, x.high = x.base+share.low+least, x.base+share.high+most
	loose := share.terms > 1 || x.column == nil && least != most && set.Count < u.Batch.Lanes
	if loose && (exact || x.low < 0 || x.high > size-d.Size) {
		least, most = set.Extremes(lanes.W32, x.offsets())
		x.low, x.high = x.base+least, x.base+most
	}
	scales |= x.base | maxSpan
	x.alignment = scales & -scales
	inside := x.low >= 0 && x.low <= x.high && x.high <= size-d.Size
	return inside && ((scales|b.start)&(d.Align-1) == 0 || x.aligned(b.object, d.Align, set))
}

// addTerm adds a term that differs between lanes, and reports whether it is in bounds and small enough.
func (x *reach) addTerm(t *code.Term, index *alu.Register, set *alu.LaneSet, share *columnShare) bool {
	u := x.alu
	if t.Scale > maxScale || t.Scale < -maxScale {
		return false
	}
	if index.Flags&alu.Affine != 0 {
		if v, exact := u.Interval(index, !t.Unsigned); exact && v.High-v.Low < maxIndex {
			x.base += v.Base * t.Scale
			x.strides.AddScaled(&index.Strides, t.Scale)
			if !t.Exceeds(v.Low) && !t.Exceeds(v.High) {
				return true
			}
			least, most := set.Extremes(lanes.W32, u.Pattern(&index.Strides)) // idle lanes do not count
			return !t.Exceeds(v.Base+least) && !t.Exceeds(v.Base+most)
		}
	}
	least, most := set.Extremes(index.Class, u.Materialise(index))
	if least < 0 && t.Unsigned || t.Exceeds(least) || t.Exceeds(most) {
		return false
	}
	if least < -maxIndex || most >= maxIndex {
		return x.addAddress(t, index, set, share, least, most)
	}
	if least == most || t.Scale == 0 {
		x.base += least * t.Scale
		return true
	}
	x.addColumn(index, t.Scale, set)
	share.terms++
	share.low += min(least*t.Scale, most*t.Scale)
	share.high += max(least*t.Scale, most*t.Scale)
	share.scales |= t.Scale
	return true
}

// addAddress is addTerm for addresses that are near one another, as in an offset that is a difference of two.
func (x *reach) addAddress(t *code.Term, index *alu.Register, set *alu.LaneSet, share *columnShare, least, most int64) bool {
	if t.Scale != 1 && t.Scale != -1 || least < 0 || most-least >= maxSpan {
		return false
	}
	u := x.alu
	x.addColumn(index, t.Scale, set)
	u.Apply(lanes.Sub32, set, x.column, alu.Words(x.column), u.Constant(least*t.Scale), alu.Source{})
	x.base += least * t.Scale
	share.terms++
	share.low += min((most-least)*t.Scale, 0)
	share.high += max((most-least)*t.Scale, 0)
	share.scales |= 1
	return true
}

// addColumn adds a multiple of a register that has a column, modulo 2³².
func (x *reach) addColumn(index *alu.Register, scale int64, set *alu.LaneSet) {
	u := x.alu
	values := u.Source(index)
	if index.Class == lanes.W64 {
		narrowed := u.Column(&x.narrowed)
		u.Apply(lanes.Low, set, narrowed, values, alu.Source{}, alu.Source{})
		values = alu.Words(narrowed)
	}
	if x.column != nil {
		u.Apply(lanes.MulAdd32, set, x.column, values, u.Constant(scale), alu.Words(x.column))
		return
	}
	x.column = u.Column(&x.sum)
	u.Apply(lanes.Mul32, set, x.column, values, u.Constant(scale), alu.Source{})
}

// foldIntoColumn moves the strides into the column, and keeps its values well inside an int32.
func (x *reach) foldIntoColumn(set *alu.LaneSet, share *columnShare) {
	u := x.alu
	if !x.strides.Zero() {
		u.Apply(lanes.Add32, set, x.column, alu.Words(x.column), alu.Words(u.Pattern(&x.strides)), alu.Source{})
		x.strides = noStrides
		share.terms++
	}
	if share.low < -maxSpan/2 || share.high > maxSpan/2 {
		u.Apply(lanes.Sub32, set, x.column, alu.Words(x.column), u.Constant(share.low), alu.Source{})
		x.base += share.low
		share.low, share.high = 0, share.high-share.low
	}
}

// aligned checks each lane of a reach whose form does not settle it.
func (x *reach) aligned(o *plugins.Object, align int64, set *alu.LaneSet) bool {
	if x.uniform() {
		return o.Aligned(x.base, align)
	}
	u := x.alu
	rest := u.Column(&x.narrowed)
	u.Apply(lanes.And32, set, rest, alu.Words(x.offsets()), u.Constant(align-1), alu.Source{})
	least, most := set.Extremes(lanes.W32, rest)
	if least != most || !o.Aligned(x.base+least, align) {
		return false
	}
	either := align | o.Start
	x.alignment = either & -either
	return true
}

// gather makes the reach from those of some lanes' offsets that lie near the first's, and puts those
// lanes in set.
func (x *reach) gather(offsets []int64, among *workitem.Lanes, set *alu.LaneSet) {
	x.reset(offsets[among.First()])
	x.column = x.alu.Column(&x.sum)
	x.low, x.high = math.MaxInt64, 0
	set.Lanes = workitem.Lanes{}
	all := int64(maxSpan)
	for lane := range among.All() {
		if offset := offsets[lane]; offset-x.base > -maxSpan/2 && offset-x.base < maxSpan/2 {
			*alu.At32(x.column, lane) = uint32(offset - x.base)
			x.low, x.high = min(x.low, offset), max(x.high, offset)
			all |= offset
			set.Add(lane)
		}
	}
	x.alignment = all & -all
	set.Refresh()
}

// describe fills in where an event's accesses are.
func (x *reach) describe(a *plugins.Access, size int64) {
	a.Size = size
	a.Base, a.Strides = x.base, x.strides
	a.Low, a.High = x.low, x.high+size
	a.Align = x.alignment
	if x.column != nil {
		a.Column = unsafe.Slice((*int32)(x.column), x.alu.Batch.Lanes)
	}
}
