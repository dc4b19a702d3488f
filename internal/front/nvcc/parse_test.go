package nvcc_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/front/nvcc"
)

func parse(t *testing.T, d nvcc.Dialect, line string) (*nvcc.Command, error) {
	t.Helper()
	words, err := nvcc.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	return nvcc.Parse(d, words)
}

func TestCommandLines(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("more", []byte(`-I"my headers"`+"\n-lm"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("later", []byte("-lz"), 0o600); err != nil {
		t.Fatal(err)
	}
	words := strings.Fields
	for line, want := range map[string]nvcc.Command{
		"-dc a.cu b.cpp -o=a.o": {
			Phase: nvcc.Compile, Relocatable: true, Output: "a.o",
			Inputs: []nvcc.Input{{"a.cu", nvcc.CUDA}, {"b.cpp", nvcc.CXX}},
		},
		"a.cpp -x cu b.o libc.so.1": {
			Inputs: []nvcc.Input{{"a.cpp", nvcc.CUDA}, {"b.o", nvcc.Binary}, {"libc.so.1", nvcc.Binary}},
			Linker: words("libc.so.1"),
		},
		`-DA=1,B -D 'F(x,y)=x' '-DS="a,b"' '-DP=1\,2' -isystem=i -I j --include-path=k`: {
			Preprocessor: words(`-D A=1 -D B -D F(x,y)=x -D S="a,b" -D P=1,2 -isystem i -I j -I k`),
		},
		`-Xcompiler -Wall,-DX '-Xcompiler=,"-O2","-g"' -Xcompiler=-Wl,-rpath,r -O3 -O 2 -fPIC`: {
			Preprocessor: words("-D X"), Host: words("-Wall -O2 -g -O3 -O2"), Linker: words("-Wl,-rpath,r"), Forwarded: words("-fPIC"),
		},
		"-lcublas,m -lineinfo -L d -Xlinker -rpath,d -lib -l z": {
			Phase: nvcc.Archive, Linker: words("-lcublas -lm -Ld -Xlinker -rpath -Xlinker d -lz"),
		},
		"-Xptxas -v --threads 4 -t0 -Werror all-warnings -Werror -maxrregcount=64 -m64 --use_fast_math": {},
		"-MMD -MT x -MF x.d -MP -c -E": {
			Phase:        nvcc.Preprocess,
			Dependencies: nvcc.Dependencies{Wanted: true, NoSystem: true, Phony: true, File: "x.d", Targets: words("x")},
		},
		"-Xcompiler -L,d,-l,m --sysroot r": {Linker: words("-Ld -lm"), Forwarded: words("--sysroot=r")},
		"-optf more,later -ldl":            {Preprocessor: []string{"-I", "my headers"}, Linker: words("-lm -lz -ldl")},
		"--options-file more @more": {
			Preprocessor: []string{"-I", "my headers", "-I", "my headers"}, Linker: words("-lm -lm"),
		},
	} {
		got, err := parse(t, nvcc.NVCC, line)
		if diff := cmp.Diff(&want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", line, err, diff)
		}
	}
}

func TestHIPCCKeepsCommasAndTakesCXXForHIP(t *testing.T) {
	got, err := parse(t, nvcc.HIPCC, "a.cpp -DP=1,2 -x c++ b.cpp -fgpu-rdc")
	want := &nvcc.Command{
		Dialect: nvcc.HIPCC, Relocatable: true, Preprocessor: []string{"-D", "P=1,2"},
		Inputs: []nvcc.Input{{"a.cpp", nvcc.HIP}, {"b.cpp", nvcc.CXX}},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestOneArchitectureIsChosen(t *testing.T) {
	for line, want := range map[string]string{
		"":                             "sm_80 gfx90a",
		"-arch=native":                 "sm_80 gfx90a",
		"-arch compute_75":             "sm_75 gfx90a",
		"-arch=sm_89 -code=sm_90a":     "sm_89 gfx90a",
		"--offload-arch=gfx1030:xnack": "sm_80 gfx1030",
		"-gencode arch=compute_60,code=sm_60 --generate-code=arch=compute_70,code=[sm_75,sm_90]": "sm_75 gfx90a",
	} {
		command, err := parse(t, nvcc.NVCC, line)
		if err != nil {
			t.Fatal(err)
		}
		if got := command.CUDAArch() + " " + command.HIPArch(); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("self", []byte("@self"), 0o600); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"-ptx":                    "-ptx: oclsim does not produce PTX",
		"--cubin":                 "does not produce cubins",
		"-o":                      "-o needs a value",
		"-arch=volta":             `"volta" is not an architecture`,
		"-rdc=yes":                "neither true nor false",
		"-x fortran":              "not one of",
		"--default-stream=shared": "not one of",
		"@self":                   "name itself",
		"-optf absent":            "absent",
	} {
		if _, err := parse(t, nvcc.NVCC, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
