package describe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// newParam believes debug information first, then kernel_arg metadata or a mangled name, then the IR's types.
func newParam(p *program.Program, k *program.Kernel, arg *ir.Param, index int, accessed func() []*ir.Type) *program.Param {
	param := &program.Param{Name: paramName(arg, index), Index: index, Place: variablePlace(p, arg.Var, k.Place)}
	var declared *program.Type
	if arg.Var != nil {
		declared = arg.Var.Type
	}
	if describeHandle(p, param, arg, declared) {
		return param
	}
	value := cmp.Or(arg.ByVal, arg.ByRef, arg.Typ)
	// HIP passes a struct of one pointer as that pointer, which is then best given a buffer.
	if arg.ByVal != nil || arg.ByRef != nil || value.Kind != ir.Pointer {
		param.Type = declared
		if declared == nil || declared.Size != ir.Of(p).Layout.Size(value) {
			param.Type = namedType(p, arg.Info, value)
			if param.Type.Size != ir.Of(p).Layout.Size(value) {
				param.Type = Type(p, value)
			}
		}
		return param
	}

	param.Kind, param.Space = program.BufferParam, Space(p, arg.Typ.AddrSpace)
	param.Unqualified = p.Target.Dialect != program.OpenCL
	if arg.Info.AddrSpace != 0 {
		param.Space = spaceOf(ir.SPIR, arg.Info.AddrSpace)
	}
	switch param.Space {
	case memory.Local:
		param.Kind = program.LocalParam
	case memory.Private, memory.Generic:
		param.Space = memory.Global
	}
	for declared != nil && declared.Kind == ir.SourceStruct && len(declared.Fields) == 1 {
		declared = declared.Fields[0].Type
	}
	var pointee program.Type
	if declared != nil && declared.Kind == ir.SourcePointer && declared.Elem != nil {
		pointee = *declared.Elem
	} else {
		elem := cmp.Or(arg.Typ.Elem, arg.SRet, arg.Info.Record)
		if elem == nil && BuiltinType(baseTypeName(arg.Info)) == nil {
			elem = accessed()[index]
		}
		pointee = *namedType(p, arg.Info, elem)
	}
	qualifiers := strings.Fields(arg.Info.TypeQualifiers)
	pointee.Const = pointee.Const || slices.Contains(qualifiers, "const") && param.Space != memory.Constant
	pointee.Volatile = pointee.Volatile || slices.Contains(qualifiers, "volatile")
	param.Type = &pointee
	return param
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
