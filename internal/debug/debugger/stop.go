package debugger

import (
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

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

	leftLaunch // the launch is over, and needs no stop
)

// A Stop is where a motion ended, and why.
type Stop struct {
	Reason     Reason
	Item       workitem.Item
	Breakpoint *Breakpoint
	// Others is how many other work-items reached the breakpoint with Item, and get no stop of their own.
	Others  int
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

// sameAs reports whether a stop is another of the same time again. One that work-items share may
// have been shown for any of them.
func (s Stop) sameAs(other Stop) bool {
	sameCause := s.Reason == other.Reason && s.Breakpoint == other.Breakpoint && s.finding == other.finding
	return sameCause && (s.Item == other.Item || s.Others > 0)
}

// MotionKind is a way of moving.
type MotionKind uint8

// The motions. Continue and the steps may go in reverse.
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

// IsStep reports whether the motion follows the chosen work-item a short way.
func (k MotionKind) IsStep() bool {
	return k == Step || k == Next || k == StepInstruction || k == Finish
}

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
