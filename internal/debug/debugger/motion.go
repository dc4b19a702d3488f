package debugger

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

func (r *Run) perform(m Motion) Stop {
	if m.Item != nil && m.Kind != Switch {
		r.focus = *m.Item
	}
	if m.Reverse || m.Kind == LastWrite || m.Kind == Restart {
		r.findings.passNone()
	}
	switch {
	case m.Kind == Quit:
		return Stop{Reason: leftLaunch}
	case m.Kind == Detach:
		return r.detach()
	case m.Kind == Switch:
		return r.switchTo(*m.Item)
	case m.Kind == LastWrite:
		return r.lastWrite(m.Target)
	case m.Kind == OtherAccess:
		return r.otherAccess()
	case m.Kind == Restart:
		return r.toStart()
	case m.Reverse && m.Kind == Continue:
		return r.reverseContinue()
	case m.Reverse:
		return r.reverseStep(m)
	case r.machine.Ended() && len(r.withFindings(nil)) == 0:
		r.stepping = m.Kind != Continue
		return Stop{Reason: leftLaunch}
	case m.Kind == Continue && m.Afresh:
		return r.forward(nil, true)
	case m.Kind == Continue:
		return r.resume()
	}
	return r.step(m)
}

func (r *Run) refuse(err error) Stop { return Stop{Reason: Refused, Item: r.focus, Err: err} }

func (r *Run) detach() Stop {
	m := r.machine
	m.Arm(nil, false, false)
	for !m.Ended() {
		if r.frontend.Interrupted(r) {
			r.motion.Kind = Quit
			break
		}
		m.Run(m.Now() + pollInterval)
	}
	return Stop{Reason: leftLaunch}
}

// stopsNow returns the stops that breakpoints and findings give at the present time.
func (r *Run) stopsNow() []Stop {
	hits := r.newScan(false, func(s *scan) { r.addBreakpoints(s, nil) }).visit()
	return append(hits, r.findings.at(r.machine.Now())...)
}

// resume continues, first with the work-items that a breakpoint picks at the present time.
func (r *Run) resume() Stop {
	for _, stop := range r.stopsNow() {
		covers := func(shown Stop) bool { return stop.sameAs(shown) || shown.Item == stop.Item }
		if stop.Reason == HitBreakpoint && stop.Item != r.focus && !slices.ContainsFunc(r.shown, covers) {
			return stop
		}
	}
	return r.forward(nil, false)
}

// reverseContinue goes to the stop before the one shown last, which may be at the present time.
func (r *Run) reverseContinue() Stop {
	now := r.machine.Now()
	stops := r.stopsNow()
	if i := slices.IndexFunc(stops, r.shown[len(r.shown)-1].sameAs); i > 0 {
		stops = stops[:i]
	} else {
		stops = r.search(now, nil, r.addTraps, r.findings.addPast)
	}
	if len(stops) == 0 {
		return r.toStart()
	}
	stop := r.goTo(stops[len(stops)-1])
	r.shown = stops[:len(stops)-1]
	r.shownAt = stop.time
	return stop
}

// toStart goes to the first line that can be reached.
func (r *Run) toStart() Stop {
	m := r.machine
	r.seek(m.Earliest())
	for !m.Ended() && !r.points[m.At()].statement && m.Now() < m.Frontier() {
		m.Run(m.Now() + 1)
	}
	r.shown = nil
	stop := Stop{Reason: AtStart, Item: r.liveItem()}
	if m.Earliest() > 1 {
		stop.Err = errors.New("what came before cannot be replayed: it freed memory, or called Go code that may write")
	}
	return stop
}

func (r *Run) switchTo(item workitem.Item) Stop {
	now := r.machine.Now()
	switch r.Status(item) {
	case interp.Skipped:
		return r.refuse(fmt.Errorf("--quick runs only the first and the last %s", r.launch.Noun(memory.ScopeGroup)))
	case interp.Unstarted:
		stop := r.advance(false, nil, r.entering(item))
		if stop.Reason == Stepped {
			stop = r.advance(true, nil, r.nextStatement(item))
		}
		if stop.Reason != Stepped {
			return stop
		}
	case interp.Finished:
		stops := r.search(now, &item, r.following(item, Switched, anyStatement))
		if len(stops) > 0 {
			return r.goTo(stops[0])
		}
		r.seek(now)
	}
	return Stop{Reason: Switched, Item: item}
}
