// Package call is the call site of a built-in: its arguments, its result, and how it is refused.
//
// An Entry takes its arguments from a Call, builds on the Call's emit.Builder, and returns the
// scalars of the result. One that acts on each element of a vector needs only an adapter:
//
//	case "halve":
//		return call.Unary(call.Floats, func(c *call.Call, x emit.Value) emit.Value {
//			return c.Mul(x, c.Float(x.Type, 0.5))
//		})
//
// Anyone can declare a built-in's name with other types, and the builder takes its operands on
// trust. So an entry gets them from the accessors (Vector, Scalar, Alike, ResultType and so on),
// which refuse a call that does not fit, and it states any other condition with Require. A Go
// fault in an entry is a bug in oclsim, and is reported as one.
package call

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/program"
)

// Call is a call site that is being expanded.
type Call struct {
	*emit.Builder
	Program *program.Program
	Instr   *ir.Instr // its Args, after the callee, have the IR types and constants
	Symbol  string    // the callee's name in the IR
	// Args holds each argument's scalars: one, or a vector's elements, or an aggregate's leaves.
	// Images, samplers and events are pointers; a sampler's or event's number is its address.
	Args [][]emit.Value
	// Result holds the types of the scalars that the entry must return.
	Result []emit.Type
	// Signature is what Symbol says of the callee. Checked fills it in.
	mangling.Signature
}

// A Domain says which types of scalar a function takes.
type Domain func(emit.Type) bool

// Integers is the Domain of integers of any width.
func Integers(t emit.Type) bool { return t.Kind == emit.Int }

// Floats is the Domain of floating-point numbers of any width.
func Floats(t emit.Type) bool { return t.IsFloat() }

// Numbers is the Domain of integers and floats.
func Numbers(t emit.Type) bool { return t.Kind != emit.Pointer }

// Pointers is the Domain of pointers into any address space.
func Pointers(t emit.Type) bool { return t.Kind == emit.Pointer }

// Anything is the Domain of all scalars.
func Anything(emit.Type) bool { return true }

// Only returns the Domain of one type.
func Only(only emit.Type) Domain {
	return func(t emit.Type) bool { return t == only }
}

// Arity refuses the call unless it has n arguments.
func (c *Call) Arity(n int) { c.Require(len(c.Args) == n) }

// Arg returns the scalars of argument i, whatever their number and types.
func (c *Call) Arg(i int) []emit.Value {
	c.Require(i >= 0 && i < len(c.Args))
	return c.Args[i]
}

// Vector returns argument i, which must be one or more scalars of one type of the domain.
func (c *Call) Vector(i int, domain Domain) []emit.Value {
	elements := c.Arg(i)
	c.Require(len(elements) > 0 && domain(elements[0].Type))
	for _, x := range elements {
		c.Require(x.Type == elements[0].Type)
	}
	return elements
}

// Scalar returns argument i, which must be one scalar of the domain.
func (c *Call) Scalar(i int, domain Domain) emit.Value {
	elements := c.Vector(i, domain)
	c.Require(len(elements) == 1)
	return elements[0]
}

// Integer returns argument i, which must be one integer.
func (c *Call) Integer(i int) emit.Value { return c.Scalar(i, Integers) }

// Pointer returns argument i, which must be one pointer.
func (c *Call) Pointer(i int) emit.Value { return c.Scalar(i, Pointers) }

// Immediate returns argument i, which must be an integer constant.
func (c *Call) Immediate(i int) uint64 {
	bits, known := c.Integer(i).Constant()
	if !known {
		c.Refuse("an argument that must be a constant is not")
	}
	return bits
}

// Alike returns the first n arguments, whose elements must all have one type of the domain. A scalar
// among vectors is repeated, so all have the same length.
func (c *Call) Alike(n int, domain Domain) [][]emit.Value {
	same := Only(c.Vector(0, domain)[0].Type)
	args := make([][]emit.Value, n)
	for i := range args {
		args[i] = c.Vector(i, same)
	}
	return c.Splat(args...)
}

// Splat returns vectors of one length, by repeating each lone scalar among them.
func (c *Call) Splat(vectors ...[]emit.Value) [][]emit.Value {
	width := 0
	for _, vector := range vectors {
		width = max(width, len(vector))
	}
	widened := make([][]emit.Value, len(vectors))
	for i, vector := range vectors {
		if len(vector) != width {
			c.Require(len(vector) == 1)
			vector = slices.Repeat(vector, width)
		}
		widened[i] = vector
	}
	return widened
}

// Uniform names the first arguments as those on which a whole work-group or sub-group must agree.
func (c *Call) Uniform(names ...string) []emit.Uniform {
	var uniform []emit.Uniform
	for i, name := range names {
		for _, v := range c.Arg(i) {
			uniform = append(uniform, emit.Uniform{Name: name, Value: v})
		}
	}
	return uniform
}

// Operand returns argument i as the IR has it, or nil.
func (c *Call) Operand(i int) ir.Value {
	if c.Instr == nil || i+1 >= len(c.Instr.Args) {
		return nil
	}
	return c.Instr.Args[i+1]
}

// Param returns the source type of argument i, or the zero Param if the symbol does not give it.
func (c *Call) Param(i int) mangling.Param {
	if i < len(c.Params) {
		return c.Params[i]
	}
	return mangling.Param{}
}

// Signed reports whether argument i, or what it points to, is signed. It is unless the symbol says not.
func (c *Call) Signed(i int) bool { return !c.Param(i).Unsigned }

// ResultType returns the type of the result, or of its first element, which must be of the domain.
func (c *Call) ResultType(domain Domain) emit.Type {
	c.Require(len(c.Result) > 0 && domain(c.Result[0]))
	return c.Result[0]
}

// IntegerResult returns an unsigned integer or an I1 as the call's result, whatever its width.
func (c *Call) IntegerResult(x emit.Value) []emit.Value {
	return []emit.Value{c.Resize(x, c.ResultType(Integers), false)}
}

// AsResult returns values that must have the result's types, but for the space of a pointer.
func (c *Call) AsResult(values []emit.Value) []emit.Value {
	c.Require(len(values) == len(c.Result))
	values = slices.Clone(values) // an entry may return an argument
	for i, want := range c.Result {
		got := values[i].Type
		c.Require(got == want || Pointers(got) && Pointers(want))
		values[i].Type = want
	}
	return values
}

// WithArgs returns a view of the call with other arguments, for expanding one built-in as another.
func (c *Call) WithArgs(args ...[]emit.Value) *Call {
	view := *c
	view.Args = args
	return &view
}

// WithScalars is WithArgs for arguments that are one scalar each.
func (c *Call) WithScalars(args ...emit.Value) *Call {
	return c.WithArgs(slices.Collect(slices.Chunk(args, 1))...)
}

// FirstArgs returns a view of the call with only its first n arguments.
func (c *Call) FirstArgs(n int) *Call {
	c.Require(len(c.Args) >= n)
	return c.WithArgs(c.Args[:n]...)
}

// WithoutFirstArg returns a view of the call whose arguments start at its second.
func (c *Call) WithoutFirstArg() *Call {
	c.Require(len(c.Args) > 0)
	view := c.WithArgs(c.Args[1:]...)
	if len(c.Params) > 0 {
		view.Params = c.Params[1:]
	}
	return view
}
