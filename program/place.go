package program

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/ir"
)

// String returns "file:line:col", or the function and instruction of a place with no file.
func (p Place) String() string {
	switch {
	case p.File == "" && p.Instruction != "":
		return p.Function + ": " + p.Instruction
	case p.File == "":
		return p.Function
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Stack returns an instruction's own place, then the calls that the optimiser inlined it into.
func (p *Program) Stack(in *ir.Instr) []Place {
	var stack []Place
	var callee *ir.Scope
	for loc := NearestLoc(in); loc != nil; loc = loc.InlinedAt {
		// A kernel's call of its own body is in no source.
		if callee == nil || !strings.HasPrefix(callee.Symbol, kernelBodyPrefix) || callee.Function != loc.Scope.Function {
			stack = append(stack, p.PlaceOf(loc))
		}
		callee = loc.Scope
	}
	if stack != nil {
		return stack
	}
	place := textPlace(in.Pos, "")
	if in.Block != nil {
		place.Function = p.FunctionName(in.Block.Func)
	}
	if in.Pos.Text == nil {
		place.Instruction = in.String()
	}
	return []Place{place}
}

// PlaceOf returns the place of a source position. One with no line takes its scope's.
func (p *Program) PlaceOf(loc *ir.Loc) Place {
	place := Place{Line: loc.Line, Column: loc.Col, Function: loc.Scope.Function}
	for s := loc.Scope; s != nil && place.Line == 0; s = s.Parent {
		place.Line, place.Column = s.Line, s.Col
	}
	if loc.Scope.File != nil {
		place.File = p.fileName(loc.Scope.File)
	}
	return place
}

// NearestLoc returns an instruction's position. Where the optimiser merged or dropped that, it
// tries the instruction's address and then its neighbours in the block.
func NearestLoc(in *ir.Instr) *ir.Loc {
	const reach = 16
	if hasLine(in.Loc) {
		return in.Loc
	}
	if in.Block == nil || in.Block.Func.Scope == nil {
		return nil
	}
	if in.Op == ir.Load || in.Op == ir.Store {
		if address, ok := in.Args[len(in.Args)-1].(*ir.Instr); ok && address.Op == ir.GetElementPtr && hasLine(address.Loc) {
			return address.Loc
		}
	}
	instrs := in.Block.Instrs
	at, _ := slices.BinarySearchFunc(instrs, in.ID, func(other *ir.Instr, id int) int { return other.ID - id })
	for d := 1; d <= reach; d++ {
		for _, i := range [...]int{at + d, at - d} {
			if i >= 0 && i < len(instrs) && hasLine(instrs[i].Loc) {
				return instrs[i].Loc
			}
		}
	}
	return nil
}

func hasLine(loc *ir.Loc) bool { return loc != nil && loc.Line > 0 && loc.Scope.File != nil }

func textPlace(pos ir.Pos, function string) Place {
	if pos.Text == nil {
		return Place{Function: function}
	}
	return Place{File: pos.Text.Name, Line: int(pos.Line), Column: int(pos.Col), Function: function}
}

// VariablePlace returns where a variable is declared, or the zero Place if that is unknown.
func (p *Program) VariablePlace(v *ir.Variable) Place { return p.variablePlace(v, Place{}) }

func (p *Program) variablePlace(v *ir.Variable, otherwise Place) Place {
	if v == nil || v.File == nil || v.Line == 0 {
		return otherwise
	}
	place := Place{File: p.fileName(v.File), Line: v.Line}
	if v.Scope != nil {
		place.Function = v.Scope.Function
	}
	return place
}

// fileName returns the name that the user gave the compiler, unless the file is found only by
// its full path or beside the IR.
func (p *Program) fileName(f *ir.File) string {
	if f.Source != "" && f.Dir == "" || filepath.IsAbs(f.Name) {
		return f.Name
	}
	if name, ok := p.fileNames.Load(f); ok {
		return name.(string)
	}
	// IR that is shipped with its source is seldom run where it was compiled.
	candidates := []string{f.Name, filepath.Join(f.Dir, f.Name)}
	for _, text := range p.Module.Texts {
		candidates = append(candidates, filepath.Join(filepath.Dir(text.Name), f.Name))
	}
	name := candidates[max(slices.IndexFunc(candidates, isSourceFile), 0)]
	p.fileNames.Store(f, name)
	return name
}

// maxSourceSize keeps debug information that names some huge file from having it read.
const maxSourceSize = 256 << 20

func isSourceFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxSourceSize
}

type source struct {
	text  string
	found bool
	lines func() []string
}

// Source returns the text of a file that a Place names: the source that the compiler embedded,
// the IR text, or else the file on disk.
func (p *Program) Source(file string) (string, bool) {
	s := p.source(file)
	return s.text, s.found
}

// SourceLine returns the line that a place is on, or "" if its file cannot be read.
func (p *Program) SourceLine(place Place) string {
	lines := p.source(place.File).lines()
	if place.Line < 1 || place.Line > len(lines) {
		return ""
	}
	return strings.TrimSuffix(lines[place.Line-1], "\r")
}

func (p *Program) source(file string) *source {
	if s, ok := p.sources.Load(file); ok {
		return s.(*source)
	}
	s := &source{}
	if s.text, s.found = p.embeddedText(file); !s.found && isSourceFile(file) {
		data, err := os.ReadFile(file)
		s.text, s.found = string(data), err == nil
	}
	s.text = strings.TrimPrefix(s.text, "\uFEFF")
	s.lines = sync.OnceValue(func() []string { return strings.Split(s.text, "\n") })
	p.sources.Store(file, s)
	return s
}

func (p *Program) embeddedText(file string) (string, bool) {
	for _, f := range p.Module.Files {
		if f.Source != "" && (f.Name == file || p.fileName(f) == file) {
			return f.Source, true
		}
	}
	for _, t := range p.Module.Texts {
		if t.Name == file {
			return t.Content, true
		}
	}
	return "", false
}
