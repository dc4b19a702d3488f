package debugger

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// A Location is a line of a file or, if Function is set, the start of a function.
type Location struct {
	File     string
	Line     int
	Function string
}

func (l Location) String() string {
	if l.Function != "" {
		return l.Function
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// Locate returns the line that a breakpoint at a location would be on.
func (d *debuggee) Locate(l Location) (program.Place, error) {
	_, place, err := d.source.locate(l)
	return place, err
}

// Function returns the function of the IR that a name's code is in.
func (d *debuggee) Function(name string) (f *ir.Function, err error) {
	entries, _, err := d.source.locate(Location{Function: name})
	for in := range entries {
		if f == nil || in.Block.Func.Pos.Line < f.Pos.Line {
			f = in.Block.Func
		}
	}
	return f, err
}

// locate returns the instructions at which work-items come to a location, and the first one's line.
func (s *source) locate(l Location) (map[*ir.Instr]bool, program.Place, error) {
	if l.Function != "" {
		return s.locateFunction(l.Function)
	}
	first, err := s.firstStatement(l.File, l.Line)
	if err != nil {
		return nil, first, err
	}
	entries := s.entries(func(in *ir.Instr) bool {
		place := s.lineOf(in)
		return place.Line == first.Line && place.File == first.File
	})
	return entries, first, nil
}

func (s *source) locateFunction(name string) (entries map[*ir.Instr]bool, first program.Place, err error) {
	entries = s.entries(func(in *ir.Instr) bool { return s.namesFunction(name, in) })
	for in := range entries {
		if place := s.lineOf(in); first.Function == "" || place.Line < first.Line {
			first = place
		}
	}
	if len(entries) == 0 {
		functions, _ := s.names()
		err = unknown("function", name, functions)
	}
	return entries, first, err
}

// firstStatement returns the first line of a file, from a given one on, that has a statement.
func (s *source) firstStatement(file string, line int) (first program.Place, err error) {
	isFile := map[string]bool{} // by the program's name for a file
	fileKnown := false
	for _, f := range ir.Of(s.Program).Functions {
		for in := range f.Instrs() {
			place := s.lineOf(in)
			if _, compared := isFile[place.File]; !compared {
				isFile[place.File] = sameFile(place.File, file)
			}
			if !isFile[place.File] {
				continue
			}
			fileKnown = true
			nearer := first.Line == 0 || place.Line < first.Line
			if place.Line >= line && nearer && s.isStatement(in) {
				first = place
			}
		}
	}
	switch {
	case !fileKnown:
		_, files := s.names()
		return first, unknown("file", file, files)
	case first.Line == 0:
		return first, fmt.Errorf("%s has no code on or after line %d", file, line)
	}
	return first, nil
}

func (s *source) hasFile(name string) bool {
	_, files := s.names()
	return slices.ContainsFunc(files, func(file string) bool { return sameFile(file, name) })
}

// entries returns where a work-item comes into a set of statements: those that no other precedes.
func (s *source) entries(belongs func(*ir.Instr) bool) map[*ir.Instr]bool {
	found := map[*ir.Instr]bool{}
	for _, f := range ir.Of(s.Program).Functions {
		var first []*ir.Instr
		for in := range f.Instrs() {
			if !belongs(in) || !s.isStatement(in) {
				continue
			}
			precedes := func(a, b *ir.Instr) bool { return inlinedAt(a.Loc) == inlinedAt(b.Loc) && s.function(f).Precedes(a, b) }
			if !slices.ContainsFunc(first, func(other *ir.Instr) bool { return precedes(other, in) }) {
				first = append(slices.DeleteFunc(first, func(other *ir.Instr) bool { return precedes(in, other) }), in)
			}
		}
		for _, in := range first {
			found[in] = true
		}
	}
	return found
}

// sameFile reports whether two paths may name one file: whether one is the end of the other.
func sameFile(a, b string) bool {
	a, b = "/"+filepath.ToSlash(filepath.Clean(a)), "/"+filepath.ToSlash(filepath.Clean(b))
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// namesFunction reports whether a name is that of the function that an instruction is written in.
// Namespaces and template arguments may be left out.
func (s *source) namesFunction(name string, in *ir.Instr) bool {
	f := in.Block.Func
	if inlinedAt(in.Loc) != nil {
		return abbreviates(name, in.Loc.Scope.Function)
	}
	if f.Scope != nil && abbreviates(name, f.Scope.Function) {
		return true
	}
	return f.Name == name || abbreviates(name, describe.FunctionName(f))
}

func abbreviates(name, full string) bool {
	plain, _, _ := strings.Cut(full, "<")
	return name == full || name == plain || strings.HasSuffix(plain, "::"+name)
}

// Names returns the names of the functions and the files that breakpoints can be set in.
func (d *debuggee) Names() (functions, files []string) { return d.source.names() }

func (s *source) names() (functions, files []string) {
	for _, f := range ir.Of(s.Program).Functions {
		if f.IsDeclaration() {
			continue
		}
		lastBlock := f.Blocks[len(f.Blocks)-1]
		if place := s.lineOf(lastBlock.Instrs[0]); !program.IsEmbedded(place.File) {
			functions = append(functions, place.Function)
			files = append(files, place.File)
		}
	}
	slices.Sort(functions)
	slices.Sort(files)
	return slices.Compact(functions), slices.Compact(files)
}
