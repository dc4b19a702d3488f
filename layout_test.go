package oclsim_test

import (
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/oclsimtest"
)

func one[T any]() oclsim.Arg { return oclsim.In(make([]T, 1)) }

func TestLayouts(t *testing.T) {
	clangtest.Need(t)
	p := oclsimtest.Load(t, oclsim.String("k.cl", `
typedef struct { float3 pos; float mass; int cell_id; } Body;
typedef struct { int x, y; } Pair;
typedef struct { uint bits; union { int i; float f; }; short tail[100]; } Odd;
kernel void body(global Body *p) {}
kernel void pair(global Pair *p) {}
kernel void pair_value(Pair p) {}
kernel void odd(global Odd *p) {}
kernel void vec3(global float3 *p) {}
kernel void vec4(global float4 *p) {}
kernel void scalar(global float *p) {}
kernel void halves(global half *p) {}
kernel void raw(global void *p) {}`))
	type body struct {
		Pos    [4]float32
		Mass   float32
		CellID int32
		_      [8]byte
	}
	type packed struct {
		Pos    [3]float32
		Mass   float32
		CellID int32
	}
	type short struct {
		Pos    [3]float32
		_      float32
		Mass   float32
		CellID int32
	}
	type odd struct {
		Bits, Either uint32
		Tail         [100]int16
	}
	for _, test := range []struct {
		kernel string
		arg    oclsim.Arg
		want   string
	}{
		{"body", one[body](), ""},
		{"body", one[byte](), ""},
		{"body", one[packed](), "Go's has int32 CellID at offset 16, where the kernel's has float mass at offset 16"},
		{"body", one[short](), "Go's takes 24 bytes and the kernel's 32"},
		{"pair", one[struct{ A, B uint32 }](), ""},
		{"pair", one[int32](), ""},
		{"pair", one[struct{ Y, X int32 }](), "Go's has int32 Y at offset 0, and the kernel's at offset 4"},
		{"pair", one[struct{ X, Y int }](), "Go's has int X"},
		{"pair", one[struct{ X, _ int32 }](), "padding at offset 4"},
		{"pair", one[struct{ X, Y, Z int32 }](), "takes 12 bytes"},
		{"pair", one[struct{ X *int32 }](), "field X"},
		{"pair_value", oclsim.Value([2]int32{}), ""},
		{"pair_value", oclsim.Value(int32(1)), "ends after 4 bytes, before int y"},
		{"odd", one[odd](), ""},
		{"vec3", one[[4]float32](), ""},
		{"vec3", one[[3]float32](), "a 3-vector has room for 4"},
		{"vec3", one[float32](), "ends after 4 bytes"},
		{"vec4", one[float32](), ""},
		{"vec4", one[struct{ X, Y, Z, W float32 }](), ""},
		{"scalar", one[complex64](), ""},
		{"scalar", one[int32](), "Go's has int32"},
		{"halves", one[uint16](), ""},
		{"raw", one[body](), ""},
	} {
		_, err := p.Run(t.Context(), oclsim.Launch{Kernel: test.kernel, Global: oclsim.Size{1}}, test.arg)
		wantError(t, err, test.want)
	}
}
