// Package emit is the vocabulary in which LLVM's instructions and the built-in functions are
// written. A Builder turns typed scalar operations into the engine's few untyped ones, so whatever
// is written with it runs on every lane at once, has its memory accesses checked, and carries
// definedness bit by bit. Operations on constants fold to constants.
package emit

import (
	"fmt"
	"math"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Kind is the family of a Type.
type Kind uint8

// The kinds of type. Integers have no sign: operations do.
const (
	Int Kind = iota
	Float
	BFloat
	Pointer
)

// Type is the type of a scalar.
type Type struct {
	Kind  Kind
	Bits  int          // 1 to 128 for an Int; of its address for a Pointer
	Space memory.Space // of a Pointer
}

// The usual types.
var (
	I1   = IntType(1)
	I8   = IntType(8)
	I16  = IntType(16)
	I32  = IntType(32)
	I64  = IntType(64)
	I128 = IntType(128)
	F16  = Type{Kind: Float, Bits: 16}
	F32  = Type{Kind: Float, Bits: 32}
	F64  = Type{Kind: Float, Bits: 64}
	BF16 = Type{Kind: BFloat, Bits: 16}
)

// IntType returns the integer type of the given width.
func IntType(bits int) Type { return Type{Bits: bits} }

// IsFloat reports whether t is a floating-point type.
func (t Type) IsFloat() bool { return t.Kind == Float || t.Kind == BFloat }

// Size returns the bytes that a load or store of t touches.
func (t Type) Size() int64 { return int64(t.Bits+7) / 8 }

// Classes returns the classes of the one or two nodes that hold a value of the type.
func (t Type) Classes() []lanes.Class {
	switch {
	case t.Kind == Pointer:
		return []lanes.Class{lanes.W32, lanes.W64}
	case t.Bits > 64:
		return []lanes.Class{lanes.W64, lanes.W64}
	}
	return []lanes.Class{t.class()}
}

func (t Type) class() lanes.Class {
	switch {
	case t.Bits == 1:
		return lanes.Bool
	case t.Bits <= 32:
		return lanes.W32
	}
	return lanes.W64
}

// Value is a scalar in every lane. Bits past its type's width are zero.
type Value struct {
	Type Type
	// a is the value, the low half of a wide integer, or a pointer's object; b is the high half or
	// the offset.
	a, b *flow.Node
}

// Make returns the value that is held in the given nodes, one for each of t.Classes.
func Make(t Type, nodes ...*flow.Node) Value {
	if len(nodes) == 2 {
		return Value{t, nodes[0], nodes[1]}
	}
	return Value{Type: t, a: nodes[0]}
}

// Nodes appends the nodes that hold the values.
func Nodes(nodes []*flow.Node, values ...Value) []*flow.Node {
	for _, v := range values {
		nodes = append(nodes, v.a)
		if v.b != nil {
			nodes = append(nodes, v.b)
		}
	}
	return nodes
}

// Node returns the node of a value that has only one.
func (v Value) Node() *flow.Node { return v.a }

// Object returns the ID of a pointer's object, as an I32.
func (v Value) Object() Value { return Value{Type: I32, a: v.a} }

// Offset returns how far into its object a pointer points, as an I64.
func (v Value) Offset() Value { return Value{Type: I64, a: v.b} }

// Valid reports whether v is a value, and not the zero Value.
func (v Value) Valid() bool { return v.a != nil }

// Constant returns the bits of a value of at most 64 bits that is known now. A value that came
// through a variable or a parameter is not known yet, even if it later turns out to be constant.
func (v Value) Constant() (bits uint64, known bool) {
	return v.a.Imm, v.a.Op == flow.Const && v.b == nil
}

// Builder appends to a function.
type Builder struct {
	// Marks takes the operations whose results may be marked. Without it none are.
	Marks *[]*code.Mark
	Graph *flow.Graph
	Block *flow.Block
	// Here says where the code being built comes from. Each effect gets a copy as its site.
	Here  plugins.Site
	clock *Var // see Tick
}

// NewBuilder returns a builder at the start of a new function.
func NewBuilder() *Builder {
	g := flow.New()
	return &Builder{Graph: g, Block: g.Blocks[0]}
}

// Refusal is the panic with which code that cannot be run is refused. Lowering recovers it, adds
// the place, and goes on to find any others.
type Refusal string

// Mismatch is the panic of an operation whose operands do not have the types that it takes.
type Mismatch = flow.Mismatch

// Refuse says that what is being built cannot be run. It does not return.
func Refuse(format string, args ...any) { panic(Refusal(fmt.Sprintf(format, args...))) }

// Bits returns the constant of type t that has the given bits, zero-extended. For a pointer that is
// an offset from null.
func (b *Builder) Bits(t Type, bits uint64) Value {
	switch {
	case t.Kind == Pointer:
		return Value{t, b.Graph.Const(lanes.W32, 0), b.Graph.Const(lanes.W64, bits)}
	case t.Bits > 64:
		return b.Wide(t, bits, 0)
	}
	return Value{Type: t, a: b.Graph.Const(t.class(), bits&lowBits(t.Bits))}
}

// Wide returns an integer constant of more than 64 bits.
func (b *Builder) Wide(t Type, low, high uint64) Value {
	return Value{t, b.Graph.Const(lanes.W64, low), b.Graph.Const(lanes.W64, high&lowBits(t.Bits-64))}
}

// Int returns an integer constant.
func (b *Builder) Int(t Type, value int64) Value {
	if t.Bits > 64 {
		return b.Wide(t, uint64(value), uint64(value>>63))
	}
	return b.Bits(t, uint64(value))
}

// Bool returns a constant of type I1.
func (b *Builder) Bool(value bool) Value { return b.Bits(I1, uint64(lanes.Bit(value))) }

// Float returns the constant of a floating-point type that is nearest to value.
func (b *Builder) Float(t Type, value float64) Value {
	return b.FloatCast(b.Bits(F64, math.Float64bits(value)), t)
}

// Undefined returns a value whose bits are all undefined, and come from origin.
func (b *Builder) Undefined(t Type, origin code.Origin) Value {
	var nodes []*flow.Node
	for _, class := range t.Classes() {
		nodes = append(nodes, b.Graph.Intern(flow.Undef, class, uint64(origin)))
	}
	if t.Kind == Pointer {
		return Make(t, nodes...)
	}
	return b.trim(Make(t, nodes...))
}

// Freeze returns x with its undefined bits counted as defined.
func (b *Builder) Freeze(x Value) Value {
	return b.each(x, func(n *flow.Node) *flow.Node { return b.Graph.Pure(code.Freeze, n.Class, 0, n) })
}

// Apply returns f of up to three values of at most 64 bits, as a value of type t. It runs lane by
// lane, at several nanoseconds each. f must return bits that fit t, and should be a package-level
// variable, since calls of the same *Func on the same values are shared.
func (b *Builder) Apply(f *code.Func, t Type, args ...Value) Value {
	return b.trim(Value{Type: t, a: b.Graph.Apply(f, t.class(), Nodes(nil, args...)...)})
}

func (b *Builder) each(x Value, f func(*flow.Node) *flow.Node) Value {
	x.a = f(x.a)
	if x.b != nil {
		x.b = f(x.b)
	}
	return x
}

// op applies the form of a 32-bit operation that suits the last operand.
func (b *Builder) op(op lanes.Op, args ...*flow.Node) *flow.Node {
	return b.Graph.Op(op.Wide(args[len(args)-1].Class), args...)
}

// with applies a binary operation to a node and a constant.
func (b *Builder) with(op lanes.Op, x *flow.Node, constant uint64) *flow.Node {
	return b.op(op, x, b.Graph.Const(x.Class, constant))
}

// trim clears the bits past the width of x's type.
func (b *Builder) trim(x Value) Value {
	switch bits := x.Type.Bits; {
	case bits == 1 || bits == 32 || bits == 64:
	case bits > 64:
		x.b = b.with(lanes.And32, x.b, lowBits(bits-64))
	default:
		x.a = b.with(lanes.And32, x.a, lowBits(bits))
	}
	return x
}

func lowBits(n int) uint64 { return 1<<n - 1 }
