package mangling

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

func TestDecodeFollowsSubstitutions(t *testing.T) {
	float4, order := Param{Type: emit.F32, Width: 4}, Param{Named: "memory_order", Width: 1}
	to := func(p Param, space memory.Space) Param {
		p.Pointer = true
		p.Space = space
		return p
	}
	integer := Param{Type: emit.I32, Width: 1}
	for symbol, want := range map[string][]Param{
		"_Z3fooPU3AS1KfDv4_fS1_":                     {to(Param{Type: emit.F32, Width: 1}, memory.Global), float4, float4},
		"_Z3fooPU3AS3Dv4_fPU3AS1KS_":                 {to(float4, memory.Local), to(float4, memory.Global)},
		"_Z3fooPU7CLlocalDv4_fS1_":                   {to(float4, memory.Local), to(float4, memory.Local)},
		"_Z3fooDv16_hDh":                             {{Type: emit.I8, Unsigned: true, Width: 16}, {Type: emit.F16, Width: 1}},
		"_Z3fooPU3AS4VU7_AtomiciPi12memory_orderS4_": {to(integer, memory.Generic), to(integer, memory.Private), order, order},
		"_Z3fooN5__spv5Scope4FlagES1_":               {{Named: "Flag"}, {Named: "Flag"}},
		"_Z3foov":                                    nil,
		"_Z3fooiS9_":                                 {integer},
		"_Z3foo" + strings.Repeat("P", 1000):         nil,
	} {
		if diff := cmp.Diff(Signature{Name: "foo", Mangled: true, Params: want}, Decode(symbol)); diff != "" {
			t.Errorf("%.60s: %s", symbol, diff)
		}
	}
}

func TestImageTypes(t *testing.T) {
	for named, want := range map[string]ImageType{
		"ocl_image2d_array_depth_wo": {memory.Image2DArray, true, memory.WriteOnly},
		"ocl_image1d_buffer_ro":      {memory.Image1DBuffer, false, memory.ReadOnly},
		"ocl_image1darray":           {memory.Image1DArray, false, memory.ReadWrite},
		"ocl_sampler":                {},
	} {
		if got, ok := (Param{Named: named}).Image(); got != want || ok != (named != "ocl_sampler") {
			t.Errorf("%s: got %v, %v", named, got, ok)
		}
	}
}

func TestIntrinsicNames(t *testing.T) {
	for name, want := range map[string]string{
		"uadd.with.overflow.v4i32": "uadd.with.overflow", "convert.to.fp16.f32": "convert.to.fp16", "sin.bf16": "sin",
		"ptr.annotation.p0s_struct.nodes": "ptr.annotation", "exp2.f32": "exp2", "trap": "trap", "vector.interleave2.v8i8": "vector.interleave2",
	} {
		if got := WithoutTypeSuffixes(name); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
