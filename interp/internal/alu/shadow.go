package alu

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A shadow says which bits of a register are undefined, and where they came from. A register has
// one only while some lane is undefined, so the usual cost of definedness is one test of a flag.
// An instruction builds its result's shadow in the unit's spare, and then attaches that.
type shadow struct {
	lanes workitem.Lanes  // those with an undefined bit
	all   UndefinedBits   // of each of them, unless each is in use
	each  []UndefinedBits // by lane; empty when they are alike
}

// UndefinedBits is those of one lane.
type UndefinedBits struct {
	Bits   uint64
	Origin code.Origin
}

// Undefined returns the undefined bits of one lane.
func (x *Register) Undefined(lane int) UndefinedBits {
	s := x.shadow
	switch {
	case !x.HasShadow() || !s.lanes.Has(lane):
		return UndefinedBits{}
	case len(s.each) == 0:
		return s.all
	}
	return s.each[lane]
}

// UndefinedLanes returns those of some lanes in which any of the registers has an undefined bit.
func UndefinedLanes(among *workitem.Lanes, registers ...*Register) (found workitem.Lanes, some bool) {
	for _, x := range registers {
		if x.HasShadow() {
			found.Join(&x.shadow.lanes)
		}
	}
	found.Keep(among)
	return found, !found.Empty()
}

// Undefine makes all of a register undefined, in every lane of any batch.
func (u *Unit) Undefine(x *Register, origin code.Origin) {
	x.Flags = Undefined
	x.shadow = &shadow{lanes: u.capacity.Lanes, all: UndefinedBits{x.Class.Mask(), origin}}
}

func (s *shadow) reset() { *s = shadow{each: s.each[:0]} }

func (s *shadow) isEmpty() bool { return s.all.Bits == 0 }

// add notes undefined bits in a lane that has none yet.
func (s *shadow) add(lane int, undefined UndefinedBits, width int) {
	if undefined.Bits == 0 {
		return
	}
	if s.isEmpty() {
		s.all = undefined
	} else if undefined != s.all && len(s.each) == 0 {
		s.each = slices.Grow(s.each, width)[:width]
		for other := range s.lanes.All() {
			s.each[other] = s.all
		}
	}
	s.lanes.Add(lane)
	if len(s.each) > 0 {
		s.each[lane] = undefined
	}
}

// addAll is add for many lanes that are alike.
func (s *shadow) addAll(set *workitem.Lanes, undefined UndefinedBits, width int) {
	if len(s.each) == 0 && (s.isEmpty() || s.all == undefined) {
		s.all = undefined
		s.lanes.Join(set)
		return
	}
	for lane := range set.All() {
		s.add(lane, undefined, width)
	}
}

// BeginShadow starts the shadow of a result, with no undefined bit.
func (u *Unit) BeginShadow() { u.spare.reset() }

// AddUndefined notes undefined bits of the result, in a lane that has none yet.
func (u *Unit) AddUndefined(lane int, undefined UndefinedBits) {
	u.spare.add(lane, undefined, u.Width())
}

// AddAllUndefined is AddUndefined for many lanes that are alike.
func (u *Unit) AddAllUndefined(set *workitem.Lanes, undefined UndefinedBits) {
	u.spare.addAll(set, undefined, u.Width())
}

// AttachShadow gives a result the shadow that was begun, if that says anything.
func (u *Unit) AttachShadow(x *Register) {
	if u.spare.isEmpty() {
		return
	}
	x.Flags |= Undefined
	x.shadow, u.spare = u.spare, x.shadow
	if u.spare == nil {
		u.spare = &shadow{}
	}
}

func (x *Register) copyShadow(from *Register) {
	if x.shadow == nil {
		x.shadow = &shadow{}
	}
	s := from.shadow
	*x.shadow = shadow{lanes: s.lanes, all: s.all, each: append(x.shadow.each[:0], s.each...)}
}

func (u *Unit) blendShadow(dst, src *Register, set *workitem.Lanes) {
	if dst.shadow == nil {
		dst.shadow = &shadow{}
	}
	s := dst.shadow
	s.lanes.Drop(set)
	if !dst.HasShadow() || s.lanes.Empty() {
		s.reset()
	}
	incoming, some := UndefinedLanes(set, src)
	switch {
	case !some:
	case len(src.shadow.each) == 0:
		s.addAll(&incoming, src.shadow.all, u.Width())
	default:
		for lane := range incoming.All() {
			s.add(lane, src.Undefined(lane), u.Width())
		}
	}
	dst.Flags &^= Undefined
	if !s.isEmpty() {
		dst.Flags |= Undefined
	}
}

// Redefine gives some lanes of a register other undefined bits, or none.
func (u *Unit) Redefine(x *Register, set *workitem.Lanes, undefined UndefinedBits) {
	if set.Empty() {
		return
	}
	var source Register
	if undefined.Bits != 0 {
		source = Register{Flags: Undefined, shadow: &shadow{lanes: *set, all: undefined}}
	}
	u.blendShadow(x, &source, set)
}

// Propagate begins the shadow of a result that is wholly undefined in each active lane where any of
// the operands has an undefined bit. It reports whether there is such a lane.
func (u *Unit) Propagate(result lanes.Class, operands ...*Register) bool {
	u.BeginShadow()
	for _, x := range operands {
		if !x.HasShadow() {
			continue
		}
		fresh, _ := UndefinedLanes(&u.Active.Lanes, x)
		fresh.Drop(&u.spare.lanes)
		switch {
		case fresh.Empty():
		case len(x.shadow.each) == 0:
			u.AddAllUndefined(&fresh, UndefinedBits{result.Mask(), x.shadow.all.Origin})
		default:
			for lane := range fresh.All() {
				u.AddUndefined(lane, UndefinedBits{result.Mask(), x.Undefined(lane).Origin})
			}
		}
	}
	return !u.spare.isEmpty()
}

// shadowOp begins the shadow of a lane operation's result, and reports whether it has one.
func (u *Unit) shadowOp(op lanes.Op, a, b, c *Register) bool {
	info := &lanes.Infos[op]
	if info.Rule == lanes.RuleAll {
		return u.Propagate(info.Result, a, b, c)
	}
	concerned, some := UndefinedLanes(&u.Active.Lanes, a, b, c)
	if !some {
		return false
	}
	u.BeginShadow()
	operands := [...]*Register{a, b, c}
	if !alike(info, &concerned, operands) {
		for lane := range concerned.All() {
			u.AddUndefined(lane, u.undefinedResult(op, &operands, lane))
		}
	} else if undefined := u.undefinedResult(op, &operands, concerned.First()); undefined.Bits != 0 {
		u.AddAllUndefined(&concerned, undefined)
	}
	return !u.spare.isEmpty()
}

func (u *Unit) undefinedResult(op lanes.Op, operands *[3]*Register, lane int) UndefinedBits {
	info := &lanes.Infos[op]
	var values, bits [3]uint64
	var origin code.Origin
	for i, x := range operands[:info.Arity] {
		undefined := x.Undefined(lane)
		values[i], bits[i] = u.Lane(x, lane), undefined.Bits
		// A select discards its second operand if the first is 0, and otherwise its third.
		discarded := info.Rule == lanes.RuleSelect && bits[0] == 0 && uint64(i) == values[0]+1
		if origin == 0 && !discarded {
			origin = undefined.Origin
		}
	}
	return UndefinedBits{lanes.Undefined(op, &values, &bits), origin}
}

// alike reports whether an operation's undefined bits are sure to be the same in all the lanes concerned.
func alike(info *lanes.Info, concerned *workitem.Lanes, operands [3]*Register) bool {
	sameValues, anyWhollyUndefined := true, false
	for _, x := range operands {
		if x.HasShadow() && (len(x.shadow.each) > 0 || !concerned.Within(&x.shadow.lanes)) {
			return false
		}
		if x.HasShadow() && x.shadow.all.Bits == x.Class.Mask() {
			anyWhollyUndefined = true
		} else if !x.IsUniform() {
			sameValues = false
		}
	}
	switch info.Rule {
	case lanes.RuleMove, lanes.RuleXor:
		return true
	case lanes.RuleAdd, lanes.RuleSub, lanes.RuleEqual:
		return sameValues || anyWhollyUndefined
	case lanes.RuleSelect:
		return sameValues && !operands[0].HasShadow()
	}
	return sameValues
}
