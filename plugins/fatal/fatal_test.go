package fatal_test

import (
	"testing"

	"github.com/oclsim/oclsim/internal/test/kerneltest"
	"github.com/oclsim/oclsim/plugins"
)

func TestUsersOwnGridGroupHangs(t *testing.T) {
	r := kerneltest.New(t, "own.cu", `
struct my_grid_group {
	int *flag;
	__device__ void sync() { while (atomicAdd(flag, 0) == 0) {} }
};
extern "C" __global__ void wait(int *flag) { my_grid_group{flag}.sync(); }`, "")
	r.Finds(plugins.Hang, "this loop never ends", "wait", 1, kerneltest.Buffer[int32](0))
}
