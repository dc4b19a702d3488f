package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
)

// String returns the parameter's declaration: "global const float *in".
func (p *Param) String() string {
	switch p.Kind {
	case BufferParam, LocalParam:
		declaration := (&Type{Kind: ir.SourcePointer, Elem: p.Type}).Declare(p.Name)
		if p.unqualified {
			return declaration
		}
		return p.Space.String() + " " + declaration
	case ImageParam:
		return accessNames[p.Mode] + " " + p.Type.Declare(p.Name)
	}
	return p.Type.Declare(p.Name)
}

var accessNames = [...]string{memory.ReadWrite: "read_write", memory.ReadOnly: "read_only", memory.WriteOnly: "write_only"}

// newParam believes debug information first, then kernel_arg metadata or a mangled name, then the IR's types.
func (p *Program) newParam(k *Kernel, arg *ir.Param, index int, accessed func() []*ir.Type) *Param {
	param := &Param{Name: paramName(arg, index), Index: index, Place: p.variablePlace(arg.Var, k.Place)}
	var declared *Type
	if arg.Var != nil {
		declared = arg.Var.Type
	}
	if p.describeHandle(param, arg, declared) {
		return param
	}
	value := cmp.Or(arg.ByVal, arg.ByRef, arg.Typ)
	// HIP passes a struct of one pointer as that pointer, which is then best given a buffer.
	if arg.ByVal != nil || arg.ByRef != nil || value.Kind != ir.Pointer {
		param.Type = declared
		if declared == nil || declared.Size != p.Module.Layout.Size(value) {
			param.Type = p.namedType(arg.Info, value)
			if param.Type.Size != p.Module.Layout.Size(value) {
				param.Type = p.TypeOf(value)
			}
		}
		return param
	}

	param.Kind, param.Space = BufferParam, p.Space(arg.Typ.AddrSpace)
	param.unqualified = p.Target.Dialect != OpenCL
	if arg.Info.AddrSpace != 0 {
		param.Space = spaceOf(ir.SPIR, arg.Info.AddrSpace)
	}
	switch param.Space {
	case memory.Local:
		param.Kind = LocalParam
	case memory.Private, memory.Generic:
		param.Space = memory.Global
	}
	for declared != nil && declared.Kind == ir.SourceStruct && len(declared.Fields) == 1 {
		declared = declared.Fields[0].Type
	}
	var pointee Type
	if declared != nil && declared.Kind == ir.SourcePointer && declared.Elem != nil {
		pointee = *declared.Elem
	} else {
		elem := cmp.Or(arg.Typ.Elem, arg.SRet, arg.Info.Record)
		if elem == nil && p.BuiltinType(baseTypeName(arg.Info)) == nil {
			elem = accessed()[index]
		}
		pointee = *p.namedType(arg.Info, elem)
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
func (p *Program) namedType(info ir.ArgInfo, t *ir.Type) *Type {
	base := baseTypeName(info)
	if builtin := p.BuiltinType(base); builtin != nil {
		return builtin
	}
	if base == "" {
		return p.TypeOf(t)
	}
	if base == "void" {
		return p.TypeOf(nil)
	}
	named := *p.TypeOf(t)
	// Any other type is only that of the member which optimised code accesses first.
	if t == nil || t.Kind == ir.Struct || strings.HasPrefix(base, "enum ") {
		named.Name = strings.TrimSuffix(cmp.Or(info.TypeName, base), "*")
	}
	return &named
}
