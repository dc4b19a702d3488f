package debugger

import (
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A scan says when the machine is to pause, and turns each pause into stops. Goals build it up: each
// arms points or accesses, and adds a visit that looks at the machine whenever it has paused. So one
// goal serves both directions: advance runs a scan forwards, and search replays the past under it.

// A scan is what to look out for while the machine runs.
type scan struct {
	machine   *interp.Machine
	backwards bool
	points    []bool
	// screens say, for the points that only breakpoints have armed, whether any may be hit.
	screens       []func() bool
	reads, writes bool
	starts        []func() // called when the machine has jumped
	visits        []func() // called at each pause
	accesses      []func(*plugins.Access)
	found         []Stop
}

// A goal adds to a scan what one motion looks for.
type goal func(*scan)

func (d *debuggee) newScan(backwards bool, goals ...goal) *scan {
	s := &scan{
		machine:   d.machine,
		backwards: backwards,
		points:    make([]bool, len(d.points)),
		screens:   make([]func() bool, len(d.points)),
	}
	for _, add := range goals {
		if add != nil {
			add(s)
		}
	}
	d.machine.Arm(s.points, s.reads, s.writes)
	d.machine.Screen = func(point int) bool { return s.screens[point] == nil || s.screens[point]() }
	d.machine.OnAccess = func(a *plugins.Access) {
		for _, observe := range s.accesses {
			observe(a)
		}
	}
	s.start()
	return s
}

func (s *scan) start() {
	for _, start := range s.starts {
		start()
	}
}

// arm makes the machine pause at a point every time.
func (s *scan) arm(point int) {
	s.points[point] = true
	s.screens[point] = nil
}

// atPoint adds a visit for the pauses at armed points.
func (s *scan) atPoint(visit func(index int)) {
	m := s.machine
	s.visits = append(s.visits, func() {
		if !m.Ended() && s.points[m.At()] {
			visit(m.At())
		}
	})
}

// visit returns the stops that the present pause gives.
func (s *scan) visit() []Stop {
	s.found = nil
	for _, visit := range s.visits {
		visit()
	}
	return s.found
}

// stop adds a stop at the present time.
func (s *scan) stop(reason Reason, item workitem.Item) {
	s.found = append(s.found, Stop{Reason: reason, Item: item, time: s.machine.Now()})
}
