package describe

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// Type derives a source type from an IR type. Integers are taken as signed, and a struct's
// members are named by position: field0, field1.
func Type(p *program.Program, t *ir.Type) *program.Type {
	if t == nil {
		return &program.Type{Name: "void"}
	}
	return ir.Of(p).SourceTypeOf(t, func() *program.Type { return deriveType(p, t) })
}

func deriveType(p *program.Program, t *ir.Type) *program.Type {
	layout := ir.Of(p).Layout
	s := &program.Type{Kind: program.OpaqueType, Size: layout.Size(t)}
	switch t.Kind {
	case ir.Void, ir.Func:
		s.Kind = program.VoidType
		s.Name = "void"
	case ir.Int:
		s.Kind = program.SignedType
		if t.Bits == 1 {
			s.Kind = program.BoolType
		}
		s.Name = t.ScalarName()
	case ir.Half, ir.BFloat, ir.Float, ir.Double:
		s.Kind = program.FloatType
		s.BFloat = t.Kind == ir.BFloat
		s.Name = t.String()
	case ir.Pointer:
		s.Kind = program.PointerType
		s.Elem = pointeeOf(p, t.Elem)
	case ir.Vector:
		s.Kind = program.VectorType
		s.Len, s.Elem = t.Len, Type(p, t.Elem)
		s.Name = s.String()
	case ir.Array:
		s.Kind = program.ArrayType
		s.Len, s.Elem = t.Len, Type(p, t.Elem)
	case ir.Struct:
		s.Name = structName(t)
		if !t.Opaque {
			addFields(p, s, t)
			s.RevealFloat(s.Name[strings.LastIndexByte(s.Name, ':')+1:])
		}
	default:
		s.Name = t.String()
	}
	return s
}

// addFields makes s the struct or union that t is.
func addFields(p *program.Program, s *program.Type, t *ir.Type) {
	layout := ir.Of(p).Layout
	s.Kind = program.StructType
	for i, field := range t.Fields {
		s.Fields = append(s.Fields, program.Field{
			Name:   "field" + strconv.Itoa(i),
			Type:   Type(p, field),
			Offset: layout.FieldOffset(t, i),
			Filler: isFiller(layout, t, i),
		})
	}
	if strings.HasPrefix(t.Name, "union.") {
		// IR keeps one member of a union, whose gaps the others may cover.
		bytes := &program.Type{Kind: program.ArrayType, Size: s.Size, Len: s.Size, Elem: BuiltinType("uchar")}
		s.Kind = program.UnionType
		s.Fields = append(s.Fields[:min(len(s.Fields), 1)], program.Field{Name: "bytes", Type: bytes})
	}
}

func isByte(t *ir.Type) bool { return t.Kind == ir.Int && t.Bits == 8 }

func isByteArray(t *ir.Type) bool { return t.Kind == ir.Array && isByte(t.Elem) }

// isFiller reports whether a member looks like the bytes with which clang aligns what follows.
func isFiller(layout *ir.Layout, t *ir.Type, i int) bool {
	field := t.Fields[i]
	if i == 0 || !isByteArray(field) {
		return false
	}
	end := layout.FieldOffset(t, i) + field.Len
	alignment := end & -end
	return alignment > max(field.Len, 8)
}

// pointeeOf only names a struct behind a pointer, since the struct may hold that pointer.
func pointeeOf(p *program.Program, t *ir.Type) *program.Type {
	switch {
	case t != nil && t.Kind == ir.Struct:
		return &program.Type{Kind: program.OpaqueType, Name: structName(t), Size: ir.Of(p).Layout.Size(t)}
	case t != nil && t.Kind == ir.Array:
		return &program.Type{Kind: program.ArrayType, Len: t.Len, Elem: pointeeOf(p, t.Elem), Size: ir.Of(p).Layout.Size(t)}
	}
	return Type(p, t)
}

func structName(t *ir.Type) string {
	name := withoutSerial(t.Name)
	for _, prefix := range [...]string{"struct.", "class.", "union.", "opencl."} {
		name = strings.TrimPrefix(name, prefix)
	}
	if name == "anon" {
		return ""
	}
	return name
}

// builtinScalars holds OpenCL C's scalar types, less their names.
var builtinScalars = map[string]program.Type{
	"char":   {Kind: program.SignedType, Size: 1},
	"uchar":  {Kind: program.UnsignedType, Size: 1},
	"short":  {Kind: program.SignedType, Size: 2},
	"ushort": {Kind: program.UnsignedType, Size: 2},
	"int":    {Kind: program.SignedType, Size: 4},
	"uint":   {Kind: program.UnsignedType, Size: 4},
	"long":   {Kind: program.SignedType, Size: 8},
	"ulong":  {Kind: program.UnsignedType, Size: 8},
	"half":   {Kind: program.FloatType, Size: 2},
	"float":  {Kind: program.FloatType, Size: 4},
	"double": {Kind: program.FloatType, Size: 8},
}

// tritonScalars holds the types of Triton's signatures, less their names. A float of 8 bits is shown as its bits.
var tritonScalars = map[string]program.Type{
	"i1":       {Kind: program.BoolType, Size: 1},
	"u1":       {Kind: program.BoolType, Size: 1},
	"i8":       {Kind: program.SignedType, Size: 1},
	"u8":       {Kind: program.UnsignedType, Size: 1},
	"i16":      {Kind: program.SignedType, Size: 2},
	"u16":      {Kind: program.UnsignedType, Size: 2},
	"i32":      {Kind: program.SignedType, Size: 4},
	"u32":      {Kind: program.UnsignedType, Size: 4},
	"i64":      {Kind: program.SignedType, Size: 8},
	"u64":      {Kind: program.UnsignedType, Size: 8},
	"fp8e4nv":  {Kind: program.UnsignedType, Size: 1},
	"fp8e4b15": {Kind: program.UnsignedType, Size: 1},
	"fp8e5":    {Kind: program.UnsignedType, Size: 1},
	"fp16":     {Kind: program.FloatType, Size: 2},
	"bf16":     {Kind: program.FloatType, Size: 2, BFloat: true},
	"fp32":     {Kind: program.FloatType, Size: 4},
	"fp64":     {Kind: program.FloatType, Size: 8},
}

// BuiltinType returns the OpenCL C scalar or vector type that kernel_arg metadata names, or nil.
func BuiltinType(name string) *program.Type {
	scalar := strings.TrimRight(name, "0123456789")
	lanes := name[len(scalar):]
	if before, after, ok := strings.Cut(name, " __attribute__((ext_vector_type("); ok {
		scalar, lanes = before, strings.TrimRight(after, ")")
	}
	scalar = strings.TrimPrefix(strings.Replace(scalar, "unsigned ", "u", 1), "signed ")
	t, known := builtinScalars[scalar]
	if !known {
		return nil
	}
	t.Name = scalar
	if lanes == "" {
		return &t
	}
	n, err := strconv.ParseUint(lanes, 10, 8)
	if err != nil || n < 2 {
		return nil
	}
	size := t.Size << bits.Len64(n-1) // the length is rounded up to a power of two
	return &program.Type{Kind: program.VectorType, Name: fmt.Sprintf("%s%d", scalar, n), Len: int64(n), Elem: &t, Size: size}
}
