package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/plugins"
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
	// released says that its lanes are to pass that Converge all the same.
	released bool
	spinner
}

func (s *strand) top() *frame { return s.frames[len(s.frames)-1] }

// callSites appends the sites of the calls in progress, outermost first.
func (s *strand) callSites(sites []*plugins.Site) []*plugins.Site {
	for _, f := range s.frames[1:] {
		sites = append(sites, f.call.Site)
	}
	return sites
}

// controlFlow knows where each lane of a batch is, and sets the ALU's active lanes. This file moves
// lanes between strands, and control.go moves them within one.
type controlFlow struct {
	alu    *alu.Unit
	frames framePool
	// wave is how many lanes must stay in one strand when some of them spin: more than 1 in lockstep.
	wave int
	flowState

	first   strand // so that a batch starts without allocating
	moving  alu.LaneSet
	leaving workitem.Lanes
}

type flowState struct {
	strand  *strand // the current one, which is not among strands
	frame   *frame  // its top
	calls   []*plugins.Site
	strands []*strand // the others, in the order in which they will run
	// finished holds the lanes that have ended, and trapped those of them that did so with a finding.
	finished, trapped workitem.Lanes
}

func (c *controlFlow) init(unit *alu.Unit, hot func(*code.Function) *hotCode) {
	c.alu = unit
	c.frames = framePool{alu: unit, idle: map[*code.Function][]*frame{}, hot: hot}
}

// start makes all lanes one strand, at the beginning of a function, and returns its frame.
func (c *controlFlow) start(entry *code.Function) *frame {
	f := c.frames.acquire(entry)
	c.first = strand{frames: append(c.first.frames[:0], f)}
	c.flowState = flowState{strand: &c.first, frame: f, calls: c.calls[:0], strands: c.strands[:0]}
	return f
}

// discard drops all strands, wherever they are.
func (c *controlFlow) discard() {
	for _, s := range c.all() {
		c.frames.release(s.frames...)
	}
	c.flowState = flowState{}
}

// all returns every strand, the current one first.
func (c *flowState) all() []*strand {
	if c.strand == nil {
		return c.strands
	}
	return append([]*strand{c.strand}, c.strands...)
}

// ready returns how many of the other strands could run.
func (c *controlFlow) ready() (count int) {
	for _, s := range c.strands {
		if !s.waiting {
			count++
		}
	}
	return count
}

// alone reports whether the current strand has no lanes but the active ones.
func (c *controlFlow) alone() bool {
	for _, f := range c.strand.frames {
		if len(f.parked) > 0 {
			return false
		}
	}
	return true
}

// fork returns a new strand for some of the active lanes, at the same place. They must then leave.
func (c *controlFlow) fork(lanes *workitem.Lanes) *strand {
	c.moving.Set(lanes)
	forked := &strand{lanes: *lanes, frames: c.frames.clone(c.strand.frames, &c.moving)}
	c.strands = append(c.strands, forked)
	return forked
}

// join adds some of the active lanes to a strand that is at the same place. They must then leave.
func (c *controlFlow) join(into *strand, lanes *workitem.Lanes) {
	c.moving.Set(lanes)
	for depth, f := range into.frames {
		theirs := c.strand.frames[depth].regs
		for i := range f.regs {
			if !slices.Contains(f.code.Counters, code.Reg(i)) {
				c.alu.Blend(&f.regs[i], &theirs[i], &c.moving)
			}
		}
	}
	into.lanes.Join(lanes)
}

// enterFirstReady makes the first strand that does not wait the current one, and returns it.
func (c *controlFlow) enterFirstReady() *strand {
	i := slices.IndexFunc(c.strands, func(s *strand) bool { return !s.waiting })
	s := c.strands[i]
	c.strands = slices.Delete(c.strands, i, i+1)
	c.enter(s)
	return s
}

func (c *controlFlow) enter(s *strand) {
	c.strand, c.frame = s, s.top()
	c.calls = s.callSites(c.calls[:0])
	c.alu.Active.Set(&s.lanes)
}

// split returns a strand that has just some of a waiting one's lanes, and leaves that the rest.
func (c *controlFlow) split(s *strand, lanes *workitem.Lanes) *strand {
	if *lanes == s.lanes {
		return s
	}
	c.moving.Set(lanes)
	part := &strand{lanes: *lanes, frames: c.frames.clone(s.frames, &c.moving)}
	s.lanes.Drop(lanes)
	c.strands = append(c.strands, part)
	return part
}

// suspend puts the current strand at the end of the queue.
func (c *controlFlow) suspend() {
	c.strand.lanes = c.alu.Active.Lanes
	c.strands = append(c.strands, c.strand)
	c.strand, c.frame = nil, nil
}

// yield puts the active lanes at the end of the queue, and returns their strand.
func (c *controlFlow) yield() *strand {
	if s := c.strand; c.alone() {
		c.suspend()
		return s
	}
	spinners := c.alu.Active.Lanes
	forked := c.forkSpinners(&spinners)
	c.leave(&spinners)
	return forked
}

// forkSpinners is fork, except that in lockstep the parked lanes of the same waves go along.
func (c *controlFlow) forkSpinners(lanes *workitem.Lanes) *strand {
	if c.wave == 1 {
		return c.fork(lanes)
	}
	var waves workitem.Lanes
	c.alu.Batch.EachTeam(lanes, c.wave, waves.AddSpan)
	forked := c.fork(&waves)
	forked.lanes = *lanes
	for depth, f := range c.strand.frames {
		f.handOver(forked.frames[depth], &waves)
	}
	return forked
}

// scatter gives each active lane, or in lockstep each wave, a strand of its own. It reports false,
// and does nothing, if there is only one.
func (c *controlFlow) scatter() bool {
	all := c.alu.Active.Lanes
	if _, end := c.alu.Batch.Team(all.First(), c.wave); all.Last() < end {
		return false
	}
	c.alu.Batch.EachTeam(&all, c.wave, func(low, high int) {
		some := workitem.Span(low, high)
		some.Keep(&all)
		c.forkSpinners(&some)
	})
	c.leave(&all)
	return true
}

// whereabouts returns where the lanes that have not finished are.
func (c *controlFlow) whereabouts() (places []plugins.Event) {
	if c.strand != nil {
		c.strand.lanes = c.alu.Active.Lanes
	}
	for _, s := range c.all() {
		calls := s.callSites(nil)
		add := func(depth int, pc int32, lanes *workitem.Lanes) {
			if site := siteNear(s.frames[depth].code, pc); site != nil && !lanes.Empty() {
				places = append(places, plugins.Event{Batch: &c.alu.Batch, Lanes: lanes, Site: site, Calls: calls[:depth]})
			}
		}
		add(len(s.frames)-1, s.top().pc, &s.lanes)
		for depth, f := range s.frames {
			for i := range f.parked {
				add(depth, f.parked[i].pc, &f.parked[i].lanes)
			}
		}
	}
	return places
}

// siteNear returns the first site at or after an instruction.
func siteNear(f *code.Function, pc int32) *plugins.Site {
	for _, in := range f.Instrs[min(int(pc), len(f.Instrs)-1):] {
		if site := in.Site(); site != nil {
			return site
		}
	}
	return nil
}
