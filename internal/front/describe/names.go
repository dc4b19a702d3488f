package describe

import (
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// kernelBodyPrefix starts the function that holds an OpenCL kernel's body since clang 21; the
// kernel itself only calls it.
const kernelBodyPrefix = "__clang_ocl_kern_imp_"

// FunctionName returns a function's name in the source, without its parameters.
func FunctionName(f *ir.Function) string {
	name := demangled(withoutSerial(f.Name))
	if f.Scope != nil && f.Scope.Function != "" && !strings.ContainsAny(name, ":<") {
		name = f.Scope.Function
	}
	return strings.TrimPrefix(name, kernelBodyPrefix)
}

func demangled(symbol string) string {
	if !strings.HasPrefix(symbol, "_Z") {
		return symbol
	}
	symbol, _, _ = strings.Cut(symbol, ".") // a suffix that the optimiser or the linker added
	return demangle.Filter(symbol, demangle.NoParams, demangle.NoEnclosingParams, demangle.MaxLength(12))
}

// mangledArgs returns what a C++ function's symbol says of its parameters, in the form of
// kernel_arg metadata, or nil unless there is one entry for each parameter of the IR.
func mangledArgs(f *ir.Function) []ir.ArgInfo {
	if !strings.HasPrefix(f.Name, "_Z") {
		return nil
	}
	tree, _ := demangle.ToAST(f.Name)
	typed, ok := tree.(*demangle.Typed)
	if !ok {
		return nil
	}
	sig, ok := typed.Type.(*demangle.FunctionType)
	if !ok || len(sig.Args) != len(f.Params) {
		return nil
	}
	infos := make([]ir.ArgInfo, len(sig.Args))
	for i, arg := range sig.Args {
		info := &infos[i]
		if pointer, ok := arg.(*demangle.PointerType); ok {
			arg = pointer.Base
		}
		if qualified, ok := arg.(*demangle.TypeWithQualifiers); ok {
			arg = qualified.Base
			info.TypeQualifiers = demangle.ASTToString(qualified.Qualifiers)
		}
		// The name of any other type does not give its layout: CUDA's float3 is not OpenCL's.
		if builtin, ok := arg.(*demangle.BuiltinType); ok {
			info.TypeName = strings.Replace(builtin.Name, "long long", "long", 1)
		}
	}
	return infos
}

// variableName recovers a source name from a symbol: "tile" from "kernel.tile" or "_ZZ6kernelvE4tile".
func variableName(symbol string) string {
	if strings.HasPrefix(symbol, "_Z") {
		name := demangled(symbol)
		if i := strings.LastIndex(name, "::"); i >= 0 && strings.HasPrefix(symbol, "_ZZ") {
			return name[i+len("::"):]
		}
		return name
	}
	if strings.HasPrefix(symbol, ".") || strings.HasPrefix(symbol, "llvm.") {
		return symbol
	}
	name := withoutSerial(symbol)
	return name[strings.LastIndexByte(name, '.')+1:]
}

// withoutSerial drops the numbers that LLVM appends to keep names apart: "tile.1" is "tile".
func withoutSerial(name string) string {
	for {
		stem := strings.TrimRight(name, "0123456789")
		if stem == name || len(stem) < 2 || !strings.HasSuffix(stem, ".") {
			return name
		}
		name = stem[:len(stem)-1]
	}
}

// CallsOwnBody reports whether an instruction is a kernel's call of its own body, which is in no source.
func CallsOwnBody(in *ir.Instr) bool {
	if in.Op != ir.Call || in.Block == nil {
		return false
	}
	callee, ok := in.Args[0].(*ir.Function)
	if !ok {
		return false
	}
	kernel, isBody := strings.CutPrefix(callee.Name, kernelBodyPrefix)
	return isBody && kernel == in.Block.Func.Name
}
