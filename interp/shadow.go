package interp

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A shadow says which bits of a register are undefined, and where they came from. A register has
// one only while some lane is undefined, so the usual cost of definedness is one test of a flag.
// An instruction builds its result's shadow in the runner's spare, and then swaps that in.
type shadow struct {
	lanes workitem.Lanes // those with an undefined bit
	all   doubt          // of each of them, unless each is in use
	each  []doubt        // by lane; empty when they are alike
}

// A doubt is one lane's undefined bits.
type doubt struct {
	bits   uint64
	origin code.Origin
}

func (x *register) doubt(lane int) doubt {
	switch s := x.shadow; {
	case x.flags&undefined == 0 || !s.lanes.Has(lane):
		return doubt{}
	case len(s.each) == 0:
		return s.all
	default:
		return s.each[lane]
	}
}

func (s *shadow) reset() { s.lanes, s.all, s.each = workitem.Lanes{}, doubt{}, s.each[:0] }

// add notes undefined bits in a lane that has none yet.
func (s *shadow) add(lane int, d doubt, width int) {
	if d.bits == 0 {
		return
	}
	if s.all.bits == 0 {
		s.all = d
	} else if d != s.all && len(s.each) == 0 {
		s.each = slices.Grow(s.each, width)[:width]
		for other := range s.lanes.All() {
			s.each[other] = s.all
		}
	}
	if s.lanes.Add(lane); len(s.each) > 0 {
		s.each[lane] = d
	}
}

// attachShadow gives a register the spare shadow, if that says anything.
func (r *runner) attachShadow(x *register) {
	if r.spare.all.bits == 0 {
		return
	}
	x.flags |= undefined
	if x.shadow, r.spare = r.spare, x.shadow; r.spare == nil {
		r.spare = &shadow{}
	}
}

func (r *runner) copyShadow(dst, src *register) {
	if dst.shadow == nil {
		dst.shadow = &shadow{}
	}
	to, from := dst.shadow, src.shadow
	to.lanes, to.all, to.each = from.lanes, from.all, append(to.each[:0], from.each...)
}

func (r *runner) blendShadow(dst, src *register, set *workitem.Lanes) {
	if dst.flags&undefined == 0 {
		if dst.shadow == nil {
			dst.shadow = &shadow{}
		}
		dst.shadow.reset()
	}
	s := dst.shadow
	if s.lanes.Drop(set); s.lanes.Empty() {
		s.reset()
	}
	if incoming, some := doubtful(set, src); some && len(src.shadow.each)+len(s.each) == 0 && (s.all.bits == 0 || s.all == src.shadow.all) {
		s.all = src.shadow.all
		s.lanes.Join(&incoming)
	} else if some {
		for lane := range incoming.All() {
			s.add(lane, src.doubt(lane), r.width())
		}
	}
	if dst.flags &^= undefined; s.all.bits != 0 {
		dst.flags |= undefined
	}
}

// doubtful returns those of some lanes in which any of the registers has an undefined bit.
func doubtful(among *workitem.Lanes, registers ...*register) (found workitem.Lanes, some bool) {
	for _, x := range registers {
		if x.flags&undefined != 0 {
			found.Join(&x.shadow.lanes)
		}
	}
	found.Keep(among)
	return found, !found.Empty()
}

// spoil makes the spare shadow undefined in the given bits, in each active lane where any of the
// registers has an undefined bit. It reports whether there is such a lane.
func (r *runner) spoil(bits uint64, registers ...*register) bool {
	s := r.spare
	s.reset()
	for _, x := range registers {
		if x.flags&undefined == 0 {
			continue
		}
		fresh, _ := doubtful(&r.active.Lanes, x)
		if fresh.Drop(&s.lanes); fresh.Empty() {
			continue
		}
		if d := (doubt{bits, x.shadow.all.origin}); len(x.shadow.each)+len(s.each) == 0 && (s.all.bits == 0 || s.all == d) {
			s.all = d
			s.lanes.Join(&fresh)
			continue
		}
		for lane := range fresh.All() {
			s.add(lane, doubt{bits, x.doubt(lane).origin}, r.width())
		}
	}
	return s.all.bits != 0
}

// shadowOp puts the shadow of a lane operation's result in the spare, and reports whether it has one.
func (r *runner) shadowOp(op lanes.Op, a, b, c *register) bool {
	info := &lanes.Infos[op]
	if info.Rule == lanes.RuleAll {
		return r.spoil(info.Result.Mask(), a, b, c)
	}
	concerned, some := doubtful(&r.active.Lanes, a, b, c)
	if !some {
		return false
	}
	s, operands := r.spare, [...]*register{a, b, c}
	s.reset()
	result := func(lane int) doubt {
		var values, bits [3]uint64
		var origin code.Origin
		for i, x := range operands[:info.Arity] {
			d := x.doubt(lane)
			values[i], bits[i] = r.lane(x, lane), d.bits
			if discarded := info.Rule == lanes.RuleSelect && bits[0] == 0 && uint64(i) == values[0]+1; origin == 0 && !discarded {
				origin = d.origin
			}
		}
		return doubt{lanes.Undefined(op, &values, &bits), origin}
	}
	if alike(info, &concerned, operands) {
		if d := result(concerned.First()); d.bits != 0 {
			s.lanes, s.all = concerned, d
		}
	} else {
		for lane := range concerned.All() {
			s.add(lane, result(lane), r.width())
		}
	}
	return s.all.bits != 0
}

// alike reports whether an operation's undefined bits are sure to be the same in all the lanes concerned.
func alike(info *lanes.Info, concerned *workitem.Lanes, operands [3]*register) bool {
	sameValues, wholly := true, false
	for _, x := range operands {
		if x.flags&undefined != 0 {
			if len(x.shadow.each) > 0 || !concerned.Within(&x.shadow.lanes) {
				return false
			}
			wholly = wholly || x.shadow.all.bits == x.class.Mask()
		}
		if x.flags&undefined == 0 || x.shadow.all.bits != x.class.Mask() {
			sameValues = sameValues && x.isUniform()
		}
	}
	switch info.Rule {
	case lanes.RuleMove, lanes.RuleXor:
		return true
	case lanes.RuleAdd, lanes.RuleSub, lanes.RuleEqual:
		return sameValues || wholly
	case lanes.RuleSelect:
		return sameValues && operands[0].flags&undefined == 0
	}
	return sameValues
}

// use announces the undefined bits that some lanes of the registers have, and returns those lanes.
func (r *runner) use(how plugins.Use, site *plugins.Site, among *workitem.Lanes, registers ...*register) workitem.Lanes {
	concerned, some := doubtful(among, registers...)
	if some {
		var origin code.Origin
		for _, x := range registers {
			origin = cmp.Or(origin, x.doubt(concerned.First()).origin)
		}
		r.announceUse(&plugins.UndefinedUse{Event: r.event(site, &concerned), Use: how, Origin: r.originObject(origin)})
	}
	return concerned
}

func (r *runner) originObject(origin code.Origin) *plugins.Object {
	switch {
	case origin > 0:
		return r.binding(uint64(origin)).object
	case origin < 0:
		return r.kernel.Promoted[-origin-1]
	}
	return nil
}
