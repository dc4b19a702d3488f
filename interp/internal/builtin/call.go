package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

// fits refuses the call unless its types are as the built-in needs them.
func (c *Call) fits(ok bool) {
	if !ok {
		c.misfit()
	}
}

func (c *Call) misfit() {
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = spellScalars(scalarTypes(arg))
	}
	emit.Refuse("the built-in %s has no form that takes (%s) and returns %s", c.Name, strings.Join(args, ", "), spellScalars(c.Result))
}

func scalarTypes(values []emit.Value) []emit.Type {
	return mapScalars(values, func(v emit.Value) emit.Type { return v.Type })
}

func spellScalars(types []emit.Type) string {
	if len(types) == 0 {
		return "void"
	}
	name := fmt.Sprintf("i%d", types[0].Bits)
	switch t := types[0]; t.Kind {
	case emit.Pointer:
		name = "ptr"
	case emit.BFloat:
		name = "bfloat"
	case emit.Float:
		name = [...]string{"half", "float", "double"}[t.Bits/32]
	}
	if len(types) > 1 {
		return fmt.Sprintf("<%d x %s>", len(types), name)
	}
	return name
}

func mapScalars[T any](values []emit.Value, f func(emit.Value) T) []T {
	results := make([]T, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

// param returns the source type of argument i, or the zero Param if the symbol does not give it.
func (c *Call) param(i int) Param {
	if i < len(c.Params) {
		return c.Params[i]
	}
	return Param{}
}

// signed reports whether argument i, or what it points to, is signed. It is unless the symbol says not.
func (c *Call) signed(i int) bool { return !c.param(i).Unsigned }

// arity refuses the call unless it has n arguments.
func (c *Call) arity(n int) { c.fits(len(c.Args) == n) }

// scalar returns argument i, which must be one scalar.
func (c *Call) scalar(i int) emit.Value {
	c.fits(i < len(c.Args) && len(c.Args[i]) == 1)
	return c.Args[i][0]
}

// integer returns argument i, which must be one integer.
func (c *Call) integer(i int) emit.Value {
	c.fits(c.scalar(i).Type.Kind == emit.Int)
	return c.scalar(i)
}

// pointer returns argument i, which must be one pointer.
func (c *Call) pointer(i int) emit.Value {
	c.fits(c.scalar(i).Type.Kind == emit.Pointer)
	return c.scalar(i)
}

// resultType returns the type of the result, or of its elements.
func (c *Call) resultType() emit.Type {
	c.fits(len(c.Result) > 0)
	return c.Result[0]
}

// integerResult returns an unsigned integer or an I1 as the call's result, whatever its width.
func (c *Call) integerResult(x emit.Value) []emit.Value {
	c.fits(c.resultType().Kind == emit.Int)
	return []emit.Value{c.Resize(x, c.resultType(), false)}
}

// elementwise calls f for each element of args, with that element of each. A scalar among vectors
// stands for all elements.
func (c *Call) elementwise(args [][]emit.Value, f func(x []emit.Value) emit.Value) []emit.Value {
	width := 0
	for _, arg := range args {
		width = max(width, len(arg))
	}
	results := make([]emit.Value, width)
	for i := range results {
		x := make([]emit.Value, len(args))
		for j, arg := range args {
			c.fits(len(arg) == 1 || len(arg) == width)
			x[j] = arg[i%len(arg)]
		}
		results[i] = f(x)
	}
	return results
}

// A domain says which scalars a function takes.
type domain func(emit.Type) bool

func overIntegers(t emit.Type) bool { return t.Kind == emit.Int }
func overFloats(t emit.Type) bool   { return t.IsFloat() }
func overNumbers(t emit.Type) bool  { return t.Kind != emit.Pointer }

// alike refuses the call unless the elements of args all have one type of the domain.
func (c *Call) alike(over domain, args ...[]emit.Value) {
	for _, arg := range args {
		c.fits(len(arg) > 0 && over(arg[0].Type) && arg[0].Type == args[0][0].Type)
	}
}

// each returns the entry that applies f element by element to n arguments of one scalar type.
func each(n int, over domain, f func(c *Call, x []emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value {
		c.arity(n)
		c.alike(over, c.Args...)
		return c.elementwise(c.Args, func(x []emit.Value) emit.Value { return f(c, x) })
	}
}

// each1, each2 and each3 are each for a given number of arguments. They take methods of Call, such
// as (*Call).Sqrt.
func each1(over domain, f func(c *Call, x emit.Value) emit.Value) Entry {
	return each(1, over, func(c *Call, x []emit.Value) emit.Value { return f(c, x[0]) })
}

func each2(over domain, f func(c *Call, x, y emit.Value) emit.Value) Entry {
	return each(2, over, func(c *Call, x []emit.Value) emit.Value { return f(c, x[0], x[1]) })
}

func each3(over domain, f func(c *Call, x, y, z emit.Value) emit.Value) Entry {
	return each(3, over, func(c *Call, x []emit.Value) emit.Value { return f(c, x[0], x[1], x[2]) })
}

// noEffect is the entry of a hint.
func noEffect(*Call) []emit.Value { return nil }

// refused returns the entry of a built-in whose feature oclsim lacks.
func refused(feature string) Entry {
	return func(c *Call) []emit.Value {
		emit.Refuse("%s: %s", c.Name, feature)
		return nil
	}
}

// immediate returns argument i, which must be an integer constant.
func (c *Call) immediate(i int) uint64 {
	bits, known := c.integer(i).Constant()
	if !known {
		emit.Refuse("%s: an argument that must be a constant is not", c.Name)
	}
	return bits
}

// withArgs returns a view of the call with other arguments, for expanding one built-in as another.
func (c *Call) withArgs(args ...[]emit.Value) *Call {
	view := *c
	view.Args = args
	return &view
}

// withoutArg is withArgs of all arguments but one.
func (c *Call) withoutArg(i int) *Call {
	view := c.withArgs(slices.Concat(c.Args[:i], c.Args[i+1:])...)
	if i < len(c.Params) {
		view.Params = slices.Concat(c.Params[:i], c.Params[i+1:])
	}
	return view
}

// fold combines values from the left.
func (c *Call) fold(values []emit.Value, combine func(c *Call, x, y emit.Value) emit.Value) emit.Value {
	result := values[0]
	for _, v := range values[1:] {
		result = combine(c, result, v)
	}
	return result
}

// replacedIf returns values, except in the lanes where an I1 is true: only those run what
// replacement builds, and get its results.
func (c *Call) replacedIf(condition emit.Value, values []emit.Value, replacement func() []emit.Value) []emit.Value {
	if known, ok := condition.Constant(); ok {
		if known == 0 {
			return values
		}
		return replacement()
	}
	vars := mapScalars(values, c.NewVar)
	c.If(condition, func() {
		for i, v := range replacement() {
			c.Set(vars[i], v)
		}
	}, nil)
	results := make([]emit.Value, len(vars))
	for i, v := range vars {
		results[i] = c.Get(v)
	}
	return results
}
