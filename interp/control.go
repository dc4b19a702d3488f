package interp

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// maxCallDepth is how deep calls that are not inlined may nest.
const maxCallDepth = 10_000

// move makes an edge's moves for lanes that are the first to take it.
func (r *runner) move(moves []code.Move, set *laneSet) {
	regs := r.frame.regs
	for _, m := range moves {
		dst, src := &regs[m.Dst], &regs[m.Src]
		switch {
		case src.flags == 0:
			dst.setUniform(src.bits)
		case m.Take && src.flags == varying && set.count > 1:
			dst.flags, dst.column, src.flags, src.column = varying, src.column, 0, dst.column
		default:
			r.assign(dst, src, set)
		}
	}
}

// send parks lanes at the far end of an edge.
func (r *runner) send(edge *code.Edge, lanes *workitem.Lanes) {
	joined := r.frame.park(edge.Target, lanes)
	if len(edge.Moves) == 0 {
		return
	}
	if r.moving.set(lanes); !joined {
		r.move(edge.Moves, &r.moving)
		return
	}
	regs := r.frame.regs
	for _, m := range edge.Moves {
		r.blend(&regs[m.Dst], &regs[m.Src], &r.moving)
	}
}

// follow takes all active lanes along a forward edge.
func (r *runner) follow(edge *code.Edge) {
	if f := r.frame; edge.Target < f.nextParked {
		r.move(edge.Moves, &r.active)
		f.pc = edge.Target
		return
	}
	r.send(edge, &r.active.Lanes)
	r.resume()
}

func (r *runner) branch(in *code.Instr) {
	f := r.frame
	condition, near, far := &f.regs[in.A], &f.code.Edges[in.Imm], &f.code.Edges[in.Imm+1]
	if condition.flags&undefined != 0 {
		r.use(plugins.UseBranch, in.Detail.Site, &r.active.Lanes, condition)
	}
	if condition.isUniform() {
		if condition.bits == 0 {
			near = far
		}
		r.follow(near)
		return
	}
	var flip, going, staying uint64
	if far.Target < near.Target {
		near, far, flip = far, near, ^uint64(0)
	}
	leaving, truths := &r.mask, condition.truths()
	for i, word := range &r.active.Lanes {
		leaving[i] = word &^ (truths[i] ^ flip)
		going, staying = going|leaving[i], staying|word&^leaving[i]
	}
	if staying == 0 {
		near = far
	} else if going != 0 {
		r.send(far, leaving)
		r.leave(leaving)
	}
	r.follow(near)
}

// loop takes the active lanes, which are all that are in the loop, round it again.
func (r *runner) loop(in *code.Instr) {
	f := r.frame
	edge := &f.code.Edges[in.Imm]
	r.move(edge.Moves, &r.active)
	latch := f.pc
	f.pc = edge.Target
	if r.fuel--; r.fuel <= 0 && r.poll(in, latch) {
		return
	}
	if edge.Spins {
		r.spin()
	}
}

func (s *strand) callSites(sites []*plugins.Site) []*plugins.Site {
	for _, f := range s.frames[1:] {
		sites = append(sites, f.call.Detail.Site)
	}
	return sites
}

func (r *runner) call(in *code.Instr) {
	caller, d := r.frame, in.Detail
	callee := d.Callee
	if callee == nil {
		if callee = r.chooseCallee(in); callee == nil {
			return
		}
	}
	if len(r.strand.frames) > maxCallDepth {
		r.abort(d.Site, fmt.Errorf("calls nest more than %d deep", maxCallDepth))
	}
	r.checkStop()
	f := r.newFrame(callee)
	f.call, f.returnPC = in, caller.pc
	for i, param := range callee.Params {
		r.assign(&f.regs[param], &caller.regs[d.Args[i+1]], &r.active)
	}
	r.strand.frames, r.frame, r.calls = append(r.strand.frames, f), f, append(r.calls, d.Site)
}

// chooseCallee keeps active the lanes that call the same function as the first, and has the rest
// come back to the call. Lanes whose pointer leads to no fitting function end there.
func (r *runner) chooseCallee(in *code.Instr) *code.Function {
	f, d := r.frame, in.Detail
	pointer := &f.regs[in.A]
	id, same := r.common(pointer, &r.active.Lanes)
	if rest := r.active.Lanes; same != rest {
		rest.Drop(&same)
		f.park(f.pc-1, &rest)
		r.active.set(&same)
	}
	r.use(plugins.UseAddress, d.Site, &same, pointer)
	b := r.binding(id)
	if static := b.static; static != nil && static.Kind == code.FunctionObject {
		callee := static.Function
		if callee == nil {
			r.abort(d.Site, fmt.Errorf("%s is called through a pointer, but is not defined in the program", static.Name))
		}
		takes := slices.EqualFunc(callee.Params, d.Args[1:], func(param, arg code.Reg) bool { return callee.Classes[param] == f.regs[arg].class })
		gives := len(d.Results) == 0 || slices.EqualFunc(callee.Results, d.Results, func(class lanes.Class, result code.Reg) bool {
			return result == code.NoReg || class == f.regs[result].class
		})
		if takes && gives {
			return callee
		}
	}
	r.announceFault(d.Site, same, plugins.Fault{Kind: plugins.FaultCall, Object: b.object})
	r.finish(same)
	return nil
}

func (r *runner) ret(d *code.Detail) {
	f := r.frame
	if f.call == nil {
		r.finish(r.active.Lanes)
		return
	}
	caller := r.strand.frames[len(r.strand.frames)-2]
	joined := caller.park(f.returnPC, &r.active.Lanes)
	for i, result := range f.call.Detail.Results {
		switch {
		case result == code.NoReg:
		case joined:
			r.blend(&caller.regs[result], &f.regs[d.Args[i]], &r.active)
		default:
			r.assign(&caller.regs[result], &f.regs[d.Args[i]], &r.active)
		}
	}
	r.resume()
}

// finish ends the work-items in some of the active lanes.
func (r *runner) finish(lanes workitem.Lanes) {
	r.finished.Join(&lanes)
	r.leave(&lanes)
}

func (r *runner) trap(site *plugins.Site, lanes workitem.Lanes, message string) {
	r.announceFailure(site, lanes, plugins.FailedTrap, message)
	r.trapped.Join(&lanes)
	r.finish(lanes)
}
