package device_test

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

const boundedKernel = `
__global__ void __launch_bounds__(128) run(int *out) {
	__shared__ int tile[256];
	tile[threadIdx.x] = 1;
	*out = tile[0];
}`

func TestRefusal(t *testing.T) {
	const optIn = 163<<10 - 1024 // less the tile
	cuda := kerneltest.New(t, "k.cu", boundedKernel, "")
	turing := kerneltest.New(t, "k.cu", boundedKernel, "-arch=sm_75")
	unmodelled := kerneltest.New(t, "k.cu", boundedKernel, "-arch=sm_60")
	hip := kerneltest.New(t, "k.hip", "#include <hip/hip_runtime.h>"+boundedKernel, "")
	openCL := kerneltest.New(t, "k.cl", "kernel void run(global int *out) {}", "")
	for name, c := range map[string]struct {
		rig           *kerneltest.Rig
		block, rows   uint64
		shared        int64
		blockIsChosen bool
		want          string
	}{
		"at every limit":        {rig: cuda, block: 128, rows: 65535, shared: optIn},
		"too tall":              {rig: cuda, block: 1, rows: 65536, want: "65536 blocks along y"},
		"past its bounds":       {rig: cuda, block: 129, rows: 1, want: "__launch_bounds__"},
		"a block of our choice": {rig: cuda, block: 256, rows: 65536, blockIsChosen: true},
		"too much shared":       {rig: cuda, block: 1, rows: 1, shared: optIn + 1, want: "dynamic shared memory"},
		"a smaller GPU":         {rig: turing, block: 1, rows: 1, shared: 64 << 10, want: "may have 64512"},
		"an unknown GPU":        {rig: unmodelled, block: 1, rows: 1, shared: optIn + 1},
		"HIP's bounds":          {rig: hip, block: 129, rows: 1, want: "__launch_bounds__"},
		"HIP's shared":          {rig: hip, block: 1, rows: 1, shared: 64 << 10, want: "may have 64512"},
		"OpenCL":                {rig: openCL, block: 1, rows: 65536},
	} {
		space := workitem.Range{Dims: 2, Global: workitem.ID{c.block, c.rows, 1}, Local: workitem.ID{c.block, 1, 1}}
		launch := interp.Launch{Kernel: c.rig.Kernels[0], Range: space, SharedMem: c.shared}
		got := ""
		for _, f := range c.rig.Refusal(launch, !c.blockIsChosen) {
			got += f.Message
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
