package repl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// The commands that show the state of the session.

type topic struct {
	name      string
	show      func(*REPL, string) error
	takesWord bool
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
		{name: "args", show: variables((*debugger.Frame).Arguments)},
		{name: "locals", show: variables((*debugger.Frame).Locals)},
		{name: "globals", show: variables((*debugger.Frame).Globals)},
		{name: "registers", show: variables((*debugger.Frame).Registers)},
		{name: "breakpoints", show: (*REPL).breakpoints},
		{name: "workitems", show: (*REPL).workitems},
		{name: "cuda", show: (*REPL).infoCUDA, takesWord: true},
		{name: "findings", show: (*REPL).findings},
		{name: "history", show: (*REPL).history},
	}
}

func topicNames(*REPL, string) []string { return namesOf(topics()) }

func namesOf(topics []topic) (names []string) {
	for _, t := range topics {
		names = append(names, t.name)
	}
	return names
}

func (r *REPL) info(name string) error {
	switch name {
	case "":
		l := r.run.Launch()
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
	return r.showTopic(topics(), name)
}

func (r *REPL) showTopic(topics []topic, arguments string) error {
	name, word := splitCommand(arguments)
	i, err := choose("topic", name, namesOf(topics))
	if err != nil {
		return err
	}
	if word != "" && !topics[i].takesWord {
		return errUsage
	}
	return topics[i].show(r, word)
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

// A standing is how far a work-item has got, and where it is if it is under way.
type standing struct{ status, place string }

func (r *REPL) standingOf(item workitem.Item) standing {
	s := standing{status: r.run.Status(item).String()}
	if f := r.run.Frames(item)[0]; f.Live() {
		s.place = fmt.Sprintf("%v in %s", f.Place.WholeLine(), f.Place.Function)
	}
	return s
}

// focusMark starts a row of a table.
func focusMark(isChosen bool) string {
	if isChosen {
		return "* "
	}
	return "  "
}

// workitems gives a row to each place, with the linear local ids of those that are there.
func (r *REPL) workitems(string) error {
	var standings []standing
	var chosen standing
	members := map[standing][]int{}
	for local, item := range r.run.Group(r.run.Focus()) {
		s := r.standingOf(item)
		if members[s] == nil {
			standings = append(standings, s)
		}
		members[s] = append(members[s], local)
		if item == r.run.Focus() {
			chosen = s
		}
	}
	r.say("%s %v, by linear local id:", capital(r.noun(memory.ScopeGroup)), r.run.Focus().Group)
	var rows [][]string
	for _, s := range standings {
		count := usertext.Count(len(members[s]), r.noun(memory.ScopeItem))
		rows = append(rows, []string{focusMark(s == chosen) + count, s.status, s.place, spans(members[s])})
	}
	r.showRows(rows)
	return nil
}

// spans writes rising numbers as "0-3, 8, 10".
func spans(numbers []int) string {
	var parts []string
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		part := strconv.Itoa(numbers[0])
		if length > 1 {
			part += "-" + strconv.Itoa(numbers[length-1])
		}
		parts = append(parts, part)
		numbers = numbers[length:]
	}
	return strings.Join(parts, ", ")
}
