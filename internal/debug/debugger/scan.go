package debugger

import (
	"slices"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// pollInterval is how many points may pass before the frontend is asked about an interrupt.
const pollInterval = 2048

// A scan is what to look out for while the machine runs.
type scan struct {
	run       *Run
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

func (r *Run) newScan(backwards bool, goals ...goal) *scan {
	s := &scan{run: r, backwards: backwards, points: make([]bool, len(r.points)), screens: make([]func() bool, len(r.points))}
	for _, add := range goals {
		if add != nil {
			add(s)
		}
	}
	r.machine.Arm(s.points, s.reads, s.writes)
	r.machine.Screen = func(point int) bool { return s.screens[point] == nil || s.screens[point]() }
	r.machine.OnAccess = func(a *plugins.Access) {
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
func (s *scan) arm(point int) { s.points[point], s.screens[point] = true, nil }

// atPoint adds a visit for the pauses at armed points.
func (s *scan) atPoint(visit func(index int)) {
	m := s.run.machine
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
	s.found = append(s.found, Stop{Reason: reason, Item: item, time: s.run.machine.Now()})
}

// A seat is a work-item's linear group index and linear local index.
type seat struct {
	group uint64
	local int
}

func (r *Run) seatOf(item workitem.Item) seat {
	group, local, _ := r.launch.Range.Locate(item.Global)
	return seat{group, local}
}

// in returns the seat's lane in a batch, if that is among lanes, and otherwise -1.
func (s seat) in(batch *workitem.Batch, lanes *workitem.Lanes) int {
	if g := s.group - batch.FirstGroup; g < uint64(batch.Groups) && lanes.Has(int(g)*batch.GroupLanes+s.local) {
		return int(g)*batch.GroupLanes + s.local
	}
	return -1
}

// laneOf returns the lane of a work-item that is at the machine's point, and otherwise -1.
func (r *Run) laneOf(s seat) int {
	if r.machine.Ended() {
		return -1
	}
	batch, active, _ := r.machine.Running()
	return s.in(batch, active)
}

func (r *Run) view(s seat) interp.View { return r.machine.View(s.group, s.local) }

// someone returns the chosen work-item if it is under way or nobody is, and otherwise one that is running.
func (r *Run) someone() workitem.Item {
	if status := r.Status(r.focus); r.machine.Ended() || status != interp.Unstarted && status != interp.Finished {
		return r.focus
	}
	batch, active, _ := r.machine.Running()
	return r.launch.Range.Item(batch.Locate(active.First()))
}

// traps is the goal of stopping at watchpoints, findings and breakpoints, those perhaps only for one work-item.
func (r *Run) traps(breakpoints bool, only *workitem.Item) goal {
	return func(s *scan) {
		r.addWatches(s)
		if breakpoints {
			r.addBreakpoints(s, only)
		}
	}
}

// forward runs until a goal is met or something else stops the run. With no goal, that is any
// work-item's breakpoint, and otherwise only one of the chosen work-item's. If here is set, the
// present counts too.
func (r *Run) forward(target goal, here bool) Stop {
	if target == nil {
		return r.advance(here, r.traps(true, nil), nil)
	}
	return r.advance(here, r.traps(true, &r.focus), target)
}

func (r *Run) advance(here bool, traps, target goal) Stop {
	m := r.machine
	s, revision, motions := r.newScan(false, traps, target), r.revision, r.motions
	for poll := m.Now(); ; here = true {
		var stops []Stop
		if here {
			stops = s.visit()
		}
		if stops = r.withFindings(stops); len(stops) > 0 {
			return stops[0]
		}
		if m.Ended() {
			return r.end(target != nil)
		}
		if m.Now() >= poll {
			if poll = m.Now() + pollInterval; r.frontend.Interrupted(r) {
				return Stop{Reason: Interrupted, Item: r.someone()}
			}
		}
		if revision != r.revision {
			s, revision = r.newScan(false, traps, target), r.revision
		}
		if m.Run(min(poll, r.nextFinding())); motions != r.motions {
			return r.afterNested()
		}
	}
}

// afterNested goes on with what the user last asked for inside a launch that this one started.
func (r *Run) afterNested() Stop {
	switch r.motion.Kind {
	case Continue:
		return r.forward(nil, true)
	case Detach, Quit:
		return r.perform(r.motion)
	}
	return r.forward(r.arrival(r.focus), true)
}

// end is the stop at the end of the launch, which is skipped if more may follow.
func (r *Run) end(stepping bool) Stop {
	if err := r.machine.Err(); stepping || r.last || err != nil {
		return Stop{Reason: Ended, Item: r.focus, Err: err}
	}
	return Stop{Reason: left}
}

// seek goes to a time from the earliest to the frontier.
func (r *Run) seek(t interp.Time) {
	m := r.machine
	if m.Arm(nil, false, false); t < m.Now() {
		m.Rewind(t)
	}
	for m.Now() < t {
		m.Run(t)
	}
}

// search returns the stops of the latest time before end that has any, and leaves the machine
// anywhere. If item is set, it looks no further back than that work-item's start. The stop for an
// interrupt is returned alone.
func (r *Run) search(end interp.Time, item *workitem.Item, goals ...goal) (latest []Stop) {
	m := r.machine
	if end > m.Now() {
		r.seek(min(end, m.Frontier()))
	}
	if end <= m.Earliest() {
		return nil
	}
	s := r.newScan(true, goals...)
	for exhausted := false; len(latest) == 0 && !exhausted && end > m.Earliest(); {
		m.Rewind(min(end, m.Now()) - 1)
		start, until := m.Now(), min(end, m.Frontier())
		exhausted = item != nil && r.Status(*item) == interp.Unstarted
		s.start()
		for poll := start; ; m.Run(min(until, poll)) {
			for _, stop := range s.visit() {
				if stop.time < end {
					latest = append(slices.DeleteFunc(latest, func(old Stop) bool { return old.time < stop.time }), stop)
				}
			}
			if m.Now() >= until {
				break
			}
			if m.Now() >= poll {
				if poll = m.Now() + pollInterval; r.frontend.Interrupted(r) {
					return []Stop{{Reason: Interrupted, Item: r.someone(), time: m.Now()}}
				}
			}
		}
		end = start
	}
	return latest
}

// goTo moves to a stop that a search found.
func (r *Run) goTo(stop Stop) Stop {
	r.seek(stop.time)
	return stop
}
