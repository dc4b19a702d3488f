package launch

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
)

const pipelineStart = "version: 1\nprogram: params.ll\n"

const fullPipeline = pipelineStart + `buffers:
  whole: {type: float, count: 8, range: {start: 10}}
  tail: {part-of: whole, offset: 16, access: read-only, print: true}
  table: [[1, 2], [3, 4]]
  picture: {part-of: whole, format: r/float, count: [2, 2], row-pitch: 16}
  out: {count: 2, fill: 0, expect: {values: [0, 1], atol: 0.5}}
launches:
  - &first {kernel: mixed, global: [4, 2], offset: [1, 1], args: [tail, {buffer: whole, offset: 4}, {local: 8}, 3]}
  - repeat: 2
    launches:
      - {<<: *first, args: {n: 1, tile: local:2, out: out, in: null}}
      - {kernel: bodies, grid: 2, block: 8, repeat: 2, args: [zeros:1, [1, 2, 3]]}
  - {kernel: points, global: 1, args: [null, [0.1, -nan, 1e30]]}
  - {kernel: pictures, global: 1, args: [picture, {sampler: [normalized, linear]}]}
  - {kernel: ints, global: 1, args: {a: table}}
`

func pipelineJob(t *testing.T, text string) (*Job, error) {
	run, err := parsePipeline("p.yaml", text)
	return bindRun(t, run, err)
}

func TestPipeline(t *testing.T) {
	job, err := pipelineJob(t, fullPipeline)
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for l := range job.Launches() {
		order = append(order, l.Kernel.Name)
	}
	if got, want := strings.Join(order, " "), "mixed mixed bodies bodies mixed bodies bodies points pictures ints"; got != want {
		t.Errorf("the order is %s, want %s", got, want)
	}
	if got := printedValues(t, job); got != "14 15 16 17" {
		t.Errorf("tail is %s", got)
	}
	args := job.DistinctLaunches()[0].Args
	if root, offset := args[0].Object.Root(); root != args[1].Object || offset != 16 || args[1].Offset != 4 || args[0].Object.Mode != memory.ReadOnly {
		t.Errorf("the first launch's arguments are %+v", args)
	}
	_, r := finish(t, job)
	if len(r.Findings) != 1 || r.Findings[0].Message != "out[1] is 0, expected 1" || r.Findings[0].Locations[0].Line != 8 {
		t.Errorf("the mismatches are %+v", r.Findings)
	}
}

func TestPipelineErrors(t *testing.T) {
	const launch = "launches: {kernel: ints, global: 1, args: [x]}\n"
	bomb := "buffers:\n  a0: &a0 [1,1,1,1,1,1,1,1]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("  a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 8))
	}
	for _, c := range []struct{ text, want string }{
		{"", "the file is empty"},
		{"program: k.cl", "starts with version: 1"},
		{"version: 2\nnew: 1", `p.yaml:1: the file has version "2"`},
		{pipelineStart + "buffers:\n\tx: 1", "p.yaml:4: not valid YAML"},
		{"version:\u00a01\nprogram: k.cl", "line 1 has a no-break space"},
		{pipelineStart + "---\nversion: 1", "a second document"},
		{pipelineStart, "there are no launches"},
		{pipelineStart + "lanches: []", `p.yaml:3: a pipeline: unknown key "lanches" (did you mean "launches"?)`},
		{pipelineStart + "buffers: {y: [1]}\n" + launch, `p.yaml:4: unknown buffer "x"`},
		{pipelineStart + "buffers: {x: [1], x: [2]}\n" + launch, `"x" is given twice`},
		{pipelineStart + "buffers: {nan: [1]}\n" + launch, "cannot name a buffer"},
		{pipelineStart + "buffers:\n  x:\n    values:\n      - 1\n      - two\n" + launch, `p.yaml:7: argument 0 (global int *a): "two" is not an int`},
		{pipelineStart + "buffers: {x: {fill: 0}}\n" + launch, "buffer x: it needs a size"},
		{pipelineStart + "buffers: {x: {count: 1, fill: 0, uninit: true}}\n" + launch, "given twice"},
		{pipelineStart + "buffers: {x: {count: 1, fill: 0, access: none}}\n" + launch, "unknown access"},
		{pipelineStart + "buffers: {w: [1], x: {part-of: w, offset: 4, count: 1}}\n" + launch, "do not lie in w"},
		{pipelineStart + "buffers: {x: {part-of: x}}\n" + launch, `unknown buffer "x"`},
		{pipelineStart + "buffers: {x: {values: [1], expect: [1, 2]}}\n" + launch, "the expected values of x"},
		{pipelineStart + "launches: {kernel: ints, global: 1, repeat: 0}", "repeat is at least 1"},
		{pipelineStart + "launches: {kernel: ints, grid: 1}", "needs the size of a block"},
		{pipelineStart + "launches: &l {launches: *l}", "nested past the limit"},
		{pipelineStart + bomb + launch, "counting what aliases stand for"},
	} {
		_, err := pipelineJob(t, c.text)
		wantError(t, c.text, err, c.want)
	}
}

// state is all that a kernel can tell about a launch.
func state(l interp.Launch) []string {
	lines := []string{fmt.Sprint(l.Kernel.Name, l.Range.Dims, l.Range.Global, l.Range.Local, l.Range.Offset, l.SharedMem)}
	roots := map[*memory.Object]int{}
	for i, arg := range l.Args {
		line := fmt.Sprintf("%x %d %d", arg.Bytes, arg.Offset, arg.LocalSize)
		if o := arg.Object; o != nil {
			root, offset := o.Root()
			if _, seen := roots[root]; !seen {
				roots[root] = i
			}
			line += fmt.Sprintf(" %d %d %v %v %x %x", roots[root], offset, o.Mode, o.Image, o.Bytes(), bytes.TrimRight(o.Undefined(), "\x00"))
		}
		lines = append(lines, line)
	}
	return lines
}

func TestSnapshotReplays(t *testing.T) {
	job, err := pipelineJob(t, fullPipeline)
	if err != nil {
		t.Fatal(err)
	}
	whole := job.Objects()[0]
	if err := whole.Undefine(); err != nil {
		t.Fatal(err)
	}
	whole.Define(3, 18)
	text, err := os.ReadFile("testdata/params.ll")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range job.DistinctLaunches() {
		path, err := NewSnapshot(l.Program, l.Launch).Write(t.TempDir(), []SourceFile{{Name: "src/a b.ll", Text: text}}, `-DX="a: b"`)
		if err != nil {
			t.Fatal(err)
		}
		run, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		replay, err := Prepare(context.Background(), run)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(state(l.Launch), state(replay.DistinctLaunches()[0].Launch)); diff != "" || run.Programs[0].BuildOptions != `-DX="a: b"` {
			t.Errorf("%s, with options %s:\n%s", l.Kernel.Name, run.Programs[0].BuildOptions, diff)
		}
		replay.Release()
	}
}
