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
	"runtime"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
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
	// Signature is what Symbol says of the callee. The entries that Lookup returns fill it in.
	Signature
}

// Entry expands a call, and returns its result.
type Entry func(*Call) []emit.Value

// Lookup returns the entry for a symbol, or nil, and the name that reports give it.
func Lookup(symbol string, target program.Target) (entry Entry, name string) {
	signature := decode(symbol)
	if entry = find(signature, target); entry == nil {
		return nil, signature.Name
	}
	return checked(signature, entry), signature.Name
}

func find(s Signature, target program.Target) Entry {
	if entry := gpuFunction(s, target); entry != nil {
		return entry
	}
	if name, ok := strings.CutPrefix(s.Name, "llvm."); ok {
		return intrinsic(name)
	}
	if entry := unsupportedFunction(s.Name); entry != nil {
		return entry
	}
	if name, ok := strings.CutPrefix(s.Name, "__spirv_"); ok {
		return spirvFunction(name)
	}
	if s.Mangled {
		return openCLFunction(s.Name)
	}
	return plainFunction(s.Name)
}

// openCLFunction finds an OpenCL C function by its name in the source.
func openCLFunction(name string) Entry {
	return firstEntry(name, plainFunction, integerFunction, commonFunction, geometricFunction, relationalFunction,
		convertFunction, vectorFunction, atomicFunction, asyncFunction, collectiveFunction)
}

// plainFunction finds a function that needs no mangled name to say what it does.
func plainFunction(name string) Entry {
	return firstEntry(name, workItemFunction, barrierFunction, genericFunction, mathFunction, printFunction, imageFunction)
}

// firstEntry asks each family in turn for a name.
func firstEntry(name string, families ...func(string) Entry) Entry {
	for _, family := range families {
		if entry := family(name); entry != nil {
			return entry
		}
	}
	return nil
}

// Assembly returns the entry for a piece of inline assembly. It refuses what it cannot run.
func Assembly(asm *ir.InlineAsm, _ program.Target) Entry {
	return checked(Signature{Name: "inline assembly"}, inlineAssembly(asm))
}

// checked gives an entry its signature, and refuses calls whose types do not fit. Anyone can
// declare a built-in's name with other types, so entries may index Args freely: a missing argument,
// an operand that the builder rejects and a result of the wrong type all end here.
func checked(signature Signature, entry Entry) Entry {
	return func(c *Call) []emit.Value {
		defer func() {
			switch fault := recover().(type) {
			case nil:
			case runtime.Error, string:
				c.misfit()
			default:
				panic(fault)
			}
		}()
		c.Signature = signature
		for i, p := range signature.Params { // a CPU's calling convention may pass a float2 as a double
			c.fits(p.Pointer || p.Width <= 1 || len(c.Args[i]) > 1 || c.Args[i][0].Type.Bits != p.Width*p.Type.Bits)
		}
		result := entry(c)
		c.fits(len(result) == len(c.Result))
		for i, v := range result {
			got, want := v.Type, c.Result[i]
			c.fits(v.Valid() && got.Kind == want.Kind && (got.Bits == want.Bits || got.Kind == emit.Pointer))
			result[i].Type = want
		}
		return result
	}
}
