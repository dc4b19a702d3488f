package interp

import (
	"math/bits"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// laneOp runs a lane operation whose operands are not all uniform and defined.
func (r *runner) laneOp(op lanes.Op, d, a, b, c *register) {
	all := a.flags | b.flags | c.flags
	if all&undefined != 0 && r.shadowOp(op, a, b, c) {
		r.compute(op, d, a, b, c, all)
		r.attachShadow(d)
		return
	}
	r.compute(op, d, a, b, c, all)
}

func (r *runner) compute(op lanes.Op, d, a, b, c *register, all flags) {
	set, info := &r.active, &lanes.Infos[op]
	switch {
	case set.count == 1 || all&(affine|varying) == 0:
		d.setUniform(lanes.Scalar(op, r.lane(a, set.first), r.lane(b, set.first), r.lane(c, set.first)))
		return
	case info.Rule == lanes.RuleSelect && a.isUniform():
		if a.bits == 0 {
			b = c
		}
		if d != b {
			r.assign(d, b, set)
		}
		d.flags &^= undefined
		return
	case all&varying == 0 && r.keepShape(op, d, a, b, c):
		return
	case info.Result == lanes.Bool && info.Operands[0] == lanes.Bool && absorbs(op, a, b):
		d.setUniform(uint64(lanes.Bit(op == lanes.OrBool)))
		return
	}
	if info.Costly && set.count < 4*bits.OnesCount32(set.occupied) {
		x, y, z := *a, *b, *c // since d may be one of them
		r.overwrite(d)
		for lane := range set.All() {
			d.setLane(lane, lanes.Scalar(op, r.lane(&x, lane), r.lane(&y, lane), r.lane(&z, lane)))
		}
		return
	}
	x, y, z := r.source(0, a), source{}, source{}
	if info.Arity > 1 {
		if y = r.source(1, b); info.Arity > 2 {
			z = r.source(2, c)
		}
	}
	r.apply(op, set, r.overwrite(d), x, y, z)
}

// absorbs reports whether one uniform operand settles an And or Or of Bools.
func absorbs(op lanes.Op, a, b *register) bool {
	settling := uint64(lanes.Bit(op == lanes.OrBool))
	return (op == lanes.AndBool || op == lanes.OrBool) && (a.isUniform() && a.bits == settling || b.isUniform() && b.bits == settling)
}

// mapLanes sets d to f of the operands, lane by lane. Any undefined bit spoils the result.
func (r *runner) mapLanes(d, a, b, c *register, f func(a, b, c uint64) uint64) {
	spoiled := (a.flags|b.flags|c.flags)&undefined != 0 && r.spoil(d.class.Mask(), a, b, c)
	if set := &r.active; set.count == 1 || (a.flags|b.flags|c.flags)&(affine|varying) == 0 {
		d.setUniform(f(r.lane(a, set.first), r.lane(b, set.first), r.lane(c, set.first)) & d.class.Mask())
	} else {
		r.overwrite(d)
		for lane := range set.All() {
			d.setLane(lane, f(r.lane(a, lane), r.lane(b, lane), r.lane(c, lane)))
		}
	}
	if spoiled {
		r.attachShadow(d)
	}
}

// query answers a question about the launch or the lanes' place in it.
func (r *runner) query(d *register, q code.Question) {
	l, b, dimension := r.launch, &r.batch, int(q%3)
	if q >= code.LocalSize {
		d.setUniform([...]uint64{
			b.Size[dimension], l.Range.Local[dimension], l.Range.Global[dimension], l.partition.groups[dimension],
			l.Range.Offset[dimension], uint64(l.Range.Dims), uint64(l.SubGroupSize), uint64(l.sharedMem),
		}[(q-code.LocalSize)/3])
		return
	}
	// Each id is origin + perGroup*group + perItem*local.
	var origin, perGroup, perItem uint64
	switch q - q%3 {
	case code.LocalID:
		perItem = 1
	case code.GroupID:
		perGroup = 1
	default:
		origin, perGroup, perItem = l.Range.Offset[dimension], l.Range.Local[dimension], 1
	}
	if perGroup != 0 && l.partition.wraps {
		column := r.overwrite(d)
		for lane := range b.Lanes {
			c := b.Coordinates[lane]
			*at64(column, lane) = origin + perGroup*l.partition.groups.At(b.FirstGroup + uint64(c[3]))[dimension] + perItem*uint64(c[dimension])
		}
		return
	}
	var strides workitem.Strides
	if b.Size[dimension] > 1 {
		strides[dimension] = int64(perItem)
	}
	if b.Groups > 1 && dimension == l.partition.axis {
		strides[3] = int64(perGroup)
	}
	d.setAffine(origin+perGroup*r.firstGroup[dimension], &strides)
}

func (r *runner) inspect(id uint64, property code.Property) uint64 {
	o := r.binding(id).object
	if property == code.SpaceOf {
		if o.Null {
			return uint64(memory.Generic)
		}
		return uint64(o.Space)
	}
	if o.Buffer == nil || o.Buffer.Image == nil {
		return 0
	}
	i := o.Buffer.Image
	return uint64([...]int{
		code.ImageKind: int(i.Kind), code.ImageOrder: int(i.Order), code.ImageType: int(i.Type),
		code.ImageWidth: i.Width, code.ImageHeight: i.Height, code.ImageDepth: i.Depth, code.ImageLayers: i.Layers,
		code.ImageRowPitch: i.RowPitch, code.ImageSlicePitch: i.SlicePitch, code.ImageTexelSize: i.TexelSize(),
	}[property])
}

// address turns pointers into integers. Within one object that is a sum, and keeps its shape.
func (r *runner) address(d, object, offset *register) {
	if object.flags == 0 {
		b := r.binding(object.bits)
		if r.staysHome(b, offset) {
			r.temporary.setUniform(b.address)
			r.laneOp(lanes.Add64, d, &r.temporary, offset, &r.nothing)
			return
		}
	}
	r.mapLanes(d, object, offset, &r.nothing, func(id, offset, _ uint64) uint64 { return r.addressOf(r.binding(id), int64(offset)) })
}

// staysHome reports whether every active offset gives an address that leads back to the object.
func (r *runner) staysHome(b *binding, offset *register) bool {
	x, exact := interval{}, true
	if offset.flags&varying != 0 {
		x.low, x.high = extremes(lanes.W64, offset.column, &r.active)
	} else {
		x, exact = r.interval(offset, true)
	}
	return b.object.Null || exact && x.low >= 0 && x.high <= b.size
}
