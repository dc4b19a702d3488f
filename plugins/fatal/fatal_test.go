package fatal_test

import (
	"testing"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/plugins"
)

func TestUsersOwnGridGroupHangs(t *testing.T) {
	r := kerneltest.New(t, "own.cu", `
namespace cooperative_groups {
struct grid_group {
	int *flag;
	__device__ void sync() { while (atomicAdd(flag, 0) == 0) {} }
};
}
extern "C" __global__ void wait(int *flag) { cooperative_groups::grid_group{flag}.sync(); }`, "")
	r.Finds(plugins.Hang, "this loop never ends", "wait", 1, kerneltest.Buffer[int32](0))
}

func TestSkippedGridSyncIsDivergenceAtAnyOptimisation(t *testing.T) {
	for _, level := range []string{"-O0", "-O2"} {
		r := kerneltest.New(t, "skip.cu", `
#include <cooperative_groups.h>
extern "C" __global__ void skip() {
	if (blockIdx.x == 0) cooperative_groups::this_grid().sync();
}`, level)
		r.Local = []uint64{1}
		r.Finds(plugins.Divergence, "the grid's sync is not reached by every block", "skip", 2)
	}
}
