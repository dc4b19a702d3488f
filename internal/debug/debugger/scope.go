package debugger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
)

// A scope says what names mean at an instruction, in one of the functions that it was inlined from.
type scope struct {
	debuggee *debuggee
	instr    *ir.Instr // nil outside the kernel
	loc      *ir.Loc   // nil without debug information
}

func (d *debuggee) scopeAt(in *ir.Instr) scope {
	return scope{debuggee: d, instr: in, loc: describe.NearestLoc(in)}
}

func (s scope) facts() *function { return s.debuggee.source.function(s.instr.Block.Func) }

// distance returns how many blocks out from here a block is, or -1 if this is not inside it.
func (s scope) distance(block *ir.Scope) int {
	if s.loc == nil {
		return -1
	}
	distance := 0
	for at := s.loc.Scope; at != nil; at = at.Parent {
		if at == block {
			return distance
		}
		distance++
	}
	return -1
}

func (s scope) sees(v *variable) bool {
	return s.distance(v.Scope) >= 0 && v.inlinedAt == s.loc.InlinedAt
}

// declared reports whether a variable's declaration comes no later than here.
func (s scope) declared(v *ir.Variable) bool {
	return v.Arg > 0 || v.File != s.loc.Scope.File || v.Line <= s.loc.Line
}

// visible returns the function's variables that are in scope and have names, outermost first.
func (s scope) visible() (all []*variable) {
	for _, v := range s.facts().variables {
		if v.Name != "" && s.sees(v) {
			all = append(all, v)
		}
	}
	slices.SortStableFunc(all, func(a, b *variable) int { return s.distance(b.Scope) - s.distance(a.Scope) })
	return all
}

// statics returns the indices of the program's variables that are declared in an enclosing block.
func (s scope) statics() (indices []int) {
	for index, v := range s.debuggee.source.Variables {
		if d := ir.Of(v).Var; d != nil && d.Name != "" && s.distance(d.Scope) >= 0 {
			indices = append(indices, index)
		}
	}
	return indices
}

// local returns the function's variable that a name means, or nil.
func (s scope) local(name string) (best *variable) {
	if s.instr == nil {
		return nil
	}
	for _, v := range s.facts().variables {
		if v.Name != name || !s.sees(v) {
			continue
		}
		if best == nil || s.hides(v, best) {
			best = v
		}
	}
	return best
}

// hides reports whether a name means v here, and not another variable in scope that also has it.
func (s scope) hides(v, other *variable) bool {
	if !s.declared(v.Variable) {
		return false
	}
	return !s.declared(other.Variable) || s.distance(v.Scope) < s.distance(other.Scope)
}

// lookup returns a function that gives a name's value in a frame with this scope, or nil.
func (s scope) lookup(name string) func(*Frame) *Value {
	if v := s.local(name); v != nil {
		return func(f *Frame) *Value { return f.variable(v) }
	}
	if this := s.local("this"); this != nil && this.Type != nil && findField(this.Type.Elem, name) != nil {
		return func(f *Frame) *Value { return f.variable(this).dereference().member(name) }
	}
	variables := s.debuggee.source.Variables
	for _, index := range s.statics() {
		if variables[index].Name == name {
			return func(f *Frame) *Value { return f.global(index) }
		}
	}
	if value := s.builtinVariable(name); value != nil {
		return value
	}
	if s.instr != nil && len(s.facts().variables) == 0 {
		if register := s.facts().registers[name]; register != nil {
			return func(f *Frame) *Value { return f.register(register) }
		}
	}
	for _, p := range s.debuggee.launch.Kernel.Params {
		if p.Name == name {
			return func(f *Frame) *Value { return f.kernelArgument(p) }
		}
	}
	if index := s.programVariable(name); index >= 0 {
		return func(f *Frame) *Value { return f.global(index) }
	}
	return s.debuggee.source.constant(name)
}

// programVariable returns the index of a variable with a name, or -1. It prefers one that the
// kernel uses, since each kernel may have its own.
func (s scope) programVariable(name string) int {
	best := -1
	for index, v := range s.debuggee.source.Variables {
		if _, used := s.debuggee.machine.Global(index); v.Name == name && (used || best < 0) {
			best = index
		}
	}
	return best
}

// findRegister returns the register that a name starts with, and the members that follow.
func (s scope) findRegister(name string) (ir.Value, []string) {
	parts := strings.Split(name, ".")
	for n := len(parts); n > 0 && s.instr != nil; n-- {
		if register := s.facts().registers[strings.Join(parts[:n], ".")]; register != nil {
			return register, parts[n:]
		}
	}
	return nil, nil
}

// checkNames returns an error for the first name in an expression that means nothing here.
func (s scope) checkNames(n *node) error {
	known := true
	switch n.op {
	case opName:
		known = s.lookup(n.text) != nil
	case opRegister:
		register, _ := s.findRegister(n.text)
		known = register != nil
	}
	if !known {
		return s.unknown(n)
	}
	for _, arg := range n.args {
		if err := s.checkNames(arg); err != nil {
			return err
		}
	}
	return nil
}

func (s scope) unknown(n *node) error {
	if n.op == opRegister {
		return fmt.Errorf("there is no register %%%s here", n.text)
	}
	var names []string
	if s.instr != nil {
		for _, v := range s.visible() {
			names = append(names, v.Name)
		}
	}
	for _, p := range s.debuggee.launch.Kernel.Params {
		names = append(names, p.Name)
	}
	return unknown("variable in scope", n.text, names)
}

func unknown(kind, name string, candidates []string) error {
	return fmt.Errorf("no %s is named %s%s", kind, usertext.Quote(name), spell.Hint(name, candidates))
}
