package describe_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/parse"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/program"
)

func load(t *testing.T, text string) *program.Program {
	t.Helper()
	m, err := parse.Module("test.ll", text)
	if err != nil {
		t.Fatal(err)
	}
	p, err := describe.Program(m)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestUnmarkedKernels(t *testing.T) {
	const text = "define void @k() { ret void }\ndefine internal void @h() { ret void }\ndefine i8 @g() { ret i8 0 }\ndeclare void @d()\n"
	if k, err := load(t, text).Kernel(""); err != nil || k.Name != "k" {
		t.Errorf("hand-written IR has kernel %v, %v", k, err)
	}
	if kernels := load(t, text+"!opencl.ocl.version = !{}").Kernels; len(kernels) != 0 {
		t.Errorf("an OpenCL library has %d kernels", len(kernels))
	}
}

func TestTargets(t *testing.T) {
	target := func(d program.Dialect, pointerBits, subGroupSize int) program.Target {
		return program.Target{Dialect: d, PointerBits: pointerBits, SubGroupSize: subGroupSize}
	}
	const (
		spir = "[private global constant local generic global]"
		gpu  = "[generic global global local constant private]"
		host = "[generic global constant local generic global]"
	)
	for _, c := range []struct {
		triple, function, spaces string
		want                     program.Target
	}{
		{"", "void @k()", spir, target(program.OpenCL, 64, 32)},
		{"spirv32v1.2-unknown-unknown", "void @k()", spir, target(program.OpenCL, 32, 32)},
		{"nvptx64-nvidia-cuda", "void @k()", gpu, target(program.CUDA, 64, 32)},
		{"amdgcn-amd-amdhsa", `void @k() "target-cpu"="gfx90a"`, gpu, target(program.HIP, 64, 64)},
		{"amdgcn-amd-amdhsa", `void @k() "target-cpu"="gfx1100"`, gpu, target(program.HIP, 64, 32)},
		{"amdgcn", `void @k() "target-cpu"="gfx1100" "target-features"="+wavefrontsize64"`, gpu, target(program.HIP, 64, 64)},
		{"amdgcn", "void @k() !kernel_arg_addr_space !{}", gpu, target(program.OpenCL, 64, 64)},
		{"x86_64-pc-linux-gnu", "void @k()", host, target(program.C, 64, 32)},
		{"x86_64-pc-linux-gnu", "spir_kernel void @k()", host, target(program.OpenCL, 64, 32)},
	} {
		p := load(t, fmt.Sprintf("target triple = %q\ndefine %s { ret void }", c.triple, c.function))
		var spaces []string
		for n := range 6 {
			spaces = append(spaces, describe.Space(p, n).String())
		}
		if p.Target != c.want || fmt.Sprint(spaces) != c.spaces {
			t.Errorf("%s, %s: got %+v %v", c.triple, c.function, p.Target, spaces)
		}
	}
}

func TestParamsWithoutDebugInformation(t *testing.T) {
	for text, want := range map[string]string{
		`%struct.Cell.1 = type { i8, float }
		define void @k(ptr addrspace(1) %in, ptr addrspace(3), ptr byval(%struct.Cell.1) %c, <3 x i16> %v, ptr addrspace(2) %unused) {
		  %slot = alloca ptr addrspace(1)
		  store ptr addrspace(1) %in, ptr %slot
		  %p = load ptr addrspace(1), ptr %slot
		  %q = getelementptr i8, ptr addrspace(1) %p, i64 8
		  %x = load double, ptr addrspace(1) %q
		  call void @h(ptr addrspace(3) %0)
		  ret void
		}
		define void @h(ptr addrspace(3) %p) { atomicrmw add ptr addrspace(3) %p, i64 1 monotonic  ret void }`: "[global double *in local long *arg1 Cell c short3 v constant void *unused]",

		`%opencl.image2d_array_wo_t = type opaque
		%opencl.sampler_t = type opaque
		%spirv.Image._void_2_0_0_0_0_0_2 = type opaque
		define void @k(%opencl.image2d_array_wo_t* %a, %opencl.sampler_t* %b, %spirv.Image._void_2_0_0_0_0_0_2* %c,
		  target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %d, target("spirv.Sampler") %e) { ret void }`: "[write_only image2d_array_t a sampler_t b read_write image3d_t c read_only image1d_buffer_t d sampler_t e]",

		`define void @k(ptr, ptr, i32, i32) !kernel_arg_addr_space !{i32 3, i32 1, i32 0, i32 0}
		  !kernel_arg_access_qual !{!"none", !"write_only", !"none", !"none"} !kernel_arg_name !{!"a", !"b", !"c", !"d"}
		  !kernel_arg_base_type !{!"uint __attribute__((ext_vector_type(4)))*", !"image1d_t", !"sampler_t", !"uint"}
		  !kernel_arg_type_qual !{!"const restrict", !"", !"", !""} { ret void }`: "[local const uint4 *a write_only image1d_t b sampler_t c uint d]",

		`target triple = "nvptx64"
		define ptx_kernel void @_Z1kIjEvPKT_Pyh(ptr %in, ptr %out, i8 %n) { ret void }`: "[const uint *in ulong *out uchar n]",
	} {
		if got := fmt.Sprint(load(t, text).Kernels[0].Params); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestVariablesWithoutDebugInformation(t *testing.T) {
	p := load(t, `
@k.tile.2 = internal addrspace(3) global [4 x [2 x float]] undef
@_ZZ4scanIiEvvE4sums = addrspace(3) global [8 x i32] undef
@table = addrspace(2) constant <2 x i8> zeroinitializer
@count = global i64 0`)
	var got []string
	for _, v := range p.Variables {
		got = append(got, fmt.Sprint(v.Place, " ", v.Space, " ", v.Type.Declare(v.Name), " ", v.Size))
	}
	want := []string{"test.ll:2:1 local float tile[4][2] 32", "test.ll:3:1 local int sums[8] 32",
		"test.ll:4:1 constant char2 table 2", "test.ll:5:1 global long count 8"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPlaces(t *testing.T) {
	dir := t.TempDir()
	header := filepath.Join(dir, "lib.h")
	if err := os.WriteFile(header, []byte("first"), 0o600); err != nil {
		t.Fatal(err)
	}
	p := load(t, `define void @k() !dbg !1 {
  fence seq_cst, !dbg !DILocation(line: 1, column: 4, scope: !2, inlinedAt: !3)
  br label %next
next:
  ret void, !dbg !DILocation(line: 0, scope: !1)
}
!1 = !DISubprogram(name: "k", line: 1, file: !DIFile(filename: "k.cl", directory: "/nowhere", source: "one\0Atwo\0A"))
!2 = !DISubprogram(name: "helper", file: !DIFile(filename: "lib.h", directory: "`+filepath.ToSlash(dir)+`"))
!3 = !DILocation(line: 2, column: 7, scope: !1)`)
	blocks := ir.Of(p.Kernels[0]).Blocks
	inlined := []string{header + ":1:4 helper first", "k.cl:2:7 k two"}
	for in, want := range map[*ir.Instr][]string{
		blocks[0].Instrs[0]: inlined,
		blocks[0].Instrs[1]: inlined,
		blocks[1].Instrs[0]: {"test.ll:5:3 k   ret void, !dbg !DILocation(line: 0, scope: !1)"},
		{Op: ir.Unreachable, Block: &ir.Block{Func: &ir.Function{Name: "built"}}}: {"built: unreachable built "},
	} {
		var got []string
		for _, place := range describe.Stack(p, in) {
			got = append(got, fmt.Sprint(place, " ", place.Function, " ", p.SourceLine(place)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is at %q, want %q", in, got, want)
		}
	}

}

func TestCompiledKernels(t *testing.T) {
	const (
		openCL = `typedef struct { char tag; float3 pos; } Cell;
kernel void k(global const Cell *cells, Cell one, local uint4 *scratch, write_only image2d_t image, sampler_t unused) {
  scratch[0].x = cells->tag + one.tag;
}`
		hip = `struct One { float *p; }; struct Small { short n; }; struct Pair { int a; double b; };
template <class T> __attribute__((global)) void k(const T *in, One one, Small small, Pair pair) {
  one.p[small.n] = *in + pair.b;
}
template __attribute__((global)) void k(const unsigned *, One, Small, Pair);`
	)
	for _, c := range []struct{ options, source, want string }{
		{"-x cl -cl-std=CL2.0 -target spir64", openCL,
			"k [global const Cell *cells Cell one local uint4 *scratch write_only image2d_t image sampler_t unused]"},
		{"-x hip --cuda-device-only -nogpuinc -nogpulib --offload-arch=gfx90a", hip,
			"k<unsigned int> [const unsigned int *in float *one Small small Pair pair]"},
	} {
		for _, compiler := range []string{"clang-14", "clang-22"} {
			for _, level := range []string{"-O0", "-O2"} {
				t.Run(fmt.Sprint(compiler, " ", level, " ", c.options[:6]), func(t *testing.T) {
					cmd := exec.Command(testenv.Tool(t, compiler), strings.Fields(c.options+" "+level+" -g -S -emit-llvm -o - -")...)
					cmd.Stdin = strings.NewReader(c.source)
					text, err := cmd.Output()
					if err != nil {
						t.Fatal(err)
					}
					p := load(t, string(text))
					k := p.Kernels[0]
					if got := fmt.Sprint(k.Name, " ", k.Params); got != c.want || k.Place.Line != 2 {
						t.Errorf("got  %s at %s\nwant %s", got, k.Place, c.want)
					}
					for _, in := range ir.Of(k).Blocks[0].Instrs {
						if stack := describe.Stack(p, in); len(stack) != 1 {
							t.Errorf("%s is at %v", in, stack)
						}
					}
				})
			}
		}
	}
}
