package alu

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// Op runs a lane operation in the active lanes: d = op(a, b, c).
func (u *Unit) Op(op lanes.Op, d, a, b, c *Register) {
	all := a.Flags | b.Flags | c.Flags
	if all&Undefined != 0 && u.shadowOp(op, a, b, c) {
		u.compute(op, d, a, b, c, all)
		u.AttachShadow(d)
		return
	}
	u.compute(op, d, a, b, c, all)
}

func (u *Unit) compute(op lanes.Op, d, a, b, c *Register, all Flags) {
	set, info := &u.Active, &lanes.Infos[op]
	switch {
	case set.Count == 1 || all&(Affine|Varying) == 0:
		d.SetUniform(lanes.Scalar(op, u.Lane(a, set.First), u.Lane(b, set.First), u.Lane(c, set.First)))
	case info.Rule == lanes.RuleSelect && a.IsUniform():
		chosen := b
		if a.Bits == 0 {
			chosen = c
		}
		if d != chosen {
			u.Assign(d, chosen, set)
		}
		d.Flags &^= Undefined
	case all&Varying == 0 && u.keepShape(op, d, a, b, c):
	case info.Result == lanes.Bool && info.Operands[0] == lanes.Bool && absorbs(op, a, b):
		d.SetUniform(uint64(lanes.Bit(op == lanes.OrBool)))
	case info.Costly && set.Count < 4*set.Occupied():
		u.computeSparsely(op, d, *a, *b, *c)
	default:
		var y, z Source
		x := u.source(slotA, a)
		if info.Arity > 1 {
			y = u.source(slotB, b)
		}
		if info.Arity > 2 {
			z = u.source(slotC, c)
		}
		u.Apply(op, set, u.Overwrite(d), x, y, z)
	}
}

// computeSparsely skips the idle lanes. It takes copies of the operands, since d may be one of them.
func (u *Unit) computeSparsely(op lanes.Op, d *Register, a, b, c Register) {
	u.Overwrite(d)
	for lane := range u.Active.All() {
		d.SetLane(lane, lanes.Scalar(op, u.Lane(&a, lane), u.Lane(&b, lane), u.Lane(&c, lane)))
	}
}

// absorbs reports whether one uniform operand settles an And or Or of Bools.
func absorbs(op lanes.Op, a, b *Register) bool {
	settling := uint64(lanes.Bit(op == lanes.OrBool))
	isSettled := a.IsUniform() && a.Bits == settling || b.IsUniform() && b.Bits == settling
	return (op == lanes.AndBool || op == lanes.OrBool) && isSettled
}

// Map sets d to f of the operands, lane by lane. Any undefined bit makes the whole result undefined.
// Unlike in Op, d must not be one of them.
func (u *Unit) Map(d, a, b, c *Register, f func(a, b, c uint64) uint64) {
	all, set := a.Flags|b.Flags|c.Flags, &u.Active
	isUndefined := all&Undefined != 0 && u.Propagate(d.Class, a, b, c)
	if set.Count == 1 || all&(Affine|Varying) == 0 {
		d.SetUniform(f(u.Lane(a, set.First), u.Lane(b, set.First), u.Lane(c, set.First)) & d.Class.Mask())
	} else {
		u.Overwrite(d)
		for lane := range set.All() {
			d.SetLane(lane, f(u.Lane(a, lane), u.Lane(b, lane), u.Lane(c, lane)))
		}
	}
	if isUndefined {
		u.AttachShadow(d)
	}
}

// Freeze gives d the value of x, with its undefined bits counted as defined.
func (u *Unit) Freeze(d, x *Register) {
	u.Assign(d, x, &u.Active)
	d.Flags &^= Undefined
}

// Bounds returns signed bounds on an integer's values in the active lanes.
func (u *Unit) Bounds(x *Register) (low, high int64) {
	if x.IsUniform() || u.Active.Count == 1 {
		value := code.Signed(x.Class, u.Lane(x, u.Active.First))
		return value, value
	}
	if x.Flags&Varying == 0 {
		if interval, exact := u.Interval(x, true); exact {
			return interval.Low, interval.High
		}
	}
	return u.Active.Extremes(x.Class, u.Materialise(x))
}

// FalseLanes returns the active lanes in which a condition is false and defined.
func (u *Unit) FalseLanes(condition *Register) (failed workitem.Lanes, some bool) {
	if condition.IsUniform() && condition.Bits != 0 {
		return failed, false
	}
	failed = u.Active.Lanes
	if !condition.IsUniform() {
		failed.Drop(condition.Truths())
	}
	if condition.HasShadow() {
		undefined, _ := UndefinedLanes(&failed, condition)
		failed.Drop(&undefined)
	}
	return failed, !failed.Empty()
}
