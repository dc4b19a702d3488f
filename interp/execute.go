package interp

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// runStrand runs the current strand until it ends, waits or yields.
func (r *runner) runStrand() {
	for r.strand != nil && !r.paused {
		f := r.frame
		if f.pc = r.runUniform(f); r.entered.count > 0 {
			r.announceBlocks()
		}
		in := &f.code.Instrs[f.pc]
		f.pc++
		if in.Op < lanes.NumOps {
			regs := f.regs
			r.laneOp(in.Op, &regs[in.Dst], &regs[in.A], &regs[in.B], &regs[in.C])
		} else {
			r.execute(f, in)
		}
	}
}

// execute runs an instruction that is not a lane operation. The frame's pc is already past it.
func (r *runner) execute(f *frame, in *code.Instr) {
	regs, d := f.regs, in.Detail
	switch in.Op {
	case code.Load, code.Store, code.Atomic:
		r.access(in)
	case code.Jump:
		r.follow(&f.code.Edges[in.Imm])
	case code.Branch:
		r.branch(in)
	case code.Loop:
		r.loop(in)
	case code.Converge:
		r.converge(d)
	case code.Query:
		r.query(&regs[in.Dst], code.Question(in.Imm))
	case code.Apply:
		r.mapLanes(&regs[in.Dst], &regs[in.A], &regs[in.B], &regs[in.C], d.Func.Do)
	case code.Address:
		r.address(&regs[in.Dst], &regs[in.A], &regs[in.B])
	case code.FindObject, code.FindOffset:
		r.findPointers(&regs[in.Dst], &regs[in.A], in.Op == code.FindOffset)
	case code.Inspect:
		r.mapLanes(&regs[in.Dst], &regs[in.A], &r.nothing, &r.nothing, func(id, _, _ uint64) uint64 { return r.inspect(id, code.Property(in.Imm)) })
	case code.Freeze:
		r.assign(&regs[in.Dst], &regs[in.A], &r.active)
		regs[in.Dst].flags &^= undefined
	case code.Frame:
		regs[in.Dst].setUniform(r.frameObject(in.Imm, len(r.strand.frames)))
	case code.Require:
		r.require(d, &regs[in.A])
	case code.Use:
		r.use(d.Use, d.Site, &r.active.Lanes, &regs[in.A])
	case code.Lifetime:
		r.lifetime(&regs[in.A], d.Begins)
	case code.Resize:
		r.resize(d, &regs[in.A], &regs[in.B])
	case code.Copy, code.Fill:
		r.copyOrFill(in)
	case code.Fence:
		r.fence(d)
	case code.Shuffle:
		r.shuffle(in)
	case code.Scan:
		r.scan(in)
	case code.AsyncCopy:
		r.startCopies(in)
	case code.AsyncWait:
		r.awaitCopies(d)
	case code.Native:
		r.native(d)
	case code.Call:
		r.call(in)
	case code.Return:
		r.ret(d)
	case code.Trap:
		r.trap(d.Site, r.active.Lanes, d.Message)
	case code.Step, code.Keep:
		r.observe(f)
	}
}

func (r *runner) require(d *code.Detail, condition *register) {
	failed := r.active.Lanes
	if !condition.isUniform() {
		failed.Drop(condition.truths())
	} else if condition.bits != 0 {
		return
	}
	if condition.flags&undefined != 0 {
		failed.Drop(&condition.shadow.lanes)
	}
	switch {
	case failed.Empty():
	case d.Requirement == code.NonZeroDivisor:
		r.announceFailure(d.Site, failed, plugins.FailedDivision, "")
	default:
		offsets := r.laneOffsets()
		for lane := range failed.All() {
			offsets[lane] = d.Displacement
		}
		r.announceFault(d.Site, failed, plugins.Fault{Kind: plugins.FaultDead, Object: d.Object, Write: d.Site.Writes, Size: d.Size})
	}
}
