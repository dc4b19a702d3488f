package cc

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/nvcc"
	"github.com/oclsim/oclsim/internal/front/toolkit"
)

// Build tools know a compiler by these phrases, and read the version from this place.
const (
	nvccVersion = `nvcc: NVIDIA (R) Cuda compiler driver options, taken by oclsim cc
This is oclsim %s, not NVIDIA's compiler
What it builds runs under oclsim exec
Cuda compilation tools, release ` + toolkit.CUDARelease + `, V` + toolkit.CUDAVersion + `
Build cuda_` + toolkit.CUDARelease + `.r` + toolkit.CUDARelease + `/oclsim
`
	hipccVersion = `HIP version: ` + toolkit.HIPVersion + `
This is oclsim %s, not AMD's compiler; it uses the installed clang version
What it builds runs under oclsim exec
`
)

func (d *Driver) answer(c *nvcc.Command) string {
	archs := strings.Join(nvcc.CUDAArchs(), "\n") + "\n"
	switch {
	case c.Query == nvcc.ListRealArchs:
		return archs
	case c.Query == nvcc.ListVirtualArchs:
		return strings.ReplaceAll(archs, "sm_", "compute_")
	case c.Dialect == nvcc.HIPCC:
		return fmt.Sprintf(hipccVersion, d.Version)
	}
	return fmt.Sprintf(nvccVersion, d.Version)
}

// showSettings begins the verbose output with the lines from which CMake learns the toolkit's layout.
func (b *build) showSettings() {
	if b.Dialect == nvcc.HIPCC {
		b.trace("Found HIP installation: " + b.toolkit.Root + ", version " + toolkit.HIPVersion)
		return
	}
	b.trace("TOP=" + b.toolkit.Root)
	b.trace("PATH=" + os.Getenv("PATH"))
	b.trace("INCLUDES=" + usertext.ShellQuote("-I"+b.toolkit.Include()))
	b.trace("LIBRARIES=" + usertext.ShellQuote("-L"+b.toolkit.Lib()))
	b.trace(fmt.Sprintf("ARCHITECTURE=-arch compute_%d", nvcc.Capability(b.CUDAArch())))
}

// passOn has clang answer what build tools ask of hipcc as a C++ compiler, such as -dumpmachine.
func (b *build) passOn(ctx context.Context) error {
	words, err := b.hostCompiler()
	if err != nil {
		return err
	}
	return b.show(ctx, append(words, b.Forwarded...))
}
