package repl

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// whereabouts is what a step need not say again if it has not changed.
type whereabouts struct {
	run      *debugger.Run
	item     workitem.Item
	function string
	depth    int
}

func (r *REPL) noun(scope memory.Scope) string { return r.run.Launch().Noun(scope) }

func (r *REPL) who() string { return r.run.Launch().Who(r.run.Focus()) }

// extent describes the launch's sizes.
func (r *REPL) extent() string {
	l := r.run.Launch()
	return l.Kernel.Program.Target.Dialect.Sizes(l.Range)
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (r *REPL) showStop(stop debugger.Stop) {
	l := r.run.Launch()
	r.listing = listing{}
	if stop.Reason == debugger.Refused {
		r.say("error: %v", stop.Err)
		return
	}
	if r.where.run != r.run {
		r.say("Kernel %s: %s", l.Kernel.Name, r.extent())
	}
	switch stop.Reason {
	case debugger.Stepped:
		r.showPlace("", false)
	case debugger.HitBreakpoint:
		lead := title(stop.Breakpoint)
		if stop.Others > 0 {
			lead += fmt.Sprintf(", with %s", usertext.Count(stop.Others, "other "+r.noun(memory.ScopeItem)))
		}
		r.showPlace(lead, true)
	case debugger.HitWatchpoint:
		r.say("%s: %s", title(stop.Breakpoint), describeAccess(stop.Access))
		r.showPlace("", true)
	case debugger.Accessed:
		r.say("%s", describeAccess(stop.Access))
		r.showPlace("", true)
	case debugger.Found:
		r.write(r.style.Finding(*stop.Finding))
		r.showPlace("Stopped", true)
	case debugger.ItemFinished:
		r.say("%s has finished.", capital(r.who()))
	case debugger.Ended:
		r.showEnd(stop.Err)
	case debugger.AtStart:
		if stop.Err != nil {
			r.say("This is as far back as the run goes: %v.", stop.Err)
		}
		r.showPlace("At the start", true)
	case debugger.Interrupted:
		r.showPlace("Interrupted", true)
	default:
		r.showPlace("", true)
	}
	r.where.run = r.run
	if stop.Result != nil {
		r.say("Returned %s", stop.Result.Format(debugger.Style{}))
	}
	if stop.Breakpoint != nil && stop.Err != nil {
		r.say("error: in the condition: %v", stop.Err)
	}
}

func (r *REPL) showEnd(failure error) {
	r.previous = "" // so that one Enter too many does not lose the past
	if failure != nil {
		r.say("The launch has failed: %v", failure)
	} else {
		r.say("Kernel %s has ended. You can still go back, or continue to leave it.", r.run.Launch().Kernel.Name)
	}
}

func describeAccess(a *debugger.Access) string {
	text := fmt.Sprintf("%s is read at %v", a.Name, a.Place)
	if a.Write {
		text = fmt.Sprintf("%s is written at %v", a.Name, a.Place)
	}
	if a.Old != nil {
		text += "\n  old: " + a.Old.Format(debugger.Style{})
	}
	switch {
	case a.New == nil:
	case a.Write:
		text += "\n  new: " + a.New.Format(debugger.Style{})
	default:
		text += "\n  value: " + a.New.Format(debugger.Style{})
	}
	return text
}

// idle says why the chosen work-item has no frames.
func (r *REPL) idle() string {
	return fmt.Sprintf("%s: %s", r.who(), r.run.Status(r.run.Focus()).String())
}

// showPlace shows the chosen work-item's line and, if that is news or always is set, who and where it is.
func (r *REPL) showPlace(lead string, always bool) {
	frames := r.run.Frames(r.run.Focus())
	f := frames[0]
	now := whereabouts{run: r.run, item: f.Item, function: f.Place.Function, depth: len(frames)}
	text := fmt.Sprintf("%s, in %s at %v", r.who(), f.Place.Function, f.Place.WholeLine())
	if !f.Live() {
		text = r.idle()
	} else if r.run.Status(f.Item) == interp.Waiting {
		text += ", waiting"
	}
	if lead != "" {
		text = lead + ": " + text
	}
	if always || now != r.where {
		r.say("%s", capital(text))
	}
	r.where = now
	if !f.Live() {
		return
	}
	r.showLine(f.Place)
	byInstruction := r.motion != nil && r.motion.Kind == debugger.StepInstruction
	if in := f.Instruction(); byInstruction && in.Block.Func.Scope != nil {
		r.showInstruction(in, true)
	}
}

func (r *REPL) showLine(place program.Place) {
	if text := r.run.Launch().Kernel.Program.SourceLine(place); text != "" || place.Instruction != "" {
		r.say("%d\t%s", place.Line, text+place.Instruction)
	} else {
		r.say("%d\tin %s", place.Line, place.File)
	}
}

func (r *REPL) showInstruction(in *ir.Instr, current bool) {
	mark := "  "
	if current {
		mark = "=>"
	}
	r.say("%s  %v", mark, in)
}

// shownInFrame is how many scalars of each argument a backtrace shows.
const shownInFrame = 8

func (r *REPL) showFrame(index int, f *debugger.Frame) {
	var arguments []string
	for _, v := range f.Arguments() {
		arguments = append(arguments, v.Name+"="+v.Format(debugger.Style{Most: shownInFrame}))
	}
	r.say("#%-2d %s(%s) at %v", index, f.Place.Function, strings.Join(arguments, ", "), f.Place.WholeLine())
}

func (r *REPL) backtrace(string) error {
	for i, f := range r.run.Frames(r.run.Focus()) {
		if !f.Live() {
			r.say("%s", capital(r.idle()))
			break
		}
		r.showFrame(i, f)
	}
	return nil
}
