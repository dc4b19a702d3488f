package load_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/program"
)

func files(t *testing.T, namesAndTexts ...string) (*program.Program, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	var paths []string
	for i := 0; i < len(namesAndTexts); i += 2 {
		paths = append(paths, namesAndTexts[i])
		if err := os.MkdirAll(filepath.Dir(paths[i/2]), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(paths[i/2], []byte(namesAndTexts[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return load.Files(t.Context(), paths, load.Options{})
}

func TestIRNeedsNoCompiler(t *testing.T) {
	t.Setenv("OCLSIM_CLANG", "no-such-compiler")
	p, err := files(t, "K.LL", "define spir_kernel void @k() {\n  ret void\n}\n")
	if err != nil || len(p.Kernels) != 1 {
		t.Fatal(p, err)
	}
	for name, want := range map[string]string{"k.cl": "OCLSIM_CLANG=no-such-compiler", "k.txt": ".cl, .cu", "k.bc": "not LLVM bitcode", "k.spv": "SPIR-V"} {
		if _, err := files(t, name, "text"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestCTakesTheTargetOfKernels(t *testing.T) {
	clangtest.Need(t)
	const library = "int twice(int x) { return 2 * x; }"
	for _, test := range []struct {
		files []string
		want  program.Dialect
	}{
		{nil, program.C},
		{[]string{"k.cl", "int twice(int); kernel void k(global int *p) { *p = twice(1); }"}, program.OpenCL},
		{[]string{"k.cu", `extern "C" __device__ int twice(int); __global__ void k(int *p) { *p = twice(1); }`}, program.CUDA},
		{[]string{"k.hip", `extern "C" __device__ int twice(int); __global__ void k(int *p) { *p = twice(1); }`}, program.HIP},
	} {
		p, err := files(t, append([]string{"library.c", library}, test.files...)...)
		if err != nil {
			t.Fatal(err)
		}
		if p.Target.Dialect != test.want {
			t.Errorf("with %.1q: dialect %d", test.files, p.Target.Dialect)
		}
		for _, f := range ir.Of(p).Functions {
			if f.Name == "twice" && (f.IsDeclaration() || f.Optimized) {
				t.Errorf("with %.1q: twice is undefined or counts as optimised", test.files)
			}
		}
	}
}

func TestPlacesNameFilesAsGiven(t *testing.T) {
	clangtest.Need(t)
	for _, name := range []string{"odd 'dir'/a=b#ü.cl", "-k.cl", filepath.Join(t.TempDir(), "k.cl")} {
		p, err := files(t, name, "\ufeff// saved on Windows\r\nkernel void k() {}")
		if err != nil {
			t.Fatal(err)
		}
		if place := p.Kernels[0].Place; filepath.Clean(place.File) != filepath.Clean(name) || place.Line != 2 {
			t.Errorf("%s: the kernel is at %v", name, place)
		}
	}
}

func TestSourceSurvivesInItsIR(t *testing.T) {
	clangtest.Need(t)
	const text = "kernel void k() { /* \"é\" \\ */ }\n"
	unit, err := load.Module(t.Context(), load.Source{Name: "<program 1>", Text: []byte(text), Language: load.OpenCL}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := load.Sources(t.Context(), []load.Source{{Name: "binary", Text: []byte(unit.IR), Language: load.IR}}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if file := ir.Of(p.Kernels[0]).Scope.File; file.Name != "<program 1>" || file.Source != text {
		t.Errorf("got %+v", file)
	}
}
