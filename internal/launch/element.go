package launch

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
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
	untyped bool // void, or nothing that numbers can spell
	// members is nil when the element is nothing but such numbers, with no gap and no names.
	members []member
}

type member struct {
	number
	offset int64
	path   string // ".pos.x"
}

// maxMembers bounds the numbers in a struct. A larger one is handled as bytes.
const maxMembers = 1 << 16

const typeNames = "char, uchar, short, ushort, int, uint, long, ulong, half, float, double"

// elementNamed reads the name of an OpenCL C scalar or vector type.
func elementNamed(name string) (element, error) {
	name = strings.ToLower(name)
	scalar := strings.TrimRight(name, "0123456789")
	n, ok := numberNamed(scalar)
	lanes, _ := strconv.Atoi(name[len(scalar):])
	if !ok || scalar != name && !slices.Contains([]int{2, 3, 4, 8, 16}, lanes) {
		return element{}, fmt.Errorf("%s is not a type; choose from %s, or a vector such as float4", usertext.Quote(name), typeNames)
	}
	e := element{name: name, size: n.size << bits.Len(uint(max(lanes, 1)-1)), number: n}
	if lanes == 3 {
		e.members = []member{{n, 0, ".x"}, {n, n.size, ".y"}, {n, 2 * n.size, ".z"}}
	}
	return e, nil
}

// elementOf describes a parameter's value, or what it points to.
func elementOf(k *program.Kernel, param *program.Param) element {
	t := param.Type
	arg := ir.Of(k).Params[param.Index]
	w := memberWalk{signKnown: arg.Var != nil || arg.Info.TypeName != ""}
	plain := *t
	plain.Const, plain.Volatile = false, false
	e := element{name: plain.String(), size: max(t.Size, 1), number: uchar}
	inner := t
	for inner.Kind == ir.SourceArray && inner.Elem != nil {
		inner = inner.Elem
	}
	if !w.walk(inner, 0) || len(w.members) == 0 {
		e.untyped = true
		return e
	}
	first := w.members[0].number
	if e.mixed = slices.ContainsFunc(w.members, func(m member) bool { return m.number != first }); !e.mixed {
		e.number = first
	}
	if inner.Kind != ir.SourceStruct && int64(len(w.members))*first.size == inner.Size {
		return e
	}
	if w.members = nil; w.walk(t, 0) {
		for _, m := range w.members {
			e.members = append(e.members, member{m.number, m.offset, t.Path(m.offset, m.size)})
		}
	}
	return e
}

type memberWalk struct {
	signKnown bool
	members   []member
	visits    int
}

// walk lists the numbers in a type. It reports false if they cannot spell its value.
func (w *memberWalk) walk(t *program.Type, offset int64) bool {
	if w.visits++; t == nil || w.visits > 4*maxMembers {
		return false
	}
	n := number{unsigned, t.Size}
	switch t.Kind {
	case ir.SourceArray, ir.SourceVector:
		for i := range t.Len {
			if t.Elem == nil || !w.walk(t.Elem, offset+i*t.Elem.Size) {
				return false
			}
		}
		return t.Len == 0 || t.Len*t.Elem.Size <= t.Size
	case ir.SourceStruct, ir.SourceUnion:
		for _, f := range t.Fields {
			if f.Bits > 0 || f.Type == nil || f.Offset < 0 || f.Offset+f.Type.Size > t.Size || !w.walk(f.Type, offset+f.Offset) {
				return false
			}
			if t.Kind == ir.SourceUnion {
				return f.Type.Size == t.Size
			}
		}
		return true
	case ir.SourceVoid, ir.SourceOpaque:
		return false
	case ir.SourceFloat:
		n.kind = floating
	case ir.SourceSigned:
		if n.kind = eitherSign; w.signKnown {
			n.kind = signed
		}
	}
	w.members = append(w.members, member{number: n, offset: offset})
	return len(w.members) <= maxMembers && slices.Contains([]int64{1, 2, 4, 8}, n.size) && n != number{floating, 1}
}

// flat drops the members where all have one type, so that padding takes numbers too.
func (e element) flat() element {
	if !e.mixed {
		e.members = nil
	}
	return e
}

// width returns how many numbers spell one element.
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

// appendLabel appends what follows a buffer's name to give its i-th number: "[3].mass".
func (e *element) appendLabel(out []byte, i int64) []byte {
	path := ""
	if e.members != nil {
		i, path = i/e.width(), e.members[i%e.width()].path
	}
	return append(append(strconv.AppendInt(append(out, '['), i, 10), ']'), path...)
}

func rawBytes() element { return element{name: "uchar", size: 1, number: uchar, untyped: true} }
