package debugger

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// source is what has been worked out about one program's text.
type source struct {
	*program.Program
	functions map[*ir.Function]*function
	types     map[string]*program.Type // by name
}

// A function is what has been worked out about a function of the IR.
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

// A sourceCache keeps what has been worked out about code from one launch to the next.
type sourceCache struct {
	programs map[*program.Program]*source
	points   map[*plugins.Site][]point // of each kernel, by its first point's site
}

func newSourceCache() sourceCache {
	return sourceCache{programs: map[*program.Program]*source{}, points: map[*plugins.Site][]point{}}
}

// debuggeeOn returns the debuggee of a machine that has not started.
func (c *sourceCache) debuggeeOn(m *interp.Machine) *debuggee {
	p := m.Launch().Kernel.Program
	if c.programs[p] == nil {
		c.programs[p] = &source{Program: p, functions: map[*ir.Function]*function{}}
	}
	s := c.programs[p]
	key := m.Point(0).Site()
	if c.points[key] == nil {
		c.points[key] = s.pointsOf(m)
	}
	return &debuggee{machine: m, launch: m.Launch(), source: s, points: c.points[key], entry: m.At()}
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
		i = len(f.variables)
		f.variables = append(f.variables, &variable{Variable: b.Var, inlinedAt: inlinedAt(b.Loc)})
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
	if program.IsEmbedded(place.File) || facts.isBookkeeping(in) {
		return false
	}
	if in.Op == ir.Br && len(in.Args) == 0 {
		return s.isJumpStatement(place)
	}
	return !in.IsLifetimeMarker()
}

// isJumpStatement reports whether an unconditional branch is written in the source, or may be.
func (s *source) isJumpStatement(place program.Place) bool {
	line := s.SourceLine(place)
	text := line[min(max(place.Column-1, 0), len(line)):]
	starts := func(keyword string) bool { return strings.HasPrefix(text, keyword) }
	return line == "" || starts("break") || starts("continue") || starts("return") || starts("goto")
}

// isBookkeeping reports whether an instruction is clang's note, in an unnamed variable, of where to
// go after a scope's cleanup. That has the line of the scope's start.
func (f *function) isBookkeeping(in *ir.Instr) bool {
	if in.Op != ir.Store {
		return false
	}
	_, storesConstant := in.Stored().(*ir.Const)
	alloca := allocaOf(in.Address())
	return storesConstant && alloca != nil && !f.named[alloca]
}

// lineOf returns the line that an instruction is on.
func (s *source) lineOf(in *ir.Instr) program.Place {
	return describe.Stack(s.Program, in)[0].WholeLine()
}

// A point is what stepping needs to know of an interp.Point.
type point struct {
	instr     *ir.Instr
	statement bool
	line      program.Place
	calls     int // that the user can see, and that were inlined
}

func (s *source) pointsOf(m *interp.Machine) []point {
	points := make([]point, m.Points())
	for i := range points {
		site := m.Point(i).Site()
		stack := site.Stack(s.Program)
		points[i] = point{instr: ir.Of(site), statement: s.isStatement(ir.Of(site)), calls: len(stack)}
		if len(stack) > 0 {
			points[i].line = stack[0].WholeLine()
		}
	}
	return points
}
