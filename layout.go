package oclsim

// A Go type fits a kernel's type when each number in the kernel's type has one of the same size and
// class at the same offset in Go's. How the numbers are grouped does not matter, so [4]float32 fits
// both OpenCL's float4 and CUDA's; nor does the sign of an integer, which IR often does not know.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/flatten"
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
	case program.FloatType:
		return floating
	case program.SignedType, program.UnsignedType, program.BoolType, program.PointerType:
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

// fits reports whether a number of Go's may stand for one of the kernel's. Go has no half or
// bfloat16, so any two bytes do for those.
func (m member) fits(kernels member) bool {
	isHalf := kernels.class == floating && kernels.size == 2
	return m.size == kernels.size && (m.class == kernels.class || isHalf)
}

// checkPlain returns an error unless t holds nothing but numbers.
func checkPlain(t reflect.Type) error {
	switch t.Kind() {
	case reflect.Array:
		return checkPlain(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if err := checkPlain(field.Type); err != nil {
				return fmt.Errorf("field %s of %v: %w", field.Name, t, err)
			}
		}
	case reflect.Chan, reflect.Func, reflect.Interface, reflect.Map, reflect.Pointer, reflect.Slice,
		reflect.String, reflect.UnsafePointer:
		return fmt.Errorf("a kernel cannot take Go's %v: only numbers, and arrays and structs of them", t)
	}
	return nil
}

// checkLayout compares a Go type with a parameter's value or pointee.
func checkLayout(k *program.Kernel, p *program.Param, given reflect.Type) error {
	if err := checkPlain(given); err != nil {
		return err
	}
	var err error
	switch {
	case p.Kind == program.ValueParam:
		err = compareValue(p.Type, given)
	case p.Type.Size == 0 || given.Kind() == reflect.Uint8:
		// A void pointer takes any type, and bytes fit any pointer.
	case !pointeeIsGuessed(k, p, given):
		err = comparePointee(p.Type, given)
	}
	if err != nil {
		return fmt.Errorf("the layout of Go's %v does not match %v: %w", given, p.Type, err)
	}
	return nil
}

// pointeeIsGuessed reports whether the IR says too little of what p points to for a comparison. The
// type may then be only that of the first member that the kernel accesses.
func pointeeIsGuessed(k *program.Kernel, p *program.Param, given reflect.Type) bool {
	if isMember(k, p) {
		return false
	}
	arg := ir.Of(k).Params[p.Index]
	if arg.Var != nil || arg.Typ.Elem != nil || p.Type.Kind == program.StructType {
		return false
	}
	isNamed := arg.Info.TypeName != "" || strings.HasPrefix(k.Symbol, "_Z")
	return !isNamed || given.Kind() == reflect.Struct
}

// compareValue lets Go's type leave out the padding at the end.
func compareValue(want *program.Type, given reflect.Type) error {
	members := sourceMembers(want)
	if err := compareMembers(members, given, false); err != nil {
		return err
	}
	size := int64(given.Size())
	if size > want.Size || size < want.Size && len(members) == 0 {
		return sizeMismatch(size, want.Size)
	}
	return nil
}

// comparePointee lets several of one type make up one of the other, unless the former is a struct.
func comparePointee(want *program.Type, given reflect.Type) error {
	size := int64(given.Size())
	kernelsRepeats := size > want.Size && size%want.Size == 0 && want.Kind != program.StructType
	if kernelsRepeats {
		return compareMembers(sourceMembers(flatten.Row(want, size)), given, false)
	}
	divides := size > 0 && size < want.Size && want.Size%size == 0
	goRepeats := divides && given.Kind() != reflect.Struct && !hasPadding(want)
	if err := compareMembers(sourceMembers(want), given, goRepeats); err != nil {
		return err
	}
	if size != want.Size && !goRepeats {
		return sizeMismatch(size, want.Size)
	}
	return nil
}

// misfit says what is wrong with Go's type.
func misfit(format string, args ...any) error {
	return fmt.Errorf("Go's "+format, args...)
}

func sizeMismatch(given, want int64) error {
	return misfit("takes %d bytes and the kernel's %d; padding counts, and a 3-vector has room for 4", given, want)
}

// compareMembers finds each of the kernel's members in Go's type or, if it repeats, in a row of it.
func compareMembers(members []member, given reflect.Type, repeats bool) error {
	size := int64(given.Size())
	for _, m := range members {
		offset := m.offset
		if repeats {
			offset %= size
		}
		found, ok := goMemberAt(given, offset)
		switch {
		case !ok && offset >= size:
			return misfit("ends after %d bytes, before %v at offset %d", size, m, m.offset)
		case !ok:
			return misfit("has padding at offset %d, where the kernel's has %v", m.offset, m)
		case found.offset != offset || !found.fits(m):
			return misfit("has %v at offset %d, where the kernel's has %v at offset %d", found, found.offset, m, m.offset)
		}
		// A field that has the name of another of the kernel's members is out of order.
		isField := strings.Contains(found.path, ".")
		if !isField || sameName(m.path, found.path) {
			continue
		}
		namesake := slices.IndexFunc(members, func(other member) bool { return sameName(other.path, found.path) })
		if namesake >= 0 {
			return misfit("has %v at offset %d, and the kernel's at offset %d", found, found.offset, members[namesake].offset)
		}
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

// sourceMembers leaves out unions and bit-fields, which Go cannot express.
func sourceMembers(t *program.Type) (members []member) {
	for _, s := range flatten.Sample(t, maxCompared) {
		if !s.InUnion && !s.MaybePadding {
			members = append(members, member{s.Path, s.Type.String(), s.Offset, s.Type.Size, classOfSource(s.Type)})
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
		m.path = step + m.path
		m.offset += start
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
		half := size / 2
		return member{typeName: "half of a " + t.String(), offset: offset / half * half, size: half, class: floating}, true
	case reflect.Float32, reflect.Float64:
		return member{typeName: t.String(), size: size, class: floating}, true
	}
	return member{typeName: t.String(), size: size, class: integer}, true
}
