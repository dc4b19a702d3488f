package call

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Entry expands a call, and returns its result.
type Entry func(*Call) []emit.Value

// A Finder returns the entry for a name, or nil.
type Finder func(name string) Entry

// First asks each finder for a name, until one knows it.
func First(name string, finders ...Finder) Entry {
	for _, find := range finders {
		if entry := find(name); entry != nil {
			return entry
		}
	}
	return nil
}

// Operations on scalars. Methods of the builder, such as (*Call).Sqrt, have these forms.
type (
	// UnaryOp takes one operand.
	UnaryOp func(c *Call, x emit.Value) emit.Value
	// BinaryOp takes two.
	BinaryOp func(c *Call, x, y emit.Value) emit.Value
	// TernaryOp takes three.
	TernaryOp func(c *Call, x, y, z emit.Value) emit.Value
	// ListOp takes any number.
	ListOp func(c *Call, operands []emit.Value) emit.Value
	// SignedOp takes two, and is told whether integers are signed.
	SignedOp func(c *Call, x, y emit.Value, signed bool) emit.Value
)

// WithSign returns op for operands that are signed, or unsigned.
func (op SignedOp) WithSign(signed bool) BinaryOp {
	return func(c *Call, x, y emit.Value) emit.Value { return op(c, x, y, signed) }
}

// Elementwise returns the entry that applies op, element by element, to n arguments that are Alike.
func Elementwise(n int, domain Domain, op ListOp) Entry {
	return func(c *Call) []emit.Value {
		c.Arity(n)
		return scalars.Zip(c.Alike(n, domain), func(operands []emit.Value) emit.Value { return op(c, operands) })
	}
}

// Unary is Elementwise for one argument.
func Unary(domain Domain, op UnaryOp) Entry {
	return Elementwise(1, domain, func(c *Call, x []emit.Value) emit.Value { return op(c, x[0]) })
}

// Binary is Elementwise for two arguments.
func Binary(domain Domain, op BinaryOp) Entry {
	return Elementwise(2, domain, func(c *Call, x []emit.Value) emit.Value { return op(c, x[0], x[1]) })
}

// Ternary is Elementwise for three arguments.
func Ternary(domain Domain, op TernaryOp) Entry {
	return Elementwise(3, domain, func(c *Call, x []emit.Value) emit.Value { return op(c, x[0], x[1], x[2]) })
}

// ReturningInteger returns the entry of a function of one scalar whose result, a count or a truth
// value, is an integer of whatever width the call wants.
func ReturningInteger(domain Domain, op UnaryOp) Entry {
	return func(c *Call) []emit.Value { return c.IntegerResult(op(c, c.Scalar(0, domain))) }
}

// WithSign returns an entry that sees all integer arguments as signed, or all as unsigned. For no
// entry it returns nil.
func WithSign(signed bool, entry Entry) Entry {
	if entry == nil {
		return nil
	}
	return func(c *Call) []emit.Value {
		view := *c
		view.Params = slices.Repeat([]mangling.Param{{Unsigned: !signed}}, len(c.Args))
		return entry(&view)
	}
}

// NoEffect is the entry of a hint.
func NoEffect(*Call) []emit.Value { return nil }

// Constant returns the entry whose result always has the given bits.
func Constant(bits uint64) Entry {
	return func(c *Call) []emit.Value { return []emit.Value{c.Bits(c.ResultType(Anything), bits)} }
}

// Trap returns the entry that ends the work-item with a finding.
func Trap(message string) Entry {
	return func(c *Call) []emit.Value {
		c.Trap(message)
		return nil
	}
}

// Refused returns the entry of a built-in that oclsim knows and cannot run.
func Refused(reason string) Entry {
	return func(c *Call) []emit.Value {
		c.Refuse(reason)
		return nil
	}
}
