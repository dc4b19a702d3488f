package debugger

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// source is what has been worked out about one program's text.
type source struct {
	*program.Program
	functions map[*ir.Function]*function
	types     map[string]*program.Type // by name
}

type function struct {
	*ir.Flow
	// wrapper marks a kernel that only calls its own body, which is in no source.
	wrapper   bool
	variables []*variable // in the order of their first bindings
	registers map[string]ir.Value
	named     map[*ir.Instr]bool // the allocas that hold variables
}

// A variable is a variable of the source, in one copy of a function that the optimiser inlined.
type variable struct {
	*ir.Variable
	inlinedAt *ir.Loc
	bindings  []ir.Binding
}

func (s *Session) sourceOf(p *program.Program) *source {
	if s.programs[p] == nil {
		s.programs[p] = &source{Program: p, functions: map[*ir.Function]*function{}}
	}
	return s.programs[p]
}

func (s *source) function(f *ir.Function) *function {
	if known := s.functions[f]; known != nil {
		return known
	}
	facts := &function{Flow: ir.NewFlow(f), registers: map[string]ir.Value{}, named: map[*ir.Instr]bool{}}
	s.functions[f] = facts
	for _, param := range f.Params {
		facts.registers[param.Name] = param
	}
	for in := range f.Instrs() {
		facts.wrapper = facts.wrapper || describe.CallsOwnBody(in)
		if in.Result != "" {
			facts.registers[in.Result] = in
		}
		for _, b := range in.Bindings {
			facts.bind(b)
		}
	}
	return facts
}

func (f *function) bind(b ir.Binding) {
	if b.Var == nil {
		return
	}
	i := slices.IndexFunc(f.variables, func(v *variable) bool { return v.boundBy(b) })
	if i < 0 {
		i, f.variables = len(f.variables), append(f.variables, &variable{Variable: b.Var, inlinedAt: inlinedAt(b.Loc)})
	}
	f.variables[i].bindings = append(f.variables[i].bindings, b)
	if alloca := allocaOf(b.Value); alloca != nil {
		f.named[alloca] = true
	}
}

func (v *variable) boundBy(b ir.Binding) bool {
	return v.Variable == b.Var && v.inlinedAt == inlinedAt(b.Loc)
}

func inlinedAt(loc *ir.Loc) *ir.Loc {
	if loc == nil {
		return nil
	}
	return loc.InlinedAt
}

// allocaOf returns the alloca that a value is, or is a cast of, or else nil.
func allocaOf(v ir.Value) *ir.Instr {
	in, _ := v.(*ir.Instr)
	switch {
	case in == nil || in.Op == ir.Alloca:
		return in
	case in.Op == ir.BitCast || in.Op == ir.AddrSpaceCast:
		return allocaOf(in.Args[0])
	}
	return nil
}

// accessed returns the pointer that a load or store goes through, or else nil.
func accessed(in *ir.Instr) ir.Value {
	if in.Op == ir.Load || in.Op == ir.Store {
		return in.Args[len(in.Args)-1]
	}
	return nil
}

// isStatement reports whether an instruction does something that its line asks for. Steps and
// breakpoints pass over the rest: prologues, the ends of blocks, and oclsim's own headers.
func (s *source) isStatement(in *ir.Instr) bool {
	f := in.Block.Func
	facts := s.function(f)
	switch {
	case in.Op == ir.Phi || facts.wrapper:
		return false
	case f.Scope == nil:
		return in.Pos.Text == nil || !program.IsEmbedded(in.Pos.Text.Name)
	case in.Loc == nil || in.Loc.Line == 0 || allocaOf(in) != nil:
		return false
	}
	place := describe.PlaceOf(s.Program, in.Loc)
	if alloca := allocaOf(accessed(in)); program.IsEmbedded(place.File) || alloca != nil && !facts.named[alloca] && isBookkeeping(in) {
		return false
	}
	if in.Op == ir.Br && len(in.Args) == 0 {
		line := s.SourceLine(place)
		text := line[min(max(place.Column-1, 0), len(line)):]
		return line == "" || slices.ContainsFunc([]string{"break", "continue", "return", "goto"}, func(word string) bool { return strings.HasPrefix(text, word) })
	}
	return !in.IsLifetimeMarker()
}

// isBookkeeping reports whether an access to an unnamed variable is clang's note of where to go
// after a scope's cleanup, which has the line of the scope's start.
func isBookkeeping(in *ir.Instr) bool {
	_, constant := in.Args[0].(*ir.Const)
	return in.Op == ir.Store && constant
}

// lineOf returns the line that an instruction is on.
func (s *source) lineOf(in *ir.Instr) program.Place {
	return describe.Stack(s.Program, in)[0].WholeLine()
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
	return f.Name == name || f.Scope != nil && abbreviates(name, f.Scope.Function) || abbreviates(name, describe.FunctionName(f))
}

func abbreviates(name, full string) bool {
	plain, _, _ := strings.Cut(full, "<")
	return name == full || name == plain || strings.HasSuffix(plain, "::"+name)
}

// A point is what stepping needs to know of an interp.Point.
type point struct {
	instr     *ir.Instr
	statement bool
	line      program.Place
	calls     int // that the user can see, and that were inlined
}

func (s *Session) pointsOf(m *interp.Machine, text *source) []point {
	key := m.Point(0).Site()
	if s.points[key] == nil {
		points := make([]point, m.Points())
		for i := range points {
			site := m.Point(i).Site()
			stack := site.Stack(text.Program)
			points[i] = point{instr: ir.Of(site), statement: text.isStatement(ir.Of(site)), calls: len(stack)}
			if len(stack) > 0 {
				points[i].line = stack[0].WholeLine()
			}
		}
		s.points[key] = points
	}
	return s.points[key]
}

// Lines returns the lines of a file that the program names, or false if its text cannot be had.
func (r *Run) Lines(file string) ([]string, bool) {
	text, found := r.source.Source(file)
	return usertext.Lines(text), found
}

// Names returns the names of the functions and the files that breakpoints can be set in.
func (r *Run) Names() (functions, files []string) {
	for _, f := range ir.Of(r.source.Program).Functions {
		if f.IsDeclaration() {
			continue
		}
		if place := r.source.lineOf(f.Blocks[len(f.Blocks)-1].Instrs[0]); !program.IsEmbedded(place.File) {
			functions, files = append(functions, place.Function), append(files, place.File)
		}
	}
	slices.Sort(functions)
	slices.Sort(files)
	return slices.Compact(functions), slices.Compact(files)
}
