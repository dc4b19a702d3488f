// Package program describes a linked module: its kernels, their parameters, its program-scope
// variables, and where each came from in the source.
package program

import (
	"cmp"
	"sync"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
)

// Type is a type as the kernel's source language sees it.
type Type = ir.SourceType

// Program is a linked module. It never changes, so goroutines may share it.
type Program struct {
	Target    Target
	Kernels   []*Kernel
	Variables []*Variable // one for each of Module.Globals, in order
	Module    *ir.Module

	family    ir.Family
	types     sync.Map // *ir.Type to *Type
	sources   sync.Map // a file's name to its *source
	fileNames sync.Map // *ir.File to string
}

// Kernel is an entry point.
type Kernel struct {
	Name    string // as the source spells it: "scan<int, 64>"
	Symbol  string // as the IR spells it
	Params  []*Param
	Place   Place
	Program *Program
	Func    *ir.Function
}

// ParamKind says what sort of argument a parameter takes.
type ParamKind uint8

// The kinds of parameter.
const (
	ValueParam   ParamKind = iota // a scalar, vector or struct, passed as its bytes
	BufferParam                   // a pointer to global or constant memory
	LocalParam                    // a pointer to local memory, passed as a size
	ImageParam                    // an object with a memory.Image
	SamplerParam                  // a memory.Sampler, passed as four bytes
)

// Param is a kernel's parameter.
type Param struct {
	Name  string
	Index int
	Kind  ParamKind
	Space memory.Space     // of the pointee; Private for a value
	Type  *Type            // of the value, or of the pointee; never nil, but void when unknown
	Mode  memory.Mode      // an image's access qualifier
	Image memory.ImageKind // of an ImageParam
	Place Place

	unqualified bool // its language does not name a pointer's address space
}

// Variable is a variable outside the stack: at program scope, or local to a work-group.
type Variable struct {
	Name   string // as the source spells it
	Space  memory.Space
	Type   *Type
	Size   int64
	Place  Place
	Global *ir.Global
}

// Place is a position in a source file or, without debug information, in the IR text.
type Place struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column,omitempty"`
	Function string `json:"function,omitempty"`
	// Instruction is the IR instruction, for a module that was built in memory and has no text.
	Instruction string `json:"instruction,omitempty"`
}

// New describes a linked module.
func New(m *ir.Module) (*Program, error) {
	p := &Program{Module: m}
	marked := m.HasKernels()
	if err := p.findTarget(marked); err != nil {
		return nil, err
	}
	// A compiler of a GPU language marks every kernel, so what it leaves unmarked is a library.
	guess := !marked && (!m.Compiled || p.Target.Dialect == C)
	for _, f := range m.Functions {
		if !f.IsDeclaration() && (f.Kernel || guess && f.Linkage != ir.Internal && f.Sig.Elem.Kind == ir.Void) {
			p.Kernels = append(p.Kernels, p.NewKernel(f))
		}
	}
	for _, g := range m.Globals {
		p.Variables = append(p.Variables, p.newVariable(g))
	}
	return p, nil
}

// NewKernel describes any function of the program as an entry point.
func (p *Program) NewKernel(f *ir.Function) *Kernel {
	k := &Kernel{Name: p.FunctionName(f), Symbol: f.Name, Program: p, Func: f}
	k.Place = textPlace(f.Pos, k.Name)
	if s := f.Scope; s != nil && s.File != nil && s.Line > 0 {
		k.Place = Place{File: p.fileName(s.File), Line: s.Line, Function: k.Name}
	}
	pointees := sync.OnceValue(func() []*ir.Type { return accessedTypes(f) })
	mangled := sync.OnceValue(func() []ir.ArgInfo { return mangledArgs(f) })
	for i, param := range f.Params {
		arg := *param
		if arg.Var == nil && arg.Info.TypeName == "" && mangled() != nil {
			arg.Info.TypeName, arg.Info.TypeQualifiers = mangled()[i].TypeName, mangled()[i].TypeQualifiers
		}
		k.Params = append(k.Params, p.newParam(k, &arg, i, pointees))
	}
	return k
}

func (p *Program) newVariable(g *ir.Global) *Variable {
	v := &Variable{
		Name: variableName(g.Name), Space: p.Space(g.Typ.AddrSpace), Size: p.Module.Layout.Size(g.ValueType),
		Place: textPlace(g.Pos, ""), Global: g,
	}
	if v.Space == memory.Generic || v.Space == memory.Private {
		init, _ := g.Init.(*ir.Const)
		switch {
		case g.Constant:
			v.Space = memory.Constant
		case p.family == ir.Host && p.Target.Dialect == OpenCL && init != nil && init.Kind == ir.ConstUndef:
			v.Space = memory.Local // all that tells a local variable on a host target
		default:
			v.Space = memory.Global
		}
	}
	if d := g.Var; d != nil {
		v.Name = cmp.Or(d.Name, v.Name)
		v.Place = p.variablePlace(d, v.Place)
		// The optimiser splits and shrinks variables, whose source type then no longer fits.
		if d.Type != nil && d.Type.Size == v.Size {
			v.Type = d.Type
		}
	}
	if v.Type == nil {
		v.Type = p.TypeOf(g.ValueType)
	}
	return v
}
