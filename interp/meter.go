package interp

import (
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A meter estimates how much dearer a batch's instructions have been in lockstep than they would have
// been one lane after another. Once what a loop has lost would pay for changing over, it goes solo.
//
// It counts and never reads a clock, and starts anew with each batch. So the choice is the same in
// every run, on any number of threads.
type meter struct {
	active *alu.LaneSet
	excess int64
	// stepped says that some instruction since the last back edge was not uniform.
	stepped bool
	// open holds the loops that have gone round since they were entered, outermost first.
	open []openLoop
}

type openLoop struct {
	*loop
	least int64 // that excess has been at its back edge
}

// A cost is in tenths of a nanosecond, as roughly measured on an AMD EPYC.
type cost struct {
	// In lockstep an instruction costs once, and for each chunk of lanes. Solo, it costs for each lane.
	once, chunk, lane int64
}

const (
	// soloStep is the cost of an instruction that a soloist leaves to the interpreter.
	soloStep = 300
	// changeover is what a loop must have lost before it goes solo, beyond what its lanes cost to set up.
	changeover = 20_000
)

var (
	uniformCost = cost{once: 15, lane: soloCost(2, 15)}
	columnCost  = cost{once: 70, chunk: 8, lane: soloCost(2, 15)}
	affineCost  = cost{once: 170, lane: soloCost(2, 15)}
	// gatherCost and eventCost add to that of an access. A gather costs for each lane in lockstep too.
	gatherCost = cost{once: 300, chunk: 130, lane: -6}
	eventCost  = cost{once: 700, chunk: 100, lane: soloCost(25, 700)}
	// mispredicted is what each lane on the rarer side of a branch costs solo.
	mispredicted int64 = 40

	costs = costsByOp()
)

// soloCost chooses between the costs with and without machine code.
func soloCost(compiled, interpreted int64) int64 {
	if jit.CompilesLoops {
		return compiled
	}
	return interpreted
}

func costsByOp() (costs [code.NumOps]cost) {
	for op := range code.NumOps {
		switch _, isChecked := code.Unchecked(op); {
		case op < lanes.NumOps && !lanes.Infos[op].Costly:
			costs[op] = columnCost
		case op < lanes.NumOps:
			costs[op] = cost{once: 100, chunk: 150, lane: 30}
		case op == code.Load || op == code.Store:
			costs[op] = cost{once: 400, chunk: 15, lane: soloCost(8, 300)}
		case isChecked:
			costs[op] = cost{once: 150, chunk: 15, lane: soloCost(3, 20)}
		case op == code.Jump || op == code.Loop || op == code.Branch:
			costs[op] = cost{once: 250, chunk: 15, lane: soloCost(3, 25)}
		case jit.Compiles(op):
			costs[op] = cost{once: 200, chunk: 15, lane: soloCost(6, 150)}
		default:
			costs[op] = cost{once: 250, chunk: 32 * 100, lane: 100}
		}
		if !jit.Compiles(op) {
			costs[op].lane += soloStep
		}
	}
	return costs
}

func (m *meter) start() { *m = meter{active: m.active, open: m.open[:0]} }

func (m *meter) add(c *cost, times int64) {
	m.excess += times * (c.once + c.chunk*int64(m.active.Occupied()) - c.lane*int64(m.active.Count))
}

func (m *meter) chargeUniform(instructions int64) {
	m.excess += instructions * (uniformCost.once - uniformCost.lane*int64(m.active.Count))
}

func (m *meter) charge(op code.Op) {
	m.add(&costs[op], 1)
	m.stepped = true
}

// chargeSum is charge for instructions that were run together.
func (m *meter) chargeSum(sum *cost) {
	m.add(sum, 1)
	m.stepped = true
}

func costOf(instrs []code.Instr) (sum cost) {
	for _, in := range instrs {
		c := &costs[in.Op]
		sum = cost{sum.once + c.once, sum.chunk + c.chunk, sum.lane + c.lane}
	}
	return sum
}

// chargeOp is charge for a lane operation that has given a result.
func (m *meter) chargeOp(op code.Op, result *alu.Register) {
	if result.Flags&alu.Varying != 0 {
		m.charge(op)
	} else {
		m.add(&affineCost, 1)
		m.stepped = true
	}
}

// chargeAccess adds what depends on how an access went.
func (m *meter) chargeAccess(d *code.AccessDetail, w way, wanted bool) {
	if w == byOffsets || w == byLane {
		m.add(&gatherCost, int64(len(d.Parts)))
	}
	if w == byRows || w == byBroadcasts {
		m.add(&columnCost, int64(len(d.Parts)))
	}
	if wanted {
		m.add(&eventCost, 1)
	}
}

// chargeSplit adds what a branch would have cost solo, given how many lanes came to it.
func (m *meter) chargeSplit(before int) {
	if stayed := m.active.Count; stayed < before {
		m.excess -= mispredicted * int64(min(stayed, before-stayed))
	}
}

// chargeSolo adds the cost of setting up the lanes of a loop that went solo.
func (m *meter) chargeSolo(l *loop, count int) { m.excess += l.setup * int64(count) }

// forgive has the innermost open loop start counting again, since it could not go solo.
func (m *meter) forgive() { m.open[len(m.open)-1].least = m.excess }

// favoursSolo is called at each back edge that is not uniform, and reports whether the loop should go solo.
func (m *meter) favoursSolo(l *loop) bool {
	m.stepped = false
	for len(m.open) > 0 && !m.open[len(m.open)-1].holds(l) {
		m.open = m.open[:len(m.open)-1]
	}
	if len(m.open) == 0 || m.open[len(m.open)-1].loop != l {
		m.open = append(m.open, openLoop{l, m.excess})
		return false
	}
	own := &m.open[len(m.open)-1]
	own.least = min(own.least, m.excess)
	return m.excess-own.least > changeover+l.setup*int64(m.active.Count)
}
