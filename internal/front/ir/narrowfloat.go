package ir

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/scalar"
)

// The structs in which CUDA, HIP and their libraries keep the bits of a 16-bit float as an integer.
var (
	halfWrappers   = []string{"__half", "Half", "half_t"}
	bfloatWrappers = []string{"__nv_bfloat16", "__hip_bfloat16", "hip_bfloat16", "BFloat16", "bfloat16_t"}
)

// Those that keep 8-bit floats: one, or two or four in a wider integer.
var float8Wrappers = map[string]scalar.Float8{
	"__nv_fp8_e4m3": scalar.E4M3, "__nv_fp8x2_e4m3": scalar.E4M3, "__nv_fp8x4_e4m3": scalar.E4M3,
	"__nv_fp8_e5m2": scalar.E5M2, "__nv_fp8x2_e5m2": scalar.E5M2, "__nv_fp8x4_e5m2": scalar.E5M2,
	"__hip_fp8_e4m3": scalar.E4M3, "Float8_e4m3fn": scalar.E4M3, "float_e4m3_t": scalar.E4M3,
	"__hip_fp8_e5m2": scalar.E5M2, "Float8_e5m2": scalar.E5M2, "float_e5m2_t": scalar.E5M2,
}

// RevealFloat gives the member of a struct that wraps a narrow float that float's type. The name
// is the struct's own, without namespaces.
func (t *SourceType) RevealFloat(name string) {
	switch {
	case float8Wrappers[name] != 0:
		t.retypeBits(float8Type(float8Wrappers[name], t.Size))
	case t.Size != 2:
	case slices.Contains(halfWrappers, name):
		t.retypeBits(&SourceType{Kind: SourceFloat, Name: "half", Size: 2})
	case slices.Contains(bfloatWrappers, name):
		t.retypeBits(&SourceType{Kind: SourceFloat, Name: "bfloat16", Size: 2, BFloat: true})
	}
}

func float8Type(format scalar.Float8, count int64) *SourceType {
	one := &SourceType{Kind: SourceUnsigned, Name: format.String(), Size: 1, float8: format}
	if count == 1 {
		return one
	}
	return &SourceType{Kind: SourceArray, Elem: one, Len: count, Size: count}
}

func (t *SourceType) retypeBits(float *SourceType) {
	t.Fields = slices.Clone(t.Fields)
	for i, f := range t.Fields {
		switch {
		case f.Bits > 0 || f.Type.Size != float.Size:
		case f.Type.Kind == SourceSigned || f.Type.Kind == SourceUnsigned:
			t.Fields[i].Type = float
		case f.Type.Kind == SourceUnion || f.Type.Kind == SourceStruct:
			inner := *f.Type
			inner.retypeBits(float)
			t.Fields[i].Type = &inner
		}
	}
}

// Float8Of returns the format of the float that a byte of some type holds, if any.
func Float8Of(t *SourceType) scalar.Float8 { return t.float8 }
