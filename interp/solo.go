package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Lockstep is slow where few lanes are active, or where each takes its own path. A loop in which
// lanes cannot tell in what order they run may then go solo: each lane in turn runs to the loop's
// exit, in a frame of its own where every register is uniform, and as machine code where there is any.
// The lanes wait at the exits as they would have in lockstep.
//
// A lane may still be waiting for another, through a race. So one that takes long is paused while the
// others have their turn, and those that can get nowhere become strands, as they would in lockstep.

// A soloist runs loops solo.
type soloist struct {
	*runner
	loop *loop
	soloLane
	pausedLanes []soloLane
	probe       soloProbe
}

// A soloLane is how far one lane has got.
type soloLane struct {
	lane  int
	frame *frame
	// undefined says that some register may have undefined bits, which machine code does not carry.
	undefined bool
	isStuck   bool
	// iterations counts its back edges, and surprises the instructions that it was slow on.
	iterations, surprises int
	pausesAt              int
}

// firstPause is after how many iterations a lane first lets the others run.
const firstPause = 1 << 16

// allows reports whether a loop may go solo in this launch, and now.
func (s *soloist) allows(l *loop) bool {
	if l.barredIn == s.bindings.generation || s.progress.probe != nil {
		return false
	}
	isUnseen := !slices.ContainsFunc(l.sites, func(site *plugins.Site) bool { return !s.events.allowsSeries(site) })
	if !isUnseen || s.launch.Stepped || s.launch.order.IsRandom() {
		l.barredIn = s.bindings.generation
		return false
	}
	active, subGroups := &s.alu.Active, 0
	if l.exchanges {
		s.alu.Batch.EachTeam(&active.Lanes, s.launch.SubGroupSize, func(int, int) { subGroups++ })
	}
	return !l.exchanges || subGroups == active.Count
}

// run takes the active lanes from a loop's header to its exits, unless that turns out badly. Those
// that it has not begun with stay active.
func (s *soloist) run(l *loop) {
	if !s.allows(l) {
		s.meter.forgive()
		return
	}
	if l.slots == nil {
		l.compiled, l.slots = l.hot.compileLoop(l.Body), newSlots(s.runner, l)
	}
	shared, inLoop := s.flow.frame, s.alu.Active.Lanes
	saved, fuel := s.meter.excess, s.progress.fuel
	count := s.alu.Active.Count
	s.loop = l
	defer func() { // also when the launch is stopped, which then asks where the lanes are
		s.releaseFrames()
		s.flow.frame = shared
		s.alu.Active.Set(&inLoop)
		l.slots.close()
		s.meter.excess, s.progress.fuel = saved, fuel
		s.meter.chargeSolo(l, count)
		if s.alu.Active.Count == 0 {
			s.flow.resume()
		}
	}()

	for lane := range inLoop.All() {
		s.begin(shared, lane)
		s.runLane(shared, &inLoop)
		if l.barredIn == s.bindings.generation && len(s.pausedLanes) == 0 {
			return
		}
	}
	s.resumePaused(shared, &inLoop)
}

func (s *soloist) releaseFrames() {
	for _, own := range append(s.pausedLanes, s.soloLane) {
		if own.frame != nil {
			s.flow.frames.release(own.frame)
		}
	}
	s.pausedLanes, s.frame = s.pausedLanes[:0], nil
}

// resumePaused runs the paused lanes round and round, until they have left the loop or are all stuck.
func (s *soloist) resumePaused(shared *frame, inLoop *workitem.Lanes) {
	for stuckInARow := 0; stuckInARow < len(s.pausedLanes); {
		if s.frame != nil {
			s.flow.frames.release(s.frame)
		}
		s.soloLane = s.pausedLanes[0]
		s.pausedLanes = slices.Delete(s.pausedLanes, 0, 1)
		wasStuck := s.isStuck
		s.runLane(shared, inLoop)
		stuckInARow++
		if !wasStuck || !s.isStuck {
			stuckInARow = 0
		}
	}
	for _, stuck := range s.pausedLanes {
		s.fork(&stuck)
		inLoop.Remove(stuck.lane)
		s.loop.barredIn = s.bindings.generation
	}
}

// runLane runs the lane until it leaves the loop, or pauses.
func (s *soloist) runLane(shared *frame, inLoop *workitem.Lanes) {
	l := s.loop
	s.launch.checkStop()
	s.alu.Active.SetOne(s.lane)
	s.isStuck = false
	s.pausesAt = max(firstPause, 2*s.iterations)
	s.probe.start(s.iterations)
	s.progress.fuel = pollInterval
	l.slots.seat(s.lane)

	s.flow.frame = s.frame
	exit := s.runToExit()
	s.flow.frame = shared
	l.slots.announce()
	if journal := &s.bindings.journal; journal.isLogging() || journal.overflowed {
		journal.stopLog()
		l.slots.refreshAll()
	}
	if exit == nil {
		s.pausedLanes = append(s.pausedLanes, s.soloLane)
		s.frame = nil
		return
	}
	s.leaveBy(exit, shared)
	inLoop.Remove(s.lane)
	const tolerated = 64
	if s.surprises > tolerated+s.iterations/4 {
		l.barredIn = s.bindings.generation
	}
}

// begin puts a lane at the loop's header, in the last one's frame unless that is paused.
func (s *soloist) begin(shared *frame, lane int) {
	if s.frame == nil {
		s.frame, s.undefined = s.flow.frames.acquire(shared.code), true
		s.frame.nextParked = s.loop.End
	}
	if s.undefined {
		s.forgetShadows()
	}
	s.soloLane = soloLane{lane: lane, frame: s.frame}
	for _, reg := range s.loop.Inputs {
		own := &s.frame.regs[reg]
		s.alu.Isolate(own, &shared.regs[reg], lane)
		s.undefined = s.undefined || own.HasShadow()
	}
	s.frame.pc = s.loop.Start
}

// forgetShadows makes every register that the loop writes uniform and defined.
func (s *soloist) forgetShadows() {
	for _, reg := range s.loop.Written {
		s.frame.regs[reg].Flags = 0
	}
	s.undefined = false
}

// runToExit returns the edge by which the lane leaves the loop, or nil if it is to pause.
func (s *soloist) runToExit() *code.Edge {
	f := s.frame
	for {
		s.runQuickly()
		in := &f.code.Instrs[f.pc]
		edge := s.edgeOf(in)
		switch {
		case edge == nil:
			if !s.loop.slots.makeRoom(f.pc) {
				s.interpret(in)
			}
			continue
		case edge.Target >= s.loop.End:
			return edge
		}
		for _, m := range edge.Moves {
			s.alu.Isolate(&f.regs[m.Dst], &f.regs[m.Src], s.lane)
			s.undefined = s.undefined || f.regs[m.Dst].HasShadow()
		}
		f.pc = edge.Target
		if in.Op == code.Loop && !s.afterIteration() {
			return nil
		}
	}
}

// runQuickly runs on to the next instruction that needs the interpreter.
func (s *soloist) runQuickly() {
	f, fuel := s.frame, &s.progress.fuel
	before := *fuel
	if compiled := s.loop.compiled; compiled != nil && !s.undefined {
		f.pc, *fuel = compiled.Run(f.regs, s.loop.slots.table, f.pc, *fuel)
	} else {
		s.meter.stepped = s.undefined // so that it stops at back edges
		f.pc = s.runUniform(f)
	}
	s.iterations += before - *fuel
}

// edgeOf returns the edge that the lane takes at an instruction, or nil if that is no terminator.
func (s *soloist) edgeOf(in *code.Instr) *code.Edge {
	edges := s.frame.code.Edges
	switch in.Op {
	case code.Jump, code.Loop:
		return &edges[in.Imm]
	case code.Branch:
		condition := &s.frame.regs[in.A]
		if condition.HasShadow() {
			s.events.use(plugins.UseBranch, in.Site(), &s.alu.Active.Lanes, condition)
		}
		if condition.Bits == 0 {
			return &edges[in.Imm+1]
		}
		return &edges[in.Imm]
	}
	return nil
}

// interpret runs one instruction, and keeps its results uniform.
func (s *soloist) interpret(in *code.Instr) {
	f, pc := s.frame, s.frame.pc
	s.step(f)
	isolate := func(reg code.Reg) {
		if reg != code.NoReg {
			s.alu.Isolate(&f.regs[reg], &f.regs[reg], s.lane)
			s.undefined = s.undefined || f.regs[reg].HasShadow()
		}
	}
	if code.IsPure(in.Op) {
		isolate(in.Dst)
	} else if in.Detail != nil {
		for _, result := range in.Detail.Common().Results {
			isolate(result)
		}
	}
	if s.loop.compiled == nil {
		return
	}
	if jit.Compiles(in.Op) && s.loop.slots.hasMet(pc) {
		s.surprises++
	}
	s.loop.slots.update(pc, f.regs)
}

// afterIteration is called after a back edge that the interpreter took. It reports whether to go on.
func (s *soloist) afterIteration() bool {
	regs, l := s.frame.regs, s.loop
	if s.undefined {
		s.surprises++
		live := l.Inputs
		if s.frame.pc != l.Start {
			live = l.named
		}
		if !slices.ContainsFunc(live, func(reg code.Reg) bool { return regs[reg].HasShadow() }) {
			s.forgetShadows()
		}
	}
	s.iterations++
	s.progress.fuel--
	if s.progress.fuel > 0 {
		return true
	}
	s.launch.checkStop()
	wasLogging := s.bindings.journal.isLogging()
	s.isStuck = s.probe.advance(s.frame, l, s.iterations, &s.bindings)
	s.progress.fuel = s.probe.fuel()
	if s.progress.fuel > 1 || wasLogging != s.bindings.journal.isLogging() { // objects may also have been freed
		l.slots.refreshAll()
	}
	return !s.isStuck && (s.iterations < s.pausesAt || s.progress.fuel == 1)
}

// leaveBy parks the lane at the far end of an edge, in the frame that all share.
func (s *soloist) leaveBy(edge *code.Edge, shared *frame) {
	active := &s.alu.Active
	joined := shared.park(edge.Target, &active.Lanes)
	for _, m := range edge.Moves {
		if dst, src := &shared.regs[m.Dst], &s.frame.regs[m.Src]; joined {
			s.alu.Blend(dst, src, active)
		} else {
			s.alu.Isolate(dst, src, s.lane)
		}
	}
}

// fork gives a stuck lane a strand of its own, in which it is probed as any other.
func (s *soloist) fork(stuck *soloLane) {
	s.alu.Active.SetOne(stuck.lane)
	top := s.flow.fork(&s.alu.Active.Lanes).top()
	top.pc = stuck.frame.pc
	for _, reg := range s.loop.Written {
		s.alu.Isolate(&top.regs[reg], &stuck.frame.regs[reg], stuck.lane)
	}
}
