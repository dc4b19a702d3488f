package parse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// readKernelInfo applies the attributes and metadata that mark and describe kernels.
func (p *parser) readKernelInfo() {
	for _, notes := range p.functions {
		for _, id := range notes.attrGroups {
			notes.attrs = append(notes.attrs, p.attrGroups[id]...)
		}
		for _, attr := range notes.attrs {
			p.applyAttribute(notes.fn, attr)
		}
		for _, a := range notes.attachments {
			if a.name != "dbg" {
				n := p.node(a.ref)
				p.applyProperty(notes.fn, a.name, n.fields)
				p.release(n)
			}
		}
	}
	p.readNamedMetadata()
}

func (p *parser) readNamedMetadata() {
	statesVersion := false
	for _, named := range p.namedNodes {
		switch named.name {
		case "llvm.ident", "llvm.dbg.cu":
			p.module.Compiled = true
		case "opencl.ocl.version":
			p.module.Compiled = true
			statesVersion = true
		case "spirv.Generator":
			p.module.SPIRV = true
		case "opencl.kernels":
			p.module.OpenCL = true
			p.eachAnnotation(named.ref, p.listedKernel)
		case "nvvm.annotations":
			p.eachAnnotation(named.ref, nvvmAnnotation)
		}
	}
	// HIP's device libraries bring an OpenCL version with them, so kernels have the last word.
	if statesVersion && !p.module.HasKernels() {
		p.module.OpenCL = true
	}
}

// eachAnnotation visits the tuples of a list that start with a function.
func (p *parser) eachAnnotation(list ref, visit func(*ir.Function, []field)) {
	entries := p.node(list)
	for _, entry := range entries.fields {
		n := p.node(entry.ref)
		if len(n.fields) > 0 {
			v := n.fields[0].value
			if c, ok := v.(*ir.Const); ok && c.Kind == ir.ConstExpr && len(c.Expr.Args) == 1 {
				v = c.Expr.Args[0]
			}
			if f, ok := p.resolveGlobal(v).(*ir.Function); ok {
				visit(f, n.fields[1:])
			}
		}
		p.release(n)
	}
	p.release(entries)
}

// listedKernel reads an entry of !opencl.kernels, whose properties are tuples that start with their name.
func (p *parser) listedKernel(f *ir.Function, properties []field) {
	f.Kernel = true
	for _, property := range properties {
		n := p.node(property.ref)
		if len(n.fields) > 0 {
			p.applyProperty(f, n.fields[0].text, n.fields[1:])
		}
		p.release(n)
	}
}

func nvvmAnnotation(f *ir.Function, pairs []field) {
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		key, value := pairs[0].text, pairs[1].integer()
		if key == "kernel" && value == 1 {
			f.Kernel = true
		}
		if strings.HasPrefix(key, "maxntid") {
			boundExtent(f, value)
		}
		if axis := slices.Index([]string{"reqntidx", "reqntidy", "reqntidz"}, key); axis >= 0 {
			requireExtent(f, axis, value)
		}
	}
}

func (p *parser) applyProperty(f *ir.Function, name string, values []field) {
	if name == "kernel_arg_addr_space" {
		p.module.OpenCL = true
	}
	for i := range values {
		value := &values[i]
		switch {
		case strings.HasPrefix(name, "kernel_arg_") && i < len(f.Params):
			p.setArgInfo(&f.Params[i].Info, name, value)
		case name == "reqd_work_group_size" && i < 3:
			requireExtent(f, i, value.integer())
		case name == "work_group_size_hint" && i < 3:
			f.Info.GroupSizeHint[i] = value.integer()
		case name == "intel_reqd_sub_group_size", name == "reqd_sub_group_size":
			f.Info.SubGroupSize = value.integer()
		case name == "vec_type_hint" && i == 1 && values[0].value != nil:
			f.Info.VectorTypeHint = hintName(values[0].value.Type(), value.integer() != 0)
		}
	}
}

func (p *parser) setArgInfo(info *ir.ArgInfo, name string, value *field) {
	switch text := unescape(value.text); name {
	case "kernel_arg_addr_space":
		info.AddrSpace = value.integer()
	case "kernel_arg_access_qual":
		info.Access = text
	case "kernel_arg_type":
		info.TypeName = text
	case "kernel_arg_base_type":
		info.BaseTypeName = text
		info.Record = p.recordBehind(text)
	case "kernel_arg_type_qual":
		info.TypeQualifiers = text
	case "kernel_arg_name":
		info.Name = text
	}
}

// recordBehind returns the type that "struct Cell*" or "Cell*" points to, or nil.
func (p *parser) recordBehind(pointer string) *ir.Type {
	name, isPointer := strings.CutSuffix(pointer, "*")
	if !isPointer {
		return nil
	}
	for _, tag := range [...]string{"struct", "union"} {
		if entry := p.named[tag+"."+strings.TrimPrefix(name, tag+" ")]; entry != nil && !entry.typ.Opaque {
			return entry.typ
		}
	}
	return nil
}

func hintName(t *ir.Type, signed bool) string {
	name := t.Scalar().ScalarName()
	if t.Scalar().Kind == ir.Int && !signed {
		name = "u" + name
	}
	if t.Kind == ir.Vector {
		name += strconv.FormatInt(t.Len, 10)
	}
	return name
}
