package ptx

// A register is only bits: it holds a value of any type, and is read as the type that is wanted.

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/code"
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

var launchRegisters = map[string]code.Question{
	"tid": code.LocalID, "ntid": code.LocalSize, "ctaid": code.GroupID, "nctaid": code.NumGroups,
}

var axes = map[string]int{"x": 0, "y": 1, "z": 2}

// ReadSpecial returns the entry that reads a special register, named without its %.
func ReadSpecial(name string) call.Entry {
	return func(c *call.Call) []emit.Value {
		value, known := specialRegister(c, name)
		if !known {
			emit.Refuse("the special register %%%s is not supported", name)
		}
		return c.IntegerResult(value)
	}
}

// clockStep is how far a thread's clock advances with each reading, so that runs repeat and a wait
// on it ends.
const clockStep = 1000

// specialRegister returns a time as an I64, and an id, size or mask as an I32.
func specialRegister(c *call.Call, name string) (emit.Value, bool) {
	name = strings.NewReplacer("lanemask.", "lanemask_", "globaltimer.", "globaltimer_").Replace(name)
	name, axis, _ := strings.Cut(name, ".")
	if dimension, ok := axes[axis]; ok {
		q, ok := launchRegisters[name]
		return c.Resize(c.Query(q, dimension), emit.I32, false), ok
	}
	own := collective.LaneBit(c, emit.I32)
	lower := collective.LowerLanes(c, emit.I32)
	switch name {
	case "laneid":
		return collective.SubGroupLocalID(c), true
	case "warpid":
		return collective.SubGroupID(c), true
	case "warpsize", "WARP_SZ":
		return collective.FullSubGroupSize(c), true
	case "clock", "clock64", "globaltimer", "globaltimer_lo":
		return c.Mul(c.Tick(), c.Int(emit.I64, clockStep)), true
	case "clock_hi", "globaltimer_hi":
		return c.ShiftRight(c.Mul(c.Tick(), c.Int(emit.I64, clockStep)), 32, false), true
	case "nwarpid":
		return collective.SubGroupCount(c, code.EnqueuedLocalSize), true
	case "smid":
		return c.Int(emit.I32, 0), true
	case "nsmid":
		return c.Int(emit.I32, 1), true
	case "dynamic_smem_size":
		return c.Resize(c.Query(code.SharedMemSize, 0), emit.I32, false), true
	case "lanemask_eq":
		return own, true
	case "lanemask_lt":
		return lower, true
	case "lanemask_le":
		return c.Or(lower, own), true
	case "lanemask_ge":
		return c.Not(lower), true
	case "lanemask_gt":
		return c.Not(c.Or(lower, own)), true
	}
	return emit.Value{}, false
}
