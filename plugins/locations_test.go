package plugins_test

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
)

func TestFindingInLibraryLeadsWithUsersLine(t *testing.T) {
	const source = `#line 40 "/opt/cccl/cub/block/store.cuh"
		__device__ void put(int *p) { p[1] = 0; }
		extern "C" __global__ void theirs(int *p) { put(p); }
		#line 7 "k.cu"
		extern "C" __global__ void mine(int *p) { put(p); }`
	r := kerneltest.New(t, "k.cu", source, "")
	for kernel, want := range map[string]struct {
		line     int
		labelEnd string
	}{"mine": {7, ", inside store.cuh:40"}, "theirs": {40, "block (0,0,0)"}} {
		found := r.Run(kernel, 1, kerneltest.Buffer[int32](0))
		if len(found) != 1 {
			t.Fatalf("%s: got %+v", kernel, found)
		}
		if lead := found[0].Locations[0]; lead.Line != want.line || !strings.HasSuffix(lead.Label, want.labelEnd) {
			t.Errorf("%s leads with %v: %s", kernel, lead.Place, lead.Label)
		}
	}
}
