// Package program describes a linked module: its kernels, their parameters, its program-scope
// variables, and where each came from in the source.
package program

import (
	"github.com/oclsim/oclsim/internal/ir"
	"github.com/oclsim/oclsim/memory"
)

// Type is a type as the kernel's source language sees it.
type Type = ir.SourceType

// Dialect is the family of GPU languages that a program is written in.
type Dialect uint8

// The dialects. C is host code with a flat address space.
const (
	OpenCL Dialect = iota
	CUDA
	HIP
	C
)

// Target is what a module's triple implies.
type Target struct {
	Dialect      Dialect
	PointerBits  int // of a global pointer
	SubGroupSize int
}

// Program is a linked module. It never changes, so goroutines may share it.
type Program struct {
	Target    Target
	Kernels   []*Kernel
	Variables []*Variable // one for each of Module.Globals, in order
	Module    *ir.Module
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
