package interp

import (
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A random order varies what the hardware may. Before an atomic access it may hold back any of the
// lanes, which changes who wins, and may let another batch run. After a branch in CUDA it may hold
// back the near side, which then neither goes first nor rejoins the other before a barrier.
//
// Most bugs need few preemptions, at the right places. So the rate differs from seed to seed.

func (p *progress) draw() uint64 {
	p.draws++
	return p.launch.order.Draw(p.alu.Batch.Index, p.draws)
}

// mayPreempt reports whether to hold back lanes here. A probe must see its strand undisturbed.
func (p *progress) mayPreempt() bool {
	order := p.launch.order
	if !order.IsRandom() || p.probe != nil {
		return false
	}
	rates := [...]uint64{2, 2, 3, 6}
	return p.draw()%rates[order.Seed%uint64(len(rates))] == 0
}

// beforeAtomic may hold back active lanes at the current instruction, and reports whether any go on.
func (p *progress) beforeAtomic() bool {
	if !p.mayPreempt() {
		return true
	}
	flow, active := p.flow, p.alu.Active.Lanes
	var held workitem.Lanes
	unit := flow.wave
	if p.draw()%2 == 0 {
		unit = p.launch.SubGroupSize
	}
	p.alu.Batch.EachTeam(&active, unit, func(low, high int) {
		if p.draw()%2 == 0 {
			held.AddSpan(low, high)
		}
	})
	held.Keep(&active)
	f := flow.frame
	f.pc--
	if held.Empty() || held == active {
		p.preempted = true
		p.queueAnywhere(flow.yield())
		return false
	}
	p.queueAnywhere(flow.forkSpinners(&held))
	f.pc++
	flow.leave(&held)
	return true
}

// afterBranch may hold back the lanes that are active after a branch has parked others.
func (p *progress) afterBranch() {
	if p.launch.Kernel.Program.Target.Dialect == program.CUDA && p.mayPreempt() {
		p.queueAnywhere(p.flow.yield())
	}
}

// queueAnywhere moves the strand that was last queued to a random place.
func (p *progress) queueAnywhere(s *strand) {
	strands := p.flow.strands
	i := p.draw() % uint64(len(strands))
	strands[i], strands[len(strands)-1] = s, strands[i]
}
