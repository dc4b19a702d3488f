package clang_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/program"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func compile(t *testing.T, u clang.Unit) string {
	t.Helper()
	out, err := clang.Compile(t.Context(), u)
	if err != nil {
		t.Fatal(err)
	}
	return out.IR
}

func inMemory(text, options string) clang.Unit {
	return clang.Unit{Name: "k.cl", Text: []byte(text), InMemory: true, Options: options}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

// script makes a shell script the compiler, and moves to an empty folder with an empty cache.
func script(t *testing.T, body string) (dir string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	dir = t.TempDir()
	write(t, filepath.Join(dir, "cc"), "#!/bin/sh\n"+body+"\n")
	t.Setenv("OCLSIM_CLANG", filepath.Join(dir, "cc"))
	t.Setenv("OCLSIM_CACHE", filepath.Join(dir, "cache"))
	t.Chdir(t.TempDir())
	return dir
}

// counted wraps the real compiler, and returns a function that says how often it has started.
func counted(t *testing.T) func() int {
	t.Helper()
	clangtest.Need(t)
	path, _ := clang.Path()
	dir := script(t, `echo >> "$0.count"; exec "`+path+`" "$@"`)
	return func() int {
		marks, _ := os.ReadFile(filepath.Join(dir, "cc.count"))
		return len(marks)
	}
}

func TestCodeIsUnoptimisedWhateverTheOptions(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		const source = `inline int twice(int x) { return 2 * x; }
			kernel void k(global float4 *out) { int unused; out[0].x = twice(unused); }`
		for _, options := range []string{"-O3 -g0", "-cl-opt-disable -cl-std=CL3.0"} {
			wantText(t, compile(t, inMemory(source, options)), "%unused = alloca", "llvm.lifetime.start", "mul nsw i32 2",
				`DILocalVariable(name: "unused"`, "column: ", "kernel_arg_name", `"spir64`, `source: "inline int twice`,
				`filename: "k.cl"`, `filename: "`+program.EmbeddedDir+`/clang/opencl-c-base.h"`)
		}
	})
}

func TestClaimedFeaturesAreDefined(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		var source strings.Builder
		for _, name := range strings.Fields(clang.Extensions + " " + clang.Features + " __IMAGE_SUPPORT__ __OPENCL_VERSION__") {
			source.WriteString("#ifndef " + name + "\n#error " + name + "\n#endif\n")
		}
		for _, name := range []string{"__opencl_c_pipes", "__opencl_c_device_enqueue", "cl_khr_mipmap_image", "cl_intel_subgroups"} {
			source.WriteString("#ifdef " + name + "\n#error " + name + "\n#endif\n")
		}
		out, err := clang.Compile(t.Context(), inMemory(source.String(), "-cl-std=CL3.0 -m32"))
		if err != nil || out.Log != "" {
			t.Fatal(err, out.Log)
		}
		wantText(t, out.IR, `"spir-`)
		wantText(t, compile(t, inMemory("kernel void k(read_only pipe int p) { int x; read_pipe(p, &x); }", "-cl-std=CL2.0")), "read_pipe")
	})
}

func TestFaults(t *testing.T) {
	clangtest.Need(t)
	_, err := clang.Compile(t.Context(), inMemory("\nkernel void k() { nope = 1; }", ""))
	if failed, ok := errors.AsType[*clang.CompileError](err); !ok || !strings.HasPrefix(failed.Log, "k.cl:2:19: error") {
		t.Errorf("bad source gave %v", err)
	}
	for _, options := range []string{"-nonsense", "-cl-std=CL9", `-DX="a`, "-I", "other.cl", "-o k.cl", "@file", "-E"} {
		_, err := clang.Compile(t.Context(), inMemory("", options))
		if _, ok := errors.AsType[*clang.OptionError](err); !ok {
			t.Errorf("%s gave %v", options, err)
		}
	}
	u := inMemory("", "")
	u.Headers = map[string][]byte{"../escape.h": nil}
	if _, err := clang.Compile(t.Context(), u); err == nil {
		t.Error("a header outside the scratch folder was accepted")
	}
}

func TestOptionsAreSplitAsByAShell(t *testing.T) {
	clangtest.Need(t)
	u := inMemory("#include <sub/h.h>\nconstant int x = SUM + H;", `-D "SUM=40 + 2" `)
	u.Headers = map[string][]byte{"sub/h.h": []byte("#define H 100\n")}
	wantText(t, compile(t, u), "i32 142")
}

func TestCacheIsNeverStale(t *testing.T) {
	starts := counted(t)
	const source = `#include "sub/v.h"
		#if __has_include("extra.h")
		#include "extra.h"
		#else
		#define EXTRA 0
		#endif
		constant int x = V + EXTRA + OPTION;`
	write(t, "src/k.cl", source)
	write(t, "first dir/sub/unrelated.h", "")
	options := "-DOPTION=0"
	sameTime := time.Now().Add(-time.Hour)
	header := func(path, text string) func() {
		return func() {
			write(t, path, text)
			if err := os.Chtimes(path, sameTime, sameTime); err != nil {
				t.Fatal(err)
			}
		}
	}
	for i, step := range []struct {
		name   string
		change func()
		want   string
	}{
		{"first", header("last/sub/v.h", "#define V 1\n"), "i32 1,"},
		{"edited with the same size and time", header("last/sub/v.h", "#define V 2\n"), "i32 2,"},
		{"shadowed from a folder that existed", header("first dir/sub/v.h", "#define V 3\n"), "i32 3,"},
		{"shadowed from a new folder", header("absent/sub/v.h", "#define V 4\n"), "i32 4,"},
		{"shadowed beside the source", header("src/sub/v.h", "#define V 5\n"), "i32 5,"},
		{"a probed file appears", header("last/extra.h", "#define EXTRA 10\n"), "i32 15,"},
		{"removed", func() { _ = os.Remove("src/sub/v.h") }, "i32 14,"},
		{"options", func() { options = "-DOPTION=100" }, "i32 114,"},
		{"compiler", func() { _ = os.Chtimes(os.Getenv("OCLSIM_CLANG"), sameTime, sameTime) }, "i32 114,"},
	} {
		step.change()
		for range 2 {
			u := clang.Unit{Name: "src/k.cl", Text: []byte(source), Options: `-Iabsent -I "first dir" -Ilast ` + options}
			wantText(t, compile(t, u), step.want)
			write(t, "src/report.json", step.name) // other files may come and go
		}
		if starts() != i+1 {
			t.Fatalf("%s: clang has started %d times, want %d", step.name, starts(), i+1)
		}
	}
}

func TestDamagedOrUnusableCache(t *testing.T) {
	starts := counted(t)
	u := inMemory("constant int x = 7;", "")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if out, err := clang.Compile(t.Context(), u); err != nil || !strings.Contains(out.IR, "i32 7") {
				t.Error(err, out)
			}
		})
	}
	group.Wait()
	entries, _ := filepath.Glob(filepath.Join(os.Getenv("OCLSIM_CACHE"), "*", "*"))
	if len(entries) != 1 {
		t.Fatalf("the cache holds %v", entries)
	}
	good, _ := os.ReadFile(entries[0])
	for _, damaged := range []string{"", string(good[:len(good)/2]), strings.Replace(string(good), "i32 7", "i32 8", 1)} {
		write(t, entries[0], damaged)
		before := starts()
		wantText(t, compile(t, u), "i32 7")
		wantText(t, compile(t, u), "i32 7")
		if starts() != before+1 {
			t.Errorf("clang started %d times to mend an entry", starts()-before)
		}
	}
	t.Setenv("OCLSIM_CACHE", entries[0]) // a file, so that nothing can be made in it
	wantText(t, compile(t, u), "i32 7")
}

func TestKilledCompiler(t *testing.T) {
	script(t, "echo '; half a module'; kill -9 $$")
	for range 2 {
		if _, err := clang.Compile(t.Context(), inMemory("", "")); err == nil || !strings.Contains(err.Error(), "killed") {
			t.Errorf("got %v", err)
		}
	}
	script(t, "while :; do :; done")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := clang.Compile(ctx, inMemory("", "")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestNewestCompilerIsFound(t *testing.T) {
	dir := script(t, "")
	t.Setenv("OCLSIM_CLANG", "")
	t.Setenv("PATH", filepath.Join(dir, "bin"))
	if _, err := clang.Path(); err != nil {
		wantText(t, err.Error(), "apt install clang", "brew install llvm")
	}
	for _, step := range []struct{ add, want string }{
		{"bin/clang-900", "clang-900"}, {"bin/clang-1000", "clang-1000"}, {"bin/clang-tidy-2000", "clang-1000"},
		{"lib/clang/1001.0.1/include/x.h", "clang-1000"}, {"bin/clang", "clang"},
	} {
		write(t, filepath.Join(dir, step.add), "")
		if path, err := clang.Path(); err != nil || filepath.Base(path) != step.want {
			t.Errorf("with %s: got %s, %v; want %s", step.add, path, err, step.want)
		}
	}
}

func TestBitcodeAndSPIRVKeepTheirTarget(t *testing.T) {
	compiler := testenv.Tool(t, "clang-14")
	t.Chdir(t.TempDir())
	write(t, "k.cl", "kernel void k(global int *p) { *p = 42; }")
	convert := func(translate func(context.Context, string, []byte) (clang.Output, error), file string, command ...string) string {
		if log, err := exec.Command(command[0], append(command[1:], "-o", file)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
		data, _ := os.ReadFile(file)
		if _, err := translate(t.Context(), file, data[:len(data)/2&^3]); err == nil {
			t.Errorf("half of %s was accepted", file)
		}
		out, err := translate(t.Context(), file, data)
		if err != nil {
			t.Fatal(err)
		}
		return out.IR
	}
	for _, triple := range []string{"nvptx64-nvidia-cuda", "spir-unknown-unknown"} {
		wantText(t, convert(clang.Disassemble, "k.bc", compiler, "-c", "-emit-llvm", "-target", triple, "k.cl"), `triple = "`+triple, "i32 42")
	}
	wantText(t, convert(clang.TranslateSPIRV, "k.spv", testenv.Tool(t, "llvm-spirv-14"), "k.bc"), `triple = "spir-`, "i32 42")
}

func TestSPIRVKeepsTheScopeOfOldAtomics(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "k.cl", "kernel void k(global int *p) { atomic_inc(p); }")
	for _, command := range [][]string{
		{testenv.Tool(t, "clang-14"), "-c", "-emit-llvm", "-target", "spir64", "-cl-std=CL1.2", "k.cl"},
		{testenv.Tool(t, "llvm-spirv-14"), "k.bc"},
	} {
		if log, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, log)
		}
	}
	data, _ := os.ReadFile("k.spv")
	out, err := clang.TranslateSPIRV(t.Context(), "k.spv", data)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, out.IR, "@_Z10atomic_inc")
}

func TestHostCodeCompiles(t *testing.T) {
	source, err := os.ReadFile("testdata/host.cu")
	if err != nil {
		t.Fatal(err)
	}
	clangtest.Each(t, func(t *testing.T) {
		for language, text := range map[clang.Language]string{clang.CUDA: string(source), clang.HIP: clangtest.Hipify(string(source))} {
			out, err := clang.Compile(t.Context(), clang.Unit{Name: "host.cu", Text: []byte(text), Language: language, InMemory: true})
			if err != nil || out.Log != "" {
				t.Fatal(err, out.Log)
			}
			wantText(t, out.IR, "@_Z5scaleILi4EEvPfP6__half(", `DILocalVariable(name: "tile"`, "llvm.lifetime.start",
				`filename: "`+program.EmbeddedDir+`/gpu/oclsim/groups.h"`)
			if strings.Contains(out.IR, "@main") || strings.Contains(out.IR, "seq_cst") {
				t.Error("the IR has host code, or an atomic that is not relaxed")
			}
		}
	})
}
