// Package repl is the debugger's command line. Its commands follow gdb's, and include Oclgrind's.
package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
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

	interrupts chan os.Signal
	listeners  int
	deadline   time.Time

	run      *debugger.Run
	frame    int
	motion   *debugger.Motion // that the last command asked for
	repeats  int              // of that motion, still to make
	previous string           // what an empty line repeats
	listing  listing
	where    whereabouts // at the last stop
}

// New returns a REPL, which stops before the first line of the first launch that it is given.
func New(options Options) *REPL {
	r := &REPL{options: options, style: report.TextFor(options.Output), interrupts: make(chan os.Signal, 1)}
	r.Session = debugger.NewSession(r)
	return r
}

// Listen makes Ctrl-C interrupt the kernel and not end the process, until stop is called.
func (r *REPL) Listen() (stop func()) {
	if r.listeners++; r.listeners == 1 {
		signal.Notify(r.interrupts, os.Interrupt)
	}
	return func() {
		if r.listeners--; r.listeners == 0 {
			signal.Stop(r.interrupts)
		}
	}
}

// Debug runs a launch at the user's command.
func (r *REPL) Debug(m *interp.Machine) (device.Result, error) {
	defer r.Listen()()
	return r.Session.Debug(m)
}

// Interrupted is for debugger.Frontend.
func (r *REPL) Interrupted(*debugger.Run) bool {
	select {
	case <-r.interrupts:
		if r.input != nil && r.input.interactive() {
			r.write("\n") // after the terminal's ^C
		}
		return true
	default:
		return !r.deadline.IsZero() && time.Now().After(r.deadline)
	}
}

// Stopped is for debugger.Frontend. The end of the input is quit.
func (r *REPL) Stopped(run *debugger.Run, stop debugger.Stop) debugger.Motion {
	r.run, r.frame = run, 0
	if r.repeats > 0 && (stop.Reason == debugger.Stepped || stop.Reason == debugger.HitBreakpoint && r.motion.Kind == debugger.Continue) {
		r.repeats--
		return *r.motion
	}
	r.showStop(stop)
	if r.input == nil {
		r.input = r.newInput()
	}
	for r.motion, r.repeats = nil, 0; r.motion == nil; {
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
	if r.motion.Kind == debugger.Detach { // there is no prompt to come back to
		signal.Stop(r.interrupts)
	}
	for len(r.interrupts) > 0 { // those were meant for the prompt
		<-r.interrupts
	}
	if r.deadline = (time.Time{}); r.options.Timeout > 0 {
		r.deadline = time.Now().Add(r.options.Timeout)
	}
	return *r.motion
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

func (r *REPL) execute(line string) error {
	if line = strings.TrimSpace(line); line == "" && r.input.interactive() {
		line = r.previous
	}
	if line == "" || line[0] == '#' {
		return nil
	}
	name, arguments := splitCommand(line)
	c, err := findCommand(name)
	if r.previous = ""; err != nil {
		return err
	}
	if c.repeats {
		r.previous = c.name
	}
	if c.usage == "" && arguments != "" {
		return fmt.Errorf("%s takes no arguments", c.name)
	}
	if err = c.run(r, arguments); errors.Is(err, errUsage) {
		return fmt.Errorf("write %s %s", c.name, c.usage)
	}
	return err
}

// splitCommand parts a command's name from what follows, which may need no space: print/x.
func splitCommand(line string) (name, arguments string) {
	end := strings.IndexAny(line, " \t/")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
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
