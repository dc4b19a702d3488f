// Package builtin describes the functions that a program may call without defining them: LLVM's
// intrinsics, and the libraries of OpenCL, SPIR-V, NVVM and AMDGCN.
//
// An entry is not run but expanded: it is called once for each call site, while the kernel is
// lowered, and builds the function's meaning from the operations of package emit. So each built-in
// is written once for all types and widths, and gets its speed, its memory checks and its
// definedness from those operations. An entry that cannot be run calls emit.Refuse.
//
// Lowering itself handles the intrinsics that concern it: lifetime markers, memcpy, memmove,
// memset, stacksave, stackrestore and va_start, va_copy and va_end.
package builtin

import (
	"github.com/oclsim/oclsim/internal/ir"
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
}

// Entry expands a call, and returns its result.
type Entry func(*Call) []emit.Value

// Lookup returns the entry for a symbol, or nil, and the name that reports give it.
func Lookup(symbol string, target program.Target) (entry Entry, name string) {
	return nil, symbol
}

// Assembly returns the entry for a piece of inline assembly, or nil.
func Assembly(asm *ir.InlineAsm, target program.Target) Entry {
	return nil
}
