package emit

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// An Operand is a value that the report of a marked result shows.
type Operand struct {
	Value
	Signed bool
}

// addMark describes an operation at the current place, and returns its index.
func (b *Builder) addMark(kind plugins.ArithmeticKind, name string, result Type, operands []Operand) int {
	mark := &code.Mark{Kind: kind, Site: b.NewSite(), Name: name, Bits: result.Bits}
	for _, x := range operands {
		mark.Operands = append(mark.Operands, code.Format{Bits: x.Type.Bits, Float: x.Type.IsFloat(), Signed: x.Signed})
	}
	*b.Marks = append(*b.Marks, mark)
	return len(*b.Marks) - 1
}

// Checked returns the result of a checked operation on two I32s or I64s. Its kind is SignedOverflow
// or WrappedIndex, and its name is its symbol. The builder must have Marks.
func (b *Builder) Checked(op code.Op, kind plugins.ArithmeticKind, name string, x, y Value) Value {
	signed := kind == plugins.SignedOverflow
	mark := b.addMark(kind, name, x.Type, []Operand{{x, signed}, {y, signed}})
	x.a = b.Graph.Pure(op, x.a.Class, code.MarkImm(mark, int(lanes.Bit(!signed))), x.a, y.a)
	return x
}

// Guard returns a result of at most 64 bits, marked where an I1 says that it is not sound. Reports show
// up to three operands, whose floats must have 32 or 64 bits.
func (b *Builder) Guard(kind plugins.ArithmeticKind, name string, sound, result Value, operands ...Operand) Value {
	if b.Marks == nil || sound.a.Is(1) {
		return result
	}
	mark := b.addMark(kind, name, result.Type, operands)
	for i, x := range operands {
		result.a = b.Graph.Pure(code.Guard, result.a.Class, code.MarkImm(mark, i), sound.a, result.a, x.a)
	}
	return result
}

// Unmark returns x without its NotFinite marks where an I1 is true.
func (b *Builder) Unmark(where, x Value) Value {
	x.a = b.Graph.Pure(code.Unmark, x.a.Class, 0, where.a, x.a)
	return x
}
