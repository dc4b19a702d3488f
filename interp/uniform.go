package interp

import (
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

func (r *runner) runUniform(f *frame) int32 {
	instrs, regs := f.code.Instrs, f.regs
	for pc := f.pc; ; pc++ {
		in := &instrs[pc]
		if in.Op >= lanes.NumOps {
			return pc
		}
		a, b, c := &regs[in.A], &regs[in.B], &regs[in.C]
		if a.flags|b.flags|c.flags != 0 {
			return pc
		}
		regs[in.Dst].setUniform(lanes.Scalar(in.Op, a.bits, b.bits, c.bits))
	}
}
