// Package clangtest lets tests that compile source skip on a machine without clang.
package clangtest

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

// Need skips the test if oclsim would find no compiler.
func Need(t testing.TB) {
	t.Helper()
	if _, err := clang.Path(); err != nil {
		testenv.Skip(t, "clang")
	}
}

// Each runs a subtest for each installed one of the oldest, a middle and the newest supported
// compiler, or for the default one if there is none of those.
func Each(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	Need(t)
	ran := false
	for _, name := range []string{"clang-14", "clang-19", "clang-22"} {
		if _, err := exec.LookPath(name); err == nil {
			ran = true
			t.Run(name, func(t *testing.T) {
				t.Setenv("OCLSIM_CLANG", name)
				test(t)
			})
		}
	}
	if !ran {
		test(t)
	}
}

// Hipify renames what has another name in HIP than in CUDA.
func Hipify(source string) string {
	return strings.NewReplacer("<cuda_", "<hip/hip_", "<cooperative_groups.h>", "<hip/hip_cooperative_groups.h>",
		"<cooperative_groups/reduce.h>", "<hip/hip_cooperative_groups.h>", "cudaDeviceProp", "hipDeviceProp_t",
		"<cublas_v2.h>", "<hipblas/hipblas.h>", "-lcublas", "-lhipblas", "cublas", "hipblas", "CUBLAS", "HIPBLAS", "CUDA_R_", "HIP_R_",
		"curand", "hiprand", "cuda", "hip").Replace(source)
}
