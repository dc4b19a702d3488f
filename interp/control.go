package interp

import (
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/workitem"
)

// Within a strand, the lanes at the lowest instruction are the active ones. The others are parked
// where they will go on, and the active lanes take them along on arriving there.

// move makes an edge's moves for lanes that are the first to take it.
func (c *controlFlow) move(moves []code.Move, set *alu.LaneSet) {
	regs := c.frame.regs
	for _, m := range moves {
		dst, src := &regs[m.Dst], &regs[m.Src]
		switch {
		case src.Flags == 0:
			dst.SetUniform(src.Bits)
		case m.Take && src.Flags == alu.Varying && set.Count > 1:
			dst.TakeColumn(src)
		default:
			c.alu.Assign(dst, src, set)
		}
	}
}

// send parks lanes at the far end of an edge.
func (c *controlFlow) send(edge *code.Edge, lanes *workitem.Lanes) {
	joined := c.frame.park(edge.Target, lanes)
	if len(edge.Moves) == 0 {
		return
	}
	c.moving.Set(lanes)
	if !joined {
		c.move(edge.Moves, &c.moving)
		return
	}
	regs := c.frame.regs
	for _, m := range edge.Moves {
		c.alu.Blend(&regs[m.Dst], &regs[m.Src], &c.moving)
	}
}

// follow takes all active lanes along a forward edge.
func (c *controlFlow) follow(edge *code.Edge) {
	if f := c.frame; edge.Target < f.nextParked {
		c.move(edge.Moves, &c.alu.Active)
		f.pc = edge.Target
		return
	}
	c.send(edge, &c.alu.Active.Lanes)
	c.resume()
}

// repeat takes the active lanes, which are all that are in a loop, along its back edge.
func (c *controlFlow) repeat(edge *code.Edge) {
	c.move(edge.Moves, &c.alu.Active)
	c.frame.pc = edge.Target
}

func (c *controlFlow) branch(condition *alu.Register, ifTrue, ifFalse *code.Edge) {
	near, far := ifTrue, ifFalse
	if condition.IsUniform() {
		if condition.Bits == 0 {
			near = ifFalse
		}
		c.follow(near)
		return
	}
	var flip uint64 // turns the condition into that of the near edge
	if far.Target < near.Target {
		near, far = far, near
		flip = ^uint64(0)
	}
	var anyLeave, anyStay uint64
	leaving, truths := &c.leaving, condition.Truths()
	for i, word := range &c.alu.Active.Lanes {
		leaving[i] = word &^ (truths[i] ^ flip)
		anyLeave |= leaving[i]
		anyStay |= word &^ leaving[i]
	}
	if anyStay == 0 {
		near = far
	} else if anyLeave != 0 {
		c.send(far, leaving)
		c.leave(leaving)
	}
	c.follow(near)
}

// postponeAllBut has the other active lanes come back to the current instruction.
func (c *controlFlow) postponeAllBut(going *workitem.Lanes) {
	if rest := c.alu.Active.Lanes; rest != *going {
		rest.Drop(going)
		c.frame.park(c.frame.pc-1, &rest)
		c.alu.Active.Set(going)
	}
}

func (c *controlFlow) call(d *code.CallDetail, callee *code.Function) {
	caller, f := c.frame, c.frames.acquire(callee)
	f.call, f.returnPC = d, caller.pc
	for i, param := range callee.Params {
		c.alu.Assign(&f.regs[param], &caller.regs[d.Args[i]], &c.alu.Active)
	}
	c.strand.frames = append(c.strand.frames, f)
	c.frame = f
	c.calls = append(c.calls, d.Site)
}

func (c *controlFlow) ret(d *code.ReturnDetail) {
	f, active := c.frame, &c.alu.Active
	if f.call == nil {
		c.finish(active.Lanes)
		return
	}
	caller := c.strand.frames[len(c.strand.frames)-2]
	joined := caller.park(f.returnPC, &active.Lanes)
	for i, result := range f.call.Results {
		switch {
		case result == code.NoReg:
		case joined:
			c.alu.Blend(&caller.regs[result], &f.regs[d.Values[i]], active)
		default:
			c.alu.Assign(&caller.regs[result], &f.regs[d.Values[i]], active)
		}
	}
	c.resume()
}

// finish ends the work-items in some of the active lanes.
func (c *controlFlow) finish(lanes workitem.Lanes) {
	c.finished.Join(&lanes)
	c.leave(&lanes)
}

// trap is finish for work-items that have had a finding for it.
func (c *controlFlow) trap(lanes workitem.Lanes) {
	c.trapped.Join(&lanes)
	c.finish(lanes)
}

// leave takes lanes out of the active set, and goes on with whatever is left of the strand.
func (c *controlFlow) leave(lanes *workitem.Lanes) {
	active := &c.alu.Active
	active.Drop(lanes)
	active.Refresh()
	if active.Count == 0 {
		c.resume()
	}
}

// resume makes the nearest parked lanes the active ones, leaving any calls that have none. The
// strand ends if there are none at all.
func (c *controlFlow) resume() {
	s := c.strand
	for len(c.frame.parked) == 0 {
		c.frames.release(c.frame)
		s.frames = s.frames[:len(s.frames)-1]
		if len(s.frames) == 0 {
			c.strand, c.frame = nil, nil
			return
		}
		c.frame = s.top()
		c.calls = c.calls[:len(s.frames)-1]
	}
	c.frame.unpark(&c.alu.Active)
}
