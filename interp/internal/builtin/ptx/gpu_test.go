package ptx_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

const gpuData = "../../../../testdata/gpu/"

// TestAgreesWithGPU runs the probes that an NVIDIA GPU has run. OCLSIM_GPU_RESULTS may name a
// listing of all results of one file, which shows the inputs on which an exact probe differs.
func TestAgreesWithGPU(t *testing.T) {
	clangtest.Need(t)
	for _, name := range []string{"probes", "instructions", "matrix"} {
		t.Run(name, func(t *testing.T) { checkProbes(t, gpuData+name) })
	}
}

func checkProbes(t *testing.T, stem string) {
	recorded, err := os.ReadFile(cmp.Or(os.Getenv("OCLSIM_GPU_RESULTS"), stem+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	p, err := load.Files(t.Context(), []string{stem + ".cu"}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	loaded := device.Load(p, nil)
	defer loaded.Release()
	lines := strings.Split(strings.TrimSpace(string(recorded)), "\n")
	if len(lines) != len(p.Kernels) {
		t.Fatalf("%d results are recorded for %d probes", len(lines), len(p.Kernels))
	}
	for i, line := range lines {
		fields := strings.Split(line, "\t")
		out := memory.Wrap(make([]byte, 8*1024))
		launch := interp.Launch{Kernel: p.Kernels[i], Args: []interp.Arg{{Object: out}},
			Range: workitem.Range{Dims: 1, Global: workitem.ID{1024, 1, 1}, Local: workitem.ID{128, 1, 1}}}
		result, err := loaded.Launch(t.Context(), launch, device.Options{})
		if strings.Contains(fields[1], ")number(") { // a cast of every kind of float, on purpose
			result.Findings = slices.DeleteFunc(result.Findings, func(f plugins.Finding) bool { return f.Kind == plugins.Conversion })
		}
		if err == nil && len(result.Findings) > 0 {
			err = fmt.Errorf("finding: %s", result.Findings[0].Message)
		}
		if err == nil {
			got := make([]uint64, 1024)
			_, _ = binary.Decode(out.Bytes(), binary.LittleEndian, got)
			err = compareProbe(got, fields[2], strings.Fields(fields[3]))
		}
		if err != nil {
			t.Errorf("%s %s: %v", fields[0], fields[1], err)
		}
	}
}

func compareProbe(got []uint64, tolerance string, recorded []string) error {
	var fraction int
	var ulps, absolute float64
	if _, err := fmt.Sscan(tolerance, &fraction, &ulps, &absolute); err != nil {
		return err
	}
	if len(recorded) == 1 {
		var hash uint64
		for _, r := range got {
			hash = (hash^hash>>29^r)*0x9e3779b97f4a7c15 + 1
		}
		got = []uint64{hash}
	}
	for i, digits := range recorded {
		want, _ := strconv.ParseUint(digits, 16, 64)
		if got[i] == want {
			continue
		}
		// Floats of one sign are in the order of their bits. NaN is far from everything, infinity included.
		steps := float64(max(got[i], want) - min(got[i], want))
		near := absolute > 0 && math.Abs(probeValue(got[i], fraction)-probeValue(want, fraction)) <= absolute
		if ulps == 0 || steps > ulps && !near {
			return fmt.Errorf("result %d is %x, want %x", i, got[i], want)
		}
	}
	return nil
}

func probeValue(bits uint64, fraction int) float64 {
	if fraction == 23 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func TestAssemblyIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 $0;":      "mma.sync",
		"mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 $0;": "mma.sp.sync",
		"prmt.b32.other $0, 1, 2, 3;":                              "prmt.b32.other",
		"mov.u32 $0, %pm0;":                                        "%pm0",
		"wgmma.fence.sync.aligned;":                                "Hopper's warpgroup products",
		"cp.async.bulk.commit_group;":                              "tensor memory accelerator",
		"barrier.cluster.arrive;":                                  "Hopper's clusters",
		"addc.u32 $0, 1, 2;":                                       "carry",
		"add.u32 $0, 1;":                                           "add.u32",
		"bra elsewhere;":                                           "the label elsewhere is not in",
		"mov.u32 $0, 1;\\0A add.u32 $0, $0 1;":                     `expected ";", but found "1", in "add.u32 $0, $0 1", line 2`,
		"{ .reg .b32 t; mov.u32 t, 1; } mov.u32 $0, t;":            "reads t",
		"mov.u32 3, 1;":                                            "must be a name",
		"@":                                                        "@",
	} {
		module := `target triple = "nvptx64-nvidia-cuda"
			define ptx_kernel void @k() {
			  %x = call i32 asm sideeffect "` + text + `", "=r"()
			  ret void
			}`
		p, err := load.Sources(t.Context(), []load.Source{{Name: "k.ll", Text: []byte(module)}}, load.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := device.Load(p, nil).Prepare(p.Kernels[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
