// Package describe builds the public model of a program from its IR, and says where any piece of
// that IR came from in the source.
package describe

import (
	"cmp"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Program describes a linked module.
func Program(m *ir.Module) (*program.Program, error) {
	target, err := targetOf(m)
	if err != nil {
		return nil, err
	}
	p := &program.Program{Target: target}
	ir.Tie(p, m)
	// A compiler of a GPU language marks every kernel, so what it leaves unmarked is a library.
	guess := !m.HasKernels() && (!m.Compiled || target.Dialect == program.C)
	for _, f := range m.Functions {
		if !f.IsDeclaration() && (f.Kernel || guess && looksLikeKernel(f)) {
			p.Kernels = append(p.Kernels, Kernel(p, f))
		}
	}
	for _, g := range m.Globals {
		p.Variables = append(p.Variables, newVariable(p, g))
	}
	return p, nil
}

func looksLikeKernel(f *ir.Function) bool {
	return f.Linkage != ir.Internal && f.Sig.Elem.Kind == ir.Void
}

// Kernel describes any function of the program as an entry point.
func Kernel(p *program.Program, f *ir.Function) *program.Kernel {
	k := &program.Kernel{Name: FunctionName(f), Symbol: f.Name, Program: p}
	ir.Tie(k, f)
	k.Place = textPlace(f.Pos, k.Name)
	if s := f.Scope; s != nil && s.File != nil && s.Line > 0 {
		k.Place = program.Place{File: ir.Of(p).FileName(s.File), Line: s.Line, Function: k.Name}
	}
	k.Params = params(k)
	return k
}

func newVariable(p *program.Program, g *ir.Global) *program.Variable {
	v := &program.Variable{
		Name:  variableName(g.Name),
		Space: variableSpace(p, g),
		Size:  ir.Of(p).Layout.Size(g.ValueType),
		Place: textPlace(g.Pos, ""),
	}
	ir.Tie(v, g)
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

// variableSpace returns where a variable lives, also on a target that does not say.
func variableSpace(p *program.Program, g *ir.Global) memory.Space {
	if space := Space(p, g.Typ.AddrSpace); space != memory.Generic && space != memory.Private {
		return space
	}
	if g.Constant {
		return memory.Constant
	}
	// On a host target, all that tells a local variable of OpenCL is that it has no initial value.
	onHost := ir.FamilyOf(ir.Of(p).Triple) == ir.Host && p.Target.Dialect == program.OpenCL
	if initial, ok := g.Init.(*ir.Const); ok && onHost && initial.Kind == ir.ConstUndef {
		return memory.Local
	}
	return memory.Global
}
