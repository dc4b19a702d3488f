// Package flatten lists the scalars that make up a source type. Launch files use the list to read
// and print values, and the Go API to compare a kernel's types with Go's.
package flatten

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/program"
)

// Scalar is a number or pointer inside a type.
type Scalar struct {
	Type   *program.Type
	Offset int64
	Path   string // the members and subscripts that lead to it: ".pos[2]"
	// InUnion says that it is in a union, of which only the first member is listed.
	InUnion bool
	// MaybePadding says that it is in an array of bytes that is known only from the IR. That is how
	// clang's explicit padding looks without debug information.
	MaybePadding bool
}

// The limits on one type. Parts are bounded too, since arrays of empty structs have no scalars.
const (
	maxScalars = 1 << 16
	maxParts   = 4 * maxScalars
	maxDepth   = 256
)

// Scalars lists the scalars of a type in order, and reports whether they hold its whole value. They
// do not if it has a bit-field, an opaque part or a union that its first member does not fill, or if
// it is malformed or past the limits.
func Scalars(t *program.Type) (scalars []Scalar, complete bool) {
	var w walker
	w.walk(Scalar{Type: t}, 0)
	return w.scalars, !w.incomplete
}

// Sample is Scalars with only the first n elements and the last of each array.
func Sample(t *program.Type, n int64) []Scalar {
	w := walker{sampled: n}
	w.walk(Scalar{Type: t}, 0)
	return w.scalars
}

type walker struct {
	sampled    int64 // 0 for every element
	scalars    []Scalar
	parts      int
	incomplete bool
}

func (w *walker) exhausted() bool { return w.parts > maxParts || len(w.scalars) > maxScalars }

// walk adds the scalars of a part, which is described as a scalar would be.
func (w *walker) walk(part Scalar, depth int) {
	w.parts++
	if part.Type == nil || depth > maxDepth || w.exhausted() {
		w.incomplete = true
		return
	}
	switch t := part.Type; t.Kind {
	case program.ArrayType, program.VectorType:
		w.walkElements(part, depth)
	case program.StructType:
		for _, field := range t.Fields {
			w.walkField(part, field, depth)
		}
	case program.UnionType:
		w.walkUnion(part, depth)
	case program.VoidType, program.OpaqueType:
		w.incomplete = true
	default:
		w.scalars = append(w.scalars, part)
	}
	if w.exhausted() {
		w.incomplete = true
	}
}

func (w *walker) walkElements(array Scalar, depth int) {
	t := array.Type
	if t.Len == 0 {
		return
	}
	if t.Elem == nil {
		w.incomplete = true
		return
	}
	if t.Len*t.Elem.Size > t.Size {
		w.incomplete = true
	}
	for i := int64(0); i < t.Len && !w.exhausted(); i++ {
		if w.sampled > 0 && i == w.sampled {
			i = t.Len - 1
		}
		element := array
		element.Type = t.Elem
		element.Offset += i * t.Elem.Size
		element.Path += "[" + strconv.FormatInt(i, 10) + "]"
		w.walk(element, depth+1)
	}
}

func (w *walker) walkUnion(union Scalar, depth int) {
	if len(union.Type.Fields) == 0 {
		return
	}
	first := union.Type.Fields[0]
	if first.Type == nil || first.Type.Size != union.Type.Size {
		w.incomplete = true
	}
	union.InUnion = true
	w.walkField(union, first, depth)
}

func (w *walker) walkField(outer Scalar, field program.Field, depth int) {
	if field.Bits > 0 || field.Type == nil {
		w.incomplete = true
		return
	}
	if field.Offset < 0 || field.Offset+field.Type.Size > outer.Type.Size {
		w.incomplete = true
	}
	member := outer
	member.Type = field.Type
	member.Offset += field.Offset
	member.MaybePadding = outer.MaybePadding || looksLikePadding(field)
	if field.Name != "" { // an anonymous member or a base class has none
		member.Path += "." + field.Name
	}
	w.walk(member, depth+1)
}

// looksLikePadding knows that the members of an IR struct are named field0, field1 and so on.
func looksLikePadding(field program.Field) bool {
	t := field.Type
	isBytes := t.Kind == program.ArrayType && t.Elem != nil && t.Elem.Size == 1
	return isBytes && strings.HasPrefix(field.Name, "field")
}
