package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// The commands that show source and IR.

// listing is the lines that list showed last.
type listing struct {
	near        program.Place // which gives the file
	first, last int
}

const listSize = 10

func around(near program.Place, line int) listing {
	first := max(line-listSize/2, 1)
	return listing{near: near, first: first, last: first + listSize - 1}
}

func (r *REPL) nextListing(arguments string) (listing, error) {
	shown := r.listing
	here := r.selected().Place
	from, to, ranged := strings.Cut(arguments, ",")
	switch {
	case arguments == "" && shown.near.File == "":
		return around(here, here.Line), nil
	case arguments == "":
		return listing{near: shown.near, first: shown.last + 1, last: shown.last + listSize}, nil
	case arguments == "-":
		if shown.near.File == "" {
			shown = around(here, here.Line)
		}
		return listing{near: shown.near, first: max(shown.first-listSize, 1), last: max(shown.first-1, 1)}, nil
	}
	l, err := r.parseLocation(strings.TrimSpace(from))
	if err != nil {
		return shown, err
	}
	place, err := r.run.Locate(debugger.Location{File: l.File, Function: l.Function})
	if l.Function != "" {
		l.Line = place.Line
	} else if place.File == here.File {
		place = here
	}
	if err != nil || !ranged {
		return around(place, l.Line), err
	}
	last, err := count(strings.TrimSpace(to))
	return listing{near: place, first: l.Line, last: max(last, l.Line)}, err
}

func (r *REPL) list(arguments string) error {
	next, err := r.nextListing(arguments)
	if err != nil {
		return err
	}
	file := next.near.File
	lines, found := r.run.Lines(next.near)
	if !found {
		return fmt.Errorf("cannot read %s", usertext.Quote(file))
	}
	if next.first > len(lines) {
		return fmt.Errorf("%s has %s", file, usertext.Count(len(lines), "line"))
	}
	r.listing = next
	f := r.selected()
	current := r.run.Launch().Kernel.Program.SourceLine(f.Place)
	for n := next.first; n <= min(next.last, len(lines)); n++ {
		mark := ""
		if f.Live() && f.Place.File == file && f.Place.Line == n && lines[n-1] == current {
			mark = " >"
		}
		r.say("%d%s\t%s", n, mark, lines[n-1])
	}
	return nil
}

func (r *REPL) disassemble(name string) error {
	if name != "" {
		function, err := r.run.Function(strings.TrimPrefix(name, "@"))
		if err != nil {
			return err
		}
		r.showCode(function, func(*ir.Instr) bool { return true })
		return nil
	}
	current := r.selected().Instruction()
	if current == nil {
		return fmt.Errorf("%s; name a function", r.idle())
	}
	function := current.Block.Func
	r.showCode(function, func(in *ir.Instr) bool {
		// Without debug information a line is one instruction, so the whole block is shown.
		return r.lineOf(in) == r.lineOf(current) || function.Scope == nil && slices.Contains(in.Block.Instrs, current)
	})
	return nil
}

// showCode shows some of a function's instructions, under their blocks' labels and their source lines.
func (r *REPL) showCode(function *ir.Function, wanted func(*ir.Instr) bool) {
	current := r.selected().Instruction()
	var shownLine program.Place
	for _, block := range function.Blocks {
		labelled := false
		for _, in := range block.Instrs {
			if !wanted(in) {
				continue
			}
			if !labelled {
				r.say("%s:", block.Name)
				labelled = true
			}
			if line := r.lineOf(in); line != shownLine && in.Loc != nil {
				r.say("    ; %d: %s", line.Line, strings.TrimSpace(r.run.Launch().Kernel.Program.SourceLine(line)))
				shownLine = line
			}
			r.showInstruction(in, in == current)
		}
	}
}

func (r *REPL) lineOf(in *ir.Instr) program.Place {
	return describe.Stack(r.run.Launch().Kernel.Program, in)[0].WholeLine()
}
