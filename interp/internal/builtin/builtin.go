// Package builtin finds the functions that a program may call without defining them.
//
// A built-in is not run but expanded: its entry is called once for each call site, while the kernel
// is lowered, and builds the function's meaning from the operations of package emit. So each is
// written once for all types and widths, and gets its speed, its memory checks and its definedness
// from those operations.
//
// This package only chooses the dialect. The entries are in llvm, opencl, spirv, nvvm, libdevice,
// ptx, matrix, amdgcn and libc. Package call shows how to write one, and docs/builtins.md where it goes.
//
// Lowering itself handles the intrinsics that concern it: lifetime markers, memcpy, memmove,
// memset, stacksave, stackrestore and va_start, va_copy and va_end.
package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/amdgcn"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/image"
	"github.com/oclsim/oclsim/interp/internal/builtin/inlineasm"
	"github.com/oclsim/oclsim/interp/internal/builtin/libc"
	"github.com/oclsim/oclsim/interp/internal/builtin/libdevice"
	"github.com/oclsim/oclsim/interp/internal/builtin/llvm"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/matrix"
	"github.com/oclsim/oclsim/interp/internal/builtin/nvvm"
	"github.com/oclsim/oclsim/interp/internal/builtin/opencl"
	"github.com/oclsim/oclsim/interp/internal/builtin/printf"
	"github.com/oclsim/oclsim/interp/internal/builtin/random"
	"github.com/oclsim/oclsim/interp/internal/builtin/spirv"
	"github.com/oclsim/oclsim/program"
)

// Call is a call site that is being expanded.
type Call = call.Call

// Entry expands a call, and returns its result.
type Entry = call.Entry

// Lookup returns the entry for a symbol, or nil, and the name that reports give it.
func Lookup(symbol string, target program.Target) (entry Entry, name string) {
	signature := mangling.Decode(symbol)
	entry = find(signature, target)
	if entry == nil {
		return nil, signature.Name
	}
	return call.Checked(signature, entry), signature.Name
}

// prefixed lists the families whose names have a prefix of their own. The first that matches
// decides, and is given the rest of the name.
var prefixed = [...]struct {
	prefix string
	find   call.Finder
}{
	{"llvm.nvvm.", nvvm.Find},
	{"llvm.amdgcn.", amdgcn.Find},
	{"llvm.spv.", spirv.FindIntrinsic},
	{"llvm.", llvm.Find},
	{"__spirv_", spirv.Find},
	{"__nv_", libdevice.Find},
	{"__ocml_", amdgcn.FindOCML},
	{"__ockl_printf_", printf.FindMessageStep},
	{"__ockl_", amdgcn.FindOCKL},
	{"__oclsim_wave_", amdgcn.FindHeaderFunction},
	{"__oclsim_group_", collective.FindHeaderFunction},
	{"__oclsim_wmma_", matrix.FindHeaderFunction},
	{"__oclsim_image_", image.FindHeaderFunction},
	{"__oclsim_random_", random.Find},
	{"__oclsim_", nvvm.FindHeaderFunction},
}

func find(s mangling.Signature, target program.Target) Entry {
	if !s.Mangled {
		if entry := libc.Find(s.Name, target.Dialect); entry != nil {
			return entry
		}
	}
	if entry := call.First(s.Name, nvvm.FindRuntime, opencl.FindUnsupported); entry != nil {
		return entry
	}
	for _, family := range prefixed {
		if rest, ok := strings.CutPrefix(s.Name, family.prefix); ok {
			return family.find(rest)
		}
	}
	if s.Mangled {
		return opencl.Find(s.Name)
	}
	return opencl.FindUnmangled(s.Name)
}

// Assembly returns the entry for a piece of inline assembly. It refuses what it cannot run.
func Assembly(asm *ir.InlineAsm) Entry {
	return call.Checked(mangling.Signature{Name: "inline assembly"}, inlineasm.Entry(asm))
}

// Variable returns the entry that gives the whole value of one of SPIR-V's built-in variables, such
// as __spirv_BuiltInGlobalInvocationId, or nil for any other symbol. Its Call has no arguments, and
// the scalars of the variable's type as its Result.
func Variable(symbol string) Entry {
	name, ok := strings.CutPrefix(symbol, "__spirv_")
	if !ok {
		return nil
	}
	entry := spirv.FindVariable(name)
	if entry == nil {
		return nil
	}
	return call.Checked(mangling.Signature{Name: symbol}, entry)
}
