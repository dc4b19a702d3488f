package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
)

// A soloProbe is a probe for a lane that runs solo: at growing intervals it finds out whether the
// lane comes round to the same deciding registers, and then again with memory as it was.
type soloProbe struct {
	next         int // the iteration at which it starts
	window, left int
	pc           int32
	regs         []code.Reg
	values       []uint64
}

func (p *soloProbe) start(iterations int) { p.next, p.left = iterations+2*pollInterval, 0 }

// fuel returns how many iterations may pass before the next call of advance.
func (p *soloProbe) fuel() int {
	if p.left > 0 {
		return 1
	}
	return pollInterval
}

// advance is called at a loop's header, and reports whether the lane is stuck.
func (p *soloProbe) advance(f *frame, l *loop, iterations int, bindings *bindings) (isStuck bool) {
	if p.left == 0 {
		if iterations >= p.next {
			p.begin(f, l.decidersAt(f.pc), iterations)
		}
		return false
	}
	p.left--
	journal := &bindings.journal
	switch {
	case journal.overflowed:
		p.left = 0
	case f.pc != p.pc || !slices.EqualFunc(p.regs, p.values, func(reg code.Reg, bits uint64) bool { return f.regs[reg].Bits == bits }):
	case !journal.isLogging():
		p.left = p.window
		bindings.logWrites()
	case journal.unchanged():
		p.left, isStuck = 0, true
	}
	if p.left == 0 {
		journal.stopLog()
	}
	return isStuck
}

func (p *soloProbe) begin(f *frame, regs []code.Reg, iterations int) {
	p.next = 4 * iterations
	p.window = max(minWindow, iterations/probeShare/4)
	p.left = p.window
	p.pc, p.regs = f.pc, regs
	p.values = p.values[:0]
	for _, reg := range regs {
		p.values = append(p.values, f.regs[reg].Bits)
	}
}
