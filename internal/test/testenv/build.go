package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

const module = "github.com/oclsim/oclsim/"

// Run runs a tool, and ends the test if that fails.
func Run(t testing.TB, tool string, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), Tool(t, tool), args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", tool, args, err, out)
	}
}

// Build builds a command of this module, such as "cmd/oclsim", into a folder.
func Build(t testing.TB, folder, command string) {
	t.Helper()
	Run(t, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", folder, module+command)
}

// Driver builds the OpenCL driver into a folder, and returns its path.
func Driver(t testing.TB, folder string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the driver is for Linux")
	}
	if exec.Command(Tool(t, "cc"), "-fsyntax-only", "-include", "CL/cl_icd.h", "-x", "c", os.DevNull).Run() != nil {
		Skip(t, "the OpenCL headers and loader (ocl-icd-opencl-dev)")
	}
	path := filepath.Join(folder, "liboclsim.so")
	Run(t, "env", "CGO_ENABLED=1", "go", "build", "-buildvcs=false", "-ldflags=-w",
		"-tags", "opencl", "-buildmode=c-shared", "-o", path, module+"cmd/liboclsim")
	return path
}
