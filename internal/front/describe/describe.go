// Package describe builds the public model of a program from its IR, and says where any piece of
// that IR came from in the source.
package describe

import (
	"cmp"
	"sync"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Program describes a linked module.
func Program(m *ir.Module) (*program.Program, error) {
	p := &program.Program{}
	ir.Tie(p, m)
	marked := m.HasKernels()
	if err := findTarget(p, marked); err != nil {
		return nil, err
	}
	// A compiler of a GPU language marks every kernel, so what it leaves unmarked is a library.
	guess := !marked && (!m.Compiled || p.Target.Dialect == program.C)
	for _, f := range m.Functions {
		if !f.IsDeclaration() && (f.Kernel || guess && f.Linkage != ir.Internal && f.Sig.Elem.Kind == ir.Void) {
			p.Kernels = append(p.Kernels, Kernel(p, f))
		}
	}
	for _, g := range m.Globals {
		p.Variables = append(p.Variables, newVariable(p, g))
	}
	return p, nil
}

// Kernel describes any function of the program as an entry point.
func Kernel(p *program.Program, f *ir.Function) *program.Kernel {
	k := &program.Kernel{Name: FunctionName(f), Symbol: f.Name, Program: p}
	ir.Tie(k, f)
	k.Place = textPlace(f.Pos, k.Name)
	if s := f.Scope; s != nil && s.File != nil && s.Line > 0 {
		k.Place = program.Place{File: ir.Of(p).FileName(s.File), Line: s.Line, Function: k.Name}
	}
	pointees := sync.OnceValue(func() []*ir.Type { return accessedTypes(f) })
	mangled := sync.OnceValue(func() []ir.ArgInfo { return mangledArgs(f) })
	for i, param := range f.Params {
		arg := *param
		if arg.Var == nil && arg.Info.TypeName == "" && mangled() != nil {
			arg.Info.TypeName, arg.Info.TypeQualifiers = mangled()[i].TypeName, mangled()[i].TypeQualifiers
		}
		k.Params = append(k.Params, newParam(p, k, &arg, i, pointees))
	}
	return k
}

func newVariable(p *program.Program, g *ir.Global) *program.Variable {
	v := &program.Variable{
		Name: variableName(g.Name), Space: Space(p, g.Typ.AddrSpace), Size: ir.Of(p).Layout.Size(g.ValueType),
		Place: textPlace(g.Pos, ""),
	}
	ir.Tie(v, g)
	if v.Space == memory.Generic || v.Space == memory.Private {
		init, _ := g.Init.(*ir.Const)
		switch {
		case g.Constant:
			v.Space = memory.Constant
		case ir.FamilyOf(ir.Of(p).Triple) == ir.Host && p.Target.Dialect == program.OpenCL && init != nil && init.Kind == ir.ConstUndef:
			v.Space = memory.Local // all that tells a local variable on a host target
		default:
			v.Space = memory.Global
		}
	}
	if d := g.Var; d != nil {
		v.Name = cmp.Or(d.Name, v.Name)
		v.Place = variablePlace(p, d, v.Place)
		// The optimiser splits and shrinks variables, whose source type then no longer fits.
		if d.Type != nil && d.Type.Size == v.Size {
			v.Type = d.Type
		}
	}
	if v.Type == nil {
		v.Type = Type(p, g.ValueType)
	}
	return v
}
