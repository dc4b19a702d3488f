package debugger

import (
	"slices"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

// The two loops that move the machine under a scan: advance goes forwards, and search backwards.

// pollInterval is how many points may pass before the frontend is asked about an interrupt.
const pollInterval = 2048

// addTraps is the goal of the watchpoints, and of any work-item's breakpoints.
func (r *Run) addTraps(s *scan) {
	r.addWatches(s)
	r.addBreakpoints(s, nil)
}

// forward runs until a goal is met or something else stops the run. With no goal, that is any
// work-item's breakpoint, and otherwise only one of the chosen work-item's. If here is set, the
// present counts too.
func (r *Run) forward(target goal, here bool) Stop {
	if target == nil {
		return r.advance(here, r.addTraps, nil)
	}
	ownTraps := func(s *scan) {
		r.addWatches(s)
		r.addBreakpoints(s, &r.focus)
	}
	return r.advance(here, ownTraps, target)
}

// toNextStatement runs the chosen work-item to a statement, unless it is at one.
func (r *Run) toNextStatement() Stop { return r.forward(r.nextStatement(r.focus), true) }

// advance runs to the first stop that traps, the target or a finding gives.
func (r *Run) advance(here bool, traps, target goal) Stop {
	m := r.machine
	s := r.newScan(false, traps, target)
	revision := r.revision
	motions := r.motions
	for poll := m.Now(); ; here = true {
		var stops []Stop
		if here {
			stops = s.visit()
		}
		stops = r.withFindings(stops)
		if len(stops) > 0 {
			return stops[0]
		}
		if m.Ended() {
			return r.end(target != nil)
		}
		if r.interrupted(&poll) {
			return Stop{Reason: Interrupted, Item: r.liveItem()}
		}
		if revision != r.revision {
			s = r.newScan(false, traps, target)
			revision = r.revision
		}
		m.Run(min(poll, r.findings.after(m.Now())))
		if motions != r.motions {
			return r.afterNested()
		}
	}
}

// interrupted asks the frontend about an interrupt if the time to poll has come, and sets the next.
func (r *Run) interrupted(poll *interp.Time) bool {
	now := r.machine.Now()
	if now < *poll {
		return false
	}
	*poll = now + pollInterval
	return r.frontend.Interrupted(r)
}

// afterNested goes on with what the user last asked for inside a launch that this one started.
func (r *Run) afterNested() Stop {
	switch r.motion.Kind {
	case Continue:
		return r.forward(nil, true)
	case Detach, Quit:
		return r.perform(r.motion)
	}
	return r.toNextStatement()
}

// end is the stop at the end of the launch, which is skipped if more may follow.
func (r *Run) end(stepping bool) Stop {
	if err := r.machine.Err(); stepping || r.last || err != nil {
		return Stop{Reason: Ended, Item: r.focus, Err: err}
	}
	return Stop{Reason: leftLaunch}
}

// search returns the stops of the latest time before end that has any, and leaves the machine
// anywhere. If item is set, it looks no further back than that work-item's start. The stop for an
// interrupt is returned alone.
func (r *Run) search(end interp.Time, item *workitem.Item, goals ...goal) []Stop {
	m := r.machine
	if end > m.Now() {
		r.seek(min(end, m.Frontier()))
	}
	if end <= m.Earliest() {
		return nil
	}
	s := r.newScan(true, goals...)
	for end > m.Earliest() {
		m.Rewind(min(end, m.Now()) - 1)
		checkpoint := m.Now()
		beforeItem := item != nil && r.Status(*item) == interp.Unstarted
		if stops := r.replay(s, end); len(stops) > 0 || beforeItem {
			return stops
		}
		end = checkpoint
	}
	return nil
}

// replay runs a scan from the present to end, and returns the stops of the latest time that has any.
func (r *Run) replay(s *scan, end interp.Time) (latest []Stop) {
	m := r.machine
	until := min(end, m.Frontier())
	s.start()
	for poll := m.Now(); ; m.Run(min(until, poll)) {
		for _, stop := range s.visit() {
			if stop.time < end {
				latest = slices.DeleteFunc(latest, func(old Stop) bool { return old.time < stop.time })
				latest = append(latest, stop)
			}
		}
		if m.Now() >= until {
			return latest
		}
		if r.interrupted(&poll) {
			return []Stop{{Reason: Interrupted, Item: r.liveItem(), time: m.Now()}}
		}
	}
}

// liveItem returns the chosen work-item if it is under way or nobody is, and otherwise one that is running.
func (r *Run) liveItem() workitem.Item {
	status := r.Status(r.focus)
	underWay := status != interp.Unstarted && status != interp.Finished
	if underWay || r.machine.Ended() {
		return r.focus
	}
	batch, active, _ := r.machine.Running()
	return r.launch.Range.Item(batch.Locate(active.First()))
}
