package interp

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/workitem"
)

// A frame is a call in progress.
type frame struct {
	code *code.Function
	hot  *hotCode
	regs []alu.Register
	pc   int32
	// parked holds the lanes that wait further on, farthest first, and nextParked the nearest place.
	parked     []parking
	nextParked int32
	call       *code.CallDetail // in the frame below; nil for the kernel's own
	returnPC   int32            // just past that call
}

type parking struct {
	pc    int32
	lanes workitem.Lanes
}

const nowhere = math.MaxInt32

// park makes lanes wait at an instruction, and reports whether others already do.
func (f *frame) park(pc int32, lanes *workitem.Lanes) (joined bool) {
	i := len(f.parked)
	for i > 0 && f.parked[i-1].pc < pc {
		i--
	}
	if i > 0 && f.parked[i-1].pc == pc {
		f.parked[i-1].lanes.Join(lanes)
		return true
	}
	f.parked = append(f.parked, parking{})
	copy(f.parked[i+1:], f.parked[i:])
	f.parked[i].pc, f.parked[i].lanes = pc, *lanes
	f.nextParked = min(f.nextParked, pc)
	return false
}

// unpark goes to the nearest parked lanes, and puts them in a set.
func (f *frame) unpark(into *alu.LaneSet) {
	last := len(f.parked) - 1
	f.pc = f.parked[last].pc
	into.Set(&f.parked[last].lanes)
	f.parked = f.parked[:last]
	f.nextParked = nowhere
	if last > 0 {
		f.nextParked = f.parked[last-1].pc
	}
}

// handOver moves some lanes, where they are parked, to a copy of the frame.
func (f *frame) handOver(to *frame, lanes *workitem.Lanes) {
	parked := f.parked
	f.parked, f.nextParked = parked[:0], nowhere
	for _, p := range parked {
		going := p.lanes
		going.Keep(lanes)
		p.lanes.Drop(lanes)
		if !going.Empty() {
			to.park(p.pc, &going)
		}
		if !p.lanes.Empty() {
			f.park(p.pc, &p.lanes)
		}
	}
}

// framePool reuses frames, with their columns and constants.
type framePool struct {
	alu  *alu.Unit
	idle map[*code.Function][]*frame
	hot  func(*code.Function) *hotCode
}

// acquire returns a frame that has only its constants set.
func (p *framePool) acquire(function *code.Function) *frame {
	if idle := p.idle[function]; len(idle) > 0 {
		f := idle[len(idle)-1]
		p.idle[function] = idle[:len(idle)-1]
		*f = frame{code: function, hot: f.hot, regs: f.regs, parked: f.parked[:0], nextParked: nowhere}
		return f
	}
	f := &frame{code: function, hot: p.hot(function), regs: alu.NewRegisters(function.Classes...), nextParked: nowhere}
	for _, constant := range function.Constants {
		x := &f.regs[constant.Reg]
		x.SetUniform(constant.Bits)
		if constant.Undefined && p.alu.Tracking {
			p.alu.Undefine(x, constant.Origin)
		}
	}
	return f
}

func (p *framePool) release(frames ...*frame) {
	for _, f := range frames {
		p.idle[f.code] = append(p.idle[f.code], f)
	}
}

// clone copies the places of some frames and, for some lanes, their registers.
func (p *framePool) clone(frames []*frame, set *alu.LaneSet) []*frame {
	clones := make([]*frame, len(frames))
	for depth, f := range frames {
		clone := p.acquire(f.code)
		clone.pc = f.pc
		clone.call, clone.returnPC = f.call, f.returnPC
		for i := range f.regs {
			p.alu.Assign(&clone.regs[i], &f.regs[i], set)
		}
		clones[depth] = clone
	}
	return clones
}
