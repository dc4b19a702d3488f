package debugger

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/program"
)

func (v *Value) field(f *program.Field) *Value {
	if f.Bits == 0 {
		return v.part(f.Offset, f.Type).referent()
	}
	shift := f.BitOffset % 8
	bytes := v.part(f.Offset+int64(f.BitOffset/8), arrayOf(byteType, int64(shift+f.Bits+7)/8)).loaded()
	if bytes.err != nil || f.Type == nil || shift+f.Bits > 64 {
		return v.frame.failure(voidType, cmp.Or(bytes.err, errors.New("the bit-field is too wide")))
	}
	// Shifting the field to the top of a word and down again clears the bits around it.
	above := 64 - shift - f.Bits
	spare := 64 - f.Bits
	bits := getBits(bytes.data) << above >> spare
	if f.Type.Kind == program.SignedType {
		bits = uint64(scalar.Int(bits, f.Bits))
	}
	undefined := getBits(bytes.undefined) << above >> spare
	return v.frame.scalar(f.Type, bits).undefinedIf(undefined != 0)
}

// member returns a member of a struct or some elements of a vector, also through a pointer.
func (v *Value) member(name string) *Value {
	if v.Type.Kind == program.PointerType {
		v = v.dereference()
	}
	if v.err != nil {
		return v
	}
	if v.Type.Kind == program.VectorType {
		return v.swizzle(name)
	}
	if f := findField(v.Type, name); f != nil {
		return v.field(f)
	}
	var names []string
	for _, f := range v.Type.Fields {
		names = append(names, f.Name)
	}
	return v.frame.failure(voidType, unknown("member of "+v.Type.String(), name, names))
}

func (v *Value) swizzle(name string) *Value {
	n := int(v.Type.Len)
	indices := swizzleIndices(name, n)
	padded := n == 3 && (name == "hi" || name == "odd") // these take in an undefined fourth element
	invalid := func(i int) bool { return i < 0 || i >= n && !padded }
	if len(indices) == 0 || slices.ContainsFunc(indices, invalid) {
		return v.frame.errorf("%v has no component .%s", v.Type, name)
	}
	if len(indices) == 1 {
		return v.element(int64(indices[0]))
	}
	return v.frame.vector(v.Type.Elem, int64(len(indices)), func(i int64) *Value {
		if indices[i] >= n {
			return v.frame.uninitialised(v.Type.Elem)
		}
		return v.element(int64(indices[i]))
	})
}

func swizzleIndices(name string, length int) (indices []int) {
	half := (length + 1) / 2
	halfFrom := func(first, stride int) []int {
		for i := range half {
			indices = append(indices, first+i*stride)
		}
		return indices
	}
	switch name {
	case "lo":
		return halfFrom(0, 1)
	case "hi":
		return halfFrom(half, 1)
	case "even":
		return halfFrom(0, 2)
	case "odd":
		return halfFrom(1, 2)
	}
	letters := "xyzw"
	if name[0] == 's' || name[0] == 'S' {
		name = strings.ToLower(name[1:])
		letters = "0123456789abcdef"
	} else if strings.ContainsAny(name[:1], "rgba") {
		letters = "rgba"
	}
	for i := range len(name) {
		indices = append(indices, strings.IndexByte(letters, name[i]))
	}
	return indices
}

// findField returns a member, with its offset from the start of t, or nil. It looks inside
// anonymous members and base classes too.
func findField(t *program.Type, name string) *program.Field {
	if t == nil {
		return nil
	}
	if i := slices.IndexFunc(t.Fields, func(f program.Field) bool { return f.Name == name }); i >= 0 {
		return &t.Fields[i]
	}
	for _, outer := range t.Fields {
		if outer.Name != "" {
			continue
		}
		if inner := findField(outer.Type, name); inner != nil {
			found := *inner
			found.Offset += outer.Offset
			return &found
		}
	}
	return nil
}

// Len returns how many children a value has: members, elements or, for a pointer, the elements from
// there to the end of its object.
func (v *Value) Len() int64 {
	switch t := v.Type; {
	case v.err != nil:
	case t.Kind == program.ArrayType || t.Kind == program.VectorType:
		return t.Len
	case t.Kind == program.StructType || t.Kind == program.UnionType:
		return int64(len(t.Fields))
	case v.pointee != nil:
		return 1
	case t.Kind == program.PointerType:
		at, err := v.target()
		o := v.frame.view.Object(at.Object)
		size := v.pointeeType().Size
		if err == nil && size > 0 && at.Offset >= 0 && !o.Null {
			return max(o.Size-at.Offset, 0) / size
		}
	}
	return 0
}

// Indexed reports whether the value's children are elements, of which there may be many.
func (v *Value) Indexed() bool {
	return v.Type.Kind == program.ArrayType || v.Type.Kind == program.PointerType
}

// Child returns one of the value's children, named by what follows the value to select it: "[3]" or, for a member, "x".
func (v *Value) Child(i int64) Variable {
	if fields := v.Type.Fields; fields != nil {
		name := fields[i].Name
		if name == "" {
			name = "<" + fields[i].Type.String() + ">"
		}
		return Variable{Name: name, Value: v.field(&fields[i])}
	}
	name := "[" + strconv.FormatInt(i, 10) + "]"
	if v.Type.Kind == program.VectorType && v.Type.Elem.Size > 0 {
		name = strings.TrimPrefix(v.Type.Path(i*v.Type.Elem.Size, 1), ".")
	}
	return Variable{Name: name, Value: v.frame.index(v, v.frame.scalar(longType, uint64(i)))}
}
