package interp

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// CUDA's _sync operations pair up by mask and operation, wherever they are in the code. So strands
// that wait at different Converge instructions may complete each other. They then run side by side
// through the Shuffles and Scans of the operation, and go their ways.

// rendezvous lets go on all lanes that complete each other.
func (r *runner) rendezvous() {
	if r.launch.InLockstep() {
		return
	}
	var waiting map[string][]*strand
	var operations []string
	for _, s := range r.flow.strands {
		if !s.waiting || s.barrier().Operation == "" {
			continue
		}
		operation := s.barrier().Operation
		if waiting == nil {
			waiting = map[string][]*strand{}
		}
		waiting[operation] = append(waiting[operation], s)
		if len(waiting[operation]) == 2 {
			operations = append(operations, operation)
		}
	}
	for _, operation := range operations {
		r.rendezvousAmong(waiting[operation])
	}
}

// rendezvousAmong is rendezvous for strands that wait at one operation.
func (r *runner) rendezvousAmong(strands []*strand) {
	var present workitem.Lanes
	masks := make([]uint64, r.alu.Batch.Lanes)
	for _, s := range strands {
		present.Join(&s.lanes)
		for lane := range s.lanes.All() {
			masks[lane] = r.alu.Lane(&s.top().regs[s.barrier().Mask], lane)
		}
	}
	going := r.complete(&present, masks)
	var parties []*strand
	for _, s := range strands {
		if own := s.lanes; own.Meets(&going) {
			own.Keep(&going)
			parties = append(parties, r.flow.split(s, &own))
		}
	}
	if len(parties) == 0 {
		return
	}
	r.flow.enter(parties[0])
	d := parties[0].barrier()
	if fences := memory.Spaces(r.flow.frame.regs[d.Fences].Bits); fences != 0 {
		r.events.barrier(d, &going, fences, masks)
	}
	exchanges := exchangesAfter(r.flow.frame)
	for _, s := range parties {
		s.waiting = false
		s.top().pc++
	}
	for range exchanges {
		r.exchange(parties, &going)
	}
	r.flow.strand, r.flow.frame = nil, nil
}

// complete returns the lanes whose masks name only lanes that have finished, or are present with the same mask.
func (r *runner) complete(present *workitem.Lanes, masks []uint64) (going workitem.Lanes) {
	for lane := range present.All() {
		low, high := r.alu.Batch.Team(lane, r.launch.SubGroupSize)
		whole := masks[lane]>>(lane-low)&1 != 0
		for other := low; other < high && whole; other++ {
			isNamed := masks[lane]>>(other-low)&1 != 0
			whole = !isNamed || r.flow.finished.Has(other) || present.Has(other) && masks[other] == masks[lane]
		}
		if whole {
			going.Add(lane)
		}
	}
	return going
}

// exchangesAfter counts the Shuffles and Scans of the operation that a frame waits at.
func exchangesAfter(f *frame) (count int) {
	own := f.code.Instrs[f.pc].Site()
	for _, in := range f.code.Instrs[f.pc+1:] {
		if code.IsPure(in.Op) {
			continue
		}
		if in.Op != code.Shuffle && in.Op != code.Scan || ir.Of(in.Site()) != ir.Of(own) {
			break
		}
		count++
	}
	return count
}

// exchange takes each party up to its next Shuffle or Scan, and runs those as one.
func (r *runner) exchange(parties []*strand, all *workitem.Lanes) {
	var in *code.Instr
	var pooled []alu.Register // the two operands, and the result
	for _, s := range parties {
		r.flow.enter(s)
		f := s.top()
		for code.IsPure(f.code.Instrs[f.pc].Op) {
			r.step(f)
		}
		in = &f.code.Instrs[f.pc]
		if pooled == nil {
			pooled = alu.NewRegisters(f.regs[in.A].Class, f.regs[in.B].Class, f.regs[in.A].Class)
		}
		r.alu.Blend(&pooled[0], &f.regs[in.A], &r.alu.Active)
		r.alu.Blend(&pooled[1], &f.regs[in.B], &r.alu.Active)
	}
	r.alu.Active.Set(all)
	r.acrossLanes(in, &pooled[2], &pooled[0], &pooled[1])
	for _, s := range parties {
		r.flow.enter(s)
		f := s.top()
		if result := f.code.Instrs[f.pc].Dst; result != code.NoReg {
			r.alu.Assign(&f.regs[result], &pooled[2], &r.alu.Active)
		}
		f.pc++
	}
}
