// Package repl is the debugger's command line. Its commands follow gdb's, and include Oclgrind's.
package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
)

const prompt = "(oclsim) "

// Options says how a REPL talks to its user.
type Options struct {
	Input  io.Reader
	Output io.Writer
	// Echo repeats each command that does not come from a terminal, so that the output is a transcript.
	Echo bool
	// Timeout, if not 0, interrupts a command that runs for longer.
	Timeout time.Duration
}

// REPL is a device.Debugger that takes commands, a line each.
type REPL struct {
	*debugger.Session
	options Options
	input   input
	style   report.Text

	interrupter interrupter

	run      *debugger.Run
	frame    int
	motion   *debugger.Motion // that the last command asked for
	repeats  int              // of that motion, still to make
	previous string           // what an empty line repeats
	listing  listing
	examined examination
	where    whereabouts // at the last stop
}

// New returns a REPL, which stops before the first line of the first launch that it is given.
func New(options Options) *REPL {
	r := &REPL{options: options, style: report.TextFor(options.Output), interrupter: newInterrupter(options.Timeout)}
	r.Session = debugger.NewSession(r)
	return r
}

// Listen makes Ctrl-C interrupt the kernel and not end the process, until stop is called.
func (r *REPL) Listen() (stop func()) { return r.interrupter.listen() }

// Debug runs a launch at the user's command.
func (r *REPL) Debug(m *interp.Machine) (device.Result, error) {
	defer r.Listen()()
	return r.Session.Debug(m)
}

// Interrupted is for debugger.Frontend.
func (r *REPL) Interrupted(*debugger.Run) bool {
	if !r.interrupter.signalled() {
		return r.interrupter.timedOut()
	}
	if r.input != nil && r.input.interactive() {
		r.write("\n") // after the terminal's ^C
	}
	return true
}

// Stopped is for debugger.Frontend. The end of the input is quit.
func (r *REPL) Stopped(run *debugger.Run, stop debugger.Stop) debugger.Motion {
	r.run = run
	r.frame = 0
	if r.repeatsAfter(stop) {
		r.repeats--
		return *r.motion
	}
	r.showStop(stop)
	r.readUntilMotion()
	if r.motion.Kind == debugger.Detach { // there is no prompt to come back to
		r.interrupter.stopListening()
	}
	r.interrupter.startMotion()
	return *r.motion
}

// repeatsAfter reports whether a motion with a count, as in next 3, goes on after a stop.
func (r *REPL) repeatsAfter(stop debugger.Stop) bool {
	if r.repeats == 0 {
		return false
	}
	return stop.Reason == debugger.Stepped || stop.Reason == debugger.HitBreakpoint && r.motion.Kind == debugger.Continue
}

// readUntilMotion executes commands until one asks for a motion.
func (r *REPL) readUntilMotion() {
	if r.input == nil {
		r.input = r.newInput()
	}
	r.motion = nil
	r.repeats = 0
	for r.motion == nil {
		line, err := r.input.read()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.say("error: cannot read a command: %v", err)
			}
			line = "quit"
		}
		if err := r.execute(line); err != nil {
			r.say("error: %v", err)
		}
	}
}

// Command runs one command for another frontend, in a frame of the chosen work-item. It returns what
// the command shows, and any motion that it asks for.
func Command(run *debugger.Run, frame int, line string) (string, *debugger.Motion, error) {
	var output strings.Builder
	r := &REPL{Session: run.Session, options: Options{Output: &output}, input: &plain{}, run: run, frame: frame}
	err := r.execute(line)
	return strings.TrimSuffix(output.String(), "\n"), r.motion, err
}

// Describe returns what the REPL would say of a stop.
func Describe(run *debugger.Run, stop debugger.Stop) string {
	var output strings.Builder
	r := &REPL{options: Options{Output: &output}, run: run, where: whereabouts{run: run}}
	r.showStop(stop)
	return output.String()
}

// say writes lines. They may quote users' files, so they are escaped.
func (r *REPL) say(format string, args ...any) {
	r.write(usertext.EscapeLines(fmt.Sprintf(format, args...) + "\n"))
}

func (r *REPL) write(text string) {
	_, _ = io.WriteString(r.options.Output, text) // there is nowhere left to report a failure
}

// selected returns the frame that expressions are evaluated in.
func (r *REPL) selected() *debugger.Frame { return r.run.Frames(r.run.Focus())[r.frame] }
