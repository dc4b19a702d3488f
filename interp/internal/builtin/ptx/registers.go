package ptx

// A register is only bits: it holds a value of any type, and is read as the type that is wanted.

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

const maxRegisterBits = 128

// Registers returns each argument as one value.
func Registers(c *call.Call) []emit.Value {
	registers := make([]emit.Value, len(c.Args))
	for i := range registers {
		elements := c.Vector(i, call.Anything)
		registers[i] = elements[0]
		if len(elements) > 1 {
			width := len(elements) * elements[0].Type.Bits
			c.Require(width <= maxRegisterBits)
			registers[i] = c.Extract(elements, 0, emit.IntType(width))
		}
	}
	return registers
}

// Results gives registers the types of the call's result. Each register may fill a vector.
func Results(c *call.Call, registers []emit.Value) []emit.Value {
	if len(registers) > 0 && len(c.Result) > len(registers) {
		c.Require(len(c.Result)%len(registers) == 0)
		var elements []emit.Value
		for i := range registers {
			elements = append(elements, c.Reinterpret(registers[i:i+1], c.Result[len(elements)], len(c.Result)/len(registers))...)
		}
		return elements
	}
	c.Require(len(registers) >= len(c.Result))
	results := make([]emit.Value, len(c.Result))
	for i, t := range c.Result {
		results[i] = registerAs(c, registers[i], t)
	}
	return results
}

// registerAs reads the low bits of a register as a type.
func registerAs(c *call.Call, x emit.Value, t emit.Type) emit.Value {
	switch {
	case x.Type == t:
		return x
	case call.Pointers(x.Type) && call.Pointers(t):
		return c.Bitcast(x, t)
	case x.Type.IsFloat() && t.IsFloat() && x.Type.Bits != t.Bits: // a literal
		return c.FloatCast(x, t)
	case t == emit.I1:
		return c.NonZero(x)
	}
	return c.Bitcast(c.Resize(numeric.AsInteger(c, x), emit.IntType(t.Bits), false), t)
}

// AsPointer returns a pointer, or an address of any width, as a pointer.
func AsPointer(c *call.Call, x emit.Value) emit.Value {
	if call.Pointers(x.Type) {
		return x
	}
	return registerAs(c, x, memmodel.GenericPointer)
}
