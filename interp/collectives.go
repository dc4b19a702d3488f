package interp

import (
	"cmp"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

func (r *runner) shuffle(in *code.Instr) {
	if in.Dst == code.NoReg {
		return
	}
	regs := r.frame.regs
	d, x, from := &regs[in.Dst], &regs[in.A], &regs[in.B]
	r.spoil(d.class.Mask(), from)
	r.overwrite(d)
	r.spell(x)
	r.spell(from)
	s, values := r.spare, register{flags: varying, class: x.class, column: x.column}
	r.eachTeam(in.Detail.Combination.Scope, &r.active.Lanes, func(low, high int) {
		whole := x.flags&undefined == 0 && r.active.CountSpan(low, high) == high-low
		for lane := low; lane < high; lane++ {
			source := low + int(min(*at32(from.column, lane), workitem.MaxLanes))
			switch {
			case whole && source < high && x.class == lanes.W32:
				*at32(d.column, lane) = *at32(x.column, source)
			case !r.active.Has(lane):
			case source < high && r.active.Has(source):
				if d.setLane(lane, r.lane(&values, source)); !s.lanes.Has(lane) {
					s.add(lane, x.doubt(source), r.width())
				}
			default:
				if d.setLane(lane, 0); r.tracking && !s.lanes.Has(lane) {
					s.add(lane, doubt{bits: d.class.Mask()}, r.width())
				}
			}
		}
	})
	r.attachShadow(d)
}

func (r *runner) scan(in *code.Instr) {
	if in.Dst == code.NoReg {
		return
	}
	regs, how := r.frame.regs, in.Detail.Combination
	d, x, key := &regs[in.Dst], &regs[in.A], &regs[in.B]
	r.overwrite(d)
	r.spare.reset()
	var buffer [2][workitem.MaxLanes]uint16
	r.eachTeam(how.Scope, &r.active.Lanes, func(low, high int) {
		rest := buffer[0][:0]
		for lane := low; lane < high; lane++ {
			if r.active.Has(lane) {
				rest = append(rest, uint16(lane))
			}
		}
		for len(rest) > 0 {
			members := rest
			if key.isUniform() {
				rest = nil
			} else {
				all, wanted := rest, r.lane(key, int(rest[0]))
				members, rest = buffer[1][:0], rest[:0]
				for _, lane := range all {
					if r.lane(key, int(lane)) == wanted {
						members = append(members, lane)
					} else {
						rest = append(rest, lane)
					}
				}
			}
			r.combine(how, members, d, x)
			if (x.flags|key.flags)&undefined != 0 {
				r.spoilScan(how.Kind, members, d, x, key)
			}
		}
	})
	r.attachShadow(d)
	if how.Kind == code.Reduce {
		r.settle(d)
	}
}

func (r *runner) combine(how *code.Combination, members []uint16, d, x *register) {
	total := how.Identity
	for i, lane := range members {
		before, value := total, r.lane(x, int(lane))
		if total = value; i > 0 {
			total = how.Combine(before, value)
		}
		switch how.Kind {
		case code.Inclusive:
			d.setLane(int(lane), total)
		case code.Exclusive:
			d.setLane(int(lane), before)
		}
	}
	if how.Kind == code.Reduce {
		for _, lane := range members {
			d.setLane(int(lane), total)
		}
	}
}

// spoilScan marks the results that the first undefined input reaches.
func (r *runner) spoilScan(kind code.ScanKind, members []uint16, d, x, key *register) {
	for i, lane := range members {
		cause := cmp.Or(x.doubt(int(lane)), key.doubt(int(lane)))
		if cause.bits == 0 {
			continue
		}
		for _, reached := range members[[...]int{code.Reduce: 0, code.Inclusive: i, code.Exclusive: i + 1}[kind]:] {
			r.spare.add(int(reached), doubt{d.class.Mask(), cause.origin}, r.width())
		}
		return
	}
}
