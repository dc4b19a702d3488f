// Package program describes a linked module: its kernels, their parameters, its program-scope
// variables, and where each came from in the source.
package program

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
)

// Program is a linked module. It never changes, so goroutines may share it.
type Program struct {
	Target    Target
	Kernels   []*Kernel
	Variables []*Variable // in the order of the IR

	moduleRef //nolint:unused // ir.Of reads it
	sources   sourceCache
}

// Kernel is an entry point.
type Kernel struct {
	Name    string // in the source: "scan<int, 64>"
	Symbol  string // in the IR
	Params  []*Param
	Place   Place
	Program *Program

	functionRef //nolint:unused // ir.Of reads it
}

// Variable is a variable outside the stack: at program scope, or local to a work-group.
type Variable struct {
	Name  string // in the source
	Space memory.Space
	Type  *Type
	Size  int64
	Place Place

	globalRef //nolint:unused // ir.Of reads it
}

// These tie the types above to their IR, under names that users cannot reach.
//
//nolint:unused // the linter does not follow ir.Of
type (
	moduleRef   = ir.Ref[ir.Module]
	functionRef = ir.Ref[ir.Function]
	globalRef   = ir.Ref[ir.Global]
)
