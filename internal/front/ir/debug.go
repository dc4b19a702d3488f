package ir

import "github.com/oclsim/oclsim/internal/base/scalar"

// File is a source file that debug information names.
type File struct {
	Name, Dir string
	Source    string // the text, where the compiler embedded it
}

// Scope is a function or a block inside one.
type Scope struct {
	Function  string // the source name of the function that it is, or is in
	Symbol    string // that function's linkage name, where it differs
	Parent    *Scope // nil for a function
	File      *File
	Line, Col int
}

// Loc is a source position. InlinedAt is the call that the optimiser inlined it into.
type Loc struct {
	Line, Col int
	Scope     *Scope
	InlinedAt *Loc
}

// Variable is a variable of the source program.
type Variable struct {
	Name  string
	Type  *SourceType
	Scope *Scope // nil at program scope
	File  *File
	Line  int
	Arg   int // a parameter's position from 1, else 0
}

// Binding says where a variable is from here on: llvm.dbg.declare and llvm.dbg.value.
type Binding struct {
	Var     *Variable
	Value   Value // nil when optimised out, or when only a DWARF expression would recover it
	Address bool  // Value points at the variable
	// A fragment covers FragmentBits bits from FragmentOffset; both are zero for the whole variable.
	FragmentOffset, FragmentBits int
	Loc                          *Loc
}

// SourceKind says which fields of a SourceType apply.
type SourceKind uint8

// The kinds of source type. An enum is an integer with Enumerators.
const (
	SourceVoid SourceKind = iota
	SourceBool
	SourceSigned
	SourceUnsigned
	SourceFloat
	SourcePointer // and a C++ reference
	SourceVector
	SourceArray
	SourceStruct
	SourceUnion
	SourceOpaque // an image, sampler, event or incomplete type
)

// SourceType is a type as the source language sees it, with typedefs and qualifiers folded in.
// Without debug information one is derived from the IR type.
type SourceType struct {
	Kind        SourceKind
	Name        string // "uint", "float4", "Cell"; empty for pointers, arrays and anonymous structs
	Size        int64  // in bytes, with padding: 16 for float3
	Len         int64  // Vector, Array
	Elem        *SourceType
	Fields      []Field
	Enumerators map[int64]string
	Const       bool
	Volatile    bool
	BFloat      bool          // a Float of two bytes that is the upper half of a float, and not IEEE's half
	float8      scalar.Float8 // the format of the float that an Unsigned byte holds, if any
	Reference   bool          // a Pointer that is a C++ reference
}

// Field is a member of a struct or union.
type Field struct {
	Name            string
	Type            *SourceType
	Offset          int64 // in bytes
	BitOffset, Bits int   // a bit-field's place after Offset; Bits is 0 for other members
	Filler          bool  // it is known only from the IR, and may be the compiler's padding
}
