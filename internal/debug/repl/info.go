package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// The commands that show code and the state of the session.

type topic struct {
	name string
	show func(*REPL, string) error
}

func topics() []topic {
	variables := func(list func(*debugger.Frame) []debugger.Variable) func(*REPL, string) error {
		return func(r *REPL, _ string) error {
			all := list(r.selected())
			if len(all) == 0 {
				r.say("There are none.")
			}
			for _, v := range all {
				r.say("%s = %s", v.Name, v.Format(debugger.Style{}))
			}
			return nil
		}
	}
	return []topic{
		{"args", variables((*debugger.Frame).Arguments)}, {"locals", variables((*debugger.Frame).Locals)},
		{"globals", variables((*debugger.Frame).Globals)}, {"registers", variables((*debugger.Frame).Registers)},
		{"breakpoints", (*REPL).breakpoints}, {"workitems", (*REPL).workitems}, {"findings", (*REPL).findings}, {"history", (*REPL).history},
	}
}

func topicNames(*REPL, string) (names []string) {
	for _, t := range topics() {
		names = append(names, t.name)
	}
	return names
}

func (r *REPL) info(name string) error {
	switch l := r.run.Launch(); name {
	case "":
		r.say("Kernel %s at %v: %s, offset %v", l.Kernel.Name, l.Kernel.Place.WholeLine(), r.extent(), l.Range.Offset)
		for outer := r.run.Outer(); outer != nil; outer = outer.Outer() {
			r.say("  launched from %s", outer.Launch().Kernel.Name)
		}
		r.showPlace("", true)
		return nil
	case "threads":
		name = "workitems"
	case "watchpoints":
		name = "breakpoints"
	}
	i, err := choose("topic", name, topicNames(r, ""))
	if err != nil {
		return err
	}
	return topics()[i].show(r, "")
}

func (r *REPL) breakpoints(string) error {
	if len(r.Breakpoints()) == 0 {
		r.say("There are no breakpoints or watchpoints.")
	}
	for _, b := range r.Breakpoints() {
		text := r.describe(b)
		if b.Hits > 0 {
			text += "; hit " + usertext.Count(b.Hits, "time")
		}
		if b.Disabled {
			text += "; disabled"
		}
		r.say("%s", text)
	}
	return nil
}

func (r *REPL) findings(string) error {
	if len(r.run.Findings()) == 0 {
		r.say("Nothing has been found in this launch so far.")
	}
	for _, f := range r.run.Findings() {
		r.write(r.style.Finding(f))
	}
	return nil
}

func (r *REPL) history(string) error {
	checkpoints, bytes := r.run.History()
	r.say("At instruction %d, with %s in %d KiB.", r.run.Time(), usertext.Count(checkpoints, "checkpoint"), (bytes+1023)>>10)
	return nil
}

// workitems gives a row to each place, with the linear local ids of those that are there.
func (r *REPL) workitems(string) error {
	var places []string
	members := map[string][]int{}
	chosen := ""
	for local, item := range r.run.Group(r.run.Focus()) {
		place := r.run.Status(item).String()
		if f := r.run.Frames(item)[0]; f.Live() {
			place += fmt.Sprintf("\t%v in %s", f.Place.WholeLine(), f.Place.Function)
		}
		if members[place] == nil {
			places = append(places, place)
		}
		if members[place] = append(members[place], local); item == r.run.Focus() {
			chosen = place
		}
	}
	r.say("%s %v, by linear local id:", capital(r.noun(memory.ScopeGroup)), r.run.Focus().Group)
	var rows [][]string
	for _, place := range places {
		mark := "  "
		if place == chosen {
			mark = "* "
		}
		status, where, _ := strings.Cut(place, "\t")
		rows = append(rows, []string{mark + usertext.Count(len(members[place]), r.noun(memory.ScopeItem)), status, where, spans(members[place])})
	}
	r.showRows(rows)
	return nil
}

// spans spells rising numbers: "0-3, 8, 10".
func spans(numbers []int) string {
	var parts []string
	for start, end := 0, 1; start < len(numbers); start, end = end, end+1 {
		for end < len(numbers) && numbers[end] == numbers[end-1]+1 {
			end++
		}
		if parts = append(parts, strconv.Itoa(numbers[start])); end > start+1 {
			parts[len(parts)-1] += "-" + strconv.Itoa(numbers[end-1])
		}
	}
	return strings.Join(parts, ", ")
}

// listing is the lines that list showed last.
type listing struct {
	file        string
	first, last int
}

const listSize = 10

func around(file string, line int) listing {
	first := max(line-listSize/2, 1)
	return listing{file, first, first + listSize - 1}
}

func (r *REPL) nextListing(arguments string) (listing, error) {
	shown, here := r.listing, r.selected().Place
	from, to, ranged := strings.Cut(arguments, ",")
	switch {
	case arguments == "" && shown.file == "":
		return around(here.File, here.Line), nil
	case arguments == "":
		return listing{shown.file, shown.last + 1, shown.last + listSize}, nil
	case arguments == "-":
		if shown.file == "" {
			shown = around(here.File, here.Line)
		}
		return listing{shown.file, max(shown.first-listSize, 1), max(shown.first-1, 1)}, nil
	}
	l, err := r.parseLocation(strings.TrimSpace(from))
	if err != nil {
		return shown, err
	}
	place, err := r.run.Locate(debugger.Location{File: l.File, Function: l.Function})
	if l.Function != "" {
		l.Line = place.Line
	}
	if err != nil || !ranged {
		return around(place.File, l.Line), err
	}
	last, err := count(strings.TrimSpace(to))
	return listing{place.File, l.Line, max(last, l.Line)}, err
}

func (r *REPL) list(arguments string) error {
	next, err := r.nextListing(arguments)
	if err != nil {
		return err
	}
	lines, found := r.run.Lines(next.file)
	if !found {
		return fmt.Errorf("cannot read %s", usertext.Quote(next.file))
	} else if next.first > len(lines) {
		return fmt.Errorf("%s has %s", next.file, usertext.Count(len(lines), "line"))
	}
	r.listing = next
	f := r.selected()
	for n := next.first; n <= min(next.last, len(lines)); n++ {
		mark := ""
		if f.Live() && f.Place.File == next.file && f.Place.Line == n {
			mark = " >"
		}
		r.say("%d%s\t%s", n, mark, lines[n-1])
	}
	return nil
}

func (r *REPL) disassemble(name string) error {
	p, current := r.run.Launch().Kernel.Program, r.selected().Instruction()
	var function *ir.Function
	switch {
	case name != "":
		var err error
		if function, err = r.run.Function(strings.TrimPrefix(name, "@")); err != nil {
			return err
		}
	case current == nil:
		return fmt.Errorf("%s; name a function", r.idle())
	default:
		function = current.Block.Func
	}
	var line program.Place
	for _, block := range function.Blocks {
		labelled := false
		for _, in := range block.Instrs {
			place := describe.Stack(p, in)[0].WholeLine()
			// Without debug information a line is one instruction, so the whole block is shown.
			if name == "" && place != describe.Stack(p, current)[0].WholeLine() && (function.Scope != nil || !slices.Contains(block.Instrs, current)) {
				continue
			}
			if !labelled {
				r.say("%s:", block.Name)
			}
			if labelled = true; place != line && in.Loc != nil {
				line = place
				r.say("    ; %d: %s", place.Line, strings.TrimSpace(p.SourceLine(place)))
			}
			r.showInstruction(in, in == current)
		}
	}
	return nil
}
