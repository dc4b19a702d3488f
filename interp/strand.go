package interp

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/workitem"
)

// A strand is lanes that share a call stack and registers, and that always run their lowest
// instruction first. A batch starts as one strand and usually stays so. Lanes that must let later
// code run ahead of them, because they wait at a barrier or spin on a lock, fork into a strand with
// its own copy of the registers. Strands that wait at the same barrier join again.
type strand struct {
	frames []*frame
	lanes  workitem.Lanes // the active ones, while the strand is not the current one
	// waiting says that the top frame's next instruction is a Converge that could not be passed.
	waiting bool
	// released is lanes that are to pass that Converge all the same.
	released bool
	spinner
}

// A frame is a call in progress.
type frame struct {
	code *code.Function
	regs []register
	pc   int32
	// parked holds the lanes that wait further on, farthest first, and nextParked the nearest place.
	parked     []parking
	nextParked int32
	call       *code.Instr // in the frame below, whose pc is just past it
	returnPC   int32
}

type parking struct {
	pc    int32
	lanes workitem.Lanes
}

const nowhere = math.MaxInt32

// newFrame returns a frame that has only its constants set.
func (r *runner) newFrame(function *code.Function) *frame {
	if idle := r.idleFrames[function]; len(idle) > 0 {
		f := idle[len(idle)-1]
		r.idleFrames[function] = idle[:len(idle)-1]
		f.pc, f.parked, f.nextParked, f.call = 0, f.parked[:0], nowhere, nil
		return f
	}
	f := &frame{code: function, regs: make([]register, len(function.Classes)), nextParked: nowhere}
	for i, class := range function.Classes {
		f.regs[i].class = class
	}
	for _, constant := range function.Constants {
		x := &f.regs[constant.Reg]
		if x.bits = constant.Bits; constant.Undefined && r.tracking {
			x.flags, x.shadow = undefined, &shadow{lanes: r.capacity.Lanes, all: doubt{x.class.Mask(), constant.Origin}}
		}
	}
	return f
}

func (r *runner) dropFrame(f *frame) { r.idleFrames[f.code] = append(r.idleFrames[f.code], f) }

// cloneFrame copies a frame's place and, for some lanes, its registers.
func (r *runner) cloneFrame(f *frame, set *laneSet) *frame {
	clone := r.newFrame(f.code)
	clone.pc, clone.call, clone.returnPC = f.pc, f.call, f.returnPC
	for i := range f.regs {
		r.assign(&clone.regs[i], &f.regs[i], set)
	}
	return clone
}

// fork returns a new strand for some of a strand's active lanes, at the same place.
func (r *runner) fork(s *strand, lanes *workitem.Lanes) *strand {
	r.moving.set(lanes)
	forked := &strand{lanes: *lanes}
	for _, f := range s.frames {
		forked.frames = append(forked.frames, r.cloneFrame(f, &r.moving))
	}
	r.strands = append(r.strands, forked)
	return forked
}

// absorb moves lanes into a strand from another that is at the same place.
func (r *runner) absorb(into, from *strand, lanes *workitem.Lanes) {
	r.moving.set(lanes)
	for depth, f := range into.frames {
		theirs := from.frames[depth].regs
		for i := range f.regs {
			if !slices.Contains(f.code.Counters, code.Reg(i)) {
				r.blend(&f.regs[i], &theirs[i], &r.moving)
			}
		}
	}
	into.lanes.Join(lanes)
}

// alone reports whether the current strand has no lanes but the active ones.
func (r *runner) alone() bool {
	for _, f := range r.strand.frames {
		if len(f.parked) > 0 {
			return false
		}
	}
	return true
}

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

// resume makes the nearest parked lanes the active ones, leaving any calls that have none. The
// strand ends if there are none at all.
func (r *runner) resume() {
	s := r.strand
	for len(r.frame.parked) == 0 {
		r.dropFrame(r.frame)
		if s.frames = s.frames[:len(s.frames)-1]; len(s.frames) == 0 {
			r.strand, r.frame = nil, nil
			return
		}
		r.frame, r.calls = s.frames[len(s.frames)-1], r.calls[:len(s.frames)-1]
	}
	f := r.frame
	last := len(f.parked) - 1
	f.pc, f.nextParked = f.parked[last].pc, nowhere
	r.active.set(&f.parked[last].lanes)
	if f.parked = f.parked[:last]; last > 0 {
		f.nextParked = f.parked[last-1].pc
	}
}

// leave takes lanes out of the active set, and goes on with whatever is left of the strand.
func (r *runner) leave(lanes *workitem.Lanes) {
	r.active.Drop(lanes)
	if r.active.refresh(); r.active.count == 0 {
		r.resume()
	}
}

// enter makes a strand the current one.
func (r *runner) enter(s *strand) {
	r.strand, r.frame, r.calls = s, s.frames[len(s.frames)-1], s.callSites(r.calls[:0])
	r.active.set(&s.lanes)
}

// suspend puts the current strand at the end of the queue.
func (r *runner) suspend() {
	r.strand.lanes = r.active.Lanes
	r.strands = append(r.strands, r.strand)
	r.strand, r.frame = nil, nil
}
