package interp

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Lanes that run their lowest instruction first reach a barrier together, so passing one is
// usually a count. Those whose team is not all there wait in a strand of their own while the rest
// runs on. If then nothing can run, the team has diverged.

func (r *runner) teamSize(scope memory.Scope) int {
	if scope == memory.ScopeSubGroup {
		return r.launch.SubGroupSize
	}
	return workitem.MaxGroupSize
}

// eachTeam calls visit with the span of each group or sub-group that has one of the lanes.
func (r *runner) eachTeam(scope memory.Scope, lanes *workitem.Lanes, visit func(low, high int)) {
	r.batch.EachTeam(lanes, r.teamSize(scope), visit)
}

// partners returns the lanes of a span that one of them waits for.
func (r *runner) partners(d *code.Detail, regs []register, lane, low, high int) workitem.Lanes {
	team := workitem.Span(low, high)
	if d.Barrier.Masked {
		for other, mask := low, r.lane(&regs[d.Args[1]], lane); other < high; other++ {
			if mask>>(other-low)&1 == 0 {
				team.Remove(other)
			}
		}
	}
	return team
}

// incomplete returns those of the lanes present at a meeting that must wait for others.
func (r *runner) incomplete(d *code.Detail, regs []register, present *workitem.Lanes) (waiting workitem.Lanes) {
	accounted := *present
	accounted.Join(&r.trapped) // they have had their finding
	if d.Barrier.ExcuseExited {
		accounted.Join(&r.finished)
	}
	if accounted == r.batch.All {
		return waiting
	}
	r.eachTeam(d.Barrier.Scope, present, func(low, high int) {
		if accounted.CountSpan(low, high) == high-low {
			return
		}
		if !d.Barrier.Masked {
			waiting.AddSpan(low, high)
			return
		}
		var missing uint64
		for lane := low; lane < high; lane++ {
			if !accounted.Has(lane) {
				missing |= 1 << (lane - low)
			}
		}
		for lane := low; lane < high; lane++ {
			if r.lane(&regs[d.Args[1]], lane)&missing != 0 {
				waiting.Add(lane)
			}
		}
	})
	waiting.Keep(present)
	return waiting
}

func (r *runner) converge(d *code.Detail) {
	s := r.strand
	if r.active.count < r.batch.Lanes && !s.released {
		if waiting := r.incomplete(d, r.frame.regs, &r.active.Lanes); !waiting.Empty() && !r.wait(d, &waiting) {
			return
		}
	}
	s.released = false
	r.meetings++
	regs := r.frame.regs
	r.checkUniform(d, regs)
	fences := &regs[d.Args[0]]
	for rest := r.active.Lanes; !rest.Empty(); {
		spaces, lanes := r.common(fences, &rest)
		if rest.Drop(&lanes); spaces != 0 {
			r.announceBarrier(d, &lanes, memory.Spaces(spaces), &regs[d.Args[1]])
		}
	}
}

// wait makes some active lanes wait at the current meeting, and reports whether others go on past it.
func (r *runner) wait(d *code.Detail, waiting *workitem.Lanes) bool {
	r.endWatch()
	s, f := r.strand, r.frame
	everyone := *waiting == r.active.Lanes
	f.pc--
	if i := slices.IndexFunc(r.strands, func(other *strand) bool { return other.waiting && sameMeeting(d, s, other) }); i >= 0 {
		r.absorb(r.strands[i], s, waiting)
	} else if everyone && r.alone() {
		s.waiting = true
		r.suspend()
		return false
	} else {
		r.fork(s, waiting).waiting = true
	}
	f.pc++
	r.leave(waiting)
	return !everyone
}

// sameMeeting reports whether two strands came by the same calls, on the same turns of its loops.
func sameMeeting(d *code.Detail, a, b *strand) bool {
	if !slices.EqualFunc(a.frames, b.frames, func(f, g *frame) bool { return f.code == g.code && f.call == g.call }) {
		return false
	}
	f, g := a.top(), b.top()
	return f.pc == g.pc && !slices.ContainsFunc(d.Barrier.Iterations, func(turn code.Reg) bool { return f.regs[turn].bits != g.regs[turn].bits })
}

func (s *strand) top() *frame { return s.frames[len(s.frames)-1] }

// meeting returns the Converge that a waiting strand is at.
func (s *strand) meeting() *code.Detail { return s.top().code.Instrs[s.top().pc].Detail }

// wake lets each waiting strand try again if any of its teams is now whole.
func (r *runner) wake() {
	for _, s := range r.strands {
		if s.waiting && r.incomplete(s.meeting(), s.top().regs, &s.lanes) != s.lanes {
			s.waiting = false
		}
	}
}

// releaseEarliest is called when every strand waits. It reports the one that is least far on, and
// lets it pass.
func (r *runner) releaseEarliest() {
	s := slices.MinFunc(r.strands, compareProgress)
	s.waiting, s.released = false, true
	d, lanes := s.meeting(), s.lanes
	if lanes.Drop(&r.diverged); lanes.Empty() {
		return
	}
	first := lanes.First()
	low, high := r.batch.Team(first, r.teamSize(d.Barrier.Scope))
	absent := r.partners(d, s.top().regs, first, low, high)
	event := &plugins.Diverged{Event: plugins.Event{Batch: &r.batch, Lanes: &lanes, Site: d.Site, Calls: s.callSites(nil)}}
	for _, other := range r.strands {
		if there := other.lanes; other != s && there.Meets(&absent) {
			there.Keep(&absent)
			event.Absent = append(event.Absent, plugins.Event{Batch: &r.batch, Lanes: &there, Site: other.meeting().Site, Calls: other.callSites(nil)})
		}
	}
	if absent.Keep(&r.finished); !absent.Empty() && !d.Barrier.ExcuseExited {
		event.Absent = append(event.Absent, plugins.Event{Batch: &r.batch, Lanes: &absent})
	}
	r.diverge(d, event)
}

// compareProgress orders waiting strands by the turns of the loops that both are in, then by place.
func compareProgress(a, b *strand) int {
	for depth := range min(len(a.frames), len(b.frames)) - 1 {
		if order := cmp.Compare(a.frames[depth+1].returnPC, b.frames[depth+1].returnPC); order != 0 {
			return order
		}
	}
	if len(a.frames) != len(b.frames) || a.top().code != b.top().code {
		depth := min(len(a.frames), len(b.frames)) - 1
		return cmp.Compare(a.frames[depth].pc, b.frames[depth].pc)
	}
	f, g := a.top(), b.top()
	for _, turn := range slices.Backward(a.meeting().Barrier.Iterations) {
		if slices.Contains(b.meeting().Barrier.Iterations, turn) && f.regs[turn].bits != g.regs[turn].bits {
			return cmp.Compare(f.regs[turn].bits, g.regs[turn].bits)
		}
	}
	return cmp.Compare(f.pc, g.pc)
}

// diverge announces a divergence. Its teams get no further one, since those would follow from it.
func (r *runner) diverge(d *code.Detail, event *plugins.Diverged) {
	var teams workitem.Lanes
	r.eachTeam(d.Barrier.Scope, event.Lanes, teams.AddSpan)
	r.diverged.Join(&teams)
	event.Scope, event.Teams = d.Barrier.Scope, &teams
	for i := range r.events {
		if handler := r.events[i].Divergence; handler != nil {
			handler(event)
		}
	}
}

// checkUniform reports the teams whose members disagree on an argument that they must share.
func (r *runner) checkUniform(d *code.Detail, regs []register) {
	m := d.Barrier
	for i, name := range m.Uniform {
		x := &regs[d.Args[2+i]]
		if x.flags&undefined != 0 {
			r.use(plugins.UseArgument, d.Site, &r.active.Lanes, x)
		} else if !x.isUniform() && (x.flags&affine == 0 || x.strides[0]|x.strides[1]|x.strides[2] != 0) {
			r.compareWithin(d, regs, name, func(lane, leader, _ int) bool { return r.lane(x, lane) == r.lane(x, leader) })
		}
	}
	if mask := &regs[d.Args[1]]; m.Masked && !r.namesAll(mask) {
		r.compareWithin(d, regs, "mask", func(lane, leader, low int) bool {
			own := r.lane(mask, lane)
			return own>>(lane-low)&1 != 0 && own == r.lane(mask, leader)
		})
	}
}

// compareWithin reports the active lanes that do not agree with the first active lane of their team.
func (r *runner) compareWithin(d *code.Detail, regs []register, name string, agrees func(lane, leader, low int) bool) {
	var odd workitem.Lanes
	mask := &regs[d.Args[1]]
	r.eachTeam(d.Barrier.Scope, &r.active.Lanes, func(low, high int) {
		first := r.active.Next(low)
		var present uint64
		for lane := first; lane < high && d.Barrier.Masked; lane++ {
			present |= uint64(lanes.Bit(r.active.Has(lane))) << (lane - low)
		}
		for lane := first; lane < high; lane++ {
			leader := first
			if d.Barrier.Masked {
				leader = min(low+bits.TrailingZeros64(r.lane(mask, lane)&present), lane)
			}
			if r.active.Has(lane) && !agrees(lane, leader, low) {
				odd.Add(lane)
			}
		}
	})
	if odd.Drop(&r.diverged); !odd.Empty() {
		reported := odd
		r.diverge(d, &plugins.Diverged{Event: r.event(d.Site, &reported), Differs: name})
	}
}

func (r *runner) fence(d *code.Detail) {
	regs := r.frame.regs
	r.eachCommon(r.active.Lanes, []*register{&regs[d.Args[0]], &regs[d.Args[1]], &regs[d.Args[2]]}, func(lanes *workitem.Lanes, v [3]uint64) {
		event := &r.scratch.fence
		*event = plugins.Fence{Event: r.event(d.Site, lanes), Spaces: memory.Spaces(v[0]), Order: memory.Order(v[1]), Scope: memory.Scope(v[2])}
		for i := range r.events {
			if handler := r.events[i].Fence; handler != nil {
				handler(event)
			}
		}
	})
}

// eachCommon calls visit with each set of lanes that agree on up to three registers.
func (r *runner) eachCommon(rest workitem.Lanes, registers []*register, visit func(*workitem.Lanes, [3]uint64)) {
	for !rest.Empty() {
		var values [3]uint64
		same := &r.scratch.common
		*same = rest
		for i, x := range registers {
			values[i], *same = r.common(x, same)
		}
		rest.Drop(same)
		visit(same, values)
	}
}
