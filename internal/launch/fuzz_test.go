package launch

import (
	"io"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/report"
)

// isContained reports whether a run stays small and touches no file.
func isContained(run *Run) bool {
	all := append([]*Data{}, run.Buffers...)
	for _, step := range run.Launches() {
		for _, arg := range step.Args {
			all = append(all, arg.Data)
		}
	}
	for _, o := range run.Outputs {
		all = append(all, o.Expect)
		if o.Save != "" {
			return false
		}
	}
	for _, d := range all {
		if d == nil {
			continue
		}
		size := float64(max(d.RowPitch, d.SlicePitch, 1))
		for _, extent := range d.Shape {
			size *= float64(extent)
		}
		if d.Source == File || d.Mask != "" || size > 1<<12 && size < 1<<35 {
			return false
		}
	}
	return true
}

// exercise checks that whatever was parsed either is refused or fits the kernel's parameters.
func exercise(t *testing.T, run *Run, err error) {
	if err != nil || !isContained(run) {
		return
	}
	job, err := bindRun(t, run, nil)
	if err != nil {
		return
	}
	for _, l := range job.DistinctLaunches() {
		for i, arg := range l.Args {
			if param := l.Kernel.Params[i]; arg.Bytes != nil && int64(len(arg.Bytes)) != param.Type.Size && len(arg.Bytes) != 4 {
				t.Errorf("%v is given %d bytes", param, len(arg.Bytes))
			}
		}
	}
	if err := job.Finish(io.Discard, new(report.Collector)); err != nil {
		t.Error(err)
	}
}

func FuzzSim(f *testing.F) {
	f.Add("k.ll mixed 8 1 1 4 1 1\n<size=8 ro hex dump> 1 2 # two\n<size=16 half range=0:0.5:3.5 dump>\n<size=64>\n<size=4 char fill=-1>")
	f.Add("k.ll\nbodies\n1 1 1\n0 0 0\n<size=24 noinit wo dump>\n<size=12> 1 2 3")
	f.Add("k.ll points 1 1 1 1 1 1 <null> <size=12 float3 range=3:-1:1>")
	f.Fuzz(func(t *testing.T, text string) {
		run, err := parseSim("f.sim", text)
		exercise(t, run, err)
	})
}

func FuzzArguments(f *testing.F) {
	f.Add("mixed in[1]=3 in[*]=2 same:in local:8 n.x=1")
	f.Add("mixed in=ro:ushort:range:4x2:1:2 same:in local:8 n=bytes:01020304")
	f.Add("bodies fill:2:1,2,3 b=[1,nan,3]")
	f.Add("points uninit:3 fill:1:2")
	f.Add("pictures rgb/unorm_short_565:range:2x2 normalized,repeat")
	f.Fuzz(func(t *testing.T, text string) {
		words := strings.Split(text, " ")
		run, err := flagRun(words[0], words[1:]...)
		if err == nil {
			run.Outputs = printFirst
		}
		exercise(t, run, err)
	})
}

func FuzzPipeline(f *testing.F) {
	f.Add(fullPipeline)
	f.Add("version: 1\nprograms: {a: [x, y], b: {files: z, build-options: -w}}\nbuffers: {x: {bytes: 0a0b0c0d, expect: range:1}}\nlaunches: {program: a, kernel: 0, global: 2x2, args: x}")
	f.Fuzz(func(t *testing.T, text string) {
		run, err := parsePipeline("f.yaml", text)
		exercise(t, run, err)
	})
}
