// Package leaky shows internal types in each way that the test must find.
package leaky

import "github.com/oclsim/oclsim/internal/front/ir"

type Alias = ir.Instr

func Func(func() []*ir.Module) {}

type Outer struct {
	*inner
	Field  map[string]*ir.Global
	hidden *ir.Const
}

type inner struct{ Promoted *ir.Block }

func (inner) Method() *ir.Function { return nil }
