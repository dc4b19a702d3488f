package flatten

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// Part is a member or an element of a type, at any depth.
type Part struct {
	Type   *program.Type
	Offset int64
}

// SplitPath parts "job.rows[2]" into "job" and ".rows[2]".
func SplitPath(text string) (name, path string) {
	if i := strings.IndexAny(text, ".["); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// AsPath puts a dot before the name of a member, and leaves a subscript as it is.
func AsPath(member string) string {
	if strings.HasPrefix(member, "[") {
		return member
	}
	return "." + member
}

// Member follows a path such as ".rows[2]" into a type. It stops at a pointer, and returns the rest.
func Member(t *program.Type, path string) (part Part, rest string, err error) {
	part.Type = t
	for path != "" && part.Type.Kind != program.PointerType {
		var inner Part
		if path[0] == '[' {
			inner, path, err = subscript(part.Type, path)
		} else {
			var name string
			name, path = SplitPath(strings.TrimPrefix(path, "."))
			inner, err = field(part.Type, name)
		}
		if err != nil {
			return Part{}, "", err
		}
		part = Part{inner.Type, part.Offset + inner.Offset}
	}
	if part.Offset < 0 || part.Offset+part.Type.Size > t.Size {
		return Part{}, "", fmt.Errorf("the member lies outside the %s of %v", usertext.Count(t.Size, "byte"), t)
	}
	return part, path, nil
}

// Subscript reads the "[2]" that starts a path.
func Subscript(path string) (index int64, rest string, ok bool) {
	inside, opened := strings.CutPrefix(path, "[")
	digits, rest, closed := strings.Cut(inside, "]")
	value, err := strconv.ParseUint(digits, 10, 62)
	return int64(value), rest, opened && closed && err == nil
}

func subscript(t *program.Type, path string) (Part, string, error) {
	index, rest, ok := Subscript(path)
	switch {
	case !ok:
		return Part{}, "", fmt.Errorf("%s is not a subscript such as [2]", usertext.Quote(path))
	case t.Elem == nil:
		return Part{}, "", fmt.Errorf("%v is not an array", t)
	case index >= t.Len:
		return Part{}, "", fmt.Errorf("there is no element %d among %d", index, t.Len)
	}
	return Part{t.Elem, index * t.Elem.Size}, rest, nil
}

func field(t *program.Type, name string) (Part, error) {
	var names []string
	for _, f := range namedFields(t, 0) {
		switch {
		case f.Name != name:
			names = append(names, f.Name)
		case f.Bits > 0:
			return Part{}, fmt.Errorf("%s is a bit-field, which cannot be named; give the bytes of %v", name, t)
		default:
			return Part{f.Type, f.Offset}, nil
		}
	}
	if names == nil {
		return Part{}, fmt.Errorf("%v has no members", t)
	}
	hint := spell.Hint(name, names)
	return Part{}, fmt.Errorf("%v has no member %s%s; choose from %s", t, usertext.Quote(name), hint, strings.Join(names, ", "))
}

// namedFields lists a type's own members, then those of its base classes and anonymous members.
func namedFields(t *program.Type, depth int) []program.Field {
	var own, inherited []program.Field
	for _, f := range t.Fields {
		switch {
		case f.Type == nil || depth > maxDepth:
		case f.Name != "":
			own = append(own, f)
		default:
			for _, inner := range namedFields(f.Type, depth+1) {
				inner.Offset += f.Offset
				inherited = append(inherited, inner)
			}
		}
	}
	return append(own, inherited...)
}

// PointerAt returns the pointer that starts at an offset in a row of values of a type, or nil.
func PointerAt(t *program.Type, offset int64) *program.Type { return pointerAt(t, offset, 0) }

func pointerAt(t *program.Type, offset int64, depth int) *program.Type {
	if t == nil || t.Size <= 0 || depth > maxDepth {
		return nil
	}
	offset %= t.Size
	switch {
	case t.Kind == program.PointerType && offset == 0:
		return t
	case t.Kind == program.ArrayType:
		return pointerAt(t.Elem, offset, depth+1)
	}
	for _, f := range t.Fields {
		if f.Type == nil || offset < f.Offset || offset >= f.Offset+f.Type.Size {
			continue
		}
		if found := pointerAt(f.Type, offset-f.Offset, depth+1); found != nil {
			return found
		}
	}
	return nil
}

// Pointee returns what a pointer points to, which is void if the program does not say.
func Pointee(pointer *program.Type) *program.Type {
	if pointer == nil || pointer.Elem == nil {
		return &program.Type{Kind: program.VoidType}
	}
	return pointer.Elem
}

// Row returns the type of as many values of a type as fit in size bytes.
func Row(t *program.Type, size int64) *program.Type {
	return &program.Type{Kind: program.ArrayType, Elem: t, Len: size / max(t.Size, 1), Size: size}
}

// Innermost returns the element of an array of any rank, and any other type as it is.
func Innermost(t *program.Type) *program.Type {
	for t.Kind == program.ArrayType && t.Elem != nil {
		t = t.Elem
	}
	return t
}

// WrapperPath returns the path to the pointer in a struct that holds nothing else and that is passed
// as that pointer, as HIP does. For any other parameter it returns "".
func WrapperPath(k *program.Kernel, param *program.Param) string {
	declared := ir.Of(k).Params[param.Index].Var
	if declared == nil || param.Kind != program.BufferParam {
		return ""
	}
	return declared.Type.Path(0, 1)
}
