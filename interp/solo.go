package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Lockstep is slow where few lanes are active, or where each takes its own path. A loop in which
// lanes cannot tell in what order they run may then go solo: each lane in turn runs to the loop's
// exit, in a frame of its own where every register is uniform, and as machine code where there is any.
// The lanes wait at the exits as they would have in lockstep.

// A loop is what one runner knows of one.
type loop struct {
	*code.Body
	hot *hotCode
	// maySolo says that its instructions allow that, and setup is the cost for each lane.
	maySolo bool
	setup   int64
	sites   []*plugins.Site
	// exchanges says that it may read local memory that it writes. Old code counts on the lanes of a
	// warp doing that in step, which is reported as a race but should still give its result.
	exchanges bool
	// barredIn is the bindings' generation, if going solo has turned out badly in this batch.
	barredIn uint64

	// These are made when it first goes solo.
	all      []code.Reg
	compiled *jit.Loop
	slots    *slots
}

func newLoop(hot *hotCode, body *code.Body) *loop {
	const forLane, forInput, forSite = 700, 30, 60
	l := &loop{Body: body, hot: hot, maySolo: true}
	for pc := body.Start; pc < body.End && l.maySolo; pc++ {
		in := &hot.function.Instrs[pc]
		l.maySolo = isOrderFree(in, hot.kernel.Kernel)
		if site := in.Site(); site != nil && (site.Reads || site.Writes || in.Op == code.Activate) && site.ID >= 0 {
			l.sites = append(l.sites, site)
		}
	}
	l.exchanges = exchangesLocally(l.sites, hot.kernel.Kernel)
	l.setup = forLane + forInput*int64(len(body.Inputs)) + forSite*int64(len(l.sites))
	return l
}

func exchangesLocally(sites []*plugins.Site, kernel *code.Kernel) bool {
	const anyObject = -1
	read, written := map[int]bool{}, map[int]bool{}
	for _, site := range sites {
		used := read
		if site.Writes {
			used = written
		}
		used[anyObject] = used[anyObject] || site.Targets == nil && site.Space.Reaches(memory.Local)
		for _, id := range site.Targets {
			used[id] = kernel.Objects[id].Space == memory.Local
		}
	}
	for a, isWritten := range written {
		for b, isRead := range read {
			if isWritten && isRead && (a == b || a == anyObject || b == anyObject) {
				return true
			}
		}
	}
	return false
}

func (l *loop) holds(other *loop) bool { return l.hot == other.hot && l.Holds(other.Body) }

// isOrderFree reports whether, in a kernel without races, nothing shows in what order lanes run an instruction.
func isOrderFree(in *code.Instr, kernel *code.Kernel) bool {
	switch in.Op {
	case code.Load, code.Store:
		return !in.Site().Volatile && !in.Site().Pipelined
	case code.Atomic:
		site := in.Site()
		isGlobal := !slices.ContainsFunc(site.Targets, func(id int) bool { return !slices.Contains(kernel.AtomicTargets, id) })
		return !site.OrderShows && !site.Orders && isGlobal && !kernel.TakesTurns
	case code.BeginLife, code.EndLife, code.RequireDivisor, code.RequireAlive, code.Use, code.Activate,
		code.Jump, code.Branch, code.Loop:
		return true
	}
	return code.IsPure(in.Op)
}

// A soloist runs loops solo.
type soloist struct {
	*runner
	loop  *loop
	frame *frame
	lane  int
	// undefined says that some register may have undefined bits, which machine code does not carry.
	undefined bool
	// iterations counts the lane's back edges, and surprises the instructions that it was slow on.
	iterations, surprises int
	probe                 soloProbe
}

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
	shared, waiting := s.flow.frame, s.alu.Active.Lanes
	saved, fuel := s.meter.excess, s.progress.fuel
	count := s.alu.Active.Count
	s.loop, s.frame = l, s.flow.frames.acquire(shared.code)
	s.frame.nextParked = l.End
	s.undefined = true
	defer func() { // also when the launch is stopped, which then asks where the lanes are
		s.flow.frames.release(s.frame)
		s.flow.frame = shared
		s.alu.Active.Set(&waiting)
		l.slots.close()
		s.meter.excess, s.progress.fuel = saved, fuel
		s.meter.chargeSolo(l, count)
		if s.alu.Active.Count == 0 {
			s.flow.resume()
		}
	}()
	for lane := range waiting.All() {
		s.runLane(shared, lane)
		waiting.Remove(lane)
		if l.barredIn == s.bindings.generation {
			break
		}
	}
}

func (s *soloist) runLane(shared *frame, lane int) {
	l := s.loop
	s.launch.checkStop()
	s.alu.Active.SetOne(lane)
	s.lane = lane
	s.iterations, s.surprises = 0, 0
	s.probe.start()
	s.progress.fuel = pollInterval
	s.takeInputs(shared)
	l.slots.seat(lane)

	s.flow.frame = s.frame
	exit := s.runToExit()
	s.flow.frame = shared
	l.slots.announce()
	if exit == nil {
		s.forkStuck()
	} else {
		s.leaveBy(exit, shared)
	}
	const tolerated = 64
	if exit == nil || s.surprises > tolerated+s.iterations/4 {
		l.barredIn = s.bindings.generation
	}
}

func (s *soloist) takeInputs(shared *frame) {
	if s.undefined {
		s.forgetShadows()
	}
	for _, reg := range s.loop.Inputs {
		own := &s.frame.regs[reg]
		s.alu.Isolate(own, &shared.regs[reg], s.lane)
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

// runToExit returns the edge by which the lane leaves the loop, or nil if it seems to be stuck.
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
	if jit.Compiles(in.Op) && s.loop.slots.isOpen(pc) {
		s.surprises++
	}
	s.loop.slots.update(pc, f.regs, s.undefined)
}

// afterIteration is called after a back edge that the interpreter took. It reports whether to go on.
func (s *soloist) afterIteration() bool {
	regs, l := s.frame.regs, s.loop
	if s.undefined {
		s.surprises++
		live := l.Inputs
		if s.frame.pc != l.Start {
			live = l.named()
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
	isStuck := s.probe.advance(s.frame, l.Written, s.iterations)
	s.progress.fuel = s.probe.fuel()
	return !isStuck
}

// named returns the registers that a loop reads or writes, other than constants.
func (l *loop) named() []code.Reg {
	if l.all == nil {
		l.all = slices.Concat(l.Inputs, l.Written)
	}
	return l.all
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

// forkStuck gives the lane a strand of its own, in which it is probed as any other.
func (s *soloist) forkStuck() {
	top := s.flow.fork(&s.alu.Active.Lanes).top()
	top.pc = s.frame.pc
	for _, reg := range s.loop.Written {
		s.alu.Isolate(&top.regs[reg], &s.frame.regs[reg], s.lane)
	}
}

// A soloProbe finds out, at growing intervals, whether a lane comes round to the same registers.
type soloProbe struct {
	next, left int // in iterations
	pc         int32
	values     []uint64
}

func (p *soloProbe) start() { p.next, p.left = 2*pollInterval, 0 }

// fuel returns how many iterations may pass before the next call of advance.
func (p *soloProbe) fuel() int {
	if p.left > 0 {
		return 1
	}
	return pollInterval
}

// advance reports whether a frame is as it was when the probe began.
func (p *soloProbe) advance(f *frame, regs []code.Reg, iterations int) bool {
	if p.left > 0 {
		p.left--
		return f.pc == p.pc && slices.EqualFunc(regs, p.values, func(reg code.Reg, bits uint64) bool { return f.regs[reg].Bits == bits })
	}
	if iterations >= p.next {
		p.next, p.left = 4*iterations, max(minWindow, iterations/probeShare/4)
		p.pc, p.values = f.pc, p.values[:0]
		for _, reg := range regs {
			p.values = append(p.values, f.regs[reg].Bits)
		}
	}
	return false
}
