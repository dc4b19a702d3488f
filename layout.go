package oclsim

// A Go type fits a kernel's type when each number in the kernel's type has one of the same size and
// class at the same offset in Go's. How the numbers are grouped does not matter, so [4]float32 fits
// both OpenCL's float4 and CUDA's; nor does the sign of an integer, which IR often does not know.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

type class uint8

const (
	unknown class = iota
	integer
	floating
)

func classOfSource(t *program.Type) class {
	switch t.Kind {
	case ir.SourceFloat:
		return floating
	case ir.SourceSigned, ir.SourceUnsigned, ir.SourceBool, ir.SourcePointer:
		return integer
	}
	return unknown
}

// A member is one number inside a type.
type member struct {
	path, typeName string
	offset, size   int64
	class          class
}

func (m member) String() string {
	return strings.TrimSpace(m.typeName + " " + strings.TrimPrefix(m.path, "."))
}

// checkPlain returns an error unless t holds nothing but numbers.
func checkPlain(t reflect.Type) error {
	switch kind := t.Kind(); {
	case kind == reflect.Array:
		return checkPlain(t.Elem())
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if err := checkPlain(field.Type); err != nil {
				return fmt.Errorf("field %s of %v: %w", field.Name, t, err)
			}
		}
	case kind > reflect.Complex128:
		return fmt.Errorf("a kernel cannot take Go's %v: only numbers, and arrays and structs of them", t)
	}
	return nil
}

// checkLayout compares a Go type with a parameter's value or pointee.
func checkLayout(k *program.Kernel, p *program.Param, given reflect.Type) error {
	if err := checkPlain(given); err != nil {
		return err
	}
	want, size := p.Type, int64(given.Size())
	isValue, isGuess := p.Kind == program.ValueParam, false
	if arg := ir.Of(k).Params[p.Index]; !isValue && arg.Var == nil && arg.Typ.Elem == nil && want.Kind != ir.SourceStruct {
		// The type may be only that of the first member that the kernel accesses.
		isGuess = given.Kind() == reflect.Struct || arg.Info.TypeName == "" && !strings.HasPrefix(k.Symbol, "_Z")
	}
	if !isValue && (isGuess || want.Size == 0 || given.Kind() == reflect.Uint8) {
		return nil
	}
	misfit := func(format string, args ...any) error {
		return fmt.Errorf("the layout of Go's %v does not match %v: %s", given, want, fmt.Sprintf(format, args...))
	}

	// In a buffer, several of one type may make up one of the other.
	members, span := sourceMembers(nil, want, "", 0), want.Size
	repeated := !isValue && size > 0 && size < span && span%size == 0 && given.Kind() != reflect.Struct && !hasPadding(want)
	if !isValue && size > span && size%span == 0 && want.Kind != ir.SourceStruct {
		members = sourceMembers(nil, &program.Type{Kind: ir.SourceArray, Elem: want, Len: size / span}, "", 0)
		span = size
	}
	for _, m := range members {
		offset := m.offset
		if repeated {
			offset %= size
		}
		found, ok := goMemberAt(given, offset)
		named := slices.IndexFunc(members, func(other member) bool { return sameName(other.path, found.path) })
		switch {
		case !ok && offset >= size:
			return misfit("Go's ends after %d bytes, before %v at offset %d", size, m, m.offset)
		case !ok:
			return misfit("Go's has padding at offset %d, where the kernel's has %v", m.offset, m)
		case found.offset != offset || found.size != m.size || found.class != m.class && (m.size != 2 || m.class != floating):
			return misfit("Go's has %v at offset %d, where the kernel's has %v at offset %d", found, found.offset, m, m.offset)
		case named >= 0 && !sameName(m.path, found.path) && strings.Contains(found.path, "."):
			return misfit("Go's has %v at offset %d, and the kernel's at offset %d", found, found.offset, members[named].offset)
		}
	}
	if size != span && !repeated && (!isValue || size > span || len(members) == 0) {
		return misfit("Go's takes %d bytes and the kernel's %d; padding counts, and a 3-vector has room for 4", size, span)
	}
	return nil
}

func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// maxCompared is how many of an array's elements are compared, apart from its last.
const maxCompared = 16

func hasPadding(t *program.Type) bool {
	for offset := range t.Size {
		if t.IsPadding(offset) {
			return true
		}
	}
	return false
}

// sourceMembers leaves out unions and bit-fields, which Go has no way to spell.
func sourceMembers(members []member, t *program.Type, path string, offset int64) []member {
	switch t.Kind {
	case ir.SourceArray, ir.SourceVector:
		for i := int64(0); i < t.Len; i++ {
			if i == maxCompared {
				i = t.Len - 1
			}
			members = sourceMembers(members, t.Elem, fmt.Sprintf("%s[%d]", path, i), offset+i*t.Elem.Size)
		}
	case ir.SourceStruct:
		for _, field := range t.Fields {
			// Without debug information, clang's explicit padding looks like an array of char.
			maybePadding := strings.HasPrefix(field.Name, "field") && field.Type.Kind == ir.SourceArray && field.Type.Elem.Size == 1
			if field.Bits == 0 && !maybePadding {
				members = sourceMembers(members, field.Type, strings.TrimSuffix(path+"."+field.Name, "."), offset+field.Offset)
			}
		}
	default:
		if class := classOfSource(t); class != unknown {
			members = append(members, member{path, t.String(), offset, t.Size, class})
		}
	}
	return members
}

// goMemberAt returns the number that covers an offset. A blank field is padding.
func goMemberAt(t reflect.Type, offset int64) (m member, ok bool) {
	size := int64(t.Size())
	if offset < 0 || offset >= size {
		return member{}, false
	}
	inside := func(inner reflect.Type, start int64, step string) (member, bool) {
		m, ok := goMemberAt(inner, offset-start)
		m.path, m.offset = step+m.path, m.offset+start
		return m, ok
	}
	switch t.Kind() {
	case reflect.Array:
		step := int64(t.Elem().Size())
		return inside(t.Elem(), offset/step*step, fmt.Sprintf("[%d]", offset/step))
	case reflect.Struct:
		for field := range t.Fields() {
			if m, ok := inside(field.Type, int64(field.Offset), "."+field.Name); ok && field.Name != "_" {
				return m, true
			}
		}
		return member{}, false
	case reflect.Complex64, reflect.Complex128:
		return member{typeName: "half of a " + t.String(), offset: offset &^ (size/2 - 1), size: size / 2, class: floating}, true
	case reflect.Float32, reflect.Float64:
		return member{typeName: t.String(), size: size, class: floating}, true
	}
	return member{typeName: t.String(), size: size, class: integer}, true
}
