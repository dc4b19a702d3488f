package repl

import (
	"errors"
	"fmt"

	"github.com/oclsim/oclsim/internal/debug/debugger"
)

// The commands that move the run, or choose a work-item or a frame.

// move returns the command for a motion forwards, which may take a count.
func move(kind debugger.MotionKind) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		if kind.IsStep() && r.run.Over() {
			return errors.New("the run has ended; go back, or write continue to leave it")
		}
		return r.request(debugger.Motion{Kind: kind}, arguments)
	}
}

func moveBack(kind debugger.MotionKind) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		return r.request(debugger.Motion{Kind: kind, Reverse: true}, arguments)
	}
}

// request asks for a motion from the selected frame, some number of times.
func (r *REPL) request(motion debugger.Motion, times string) error {
	n, err := count(times)
	if err != nil {
		return err
	}
	motion.Frame = r.frame
	r.motion = &motion
	r.repeats = n - 1
	return nil
}

func (r *REPL) lastWrite(expression string) error {
	target, err := r.parseTarget(expression)
	if err != nil {
		return err
	}
	r.motion = &debugger.Motion{Kind: debugger.LastWrite, Target: target}
	return nil
}

func (r *REPL) workitem(arguments string) error {
	if arguments == "" {
		r.showPlace("", true)
		return nil
	}
	id, err := r.parseItem(arguments)
	if err != nil {
		return err
	}
	return r.switchTo(id)
}

func (r *REPL) selectFrame(arguments string) error {
	index, err := integer(arguments, r.frame)
	if err != nil {
		return err
	}
	return r.goToFrame(index)
}

// moveFrame returns the command that goes towards the callers, for +1, or away from them.
func moveFrame(direction int) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		distance, err := integer(arguments, 1)
		if err != nil {
			return err
		}
		return r.goToFrame(r.frame + direction*distance)
	}
}

func (r *REPL) goToFrame(index int) error {
	frames := r.run.Frames(r.run.Focus())
	if !frames[0].Live() {
		return errors.New(r.idle())
	}
	if index < 0 || index >= len(frames) {
		return fmt.Errorf("there is no frame %d; they go from 0 to %d", index, len(frames)-1)
	}
	r.frame = index
	r.listing = listing{}
	r.showFrame(index, frames[index])
	r.showLine(frames[index].Place)
	return nil
}
