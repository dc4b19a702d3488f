package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
)

// The commands that say where the run should stop.

func (r *REPL) breakAt(arguments string) error {
	return r.setBreakpoint(&debugger.Breakpoint{}, arguments)
}

func (r *REPL) breakOnce(arguments string) error {
	return r.setBreakpoint(&debugger.Breakpoint{Temporary: true}, arguments)
}

func (r *REPL) setBreakpoint(b *debugger.Breakpoint, arguments string) error {
	location, err := r.parseLimits(arguments, b)
	if err != nil {
		return err
	}
	b.Location, err = r.parseLocation(location)
	if err != nil {
		return err
	}
	if err := r.run.Break(b); err != nil {
		return err
	}
	r.say("%s", r.describe(b))
	if b.Place.Function != "" && !r.run.Reaches(b) {
		r.say("Kernel %s never comes there.", r.run.Launch().Kernel.Name)
	}
	return nil
}

func setWatchpoint(kind debugger.WatchKind) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		b := &debugger.Breakpoint{}
		expression, err := r.parseLimits(arguments, b)
		if err != nil {
			return err
		}
		target, err := r.parseTarget(expression)
		if err != nil {
			return err
		}
		if err := r.run.Watch(b, target, kind); err != nil {
			return err
		}
		r.say("%s", r.describe(b))
		return nil
	}
}

func title(b *debugger.Breakpoint) string {
	name := "Breakpoint"
	switch kind, watches := b.WatchKind(); {
	case watches:
		name = watchTitles[kind]
	case b.Temporary:
		name = "Temporary breakpoint"
	}
	return fmt.Sprintf("%s %d", name, b.ID)
}

var watchTitles = map[debugger.WatchKind]string{
	debugger.WatchChanges:  "Watchpoint",
	debugger.WatchReads:    "Read watchpoint",
	debugger.WatchAccesses: "Access watchpoint",
}

func (r *REPL) describe(b *debugger.Breakpoint) string {
	text := title(b)
	switch _, watches := b.WatchKind(); {
	case watches:
		text += " on " + b.Watched
	case b.Place.Function == "":
		text += fmt.Sprintf(" at %v, once a program has that", b.Location)
	default:
		text += fmt.Sprintf(" at %v in %s", b.Place, b.Place.Function)
	}
	if b.Item != nil {
		text += fmt.Sprintf(", for %s %v", r.noun(memory.ScopeItem), *b.Item)
	}
	if b.Condition != "" {
		text += ", if " + b.Condition
	}
	return text
}

func enable(on bool) func(*REPL, string) error {
	return forBreakpoints(func(s *debugger.Session, b *debugger.Breakpoint) { s.Enable(b, on) })
}

func forBreakpoints(do func(*debugger.Session, *debugger.Breakpoint)) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		all := r.Breakpoints()
		var chosen []*debugger.Breakpoint
		for number := range strings.FieldsSeq(arguments) {
			i := slices.IndexFunc(all, func(b *debugger.Breakpoint) bool { return strconv.Itoa(b.ID) == number })
			if i < 0 {
				return fmt.Errorf("no breakpoint has the number %s", usertext.Quote(number))
			}
			chosen = append(chosen, all[i])
		}
		if arguments == "" {
			chosen = all
		}
		for _, b := range chosen {
			do(r.Session, b)
		}
		return nil
	}
}

func (r *REPL) catch(arguments string) error {
	switch strings.Join(strings.Fields(arguments), " ") {
	case "launch", "launch on":
		r.CatchLaunch = true
		r.say("Every launch stops before its first line.")
	case "launch off":
		r.CatchLaunch = false
		r.say("Launches run until something stops them.")
	default:
		return errUsage
	}
	return nil
}
