package hpvm_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/hpvm"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/program"
)

var cases = filepath.Join("..", "..", "..", "testdata", "cases", "hpvm")

type result struct {
	stdout, stderr string
	status         int
	report         report.Report
	err            error
}

func compile(t *testing.T, buildOptions string, files ...string) *program.Program {
	t.Helper()
	clangtest.Need(t)
	p, err := load.Files(t.Context(), files, load.Options{BuildOptions: buildOptions})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// source compiles a program that is given as text, after the tests' own header.
func source(t *testing.T, text string) *program.Program {
	t.Helper()
	kit, err := filepath.Abs(filepath.Join("testdata", "kit.h"))
	path := filepath.Join(t.TempDir(), "main.c")
	if err == nil {
		err = os.WriteFile(path, fmt.Appendf(nil, "#include \"%s\"\n%s", kit, text), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, "", path)
}

func run(t *testing.T, p *program.Program, options hpvm.Options) (r result) {
	var stdout, stderr strings.Builder
	var found report.Collector
	options.Name = "program"
	options.Stdout, options.Stderr = &stdout, &stderr
	r.status, r.err = hpvm.Run(t.Context(), p, options, &found)
	r.stdout, r.stderr = stdout.String(), stderr.String()
	r.report = found.Report()
	return r
}

func (r result) wantClean(t *testing.T) {
	t.Helper()
	if r.err != nil || r.status != 0 || r.report.Errors() > 0 || !r.report.Summary.Complete {
		t.Fatalf("status %d, error %v\n%s%s", r.status, r.err, r.stderr, report.Text{}.Report(r.report))
	}
}

func glob(t *testing.T, folder, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s in %s: %v", pattern, folder, err)
	}
	return paths
}

func TestCases(t *testing.T) {
	clangtest.Need(t)
	oclsimtest.Cases{Threads: []int{1, 4}}.Run(t, cases)
	oclsimtest.Cases{Threads: []int{1, 4}}.Run(t, "testdata")
}

func TestCorrectedTwinsAreClean(t *testing.T) {
	for _, path := range glob(t, "testdata", "checks/*.c") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			strict := device.Options{Strict: filepath.Base(path) == "tracking_portability.c"}
			run(t, compile(t, "-DFIXED", path), hpvm.Options{Options: strict}).wantClean(t)
		})
	}
}

func TestOptimizedIR(t *testing.T) {
	clangtest.Each(t, func(t *testing.T) {
		compiler, err := clang.Path()
		if err != nil {
			t.Fatal(err)
		}
		for _, expected := range slices.Concat(glob(t, cases, "*.out"), glob(t, "testdata", "programs/*.out")) {
			path, ll := strings.TrimSuffix(expected, ".out")+".c", filepath.Join(t.TempDir(), "program.ll")
			log, err := exec.Command(compiler, "-O2", "-S", "-emit-llvm", "-target", "x86_64-linux-gnu", "-nostdlibinc",
				"-isystem", filepath.Join("..", "..", "front", "clang", "headers", "c"), "-o", ll, path).CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, log)
			}
			got := run(t, compile(t, "", ll), hpvm.Options{})
			got.wantClean(t)
			if want, err := os.ReadFile(expected); err != nil || !slices.Equal(strings.Fields(got.stdout), strings.Fields(string(want))) {
				t.Errorf("%s printed\n%s\nwant\n%s%v", path, got.stdout, want, err)
			}
		}
	})
}

func TestStencilReadsAndWritesFiles(t *testing.T) {
	const nx, ny, nz, steps = 13, 11, 5, 3
	dir, example := t.TempDir(), filepath.Join("..", "..", "..", "examples", "hpvm")
	grid := make([]float32, nx*ny*nz)
	for i := range grid {
		grid[i] = float32(i * i % 97) // so that every sum is exact
	}
	encode := func(grid []float32) []byte {
		data := binary.LittleEndian.AppendUint32(nil, uint32(len(grid)))
		for _, x := range grid {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		}
		return data
	}
	if err := os.WriteFile(filepath.Join(dir, "in.bin"), encode(grid), 0o666); err != nil {
		t.Fatal(err)
	}
	for range steps {
		from := slices.Clone(grid)
		for i := range grid {
			x := i % nx
			y := i / nx % ny
			z := i / nx / ny
			if x%(nx-1) != 0 && y%(ny-1) != 0 && z%(nz-1) != 0 {
				grid[i] = from[i]/4 + (from[i-1]+from[i+1]+from[i-nx]+from[i+nx]+from[i-nx*ny]+from[i+nx*ny])/8
			}
		}
	}
	stencil := func(args string) result {
		return run(t, compile(t, "", glob(t, example, "*.c")...), hpvm.Options{Dir: dir, Args: strings.Fields(args)})
	}
	stencil(fmt.Sprint("-i in.bin -o out.bin ", nx, ny, nz, steps)).wantClean(t)
	if got, err := os.ReadFile(filepath.Join(dir, "out.bin")); err != nil || !slices.Equal(got, encode(grid)) {
		t.Errorf("the output differs from the reference: %v", err)
	}
	if got := stencil("-i absent -o out.bin 3 3 3 1"); got.status != 3 || got.stderr != "cannot open absent\n" || got.err != nil || got.report.Errors() > 0 {
		t.Errorf("with no input: %+v", got)
	}
}

func TestRefusals(t *testing.T) {
	for want, text := range map[string]string{
		"main.c:2:53: the function system is neither defined": `void leaf(void) { if (X(ME) > 5) __hpvm__return(1, (system(""))); }
			void root(BUFFER) { puts("ran"); ROW(leaf, 2); } MAIN(1)`,
		"the function __hpvm__tensor_relu is neither defined":   `void __hpvm__tensor_relu(void); int main(void) { puts("ran"); __hpvm__tensor_relu(); }`,
		"has a barrier and 1025 replicas":                       `void leaf(void) { __hpvm__barrier(); } void root(BUFFER) { ROW(leaf, 1025); } MAIN(1)`,
		"more than the limit of 4294967294 replicas":            `void leaf(void) {} void root(BUFFER) { __hpvm__createNodeND(2, leaf, 1L << 32, 1L << 32); } MAIN(1)`,
		"values of up to 8 bytes":                               `void root(struct args a) {} MAIN(1)`,
		"the node function root is not defined":                 `void root(BUFFER); MAIN(1)`,
		"needs no C++ runtime, but this one calls operator new": `void *_Znwm(size_t); int main(void) { puts("ran"); _Znwm(4); }`,
		"includes <iostream>": `void _ZNSt8ios_base4InitC1Ev(void);
			__attribute__((constructor)) void start(void) { _ZNSt8ios_base4InitC1Ev(); } int main(void) {}`,
		"sscanf: the conversion \"%ls\" is not supported": `int main(void) { int s[4]; sscanf("a", "%ls", s); }`,
		"reached through a function pointer": `void sync(void) { __hpvm__barrier(); } void (*volatile call)(void) = sync;
			void leaf(void) { call(); } void root(BUFFER) { ROW(leaf, 2); } MAIN(1)`,
	} {
		if got := run(t, source(t, text), hpvm.Options{}); got.err == nil || !strings.Contains(got.err.Error(), want) || got.stdout != "" {
			t.Errorf("got error %v and output %q, want %q", got.err, got.stdout, want)
		}
	}
}

func TestIntrinsics(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("testdata", "intrinsics.txt"))
	if err != nil {
		t.Fatal(err)
	}
	edited := func(from, to string) result {
		source := load.Source{Name: "graph.ll", Text: []byte(strings.ReplaceAll(string(text), from, to))}
		p, err := load.Sources(t.Context(), []load.Source{source}, load.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return run(t, p, hpvm.Options{})
	}
	for _, project := range []string{"hpvm", "visc"} {
		got := edited("hpvm", project)
		got.wantClean(t)
		if got.stdout != "13 32\n" {
			t.Errorf("%s printed %q", project, got.stdout)
		}
	}
	for kind, got := range map[string]result{
		"[access-mode]":     edited("in out %v", "in %v"),
		"[memory-tracking]": edited("call void @llvm.hpvm.requestMemory", "; "), // only because of the hint
	} {
		if text := (report.Text{}).Report(got.report); !strings.Contains(text, kind) {
			t.Errorf("want %s, got %v and\n%s", kind, got.err, text)
		}
	}
	if got := edited("getNumDims", "tensor.relu"); got.err == nil || !strings.Contains(got.err.Error(), "llvm.hpvm.tensor.relu") {
		t.Errorf("a tensor intrinsic gave %v", got.err)
	}
}

func TestSkippedChecksAreSilent(t *testing.T) {
	for _, name := range []string{"race_one_to_one", "race_host", "race_siblings", "tracking_read", "attributes_in_only", "uninit_out_only"} {
		p := compile(t, "", filepath.Join("testdata", "checks", name+".c"))
		run(t, p, hpvm.Options{Options: device.Options{Skip: device.AllChecks}}).wantClean(t)
	}
}

func TestDraw(t *testing.T) {
	got, err := hpvm.Draw(t.Context(), compile(t, "", filepath.Join(cases, "twostage.c")))
	const want = `digraph hpvm {
  node [shape=box];
  subgraph cluster_n1 {
    label="stats";
    n1_in [label="in", shape=plaintext];
    n1_out [label="out", shape=plaintext];
    n2 [label="square [len]"];
    n3 [label="summarise"];
    n3 -> n1_out [label="1: output 0\n2: output 1\n0: output 2", style="dashed"];
    n1_in -> n2 [label="0: v\n1: v_bytes\n2: shift", style="dashed"];
    n1_in -> n3 [label="0: v", style="dashed"];
    n2 -> n3 [label="0: v_bytes\nall-to-all", style="solid"];
  }
}
`
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
	for _, path := range slices.Concat(glob(t, "testdata", "checks/graph_*.c"), glob(t, "testdata", "checks/call_*.c")) {
		if got, err := hpvm.Draw(t.Context(), compile(t, "", path)); err != nil || !strings.Contains(got, `label="root"`) {
			t.Errorf("%s is drawn as %q: %v", path, got, err)
		}
	}
}
