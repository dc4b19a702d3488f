package launch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// element is the type of a value, or of what a buffer holds, seen as a row of numbers.
type element struct {
	name string
	size int64
	// number is the type that the bytes have when read straight through: uchar, if they are mixed.
	number  number
	mixed   bool
	untyped bool // void, or a type whose value is no list of numbers
	// members is nil when the element is nothing but such numbers, with no gap and no names.
	members []member
	// declared is the parameter's own type, unless another was named.
	declared *program.Type
}

type member struct {
	number
	offset int64
	path   string // ".pos.x"
}

const typeNames = "char, uchar, short, ushort, int, uint, long, ulong, e4m3, e5m2, half, bfloat16, float, double"

// elementNamed reads the name of an OpenCL C scalar or vector type.
func elementNamed(name string) (element, error) {
	name = strings.ToLower(name)
	base := strings.TrimRight(name, "0123456789")
	if strings.HasPrefix(name, bfloat16.String()) { // as in CUDA, bfloat162 is a pair
		base = bfloat16.String()
	}
	if name == e4m3.String() || name == e5m2.String() {
		base = name
	}
	n, ok := numberNamed(base)
	lanes, _ := strconv.Atoi(name[len(base):])
	isScalar := base == name
	isVector := slices.Contains([]int{2, 3, 4, 8, 16}, lanes)
	if !ok || !isScalar && !isVector {
		return element{}, fmt.Errorf("%s is not a type; choose from %s, or a vector such as float4", usertext.Quote(name), typeNames)
	}
	e := element{name: name, size: n.size * int64(max(lanes, 1)), number: n}
	if lanes == 3 {
		e.size = 4 * n.size
		e.members = []member{{n, 0, ".x"}, {n, n.size, ".y"}, {n, 2 * n.size, ".z"}}
	}
	return e, nil
}

// elementOf describes a parameter's value, or what it points to.
func elementOf(k *program.Kernel, param *program.Param) element {
	arg := ir.Of(k).Params[param.Index]
	return elementOfType(param.Type, arg.Var != nil || arg.Info.TypeName != "")
}

func unqualifiedName(t *program.Type) string {
	unqualified := *t
	unqualified.Const, unqualified.Volatile = false, false
	return unqualified.String()
}

func elementOfType(t *program.Type, signKnown bool) element {
	e := element{name: unqualifiedName(t), size: max(t.Size, 1), number: uchar, declared: t}

	// An array of any length has the numbers of its innermost element.
	inner := flatten.Innermost(t)
	members := membersOf(inner, signKnown)
	if members == nil {
		e.untyped = true
		return e
	}
	first := members[0].number
	e.mixed = slices.ContainsFunc(members, func(m member) bool { return m.number != first })
	if !e.mixed {
		e.number = first
	}
	hasGaps := int64(len(members))*first.size != inner.Size
	if inner.Kind == program.StructType || hasGaps {
		e.members = membersOf(t, signKnown)
		for i, m := range e.members {
			e.members[i].path = t.Path(m.offset, m.size)
		}
	}
	return e
}

// membersOf lists the numbers in a type, without their paths. It returns nil unless they hold its
// whole value.
func membersOf(t *program.Type, signKnown bool) (members []member) {
	scalars, complete := flatten.Scalars(t)
	if !complete {
		return nil
	}
	for _, s := range scalars {
		n, ok := numberOf(s.Type, signKnown)
		if !ok {
			return nil
		}
		members = append(members, member{number: n, offset: s.Offset})
	}
	return members
}

// numberOf reports false for a scalar that has no number type, such as a 128-bit integer.
func numberOf(t *program.Type, signKnown bool) (n number, ok bool) {
	n = number{unsigned, t.Size}
	switch {
	case ir.Float8Of(t) == scalar.E4M3:
		n = e4m3
	case ir.Float8Of(t) == scalar.E5M2:
		n = e5m2
	case t.BFloat:
		n.kind = brainFloating
	case t.Kind == program.FloatType:
		n.kind = floating
	case t.Kind == program.SignedType && signKnown:
		n.kind = signed
	case t.Kind == program.SignedType:
		n.kind = eitherSign
	}
	return n, slices.Contains([]int64{1, 2, 4, 8}, n.size) && n != number{floating, 1}
}

// flat drops the members where all have one type, so that padding takes numbers too.
func (e element) flat() element {
	if !e.mixed {
		e.members = nil
	}
	return e
}

// width returns how many numbers make up one element.
func (e element) width() int64 {
	if e.members != nil {
		return int64(len(e.members))
	}
	return e.size / e.number.size
}

// numbersIn returns how many numbers size bytes hold.
func (e element) numbersIn(size int64) int64 {
	if e.members != nil {
		return size / e.size * e.width()
	}
	return size / e.number.size
}

// at returns the type and the offset of a buffer's i-th number.
func (e *element) at(i int64) (number, int64) {
	if e.members == nil {
		return e.number, i * e.number.size
	}
	m := &e.members[i%e.width()]
	return m.number, i/e.width()*e.size + m.offset
}

// span returns the bytes that hold some of a buffer's numbers.
func (e *element) span(data []byte, first, end int64) []byte {
	if e.members == nil {
		return data[first*e.number.size : end*e.number.size]
	}
	return data[first/e.width()*e.size : (end+e.width()-1)/e.width()*e.size]
}

// shadowIfSet returns a buffer's shadow, or nil if some of its numbers are known to have no undefined bit.
func (e *element) shadowIfSet(shadow []byte, first, end int64) []byte {
	if shadow == nil {
		return nil
	}
	if part := e.span(shadow, first, end); arena.FirstSet(part) == len(part) {
		return nil
	}
	return shadow
}

// isUndefined reports whether the i-th number has an undefined bit that is not padding, given a buffer's shadow.
func (e *element) isUndefined(shadow []byte, i int64) bool {
	if shadow == nil {
		return false
	}
	n, start := e.at(i)
	for offset := start; offset < start+n.size; offset++ {
		if shadow[offset] != 0 && shadow[offset]&^e.declared.PaddingBits(offset%e.size) != 0 {
			return true
		}
	}
	return false
}

// appendLabel appends what follows a buffer's name to give its i-th number: "[3].mass".
func (e *element) appendLabel(out []byte, i int64) []byte {
	index, path := i, ""
	if e.members != nil {
		index = i / e.width()
		path = e.members[i%e.width()].path
	}
	out = append(out, '[')
	out = strconv.AppendInt(out, index, 10)
	out = append(out, ']')
	return append(out, path...)
}

func rawBytes() element { return element{name: "uchar", size: 1, number: uchar, untyped: true} }
