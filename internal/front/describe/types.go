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
	s := &program.Type{Kind: ir.SourceOpaque, Size: layout.Size(t)}
	switch t.Kind {
	case ir.Void, ir.Func:
		s.Kind, s.Name = ir.SourceVoid, "void"
	case ir.Int:
		if s.Kind, s.Name = ir.SourceSigned, t.ScalarName(); t.Bits == 1 {
			s.Kind = ir.SourceBool
		}
	case ir.Half, ir.Float, ir.Double:
		s.Kind, s.Name = ir.SourceFloat, t.String()
	case ir.Pointer:
		s.Kind, s.Elem = ir.SourcePointer, pointeeOf(p, t.Elem)
	case ir.Vector:
		s.Kind, s.Len, s.Elem = ir.SourceVector, t.Len, Type(p, t.Elem)
		s.Name = s.String()
	case ir.Array:
		s.Kind, s.Len, s.Elem = ir.SourceArray, t.Len, Type(p, t.Elem)
	case ir.Struct:
		s.Name = structName(t)
		if t.Opaque {
			break
		}
		s.Kind = ir.SourceStruct
		for i, field := range t.Fields {
			s.Fields = append(s.Fields, ir.Field{Name: "field" + strconv.Itoa(i), Type: Type(p, field), Offset: layout.FieldOffset(t, i), Filler: isFiller(layout, t, i)})
		}
		if strings.HasPrefix(t.Name, "union.") {
			// IR keeps one member of a union, whose gaps the others may cover.
			bytes := &program.Type{Kind: ir.SourceArray, Size: s.Size, Len: s.Size, Elem: BuiltinType("uchar")}
			s.Kind, s.Fields = ir.SourceUnion, append(s.Fields[:min(len(s.Fields), 1)], ir.Field{Name: "bytes", Type: bytes})
		}
	default:
		s.Name = t.String()
	}
	return s
}

// isFiller reports whether a member looks like the bytes with which clang aligns what follows.
func isFiller(layout *ir.Layout, t *ir.Type, i int) bool {
	field := t.Fields[i]
	if i == 0 || field.Kind != ir.Array || field.Elem.Kind != ir.Int || field.Elem.Bits != 8 {
		return false
	}
	end := layout.FieldOffset(t, i) + field.Len
	return end&-end > max(field.Len, 8)
}

// pointeeOf only names a struct behind a pointer, since the struct may hold that pointer.
func pointeeOf(p *program.Program, t *ir.Type) *program.Type {
	switch {
	case t != nil && t.Kind == ir.Struct:
		return &program.Type{Kind: ir.SourceOpaque, Name: structName(t), Size: ir.Of(p).Layout.Size(t)}
	case t != nil && t.Kind == ir.Array:
		return &program.Type{Kind: ir.SourceArray, Len: t.Len, Elem: pointeeOf(p, t.Elem), Size: ir.Of(p).Layout.Size(t)}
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

// BuiltinType returns the OpenCL C scalar or vector type that kernel_arg metadata spells, or nil.
func BuiltinType(name string) *program.Type {
	scalar := strings.TrimRight(name, "0123456789")
	lanes := name[len(scalar):]
	if before, after, ok := strings.Cut(name, " __attribute__((ext_vector_type("); ok {
		scalar, lanes = before, strings.TrimRight(after, ")")
	}
	scalar = strings.TrimPrefix(strings.Replace(scalar, "unsigned ", "u", 1), "signed ")
	var t *program.Type
	for i, integer := range [...]string{"char", "short", "int", "long"} {
		switch scalar {
		case integer:
			t = &program.Type{Kind: ir.SourceSigned, Name: scalar, Size: 1 << i}
		case "u" + integer:
			t = &program.Type{Kind: ir.SourceUnsigned, Name: scalar, Size: 1 << i}
		}
	}
	for i, float := range [...]string{"half", "float", "double"} {
		if scalar == float {
			t = &program.Type{Kind: ir.SourceFloat, Name: scalar, Size: 2 << i}
		}
	}
	if t == nil || lanes == "" {
		return t
	}
	n, err := strconv.ParseUint(lanes, 10, 8)
	if err != nil || n < 2 {
		return nil
	}
	return &program.Type{Kind: ir.SourceVector, Name: fmt.Sprintf("%s%d", scalar, n), Len: int64(n), Elem: t, Size: t.Size << bits.Len64(n-1)}
}
