package interp

import "github.com/oclsim/oclsim/interp/internal/code"

// observe runs the Step or Keep that a frame's pc is just past, and all that follow it, and reports
// whether to pause. Most of the code for a debugger is such stretches, since a variable's loads and
// stores need nothing else.
func (m *Machine) observe(r *runner, f *frame) (pause bool) {
	regs, instrs := f.regs, f.code.Instrs
	now, due := m.time, m.due
	armed, alone := m.armed, r.flow.alone()
	for pc := int(f.pc) - 1; ; pc++ {
		switch in := &instrs[pc]; in.Op {
		case code.Step:
			now++
			if now < due && !armed[in.Imm] {
				continue
			}
			m.time, m.point = now, in.Imm
			f.pc = int32(pc) + 1
			if now >= due || m.Screen == nil || m.Screen(int(in.Imm)) {
				return true
			}
		case code.Keep: // a debugger may ask for the value in any lane
			switch home, x := &regs[in.Dst], &regs[in.A]; {
			case !alone:
				r.alu.Blend(home, x, &r.alu.Active)
			case x.Flags == 0:
				home.SetUniform(x.Bits)
			default:
				r.alu.Assign(home, x, &r.alu.Active)
			}
		default:
			m.time = now
			f.pc = int32(pc)
			return false
		}
	}
}
