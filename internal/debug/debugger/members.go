package debugger

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

func (v *Value) field(f *ir.Field) *Value {
	if f.Bits == 0 {
		return v.part(f.Offset, f.Type).referent()
	}
	shift := f.BitOffset % 8
	bytes := v.part(f.Offset+int64(f.BitOffset/8), arrayOf(byteType, int64(shift+f.Bits+7)/8)).loaded()
	if bytes.err != nil || f.Type == nil || shift+f.Bits > 64 {
		return v.frame.failure(voidType, cmp.Or(bytes.err, errors.New("the bit-field is too wide")))
	}
	bits, spare := getBits(bytes.data)<<(64-shift-f.Bits), 64-f.Bits
	if f.Type.Kind == ir.SourceSigned {
		bits = uint64(int64(bits) >> spare)
	} else {
		bits >>= spare
	}
	return v.frame.scalar(f.Type, bits).spoiled(getBits(bytes.undefined)<<(64-shift-f.Bits)>>spare != 0)
}

// member returns a member of a struct or some elements of a vector, also through a pointer.
func (v *Value) member(name string) *Value {
	if v.Type.Kind == ir.SourcePointer {
		v = v.dereference()
	}
	if v.err != nil {
		return v
	}
	if v.Type.Kind == ir.SourceVector {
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
	indices, n := swizzleIndices(name, int(v.Type.Len)), int(v.Type.Len)
	if len(indices) == 0 || slices.ContainsFunc(indices, func(i int) bool { return i < 0 || i >= n && (n != 3 || !slices.Contains([]string{"hi", "odd"}, name)) }) {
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
	if kind := slices.Index([]string{"lo", "hi", "even", "odd"}, name); kind >= 0 {
		for i := range half {
			indices = append(indices, [...]int{i, half + i, 2 * i, 2*i + 1}[kind])
		}
		return indices
	}
	letters := "xyzw"
	if name[0]|0x20 == 's' {
		name, letters = strings.ToLower(name[1:]), "0123456789abcdef"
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
func findField(t *program.Type, name string) *ir.Field {
	if t == nil {
		return nil
	}
	if i := slices.IndexFunc(t.Fields, func(f ir.Field) bool { return f.Name == name }); i >= 0 {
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
