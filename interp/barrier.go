package interp

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Lanes that run their lowest instruction first reach a barrier together, so passing one is
// usually a count. Those whose team is not all there wait in a strand of their own while the rest
// runs on. If then nothing can run, the team has diverged.

// barriers runs Converge instructions.
type barriers struct {
	launch *launch
	alu    *alu.Unit
	flow   *controlFlow
	events *notifier
	sound  soundMasks
	barrierState
}

type barrierState struct {
	// diverged holds the teams that have had their finding.
	diverged workitem.Lanes
	// numbered has each group's numbered barriers in turn, once any is used.
	numbered []numberedBarrier
	blocked  workitem.Lanes // that wait at one of those
}

func (s barrierState) clone() barrierState {
	s.numbered = slices.Clone(s.numbered)
	return s
}

func (b *barriers) start() {
	b.barrierState = barrierState{numbered: b.numbered[:0]}
	b.sound.isValid = false
}

// eachTeam calls visit with the span of each group or sub-group that has one of the lanes.
func (b *barriers) eachTeam(d *code.BarrierDetail, lanes *workitem.Lanes, visit func(low, high int)) {
	b.alu.Batch.EachTeam(lanes, b.teamSize(d), visit)
}

func (b *barriers) teamSize(d *code.BarrierDetail) int {
	return cmp.Or(d.Width, b.launch.teamSize(d.Scope))
}

// mustWait returns the active lanes that cannot pass a barrier yet.
func (b *barriers) mustWait(d *code.BarrierDetail) (waiting workitem.Lanes, some bool) {
	if b.alu.Active.Count == b.alu.Batch.Lanes && !d.Numbered || b.flow.strand.released {
		return waiting, false
	}
	waiting = b.incomplete(d, b.flow.frame.regs, &b.alu.Active.Lanes)
	return waiting, !waiting.Empty()
}

// incomplete returns those of the lanes present at a barrier that must wait for others.
func (b *barriers) incomplete(d *code.BarrierDetail, regs []alu.Register, present *workitem.Lanes) (waiting workitem.Lanes) {
	if d.Numbered {
		waiting = b.blocked
		waiting.Keep(present)
		return waiting
	}
	accounted := *present
	accounted.Join(&b.flow.trapped) // they have had their finding
	if d.ExcuseExited {
		accounted.Join(&b.flow.finished)
	}
	if accounted == b.alu.Batch.All {
		return waiting
	}
	b.eachTeam(d, present, func(low, high int) {
		if accounted.CountSpan(low, high) == high-low {
			return
		}
		if !d.Masked {
			waiting.AddSpan(low, high)
			return
		}
		missing := ^accounted.Bits(low, high) & (1<<(high-low) - 1)
		for lane := low; lane < high; lane++ {
			if b.alu.Lane(&regs[d.Mask], lane)&missing != 0 {
				waiting.Add(lane)
			}
		}
	})
	waiting.Keep(present)
	return waiting
}

// pass takes the active lanes past a barrier.
func (b *barriers) pass(d *code.BarrierDetail) {
	b.flow.strand.released = false
	regs := b.flow.frame.regs
	b.checkUniform(d, regs)
	fences, mask := &regs[d.Fences], &regs[d.Mask]
	if fences.IsUniform() && fences.Bits == 0 {
		return
	}
	if d.Width != 0 {
		b.eachTeam(d, &b.alu.Active.Lanes, func(low, high int) {
			team := workitem.Span(low, high)
			team.Keep(&b.alu.Active.Lanes)
			b.events.partialBarrier(d.Site, &team, high-low == b.alu.Batch.GroupLanes)
		})
		return
	}
	var masks []uint64
	if d.Masked && !b.namesAll(mask) {
		masks = unsafe.Slice((*uint64)(b.alu.Materialise(mask)), b.alu.Batch.Lanes)
	}
	b.alu.EachCommon(b.alu.Active.Lanes, func(lanes *workitem.Lanes) {
		if spaces := memory.Spaces(b.alu.Lane(fences, lanes.First())); spaces != 0 {
			b.events.barrier(d, lanes, spaces, masks)
		}
	}, fences)
}

// namesAll reports whether a mask is the whole sub-group in every lane.
func (b *barriers) namesAll(mask *alu.Register) bool {
	return mask.IsUniform() && bits.TrailingZeros64(^mask.Bits) >= b.launch.SubGroupSize
}

// wait makes some active lanes wait at the current barrier, and reports whether others go on past it.
func (b *barriers) wait(d *code.BarrierDetail, waiting *workitem.Lanes) bool {
	flow := b.flow
	s, f := flow.strand, flow.frame
	everyone := *waiting == b.alu.Active.Lanes
	f.pc--
	earlier := slices.IndexFunc(flow.strands, func(other *strand) bool { return other.waiting && atSameBarrier(d, s, other) })
	switch {
	case earlier >= 0:
		flow.join(flow.strands[earlier], waiting)
	case everyone && flow.alone():
		s.waiting = true
		flow.suspend()
		return false
	default:
		flow.fork(waiting).waiting = true
	}
	f.pc++
	flow.leave(waiting)
	return !everyone
}

// atSameBarrier reports whether two strands came by the same calls, on the same iterations of its loops.
func atSameBarrier(d *code.BarrierDetail, a, b *strand) bool {
	if !slices.EqualFunc(a.frames, b.frames, func(f, g *frame) bool { return f.code == g.code && f.call == g.call }) {
		return false
	}
	f, g := a.top(), b.top()
	differs := func(counter code.Reg) bool { return f.regs[counter].Bits != g.regs[counter].Bits }
	return f.pc == g.pc && !slices.ContainsFunc(d.Iterations, differs)
}

// barrier returns the one that a waiting strand is at.
func (s *strand) barrier() *code.BarrierDetail {
	return s.top().code.Instrs[s.top().pc].Detail.(*code.BarrierDetail)
}

// wake lets each waiting strand try again if any of its teams is now whole.
func (b *barriers) wake() {
	b.excuseExited()
	for _, s := range b.flow.strands {
		if s.waiting && b.incomplete(s.barrier(), s.top().regs, &s.lanes) != s.lanes {
			s.waiting = false
		}
	}
}

// releaseEarliest is for when every strand waits. It reports the one that is least far on, and lets that pass.
func (b *barriers) releaseEarliest() {
	s := slices.MinFunc(b.flow.strands, compareProgress)
	s.waiting, s.released = false, true
	b.reportAbsent(s)
	b.abandon(&s.lanes)
	if !isSyncThreads(s.barrier()) {
		return
	}
	// A GPU pairs such barriers wherever they are, and some programs count on that for their results.
	var groups workitem.Lanes
	b.eachTeam(s.barrier(), &s.lanes, groups.AddSpan)
	for _, other := range b.flow.strands {
		if other.waiting && isSyncThreads(other.barrier()) && other.lanes.Within(&groups) {
			other.waiting, other.released = false, true
		}
	}
}

func isSyncThreads(d *code.BarrierDetail) bool {
	return d.Scope == memory.ScopeGroup && d.ExcuseExited && d.Width == 0
}

// compareProgress orders waiting strands by the iterations of the loops that both are in, then by place.
func compareProgress(a, b *strand) int {
	depth := min(len(a.frames), len(b.frames)) - 1
	for i := 1; i <= depth; i++ {
		if order := cmp.Compare(a.frames[i].returnPC, b.frames[i].returnPC); order != 0 {
			return order
		}
	}
	f, g := a.frames[depth], b.frames[depth]
	if len(a.frames) == len(b.frames) && f.code == g.code {
		for _, counter := range slices.Backward(a.barrier().Iterations) {
			order := cmp.Compare(f.regs[counter].Bits, g.regs[counter].Bits)
			if order != 0 && slices.Contains(b.barrier().Iterations, counter) {
				return order
			}
		}
	}
	return cmp.Compare(f.pc, g.pc)
}

// reportAbsent reports a strand that waits in vain, with where the rest of its first team is.
func (b *barriers) reportAbsent(s *strand) {
	d, lanes := s.barrier(), s.lanes
	lanes.Drop(&b.diverged)
	if lanes.Empty() {
		return
	}
	batch := &b.alu.Batch
	absent := b.partners(d, s.top().regs, lanes.First())
	event := &plugins.Diverged{Event: plugins.Event{Batch: batch, Lanes: &lanes, Site: d.Site, Calls: s.callSites(nil)}}
	for _, other := range b.flow.strands {
		if there := other.lanes; other != s && there.Meets(&absent) {
			there.Keep(&absent)
			waiting := plugins.Event{Batch: batch, Lanes: &there, Site: other.barrier().Site, Calls: other.callSites(nil)}
			event.Absent = append(event.Absent, waiting)
		}
	}
	absent.Keep(&b.flow.finished)
	if !absent.Empty() && !d.ExcuseExited {
		event.Absent = append(event.Absent, plugins.Event{Batch: batch, Lanes: &absent})
	}
	b.diverge(d, event)
}

// partners returns the lanes that one waits for.
func (b *barriers) partners(d *code.BarrierDetail, regs []alu.Register, lane int) workitem.Lanes {
	low, high := b.alu.Batch.Team(lane, b.teamSize(d))
	team := workitem.Span(low, high)
	if d.Numbered {
		team.Drop(b.arrivedWith(lane))
	}
	if d.Masked {
		mask := b.alu.Lane(&regs[d.Mask], lane)
		for other := low; other < high; other++ {
			if mask>>(other-low)&1 == 0 {
				team.Remove(other)
			}
		}
	}
	return team
}

// diverge announces a divergence. Its teams get no further one, since those would follow from it.
func (b *barriers) diverge(d *code.BarrierDetail, event *plugins.Diverged) {
	var teams workitem.Lanes
	b.eachTeam(d, event.Lanes, teams.AddSpan)
	b.diverged.Join(&teams)
	event.Scope, event.Teams = d.Scope, &teams
	b.events.divergence(event)
}

// checkUniform reports the teams whose members disagree on an argument that they must share.
func (b *barriers) checkUniform(d *code.BarrierDetail, regs []alu.Register) {
	u, mask := b.alu, &regs[d.Mask]
	for _, argument := range d.Uniform {
		x := &regs[argument.Value]
		variesOnlyByGroup := x.Flags&alu.Affine != 0 && x.Strides[0]|x.Strides[1]|x.Strides[2] == 0
		if x.HasShadow() {
			b.events.use(plugins.UseArgument, d.Site, &u.Active.Lanes, x)
		} else if !x.IsUniform() && !variesOnlyByGroup && !u.IsSharedByTeams(x, b.teamSize(d)) {
			b.compareWithin(d, mask, argument.Name, func(lane, leader, _ int) bool { return u.Lane(x, lane) == u.Lane(x, leader) })
		}
	}
	if d.Masked && !b.namesAll(mask) && !b.isKnownSound(mask) {
		before := b.diverged
		b.compareWithin(d, mask, "mask", func(lane, leader, low int) bool {
			own := u.Lane(mask, lane)
			return own>>(lane-low)&1 != 0 && own == u.Lane(mask, leader)
		})
		b.sound.isValid = before.Empty() && b.diverged.Empty()
	}
}

// soundMasks is the last masks that were compared, which a loop passes again and again.
type soundMasks struct {
	isValid    bool
	lanes      workitem.Lanes
	groupLanes int
	masks      []uint64
}

// isKnownSound reports whether the active lanes have the masks that were last found sound. If not, it notes them.
func (b *barriers) isKnownSound(mask *alu.Register) bool {
	u, s := b.alu, &b.sound
	masks := unsafe.Slice((*uint64)(u.Materialise(mask)), u.Batch.Lanes)
	if s.isValid && s.lanes == u.Active.Lanes && s.groupLanes == u.Batch.GroupLanes && slices.Equal(s.masks, masks) {
		return true
	}
	*s = soundMasks{lanes: u.Active.Lanes, groupLanes: u.Batch.GroupLanes, masks: append(s.masks[:0], masks...)}
	return false
}

// compareWithin reports the active lanes that do not agree with the first active lane of their team.
func (b *barriers) compareWithin(d *code.BarrierDetail, mask *alu.Register, name string, agrees func(lane, leader, low int) bool) {
	var odd workitem.Lanes
	active := &b.alu.Active
	b.eachTeam(d, &active.Lanes, func(low, high int) {
		first := active.Next(low)
		var present uint64
		if d.Masked {
			present = active.Bits(low, high)
		}
		for lane := first; lane < high; lane++ {
			leader := first
			if d.Masked {
				leader = min(low+bits.TrailingZeros64(b.alu.Lane(mask, lane)&present), lane)
			}
			if active.Has(lane) && !agrees(lane, leader, low) {
				odd.Add(lane)
			}
		}
	})
	odd.Drop(&b.diverged)
	if !odd.Empty() {
		reported := odd // so that odd itself is not allocated
		b.diverge(d, &plugins.Diverged{Event: b.events.event(d.Site, &reported), Differs: name})
	}
}
