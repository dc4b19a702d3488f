package program_test

import (
	"testing"

	"github.com/oclsim/oclsim/program"
)

func TestLibrariesAreToldFromUsersFiles(t *testing.T) {
	for file, want := range map[string]bool{
		"./csu/../csu/libc-start.c":                                 true,
		"./nptl/pthread_create.c":                                   true,
		"../sysdeps/unix/sysv/linux/x86_64/clone3.S":                true,
		"/ci/cache/toolkit-0123456789abcdef/include/cuda_runtime.h": true,
		"/opt/cccl/thrust/system/cuda/detail/reduce.h":              true,
		"/home/csu/app.cu":                                          false,
		"/home/csu/src/main.c":                                      false,
		"/src/toolkit-2/include/kernels.h":                          false,
	} {
		if got := program.IsLibrary(file); got != want {
			t.Errorf("%s: got %v, want %v", file, got, want)
		}
	}
}
