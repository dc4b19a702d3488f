package program

import "github.com/oclsim/oclsim/internal/front/ir"

// Type is a type as the kernel's source language sees it.
type Type = ir.SourceType

// Field is a member of a struct or union.
type Field = ir.Field

// TypeKind says which fields of a Type apply.
type TypeKind = ir.SourceKind

// The kinds of type. An enum is an integer with Enumerators.
const (
	VoidType     = ir.SourceVoid
	BoolType     = ir.SourceBool
	SignedType   = ir.SourceSigned
	UnsignedType = ir.SourceUnsigned
	FloatType    = ir.SourceFloat
	PointerType  = ir.SourcePointer
	VectorType   = ir.SourceVector
	ArrayType    = ir.SourceArray
	StructType   = ir.SourceStruct
	UnionType    = ir.SourceUnion
	OpaqueType   = ir.SourceOpaque
)
