package profile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	pprof "github.com/google/pprof/profile"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/internal/report/profiling"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/oclsimtest"
	"github.com/oclsim/oclsim/plugins"
	. "github.com/oclsim/oclsim/plugins/profile"
)

func measure(t *testing.T, input oclsim.Input, launch oclsim.Launch, args ...oclsim.Arg) *Data {
	t.Helper()
	profiler := new(Profiler)
	launch.Plugins = []plugins.Plugin{profiler}
	oclsimtest.Run(t, oclsimtest.Load(t, input), launch, args...)
	return profiler.Data()
}

func lineOf(d *Data, number int) Line {
	for _, line := range d.Lines() {
		if line.Line == number {
			return line
		}
	}
	return Line{}
}

func expect(t *testing.T, what string, got Counts, want map[Metric]int64) {
	t.Helper()
	for metric, n := range want {
		if got[metric] != n {
			t.Errorf("%s: %v is %d, want %d", what, metric, got[metric], n)
		}
	}
}

func transpose(t *testing.T, kernel string) *Data {
	clangtest.Need(t)
	return measure(t, oclsim.File("testdata/transpose.cl"), oclsim.Launch{Kernel: kernel, Global: oclsim.Size{64, 64}, Local: oclsim.Size{32, 32}},
		oclsim.In(make([]float32, 64*64)), oclsim.Out(make([]float32, 64*64)), oclsim.Value(64))
}

func TestTransposes(t *testing.T) {
	const (
		warps = 64 * 64 / 32 // each is a row of its work-group
		bytes = 64 * 64 * 4
		row   = 4  // 32 floats end to end fill 4 sectors
		down  = 32 // and 256 bytes apart they have a sector each
	)
	naive := transpose(t, "naive")
	tiled := transpose(t, "tiled")
	padded := transpose(t, "padded")
	expect(t, "naive read", lineOf(naive, 5).Counts, map[Metric]int64{Sectors: warps * row, ExcessSectors: 0, GlobalRead: bytes})
	expect(t, "naive write", lineOf(naive, 6).Counts, map[Metric]int64{Sectors: warps * down, ExcessSectors: warps * (down - row), GlobalWritten: bytes})
	// A column of the tile is 32 words in one bank: 32 passes, of which 31 are conflicts. With a
	// pitch of 33, lane x is in bank (x + y) % 32, so there are none.
	expect(t, "tiled write", lineOf(tiled, 12).Counts, map[Metric]int64{Sectors: warps * row, BankConflicts: 0, LocalWritten: bytes})
	expect(t, "tiled read", lineOf(tiled, 14).Counts, map[Metric]int64{Sectors: warps * row, BankConflicts: warps * 31, LocalRead: bytes})
	expect(t, "padded", padded.Total(), map[Metric]int64{
		Sectors: 2 * warps * row, BankConflicts: 0, GlobalRequests: 2 * warps, LocalRequests: 2 * warps, Barriers: 64 * 64, IdleLanes: 0,
	})
	for d, want := range map[*Data]string{naive: "256 bytes apart in out", tiled: "128 bytes apart in tile; pad", padded: "coalesced"} {
		if hint := d.Lines()[0].Hint(); !strings.Contains(hint, want) || !strings.Contains(d.String(), hint) {
			t.Errorf("want %q in %q, and that in:\n%v", want, hint, d)
		}
	}
}

func TestVariablesInRegistersAreFree(t *testing.T) {
	clangtest.Need(t)
	const source = `__global__ void k(int *p) {
		int cells[4] = {}, own = p[threadIdx.x], x;
		for (int i = 0; i < 2; i++)
			x = cells[2 * i + 1];
		x = cells[own];
		p[threadIdx.x] = x;
	}`
	d := measure(t, oclsim.String("k.cu", source), oclsim.Launch{Global: oclsim.Size{32}, Local: oclsim.Size{32}}, oclsim.InOut(make([]int32, 32)))
	expect(t, "the loop", lineOf(d, 3).Counts, map[Metric]int64{WarpInstructions: 0})
	expect(t, "a loop's subscript", lineOf(d, 4).Counts, map[Metric]int64{WarpInstructions: 0})
	// This widens its subscript, adds it and loads.
	expect(t, "a subscript from memory", lineOf(d, 5).Counts, map[Metric]int64{WarpInstructions: 3})
}

func TestTensorCores(t *testing.T) {
	clangtest.Need(t)
	const n = 128
	halves := oclsim.In(make([]uint16, n*n))
	d := measure(t, oclsim.File("../../testdata/workloads/tensor.cu"), oclsim.Launch{Global: oclsim.Size{256}, Local: oclsim.Size{256}},
		halves, halves, oclsim.Out(make([]float32, n*n)), oclsim.Value(n))
	expect(t, "all", d.Total(), map[Metric]int64{
		MatrixProducts: n * n * n / (16 * 8 * 16), MatrixMultiplyAdds: n * n * n, AsyncCopied: 2 * n * n * 2, BankConflicts: 0,
	})
	if want := "1,024 products by warps"; !strings.Contains(d.String(), want) {
		t.Errorf("want %q in:\n%v", want, d)
	}
}

// Work-item i calls f, which calls itself, to a depth of i % 4. Lines count from the triple's.
const recursive = `target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca i64
  %id = call i64 @_Z13get_global_idj(i32 0)
  store i64 %id, ptr %slot
  %n = and i64 %id, 3
  call void @f(ptr addrspace(1) %p, i64 %n)
  ret void
}
define void @f(ptr addrspace(1) %p, i64 %n) {
  %done = icmp eq i64 %n, 0
  br i1 %done, label %end, label %more
more:
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %n
  %x = load i32, ptr addrspace(1) %q ; <script>alert("x")</script> &lt;
  %m = sub i64 %n, 1
  call void @f(ptr addrspace(1) %p, i64 %m)
  br label %end
end:
  ret void
}
declare i64 @_Z13get_global_idj(i32)`

func recurse(t *testing.T, launch oclsim.Launch) *Data {
	return measure(t, oclsim.String("<b>.ll", recursive), launch, oclsim.InOut(make([]int32, 4)))
}

func TestCountsAreOfTheIR(t *testing.T) {
	// Of each 4 work-items, 3, then 2, then 1 go deeper. A group of 40 is a warp of 32 and one of 8.
	d := recurse(t, oclsim.Launch{Global: oclsim.Size{80}, Local: oclsim.Size{40}})
	// The kernel's variable, the store to it and the plain jump are free.
	const deeper = 80 / 4 * (3 + 2 + 1)
	expect(t, "all", d.Total(), map[Metric]int64{Instructions: 80*4 + (80+deeper)*3 + deeper*5, PrivateWritten: 80 * 8, PrivateRead: 0})
	expect(t, "the atomic", lineOf(d, 14).Counts, map[Metric]int64{
		Instructions: deeper, WarpInstructions: 4 * 3, IdleLanes: 80*3 - deeper, Atomics: deeper, AtomicConflicts: deeper - 4*3, Sectors: 4 * 3,
	})
	// Warps of one lane have their accesses inferred from their blocks.
	expect(t, "alone", lineOf(recurse(t, oclsim.Launch{Global: oclsim.Size{80}, Local: oclsim.Size{1}}), 16).Counts,
		map[Metric]int64{GlobalRead: 4 * deeper, Sectors: deeper, GlobalRequests: deeper, IdleLanes: 0})
}

func TestGenericPointers(t *testing.T) {
	clangtest.Need(t)
	d := measure(t, oclsim.String("k.cu", `__constant__ int table[2];
__global__ void k(int *out) {
  __shared__ int s[32];
  int own = threadIdx.x, *either = own < 8 ? &own : &s[own];
  *either = 1;
  out[threadIdx.x] = table[threadIdx.x % 2];
}`), oclsim.Launch{Global: oclsim.Size{32}}, oclsim.Out(make([]int32, 32)))
	expect(t, "either", lineOf(d, 5).Counts, map[Metric]int64{PrivateRead: 32 * 8, PrivateWritten: 8 * 4, LocalWritten: 24 * 4})
	expect(t, "out", lineOf(d, 6).Counts, map[Metric]int64{PrivateRead: 32 * 8, PrivateWritten: 0, GlobalWritten: 32 * 4, ConstantRead: 32 * 4})
}

func TestThreadsChangeNothing(t *testing.T) {
	launch := oclsim.Launch{Global: oclsim.Size{1 << 14}, Local: oclsim.Size{64}, Threads: 1}
	one := recurse(t, launch)
	launch.Threads = 8
	oclsimtest.Equal(t, recurse(t, launch), one)
}

func TestMergingStoredData(t *testing.T) {
	d := recurse(t, oclsim.Launch{Global: oclsim.Size{32}})
	text, err := json.Marshal(d)
	var stored, sum Data
	if err != nil || json.Unmarshal(text, &stored) != nil {
		t.Fatal(err)
	}
	oclsimtest.Equal(t, &stored, d, cmpopts.IgnoreUnexported(Data{}))
	sum.Merge(&stored)
	sum.Merge(d)
	oclsimtest.Equal(t, []int64{int64(len(sum.Samples)), sum.Total()[Sectors]}, []int64{int64(len(d.Samples)), 2 * d.Total()[Sectors]})
}

func TestInstCounts(t *testing.T) {
	launch := oclsim.Launch{Global: oclsim.Size{2}, Plugins: profiling.Wanted{InstCounts: true}.Start().Plugins}
	output := oclsimtest.Run(t, oclsimtest.Load(t, oclsim.String("k.ll", recursive)), launch, oclsim.InOut(make([]int32, 4))).Output
	for _, want := range []string{
		"Instructions executed for kernel 'k':\n               5 - ret\n               4 - br\n               3 - call f()\n",
		" 2 - store private (16 bytes)\n", " 1 - load global (4 bytes)\n",
	} {
		if !strings.Contains(output, want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
}

func TestPprof(t *testing.T) {
	var file bytes.Buffer
	if err := recurse(t, oclsim.Launch{Global: oclsim.Size{4}}).WritePprof(&file); err != nil {
		t.Fatal(err)
	}
	parsed, err := pprof.ParseData(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	atomics, _ := parsed.SampleIndexByName("atomics")
	got := map[string]int64{}
	for _, sample := range parsed.Sample {
		var stack string
		for _, location := range sample.Location {
			stack += fmt.Sprintf("%s:%d ", location.Line[0].Function.Name, location.Line[0].Line)
		}
		if n := sample.Value[atomics]; n > 0 {
			got[stack] += n
		}
	}
	oclsimtest.Equal(t, got, map[string]int64{"f:14 k:7 ": 3, "f:14 f:18 k:7 ": 3})

	path := filepath.Join(t.TempDir(), "k.pprof")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil || testing.Short() {
		t.Skip("would build go tool pprof", err)
	}
	top, err := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "tool", "pprof", "-top", "-lines", "-sample_index=atomics", path).CombinedOutput()
	if err != nil || !strings.Contains(string(top), "6   100%  f <b>.ll:14") {
		t.Errorf("%v\n%s", err, top)
	}
}

func TestPageKeepsTextAsText(t *testing.T) {
	var page strings.Builder
	finding := plugins.Finding{Kind: "<i>", Message: "</pre><script>"}
	if err := recurse(t, oclsim.Launch{Global: oclsim.Size{4}}).WriteHTML(&page, []plugins.Finding{finding}); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{`<script>alert("x")</script> &lt;`, "<b>.ll", finding.Message, "<i>"} {
		if strings.Contains(page.String(), text) || !strings.Contains(page.String(), html.EscapeString(text)) {
			t.Errorf("%s is not in the page as text", text)
		}
	}
	if strings.Contains(page.String(), "%!") || !strings.Contains(page.String(), "<svg") {
		t.Error(page.String())
	}
}
