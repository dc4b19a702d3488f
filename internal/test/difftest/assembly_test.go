package difftest

import (
	"fmt"
	"strings"
	"testing"
)

// assemblyKernel gives inline PTX two outputs, and then an integer, a pointer and a float.
const assemblyKernel = `target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k(ptr %%out, i32 %%n, float %%x) {
  %%both = call { i32, float } asm sideeffect "%s", "=r,=f,r,l,f"(i32 %%n, ptr %%out, float %%x)
  store { i32, float } %%both, ptr %%out
  ret void
}`

var assemblySeeds = []string{
	"mad.lo.s32 $0, $2, $2, 0x10; fma.rn.ftz.f32 $1, $4, $4, 0f3F800000;",
	"{ .reg .pred p; .reg .b32 t<2>; mov.u32 t0, 0; again: add.u32 t0, t0, 1; setp.lt.u32 p, t0, $2; @p bra again; mov.b32 $0, t0; } mov.f32 $1, $4;",
	"ld.global.v2.b32 {$0, $1}, [$3+8]; atom.relaxed.gpu.add.u32 $0, [$3], (1 << 3) - 1; fence.acq_rel.gpu;",
	"{ .reg .pred p; shfl.sync.down.b32 $0|p, $2, 1, 31, -1; selp.f32 $1, $4, 1.5, p; } bar.sync 0;",
	"{ .reg .b16 a, b; cvt.rn.f16.f32 a, $4; mov.b32 $0, {a, a}; cvt.f32.f16 $1, a; } prmt.b32 $0, $0, %laneid, 0x3210;",
	"{ .reg .b32 z; mov.b32 z, 0; .reg .f32 d<3>; mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {$1, d0, d1, d2}, {z, z}, {z}, {$4, $4, $4, $4}; } bfe.u32 $0, $2, 1, 4;",
}

func runAssembly(t *testing.T, text string) (launched int) {
	var escaped strings.Builder
	for _, c := range []byte(text) {
		fmt.Fprintf(&escaped, `\%02x`, c)
	}
	return runAnything(t, fmt.Sprintf(assemblyKernel, &escaped))
}

func FuzzAssembly(f *testing.F) {
	for _, text := range assemblySeeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { runAssembly(t, text) })
}

func TestAssemblySeedsRun(t *testing.T) {
	for _, text := range assemblySeeds {
		if runAssembly(t, text) != 1 {
			t.Errorf("%q was refused", text)
		}
	}
}
