package ir

import "testing"

func TestLayout(t *testing.T) {
	float := &Type{Kind: Float, Bits: 32}
	float3 := &Type{Kind: Vector, Len: 3, Elem: float}
	mixed := []*Type{IntType(8), IntType(64), IntType(16)}
	spir, amdgcn := DefaultLayout(""), DefaultLayout("amdgcn-amd-amdhsa")
	for _, c := range []struct {
		spec               string
		t                  *Type
		store, size, align int64
	}{
		{"", IntType(64), 8, 8, 4},
		{spir, IntType(64), 8, 8, 8},
		{spir, IntType(1), 1, 1, 1},
		{spir, IntType(24), 3, 4, 4},
		{spir, IntType(128), 16, 16, 8},
		{"e-i64:64-i128:128", IntType(65), 9, 16, 16},
		{spir, float3, 12, 16, 16},
		{"e-v96:32", float3, 12, 12, 4},
		{spir, &Type{Kind: Vector, Len: 12, Elem: IntType(1)}, 2, 2, 2},
		{spir, &Type{Kind: Array, Len: 5, Elem: float3}, 80, 80, 16},
		{spir, &Type{Kind: Struct, Fields: mixed}, 24, 24, 8},
		{"", &Type{Kind: Struct, Fields: mixed}, 16, 16, 4},
		{spir, &Type{Kind: Struct, Fields: mixed, Packed: true}, 11, 11, 1},
		{spir, &Type{Kind: Struct}, 0, 0, 1},
		{amdgcn, &Type{Kind: Pointer, AddrSpace: 3}, 4, 4, 4},
		{amdgcn, &Type{Kind: Pointer, AddrSpace: 1}, 8, 8, 8},
		{"e-p:32:32", &Type{Kind: TargetExt, Name: "spirv.Image"}, 4, 4, 4},
		{"e-m:e-p7:160:256:256:32-n32:64-S32-ni:7:8", &Type{Kind: Pointer, AddrSpace: 7}, 20, 32, 32},
	} {
		l, err := ParseLayout(c.spec)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := [3]int64{l.StoreSize(c.t), l.Size(c.t), l.Align(c.t)}, [3]int64{c.store, c.size, c.align}; got != want {
			t.Errorf("%s in %q: store size, size and alignment are %v, want %v", c.t, c.spec, got, want)
		}
	}
	for _, spec := range []string{"E", "i32", "i32:24", "p:0:8", "p:x:8"} {
		if _, err := ParseLayout(spec); err == nil {
			t.Errorf("ParseLayout(%q) succeeded", spec)
		}
	}
}
