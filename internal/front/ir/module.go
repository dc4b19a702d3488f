// Package ir holds an LLVM module as plain data: the parts that decide what a kernel does and
// where it came from. Package parse reads one from text, and a Builder adds code to it. Nothing
// edits a module while it runs, so goroutines may share it.
package ir

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Module is one translation unit, or several linked together.
type Module struct {
	Triple    string
	Layout    *Layout
	Globals   []*Global
	Functions []*Function
	Aliases   []*Alias // only for linking: every use is already of the target
	OpenCL    bool     // it has OpenCL's metadata
	Triton    bool     // Triton's compiler made it
	Compiled  bool     // it names its compiler, so was not written by hand
	SPIRV     bool     // some of it was translated from SPIR-V, whose integers have no sign
	Texts     []*Text  // of each translation unit; none for IR that was built in memory
	Files     []*File  // those that debug information names
	Processor string   // the target-cpu attribute of its functions
	Wavefront int      // from a wavefrontsize target feature; 0 when not stated

	fileNames   sync.Map // *File to string
	sourceTypes sync.Map // *Type to *SourceType
}

// HasKernels reports whether any function is marked as a kernel.
func (m *Module) HasKernels() bool {
	return slices.ContainsFunc(m.Functions, func(f *Function) bool { return f.Kernel })
}

// Alias is another name for a function, a variable or a part of one.
type Alias struct {
	Name    string
	Target  Value
	Linkage Linkage
	Pos     Pos
}

// Value is an operand: a *Param, *Instr, *Global, *Function, *Const or *InlineAsm.
type Value interface {
	Type() *Type
}

// Text is the IR text that something was parsed from.
type Text struct {
	Name    string // the file's path, as the user gave it
	Content string
}

// Pos is a position in IR text, counted from 1. It is zero for IR that was built in memory.
type Pos struct {
	Text      *Text
	Line, Col int32
}

// LineText returns the line that p is on, without its line end.
func (p Pos) LineText() string {
	if p.Text == nil {
		return ""
	}
	return Line(p.Text.Content, int(p.Line))
}

// String returns "file:line:col".
func (p Pos) String() string {
	if p.Text == nil {
		return "<memory>"
	}
	return fmt.Sprintf("%s:%d:%d", p.Text.Name, p.Line, p.Col)
}

// Line returns line n of text, counted from 1, or "" if there is none.
func Line(text string, n int) string {
	for line := range strings.Lines(text) {
		n--
		if n == 0 {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

// Linkage decides what happens when two modules have a symbol of the same name.
type Linkage uint8

// The linkages that differ when linking.
const (
	External            Linkage = iota
	Internal                    // internal and private
	Weak                        // weak, linkonce, common, extern_weak and the _odr forms
	AvailableExternally         // a body that any other definition replaces
	Appending
)

// Global is a module-level variable. As a Value it is the variable's address.
type Global struct {
	Name      string
	Typ       *Type // a Pointer into the variable's address space
	ValueType *Type
	Init      Value // nil for a declaration
	Constant  bool  // it always holds Init, which a __constant__ that the host may set does not
	Align     int   // 0 when not stated
	Linkage   Linkage
	Var       *Variable // nil without debug information
	Pos       Pos
}

// Function is a definition, or a declaration if it has no blocks. As a Value it is its address.
type Function struct {
	Name      string
	Typ       *Type // a Pointer
	Sig       *Type // a Func
	Params    []*Param
	Blocks    []*Block
	NumValues int // Param.ID and Instr.ID are dense below this
	Linkage   Linkage
	Kernel    bool // by calling convention, !opencl.kernels or !nvvm.annotations
	Optimized bool // LLVM's optimiser has run over the body
	Scope     *Scope
	Info      KernelInfo
	Pos       Pos

	originals map[*Instr]*Instr // of a clone's instructions
}

// KernelInfo is what a kernel's metadata and attributes say about launching it.
type KernelInfo struct {
	RequiredGroupSize [3]int // zero when not stated
	GroupSizeHint     [3]int
	MaxGroupSize      int  // in work-items; zero when not stated
	SubGroupSize      int  // zero when not stated
	UniformGroups     bool // the global size must be a multiple of the local size
	VectorTypeHint    string
}

// Param is a function's parameter.
type Param struct {
	ID      int
	Name    string // without the %; a number for an unnamed value
	Typ     *Type
	ByVal   *Type // the pointee of a byval parameter
	ByRef   *Type // the pointee of a byref parameter
	SRet    *Type
	Align   int
	SignExt bool
	NoAlias bool // as restrict makes it
	Info    ArgInfo
	Var     *Variable // nil without debug information
}

// ArgInfo is a parameter's kernel_arg_* metadata. Strings are empty where that is missing.
type ArgInfo struct {
	Name, TypeName, BaseTypeName string
	TypeQualifiers, Access       string
	AddrSpace                    int // in SPIR's numbering, whatever the target
	// Record is the struct or union that BaseTypeName points to, if the module defines it.
	Record *Type
}

// Block is a basic block. Its last instruction is its terminator.
type Block struct {
	Index  int // in Function.Blocks
	Name   string
	Instrs []*Instr
	Func   *Function
}

// ConstKind says which fields of a Const apply.
type ConstKind uint8

// The kinds of constant.
const (
	ConstScalar    ConstKind = iota // an integer, or a float as the bits of its own type: Lo and Hi
	ConstZero                       // zeroinitializer, null, none
	ConstUndef                      // undef and poison
	ConstAggregate                  // a vector, array or struct: Elems; a splat has them all
	ConstBytes                      // c"...": Bytes
	ConstExpr                       // Expr, whose ID is unused and whose Block is nil
)

// Const is a constant operand or initialiser.
type Const struct {
	Kind   ConstKind
	Typ    *Type
	Lo, Hi uint64 // zero-extended from the type's width
	Elems  []Value
	Bytes  []byte // also all of an integer wider than 128 bits, low byte first; nil if that is zero
	Expr   *Instr
}

// IsBits reports whether Lo and Hi are all there is to a constant: it is a scalar, or all zeros.
func (c *Const) IsBits() bool { return c.Kind == ConstScalar || c.Kind == ConstZero }

// InlineAsm is the callee of a call to inline assembly.
type InlineAsm struct {
	Typ                   *Type
	Template, Constraints string
}

// Type returns the type of the variable's address.
func (g *Global) Type() *Type { return g.Typ }

// Type returns the type of the function's address.
func (f *Function) Type() *Type { return f.Typ }

// IsDeclaration reports whether the function has no body.
func (f *Function) IsDeclaration() bool { return len(f.Blocks) == 0 }

// Type returns the parameter's type.
func (p *Param) Type() *Type { return p.Typ }

// Type returns the constant's type.
func (c *Const) Type() *Type { return c.Typ }

// Type returns the type of a pointer to the assembly.
func (a *InlineAsm) Type() *Type { return a.Typ }
