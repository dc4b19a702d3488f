package describe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// params describes a kernel's parameters. It believes debug information first, then kernel_arg
// metadata or a mangled name, then the IR's types.
func params(k *program.Kernel) (all []*program.Param) {
	f := ir.Of(k)
	accessed := sync.OnceValue(func() []*ir.Type { return accessedTypes(f) })
	mangled := sync.OnceValue(func() []ir.ArgInfo { return mangledArgs(f) })
	for i, param := range f.Params {
		arg := *param
		if arg.Var == nil && arg.Info.TypeName == "" && mangled() != nil {
			arg.Info.TypeName = mangled()[i].TypeName
			arg.Info.TypeQualifiers = mangled()[i].TypeQualifiers
		}
		all = append(all, newParam(k, &arg, i, func() *ir.Type { return accessed()[i] }))
	}
	return all
}

// newParam calls accessed, for the type that the body uses the pointee as, only if nothing else tells.
func newParam(k *program.Kernel, arg *ir.Param, index int, accessed func() *ir.Type) *program.Param {
	p := k.Program
	param := &program.Param{Name: paramName(arg, index), Index: index, Place: variablePlace(p, arg.Var, k.Place)}
	if describeHandle(p, param, arg) {
		return param
	}
	// HIP passes a struct of one pointer as that pointer, which is then best given a buffer.
	if arg.ByVal != nil || arg.ByRef != nil || arg.Typ.Kind != ir.Pointer || pointsToFunction(declaredType(arg)) {
		param.Type = valueType(p, arg)
		return param
	}
	param.Space = pointeeSpace(p, arg)
	param.Kind = program.BufferParam
	if param.Space == memory.Local {
		param.Kind = program.LocalParam
	}
	param.Unqualified = p.Target.Dialect != program.OpenCL

	pointee := *pointeeType(p, arg, accessed)
	qualifiers := strings.Fields(arg.Info.TypeQualifiers)
	if slices.Contains(qualifiers, "const") && param.Space != memory.Constant {
		pointee.Const = true
	}
	if slices.Contains(qualifiers, "volatile") {
		pointee.Volatile = true
	}
	param.Type = &pointee
	return param
}

func pointsToFunction(t *program.Type) bool {
	return t != nil && t.Kind == program.PointerType && t.Elem != nil && t.Elem.Kind == program.OpaqueType && t.Elem.Name == "function"
}

// declaredType returns a parameter's type in the debug information, or nil.
func declaredType(arg *ir.Param) *program.Type {
	if arg.Var == nil {
		return nil
	}
	return arg.Var.Type
}

// valueType returns the best type for a value parameter that has the size of what is passed.
func valueType(p *program.Program, arg *ir.Param) *program.Type {
	passed := cmp.Or(arg.ByVal, arg.ByRef, arg.Typ)
	size := ir.Of(p).Layout.Size(passed)
	if declared := declaredType(arg); declared != nil && declared.Size == size {
		return declared
	}
	if named := namedType(p, arg.Info, passed); named.Size == size {
		return named
	}
	return Type(p, passed)
}

func pointeeSpace(p *program.Program, arg *ir.Param) memory.Space {
	space := Space(p, arg.Typ.AddrSpace)
	if arg.Info.AddrSpace != 0 { // metadata has SPIR's numbers on every target
		space = spaceOf(ir.SPIR, arg.Info.AddrSpace)
	}
	if space == memory.Private || space == memory.Generic {
		return memory.Global
	}
	return space
}

func pointeeType(p *program.Program, arg *ir.Param, accessed func() *ir.Type) *program.Type {
	declared := declaredType(arg)
	for declared != nil && declared.Kind == program.StructType && len(declared.Fields) == 1 {
		declared = declared.Fields[0].Type
	}
	if declared != nil && declared.Kind == program.PointerType && declared.Elem != nil {
		return declared.Elem
	}
	elem := cmp.Or(arg.Typ.Elem, arg.SRet, arg.Info.Record)
	if elem == nil && BuiltinType(baseTypeName(arg.Info)) == nil {
		elem = accessed()
	}
	return namedType(p, arg.Info, elem)
}

func paramName(arg *ir.Param, index int) string {
	switch {
	case arg.Var != nil && arg.Var.Name != "":
		return arg.Var.Name
	case arg.Info.Name != "":
		return arg.Info.Name
	case strings.Trim(arg.Name, "0123456789") != "":
		return strings.TrimSuffix(arg.Name, ".coerce")
	}
	return "arg" + strconv.Itoa(index)
}

// baseTypeName returns the metadata's name for a parameter's value or pointee, less typedefs.
func baseTypeName(info ir.ArgInfo) string {
	name := strings.TrimSuffix(cmp.Or(info.BaseTypeName, info.TypeName), "*")
	if inner, ok := strings.CutPrefix(name, "_Atomic("); ok {
		return strings.TrimSuffix(inner, ")")
	}
	return strings.TrimSpace(name)
}

// namedType returns the type that metadata names; t is the same type in the IR, or nil if unknown.
func namedType(p *program.Program, info ir.ArgInfo, t *ir.Type) *program.Type {
	base := baseTypeName(info)
	if element, known := tritonScalars[base]; known && p.Target.Dialect == program.Triton {
		element.Name = base
		return &element
	}
	if builtin := BuiltinType(base); builtin != nil {
		return builtin
	}
	if base == "" {
		return Type(p, t)
	}
	if base == "void" {
		return Type(p, nil)
	}
	named := *Type(p, t)
	// Any other type is only that of the member which optimised code accesses first.
	if t == nil || t.Kind == ir.Struct || strings.HasPrefix(base, "enum ") {
		named.Name = strings.TrimSuffix(cmp.Or(info.TypeName, base), "*")
	}
	return &named
}
