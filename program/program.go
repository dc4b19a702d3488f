// Package program describes a linked module: its kernels, their parameters, its program-scope
// variables, and where each came from in the source.
package program

import (
	"sync"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
)

// Program is a linked module. It never changes, so goroutines may share it.
type Program struct {
	Target    Target
	Kernels   []*Kernel
	Variables []*Variable // in the order of the IR

	moduleRef
	sources sync.Map // a file's name to its *source
}

// Kernel is an entry point.
type Kernel struct {
	Name    string // as the source spells it: "scan<int, 64>"
	Symbol  string // as the IR spells it
	Params  []*Param
	Place   Place
	Program *Program

	functionRef
}

// Variable is a variable outside the stack: at program scope, or local to a work-group.
type Variable struct {
	Name  string // as the source spells it
	Space memory.Space
	Type  *Type
	Size  int64
	Place Place

	globalRef
}

type (
	moduleRef   = ir.Ref[ir.Module]
	functionRef = ir.Ref[ir.Function]
	globalRef   = ir.Ref[ir.Global]
)
