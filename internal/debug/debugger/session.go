// Package debugger is the one core behind the terminal's and the editors' debuggers.
//
// A Session is handed launch after launch and keeps the breakpoints. Each launch is a Run, on an
// interp.Machine. Whenever a run stops it calls the Frontend, which looks around, changes
// breakpoints, and answers with the next Motion.
//
// A Run is built on a debuggee, which shows the present as Frames, and expressions are evaluated in
// those to Values. The engine pauses at points, one before each instruction of the IR, and time
// counts the points that it has passed.
//
// Every motion is a scan: it arms some of the machine's points and accesses, and collects the Stops
// that they give. Going forwards takes the first. Going backwards replays from one checkpoint after
// another, latest first, and takes the last.
package debugger

import (
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A Frontend talks to the user. It is called on the goroutine that launches the kernels.
type Frontend interface {
	// Stopped shows a stop, and returns what to do next.
	Stopped(*Run, Stop) Motion
	// Interrupted is asked often during a motion. It may change breakpoints, and nothing else.
	Interrupted(*Run) bool
}

// Session debugs launches one after another. It is a device.Debugger.
type Session struct {
	// Launches, if it is known, is how many there will be, not counting nested ones. The session
	// stops at the end of the last, from where the user can still go back.
	Launches int
	// CatchLaunch stops before the first line of every launch, not only of the first.
	CatchLaunch bool
	// Wanted, if set, says whether to stop for a finding.
	Wanted func(plugins.Finding) bool

	frontend Frontend
	breakpointTable
	sources sourceCache

	running  *Run // the innermost
	launched int
	motion   Motion // the user's latest
	motions  int
	// stepping says that the next launch begins in the course of a step.
	stepping bool
}

// NewSession returns a session that stops before the first line of its first launch.
func NewSession(frontend Frontend) *Session {
	return &Session{frontend: frontend, stepping: true, sources: newSourceCache()}
}

// Attached reports whether the user still wants to debug.
func (s *Session) Attached() bool { return s.motion.Kind != Detach }

// Run is one launch under a session.
type Run struct {
	*Session
	*debuggee
	outer *Run
	last  bool // no launch follows it

	focus    workitem.Item
	findings findingLog
	// shown holds the stops that the user has had at the time shownAt.
	shown   []Stop
	shownAt interp.Time
}

// Debug runs a launch at the user's command.
func (s *Session) Debug(m *interp.Machine) (device.Result, error) {
	r := &Run{Session: s, debuggee: s.sources.debuggeeOn(m), outer: s.running}
	if r.outer == nil {
		s.launched++
		r.last = s.launched == s.Launches
	} else {
		r.outer.machine.Forget()
	}
	r.focus = r.launch.Range.Item(0, 0)
	r.launch.OnFinding = func(f plugins.Finding) {
		r.findings.unplaced = append(r.findings.unplaced, f)
		m.Pause()
	}
	s.running = r
	r.interact()
	s.running = r.outer
	s.dropWatches(r.debuggee)
	result, err := m.Finish()
	if s.motion.Kind == Quit && !r.Over() {
		return result, device.ErrQuit
	}
	return result, err
}

// interact moves and stops until the user leaves the launch.
func (r *Run) interact() {
	var stop Stop
	switch {
	case r.motion.Kind == Quit:
		return
	case r.stepping || r.CatchLaunch:
		stop = r.toNextStatement()
		if stop.Reason == Stepped {
			stop.Reason = Entered
		}
	default:
		stop = r.forward(nil, true)
	}
	for stop.Reason != leftLaunch {
		r.machine.Flush()
		r.noteStop(stop)
		r.motion = r.frontend.Stopped(r, stop)
		r.motions++
		r.stepping = r.motion.Kind == Step || r.motion.Kind == StepInstruction
		stop = r.perform(r.motion)
	}
}

// noteStop notes a stop that the user is about to be shown.
func (r *Run) noteStop(stop Stop) {
	if now := r.machine.Now(); now != r.shownAt {
		r.shown = nil
		r.shownAt = now
	}
	r.shown = append(r.shown, stop)
	r.focus = stop.Item
	if stop.finding != nil {
		stop.finding.seen = true
		r.findings.latest = stop.finding
	}
	if b := stop.Breakpoint; b != nil {
		b.Hits++
		if b.Temporary {
			r.Delete(b)
		}
	}
}

// Focus returns the chosen work-item, which motions follow.
func (r *Run) Focus() workitem.Item { return r.focus }

// Choose makes a work-item the chosen one, wherever it stands.
func (r *Run) Choose(item workitem.Item) { r.focus = item }

// Over reports whether the present is the end of the last launch, so that going on would end the session.
func (r *Run) Over() bool { return r.last && r.machine.Ended() }

// Outer returns the launch that started this one, or nil.
func (r *Run) Outer() *Run { return r.outer }
