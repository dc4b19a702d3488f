// Package ptx is the one description of NVIDIA's operations: inline assembly is parsed into it, and
// NVVM's intrinsics and libdevice's are translated to it by name.
//
// An instruction such as "add.rz.sat.f32" is an opcode, modifiers and types. Its operation takes
// the modifiers that it understands, and one that is left over refuses the instruction, so none is
// ever ignored by accident. To add an opcode, give it a case in one of findOperation's families.
//
// The reference is NVIDIA's "Parallel Thread Execution ISA"; testdata/gpu holds a GPU's results.
package ptx

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// An operation expands an instruction, and returns what its destinations get.
type operation func(c *call.Call, in *instruction) []emit.Value

func findOperation(opcode string) operation {
	families := [...]func(string) operation{
		findArithmetic, findBitwise, findConversion, findComparison, findMatrix, findMemory, findCollective, findAsync,
	}
	for _, find := range families {
		if op := find(opcode); op != nil {
			return op
		}
	}
	return nil
}

// single is the operation of an instruction with one result.
func single(f func(c *call.Call, in *instruction) emit.Value) operation {
	return func(c *call.Call, in *instruction) []emit.Value { return []emit.Value{f(c, in)} }
}

// IsArithmetic reports whether an opcode is that of an arithmetic or bitwise instruction.
func IsArithmetic(opcode string) bool {
	return findArithmetic(opcode) != nil || findBitwise(opcode) != nil
}

// Expand expands one instruction, and returns what its destinations get.
func Expand(c *call.Call, text string, sources ...emit.Value) []emit.Value {
	in := parseInstruction(c, text)
	in.sources = sources
	return in.expand()
}

// Function returns the entry of a function that is one instruction, on its arguments in order.
func Function(text string) call.Entry {
	return func(c *call.Call) []emit.Value { return Results(c, Expand(c, text, Registers(c)...)) }
}

// HighWordFirst is Function where the first two arguments are the high and the low word of a value,
// which PTX takes the other way round.
func HighWordFirst(text string) call.Entry {
	return func(c *call.Call) []emit.Value {
		high, low := c.Arg(0), c.Arg(1)
		args := append([][]emit.Value{low, high}, c.Args[2:]...)
		return Function(text)(c.WithArgs(args...))
	}
}

// Move is the entry of a function that returns its argument's bits.
func Move(c *call.Call) []emit.Value { return Results(c, Registers(c)) }
