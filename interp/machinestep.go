package interp

import "github.com/oclsim/oclsim/interp/internal/code"

// observe runs the Step or Keep that the frame's pc is just past, and all that follow it. Most of the
// code for a debugger is such stretches, since a variable's loads and stores need nothing else.
func (r *runner) observe(f *frame) {
	m, regs, instrs := r.machine, f.regs, f.code.Instrs
	c, armed, now, due, alone := m.course, m.armed, m.time, m.due, r.alone()
	for pc := int(f.pc) - 1; ; pc++ {
		switch in := &instrs[pc]; in.Op {
		case code.Step:
			if now++; now < due && !armed[in.Imm] {
				continue
			}
			c.time, c.point, f.pc = now, in.Imm, int32(pc)+1
			if r.paused = now >= due || m.Screen == nil || m.Screen(int(in.Imm)); r.paused {
				return
			}
		case code.Keep: // a debugger may ask for the value in any lane
			switch home, x := &regs[in.Dst], &regs[in.A]; {
			case !alone:
				r.blend(home, x, &r.active)
			case x.flags == 0:
				home.setUniform(x.bits)
			case x.flags&^spelled == affine:
				home.flags, home.bits, home.strides = affine, x.bits, x.strides
			default:
				r.assign(home, x, &r.active)
			}
		default:
			c.time, f.pc = now, int32(pc)
			return
		}
	}
}
