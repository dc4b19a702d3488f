package parse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// sourceType decodes a type. Pointees wait for fillPointees, so a struct that points at itself
// is complete before a typedef or qualifier copies it.
func (d *debugReader) sourceType(r ref) *ir.SourceType {
	if !r.exists() {
		return &ir.SourceType{Name: "void"}
	}
	return once(d, d.types, r, func(n node) *ir.SourceType {
		t := &ir.SourceType{Kind: ir.SourceOpaque, Name: n.text("name"), Size: n.count("size") / 8}
		switch n.kind {
		case "DIBasicType":
			t.Kind = basicKind(n.text("encoding"), t)
			t.BFloat = t.Kind == ir.SourceFloat && t.Size == 2 && t.Name == "__bf16"
		case "DIDerivedType":
			d.derivedType(t, n)
		case "DICompositeType":
			d.compositeType(t, n)
		case "DISubroutineType":
			t.Name = "function"
		}
		return t
	})
}

func basicKind(encoding string, t *ir.SourceType) ir.SourceKind {
	if !slices.Contains([]int64{1, 2, 4, 8, 16}, t.Size) {
		return ir.SourceOpaque
	}
	switch encoding {
	case "DW_ATE_boolean":
		return ir.SourceBool
	case "DW_ATE_signed", "DW_ATE_signed_char":
		return ir.SourceSigned
	case "DW_ATE_unsigned", "DW_ATE_unsigned_char", "DW_ATE_UTF":
		return ir.SourceUnsigned
	case "DW_ATE_float":
		if t.Size >= 2 && t.Size <= 8 {
			return ir.SourceFloat
		}
	}
	return ir.SourceOpaque
}

func (d *debugReader) derivedType(t *ir.SourceType, n node) {
	tag, base := n.text("tag"), n.ref("baseType")
	switch tag {
	case "DW_TAG_pointer_type", "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type":
		if t.Size == 0 {
			t.Size = int64(d.module.Layout.PointerBits(0) / 8)
		}
		pointee := d.node(base)
		handle, isHandle := strings.CutPrefix(pointee.text("name"), "opencl_")
		if isHandle && pointee.hasFlag("DIFlagFwdDecl") { // an image, sampler or event
			t.Name = handle
		} else {
			t.Kind = ir.SourcePointer
			t.Name = ""
			t.Reference = tag != "DW_TAG_pointer_type"
			d.pointLater(t, base)
		}
		d.release(pointee)
		return
	case "DW_TAG_ptr_to_member_type":
		t.Name = "pointer to member"
		return
	}
	name := t.Name
	under := d.sourceType(base)
	*t = *under
	if t.Kind == ir.SourcePointer {
		d.pointLater(t, d.pointees[under])
	}
	if tag == "DW_TAG_typedef" && t.Kind != ir.SourcePointer && t.Kind != ir.SourceArray {
		t.Name = name
	}
	t.Const = t.Const || tag == "DW_TAG_const_type"
	t.Volatile = t.Volatile || tag == "DW_TAG_volatile_type"
}

func (d *debugReader) pointLater(t *ir.SourceType, pointee ref) {
	d.pointees[t] = pointee
	d.unfilled = append(d.unfilled, t)
}

func (d *debugReader) fillPointees() {
	for i := 0; i < len(d.unfilled); i++ {
		t := d.unfilled[i]
		t.Elem = d.sourceType(d.pointees[t])
		levels := 0
		for elem := t; elem != nil; elem = elem.Elem {
			levels++
			if levels > ir.MaxNesting {
				d.failAt(d.pointees[t].at, "a pointer's type is circular, or deeper than the limit of %d levels", ir.MaxNesting)
			}
		}
	}
}

func (d *debugReader) compositeType(t *ir.SourceType, n node) {
	switch tag := n.text("tag"); {
	case n.hasFlag("DIFlagFwdDecl"):
	case tag == "DW_TAG_array_type":
		d.arrayType(t, n)
	case tag == "DW_TAG_enumeration_type":
		d.enumerationType(t, n)
	default:
		t.Kind = ir.SourceStruct
		if tag == "DW_TAG_union_type" {
			t.Kind = ir.SourceUnion
		}
		d.eachElement(n, func(member node) { d.addMember(t, member) })
		t.RevealFloat(t.Name)
	}
}

func (d *debugReader) enumerationType(t *ir.SourceType, n node) {
	t.Kind = ir.SourceSigned
	if d.sourceType(n.ref("baseType")).Kind == ir.SourceUnsigned {
		t.Kind = ir.SourceUnsigned
	}
	t.Enumerators = map[int64]string{}
	d.eachElement(n, func(e node) {
		value, err := strconv.ParseInt(e.text("value"), 10, 64)
		if err != nil {
			unsigned, _ := strconv.ParseUint(e.text("value"), 10, 64)
			value = int64(unsigned)
		}
		if _, taken := t.Enumerators[value]; !taken {
			t.Enumerators[value] = e.text("name")
		}
	})
}

func (d *debugReader) eachElement(n node, visit func(node)) {
	list := d.node(n.ref("elements"))
	for _, entry := range list.fields {
		element := d.node(entry.ref)
		visit(element)
		d.release(element)
	}
	d.release(list)
}

func (d *debugReader) addMember(t *ir.SourceType, n node) {
	tag := n.text("tag")
	isMember := tag == "DW_TAG_member" || tag == "DW_TAG_inheritance"
	if !isMember || n.hasFlag("DIFlagStaticMember") || n.hasFlag("DIFlagVirtual") {
		return
	}
	offset := n.count("offset")
	f := ir.Field{Name: n.text("name"), Type: d.sourceType(n.ref("baseType")), Offset: offset / 8}
	if n.hasFlag("DIFlagBitField") {
		f.BitOffset, f.Bits = int(offset%8), int(n.count("size"))
	}
	t.Fields = append(t.Fields, f)
}

// arrayType decodes a vector, or an array with one level for each of its subranges.
func (d *debugReader) arrayType(t *ir.SourceType, n node) {
	var lengths []int64
	d.eachElement(n, func(subrange node) { lengths = append(lengths, subrange.count("count")) })
	if len(lengths) == 0 {
		lengths = []int64{0}
	}
	size := t.Size
	elem := d.sourceType(n.ref("baseType"))
	for _, length := range slices.Backward(lengths) {
		if elem.Size > 0 && length > ir.MaxTypeSize/elem.Size {
			length = 0
		}
		elem = &ir.SourceType{Kind: ir.SourceArray, Len: length, Elem: elem, Size: length * elem.Size}
	}
	*t = *elem
	if n.hasFlag("DIFlagVector") {
		t.Kind = ir.SourceVector
		t.Size = max(size, t.Size)
		if t.Size > size { // a vector of bool has a bit for each element
			*t = ir.SourceType{Kind: ir.SourceOpaque, Size: size}
		}
	}
}
