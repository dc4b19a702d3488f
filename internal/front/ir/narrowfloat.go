package ir

import "slices"

// The structs in which CUDA, HIP and their libraries keep the bits of a 16-bit float as an integer.
var (
	halfWrappers   = []string{"__half", "Half", "half_t"}
	bfloatWrappers = []string{"__nv_bfloat16", "__hip_bfloat16", "hip_bfloat16", "BFloat16", "bfloat16_t"}
)

// RevealFloat gives the member of a struct that wraps a 16-bit float that float's type. The name
// is the struct's own, without namespaces.
func (t *SourceType) RevealFloat(name string) {
	switch {
	case t.Size != 2:
	case slices.Contains(halfWrappers, name):
		t.retypeBits(&SourceType{Kind: SourceFloat, Name: "half", Size: 2})
	case slices.Contains(bfloatWrappers, name):
		t.retypeBits(&SourceType{Kind: SourceFloat, Name: "bfloat16", Size: 2, BFloat: true})
	}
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
