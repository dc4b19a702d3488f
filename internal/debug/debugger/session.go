// Package debugger is the one core behind the terminal's and the editors' debuggers.
//
// A Session is handed launch after launch and keeps the breakpoints. Each launch is a Run, on an
// interp.Machine. Whenever a run stops it calls the Frontend, which looks around, changes
// breakpoints, and answers with the next Motion.
//
// Every motion is a scan: it arms some of the machine's points and accesses, and collects the Stops
// that they give. Going forwards takes the first. Going backwards replays from one checkpoint after
// another, latest first, and takes the last.
package debugger

import (
	"cmp"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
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

	frontend    Frontend
	breakpoints []*Breakpoint
	lastID      int
	revision    int // of the breakpoints

	programs map[*program.Program]*source
	points   map[*plugins.Site][]point // by the first

	running  *Run // the innermost
	launched int
	motion   Motion // the user's latest
	motions  int
	// stepping says that the next launch begins in the course of a step.
	stepping bool
}

// NewSession returns a session that stops before the first line of its first launch.
func NewSession(frontend Frontend) *Session {
	return &Session{frontend: frontend, stepping: true, programs: map[*program.Program]*source{}, points: map[*plugins.Site][]point{}}
}

// Attached reports whether the user still wants to debug.
func (s *Session) Attached() bool { return s.motion.Kind != Detach }

// Run is one launch under a session.
type Run struct {
	*Session
	machine *interp.Machine
	launch  *plugins.Launch
	source  *source
	points  []point
	entry   int // the point where each work-item starts
	outer   *Run
	last    bool

	focus    workitem.Item
	findings []*finding // by time
	fresh    []plugins.Finding
	latest   *finding // that the user stopped at
	// shown holds the stops that the user has had at the time shownAt.
	shown   []Stop
	shownAt interp.Time
}

// Debug runs a launch at the user's command.
func (s *Session) Debug(m *interp.Machine) (device.Result, error) {
	r := &Run{Session: s, machine: m, launch: m.Launch(), outer: s.running, entry: m.At()}
	if r.outer == nil {
		s.launched++
		r.last = s.launched == s.Launches
	} else {
		r.outer.machine.Forget()
	}
	r.source, r.focus = s.sourceOf(r.launch.Kernel.Program), r.launch.Range.Item(0, 0)
	r.points = s.pointsOf(m, r.source)
	r.launch.OnFinding = func(f plugins.Finding) {
		r.fresh = append(r.fresh, f)
		m.Pause()
	}
	s.running = r
	r.converse()
	s.running = r.outer
	s.dropWatches(r)
	result, err := m.Finish()
	if s.motion.Kind == Quit && !r.Over() {
		return result, device.ErrQuit
	}
	return result, err
}

// converse moves and stops until the user leaves the launch.
func (r *Run) converse() {
	var stop Stop
	switch {
	case r.motion.Kind == Quit:
		return
	case r.stepping || r.CatchLaunch:
		if stop = r.forward(r.arrival(r.focus), true); stop.Reason == Stepped {
			stop.Reason = Entered
		}
	default:
		stop = r.forward(nil, true)
	}
	for stop.Reason != left {
		r.machine.Flush()
		r.motion = r.frontend.Stopped(r, r.arrive(stop))
		r.motions++
		r.stepping = r.motion.Kind == Step || r.motion.Kind == StepInstruction
		stop = r.perform(r.motion)
	}
}

// arrive notes a stop that the user is about to be shown.
func (r *Run) arrive(stop Stop) Stop {
	if now := r.machine.Now(); now != r.shownAt {
		r.shown, r.shownAt = nil, now
	}
	r.focus, r.shown, r.latest = stop.Item, append(r.shown, stop), cmp.Or(stop.finding, r.latest)
	if b := stop.Breakpoint; b != nil {
		if b.Hits++; b.Temporary {
			r.Delete(b)
		}
	}
	return stop
}

// Launch describes the launch.
func (r *Run) Launch() *plugins.Launch { return r.launch }

// Focus returns the chosen work-item, which motions follow.
func (r *Run) Focus() workitem.Item { return r.focus }

// Choose makes a work-item the chosen one, wherever it stands.
func (r *Run) Choose(item workitem.Item) { r.focus = item }

// Over reports whether the present is the end of the last launch, so that going on would end the session.
func (r *Run) Over() bool { return r.last && r.machine.Ended() }

// Time returns how many instructions have been started, each for all the work-items that ran it together.
func (r *Run) Time() int64 { return int64(r.machine.Now()) }

// History returns how many checkpoints are kept, and about how many bytes they hold.
func (r *Run) History() (checkpoints, bytes int) { return r.machine.HistorySize() }

// Outer returns the launch that started this one, or nil.
func (r *Run) Outer() *Run { return r.outer }

// Reason says why a run stopped.
type Reason uint8

// The reasons.
const (
	Entered Reason = iota // before the first line of a launch
	Stepped
	Returned
	Switched // to another work-item
	HitBreakpoint
	HitWatchpoint
	Found
	Accessed // at the access that LastWrite or OtherAccess looked for
	ItemFinished
	Ended
	AtStart // there is no earlier time to go to
	Interrupted
	Refused // the motion could not be made; Stop.Err says why

	left // the launch is over, and needs no stop
)

// A Stop is where a motion ended, and why.
type Stop struct {
	Reason     Reason
	Item       workitem.Item
	Breakpoint *Breakpoint
	// Company is how many other work-items reached the breakpoint with Item, and get no stop of their own.
	Company int
	Finding *plugins.Finding
	// Access is what a watchpoint or a search saw.
	Access *Access
	// Result is what the function that Finish left returned, if anything.
	Result *Variable
	// Err is why a motion was refused, a condition could not be evaluated, or the launch failed.
	Err error

	time    interp.Time
	finding *finding
}

// MotionKind is a way of moving.
type MotionKind uint8

// The motions. Those up to Finish may go in reverse.
const (
	Continue MotionKind = iota
	Step
	Next
	StepInstruction
	Finish
	Switch      // to Motion.Item: forwards to its first line if it has not started, back to its last if it has finished
	LastWrite   // back to the last write of Motion.Target
	OtherAccess // to the other place of the latest finding, and on a second time back again
	Restart
	Detach
	Quit
)

// A Motion is what the user wants to happen next.
type Motion struct {
	Kind    MotionKind
	Reverse bool
	// Afresh lets Continue stop at a breakpoint on the chosen work-item's present line.
	Afresh bool
	// Item, if set, becomes the chosen work-item first.
	Item   *workitem.Item
	Frame  int // that Next and Finish start from
	Target *Target
}
