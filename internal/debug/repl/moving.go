package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// The commands that move the run, or say where it should stop.

// count reads a number from 1 up, which may be left out.
func count(text string) (int, error) {
	if text == "" {
		return 1, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, errUsage
	}
	return n, nil
}

func move(kind debugger.MotionKind, reverse bool) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		n, err := count(arguments)
		if steps := kind != debugger.Continue && kind <= debugger.Finish; steps && !reverse && r.run.Over() {
			return errors.New("the run has ended; go back, or write continue to leave it")
		}
		if err == nil {
			r.motion, r.repeats = &debugger.Motion{Kind: kind, Reverse: reverse, Frame: r.frame}, n-1
		}
		return err
	}
}

func (r *REPL) lastWrite(expression string) error {
	v, err := r.place(expression)
	if err == nil {
		r.motion = &debugger.Motion{Kind: debugger.LastWrite, Target: v}
	}
	return err
}

// place evaluates something to watch. A bare address stands for what is there.
func (r *REPL) place(expression string) (*debugger.Target, error) {
	if expression == "" {
		return nil, errUsage
	}
	if _, err := strconv.ParseUint(expression, 0, 64); err == nil {
		expression = "*" + expression
	}
	return r.selected().Evaluate(expression).Target()
}

// parseItem reads a global id, or a local id and a group's: "3 1 group 2".
func (r *REPL) parseItem(text string) (workitem.ID, error) {
	local, group, grouped := cutKeyword(text, "of group", "of block", "group", "block")
	id, err := parseID(local)
	if !grouped || err != nil {
		return id, err
	}
	whole := r.run.Launch().Range
	at, err := parseID(group)
	for d := range id {
		if id[d] >= whole.Local[d] || at[d] >= whole.Groups()[d] {
			return id, fmt.Errorf("the launch has only %s", r.extent())
		}
		id[d] += whole.Offset[d] + at[d]*whole.Local[d]
	}
	return id, err
}

// parseID reads up to three numbers, also as the debugger prints them: (1,2,0).
func parseID(text string) (id workitem.ID, err error) {
	numbers := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \t,()", c) })
	if len(numbers) == 0 || len(numbers) > len(id) {
		return id, errUsage
	}
	for d, number := range numbers {
		if id[d], err = strconv.ParseUint(number, 10, 64); err != nil {
			return id, errUsage
		}
	}
	return id, nil
}

func (r *REPL) workitem(arguments string) error {
	item := r.run.Focus()
	if arguments == "" {
		r.showPlace("", true)
		return nil
	}
	id, err := r.parseItem(arguments)
	if err == nil {
		item, err = r.run.ItemAt(id)
	}
	if err == nil {
		r.motion = &debugger.Motion{Kind: debugger.Switch, Item: &item}
	}
	return err
}

// cutKeyword parts text at the first of some words that stands alone.
func cutKeyword(text string, keywords ...string) (before, after string, found bool) {
	padded := " " + strings.ReplaceAll(text, "\t", " ") + " "
	for _, keyword := range keywords {
		for _, next := range [...]string{" ", "("} {
			if i := strings.Index(padded, " "+keyword+next); i >= 0 {
				return strings.TrimSpace(padded[:i]), strings.TrimSpace(padded[i+1+len(keyword):]), true
			}
		}
	}
	return text, "", false
}

// parseLimits reads the work-item and the condition that end a command, and returns what is before them.
func (r *REPL) parseLimits(arguments string, b *debugger.Breakpoint) (string, error) {
	itemWords := []string{"workitem", "wi", "thread"}
	rest, condition, conditional := cutKeyword(arguments, "if")
	rest, item, single := cutKeyword(rest, itemWords...)
	if !single {
		condition, item, single = cutKeyword(condition, itemWords[0])
	}
	if b.Condition = condition; conditional && condition == "" {
		return "", errUsage
	}
	if !single {
		return rest, nil
	}
	id, err := r.parseItem(item)
	b.Item = &id
	return rest, err
}

// parseLocation reads LINE, FILE:LINE or FUNCTION. The empty text is the selected frame's line.
func (r *REPL) parseLocation(text string) (debugger.Location, error) {
	here := r.selected().Place
	if text == "" {
		return debugger.Location{File: here.File, Line: here.Line}, nil
	}
	colon := strings.LastIndexByte(text, ':')
	line, err := strconv.Atoi(text[colon+1:])
	switch {
	case err != nil && colon >= 0 && !strings.Contains(text, "::"), err == nil && line < 1:
		return debugger.Location{}, fmt.Errorf("%s is not a line", usertext.Quote(text[colon+1:]))
	case err != nil:
		return debugger.Location{Function: strings.TrimPrefix(text, "@")}, nil
	case colon < 0:
		return debugger.Location{File: here.File, Line: line}, nil
	}
	return debugger.Location{File: strings.Trim(text[:colon], `"'`), Line: line}, nil
}

func setBreakpoint(temporary bool) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		b := &debugger.Breakpoint{Temporary: temporary}
		location, err := r.parseLimits(arguments, b)
		if err == nil {
			b.Location, err = r.parseLocation(location)
		}
		if err == nil {
			err = r.run.Break(b)
		}
		if err != nil {
			return err
		}
		if r.say("%s", r.describe(b)); b.Place.Function != "" && !r.run.Reaches(b) {
			r.say("Kernel %s never comes there.", r.run.Launch().Kernel.Name)
		}
		return nil
	}
}

func setWatchpoint(kind debugger.WatchKind) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		b := &debugger.Breakpoint{}
		expression, err := r.parseLimits(arguments, b)
		if err != nil {
			return err
		}
		target, err := r.place(expression)
		if err != nil {
			return err
		}
		if err = r.run.Watch(b, target, kind); err == nil {
			r.say("%s", r.describe(b))
		}
		return err
	}
}

func title(b *debugger.Breakpoint) string {
	if kind, watches := b.WatchKind(); watches {
		return fmt.Sprintf("%s %d", [...]string{"Watchpoint", "Read watchpoint", "Access watchpoint"}[kind], b.ID)
	} else if b.Temporary {
		return fmt.Sprintf("Temporary breakpoint %d", b.ID)
	}
	return fmt.Sprintf("Breakpoint %d", b.ID)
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

// selectFrame returns frame for a direction of 0, and otherwise up or down.
func selectFrame(direction int) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		frames, wanted := r.run.Frames(r.run.Focus()), r.frame+direction
		if arguments != "" {
			n, err := strconv.ParseInt(arguments, 10, 32)
			if wanted = r.frame + direction*int(n); err != nil {
				return errUsage
			} else if direction == 0 {
				wanted = int(n)
			}
		}
		if !frames[0].Live() {
			return errors.New(r.idle())
		}
		if wanted < 0 || wanted >= len(frames) {
			return fmt.Errorf("there is no frame %d; they go from 0 to %d", wanted, len(frames)-1)
		}
		r.frame, r.listing = wanted, listing{}
		r.showFrame(wanted, frames[wanted])
		r.showLine(frames[wanted].Place)
		return nil
	}
}
