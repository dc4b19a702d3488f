package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/workitem"
)

// Loops are where a run can fail to get anywhere, in two ways.
//
// A loop that polls memory may be waiting for lanes that are parked after it, for another strand or
// for another batch. So after some iterations it yields.
//
// Any loop may be stuck. Now and then, at growing intervals, the strand is probed for a while: if
// it comes round to the same place with the same deciding registers, and then does so again leaving
// memory as it found it, it will go on so for ever unless someone else changes memory. It yields as
// a suspect, and is probed from the start of each later run. When a whole round of all that is left
// of a launch ends that way, the launch hangs.

const (
	pollInterval = 1024 // iterations between checks for a stop
	minWindow    = 16   // iterations that a probe lasts at least
	probeShare   = 64   // a probe lasts for one in this many of the iterations so far

	idleIterations  = 8    // that change nothing, before other lanes get to run
	busyIterations  = 256  // likewise, that do change something
	firstQuota      = 4096 // idle iterations before other batches get to run; it doubles each time
	maxQuota        = 1 << 20
	graceIterations = 256
	// After so many idle iterations in a row, a batch counts as waiting. Other orders start batches
	// before those that they wait for, and so have less patience.
	patience, seededPatience = 1024, 64
	// A batch that has had to wait is likely to again.
	renewedPatience = 16
)

// progress decides when a strand or its whole batch lets others run.
type progress struct {
	launch   *launch
	alu      *alu.Unit
	flow     *controlFlow
	bindings *bindings
	activity *activity
	probe    *probe
	progressState
}

type progressState struct {
	fuel       int // iterations until the next poll
	iterations int
	nextProbe  int // in iterations
	// waited counts busy iterations as 1, and idle ones as busyIterations. quota is in idle ones.
	waited, quota int
	idle          int // iterations in a row
	patience      int
	polls         int // iterations in a row that polled, other than by atomics that all got something
	// preempted says that a random order wants another batch to run, and draws counts its choices.
	preempted bool
	draws     uint64
	// stoodStill says that the last strand to run was a suspect, and got nowhere.
	stoodStill bool
	// moved says that this run got somewhere, and still counts the strands since then that did not.
	moved bool
	still int
}

// spinner is what a strand knows of its own progress.
type spinner struct {
	idle, iterations int
	// stuckIn is the loop that the strand was last found to repeat in, over window iterations at most.
	stuckIn *code.Instr
	window  int
}

// activity is what the current strand has done to shared memory in this iteration of a loop.
type activity struct {
	polled, changed bool
	// peeked says that it made a volatile read.
	peeked bool
	// asked says that an atomic's result was used, if only by being stored.
	asked bool
	// fruitless says that some such atomic changed nothing.
	fruitless bool
	// contended says that a few lanes got what many were trying for.
	contended bool
}

func (p *progress) start() {
	p.progressState = progressState{fuel: pollInterval, quota: firstQuota, patience: patience}
	if p.launch.order.Seed != sched.Reference {
		p.patience = seededPatience
	}
	*p.activity = activity{}
	if p.launch.sawStuck.Load() {
		p.fuel = minWindow
	}
}

func (p *progress) beginRun() {
	p.moved = p.flow.strand != nil
	p.still = 0
	p.stoodStill = false
}

func (p *progress) beginStrand(s *strand) {
	*p.activity = activity{}
	if s.stuckIn != nil {
		s.stuckIn = nil
		p.startProbe(s.window, true)
	}
}

// afterStrand reports whether the batch should let others run, and why.
func (p *progress) afterStrand() (sched.Outcome, bool) {
	p.endProbe()
	p.still++
	if !p.stoodStill {
		p.moved = true
		p.still = 0
	}
	p.stoodStill = false
	switch {
	case p.preempted:
		p.preempted = false
		return sched.Preempted, true
	case p.isWaiting():
		p.idle, p.waited = 0, 0
		p.polls = 0
		p.patience = renewedPatience
		return sched.Waiting, true
	case p.waited > p.quota*busyIterations:
		p.waited = 0
		p.quota = min(2*p.quota, maxQuota)
		return sched.Yielded, true
	case p.still == 0 || p.still < p.flow.ready():
		return sched.Finished, false
	case p.moved:
		return sched.Stuck, true
	}
	return sched.StillStuck, true
}

func (p *progress) isWaiting() bool {
	return p.idle >= p.patience
}

// hasPolledLong reports whether the batch has long been in loops that poll, without seeming to wait.
func (p *progress) hasPolledLong() bool { return p.polls >= firstQuota*busyIterations }

// afterIteration is called just after a back edge.
func (p *progress) afterIteration(backEdge *code.Instr, l *loop) {
	spins := p.flow.frame.code.Edges[backEdge.Imm].Spins
	p.fuel--
	if p.fuel <= 0 && p.poll(backEdge, l, spins) {
		return
	}
	if spins {
		p.spin()
	}
}

// spin is called on each iteration of a loop that may be waiting.
func (p *progress) spin() {
	s, did := p.flow.strand, *p.activity
	*p.activity = activity{}
	if !did.polled || p.probe != nil {
		return
	}
	if did.contended && p.flow.scatter() { // or all would go round once for each lane that wins
		return
	}
	s.iterations++
	p.polls++
	if did.asked && !did.fruitless && !did.peeked { // as when it takes work from a queue
		p.polls = 0
	}
	if did.changed {
		s.idle, p.idle = 0, 0
		p.waited++
		if did.fruitless { // it may only be counting its tries, or reading a clock
			p.waited += busyIterations
		}
	} else {
		s.idle++
		p.idle++
		p.waited += busyIterations
	}
	// It is best to yield just after a change, which may have given a lock back.
	overdue := p.waited > p.quota*busyIterations && (did.changed || p.waited > (p.quota+graceIterations)*busyIterations)
	hadItsShare := s.idle >= idleIterations || s.iterations >= busyIterations
	if overdue || p.isWaiting() || hadItsShare && (len(p.flow.strands) > 0 || !p.flow.alone()) {
		s.idle, s.iterations = 0, 0
		p.flow.yield()
	}
}

// poll is called when the fuel runs out. It reports whether the lanes yielded.
func (p *progress) poll(backEdge *code.Instr, l *loop, spins bool) bool {
	p.launch.checkStop()
	if p.probe != nil {
		return p.advanceProbe(backEdge, l)
	}
	p.fuel = pollInterval
	p.iterations += pollInterval
	if p.iterations >= p.nextProbe {
		p.nextProbe = 4 * p.iterations
		p.startProbe(max(minWindow, p.iterations/probeShare), false)
	} else if !spins && p.waitsThroughMemory() {
		p.flow.yield()
		return true
	}
	return false
}

// waitsThroughMemory is spin, once in a pollInterval, for a loop whose tests may see an atomic's
// result only after it was stored. It reports whether the lanes should yield.
func (p *progress) waitsThroughMemory() bool {
	did := *p.activity
	p.activity.asked, p.activity.changed = false, false
	if !did.asked || did.changed {
		return false
	}
	p.idle += pollInterval
	return true
}

// A probe finds out whether a strand is stuck. While there is one, every iteration polls.
type probe struct {
	strand    *strand
	frames    []*frame // as they were
	lanes     workitem.Lanes
	window    int
	left      int
	fromStart bool // of the strand's run
	// outermost is the outermost loop gone round since the frames were copied.
	outermost *code.Instr
	depth     int
	end       int32
	// restartAt is a loop to probe from instead. Lanes that yielded in one inside it might be
	// holding a lock each time.
	restartAt *code.Instr
}

func (p *progress) startProbe(window int, fromStart bool) {
	s, active := p.flow.strand, &p.alu.Active
	p.probe = &probe{
		strand: s, frames: p.flow.frames.clone(s.frames, active), lanes: active.Lanes,
		window: window, left: window, fromStart: fromStart,
	}
	p.fuel = 0
	if fromStart {
		p.bindings.logWrites()
	}
}

func (p *progress) endProbe() {
	if p.probe != nil {
		p.flow.frames.release(p.probe.frames...)
		p.bindings.journal.stopLog()
		p.probe = nil
		p.fuel = pollInterval
	}
}

// advanceProbe takes in one more iteration, and reports whether the lanes yielded as a suspect.
func (p *progress) advanceProbe(backEdge *code.Instr, l *loop) bool {
	probe, journal := p.probe, &p.bindings.journal
	if journal.overflowed {
		p.endProbe()
		return false
	}
	if backEdge == probe.restartAt {
		p.endProbe()
		p.startProbe(probe.window, false)
		return false
	}
	depth := len(p.flow.strand.frames)
	if probe.outermost == nil || depth < probe.depth || depth == probe.depth && l.End > probe.end {
		probe.outermost = backEdge
		probe.depth, probe.end = depth, l.End
	}
	probe.left--
	switch {
	case probe.restartAt != nil || !p.repeats(l):
	case backEdge != probe.outermost:
		probe.left = probe.window
		probe.restartAt = probe.outermost
	case !journal.isLogging():
		probe.left = probe.window
		probe.outermost = nil
		p.bindings.logWrites()
	case journal.unchanged():
		p.yieldAsSuspect()
		return true
	}
	if probe.left <= 0 {
		p.endProbe()
	}
	return false
}

func (p *progress) yieldAsSuspect() {
	probe := p.probe
	p.endProbe()
	p.stoodStill = probe.fromStart
	p.patience = renewedPatience
	s := p.flow.yield()
	s.stuckIn, s.window = probe.outermost, probe.window
	p.nextProbe, p.fuel = 0, 1 // what runs next is likely to be stuck too, and may yield soon
	p.launch.sawStuck.Store(true)
}

// repeats reports whether the active lanes are where they were, with the same in all that decides their loop.
func (p *progress) repeats(l *loop) bool {
	samePlace := func(f, g *frame) bool { return f.code == g.code && f.pc == g.pc }
	s, probe := p.flow.strand, p.probe
	if probe.strand != s || probe.lanes != p.alu.Active.Lanes || !slices.EqualFunc(s.frames, probe.frames, samePlace) {
		return false
	}
	now, before := s.top().regs, probe.frames[len(probe.frames)-1].regs
	for _, uniform := range [...]bool{true, false} { // the cheap ones first
		for _, reg := range l.decidersAt(l.Start) {
			x, y := &now[reg], &before[reg]
			if uniform == (x.IsUniform() && y.IsUniform()) && !p.agree(x, y) {
				return false
			}
		}
	}
	return true
}

func (p *progress) agree(x, y *alu.Register) bool {
	if x.IsUniform() && y.IsUniform() {
		return x.Bits == y.Bits
	}
	for lane := range p.alu.Active.All() {
		if p.alu.Lane(x, lane) != p.alu.Lane(y, lane) {
			return false
		}
	}
	return true
}
