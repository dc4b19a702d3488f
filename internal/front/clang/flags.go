package clang

import (
	"cmp"
	"strings"
)

// hostTriple is the target of C that stands alone. It is the same on every machine, so that a
// program's layout and findings are too.
const hostTriple = "x86_64-unknown-linux-gnu"

// headerSets names the folders under headers/ that a language sees, in search order. The first
// one's prelude.h, if it has one, is included before the source.
func (l Language) headerSets() []string {
	switch l {
	case OpenCL:
		return []string{"opencl"}
	case CUDA:
		return []string{"cuda", "gpu", "runtime", "sdk", "cccl"}
	case HIP:
		return []string{"hip", "gpu", "runtime", "sdk"}
	}
	return []string{"c"}
}

// irFlags have clang write unoptimised IR with full debug information.
func irFlags() []string {
	return []string{
		"-S", "-emit-llvm", "-fno-discard-value-names", "-fno-color-diagnostics", "-fno-crash-diagnostics",
		// Unlike -O0, this keeps lifetime markers and the bodies of plain inline functions.
		"-O1", "-Xclang", "-disable-llvm-passes",
		// Alias metadata is a tenth of the text, and only an optimiser reads it.
		"-fno-strict-aliasing",
		// The driver's -g drops variables for optimised NVPTX.
		"-Xclang", "-debug-info-kind=standalone", "-Xclang", "-dwarf-version=5",
	}
}

// flags returns clang's arguments, apart from those that name files.
func (u *Unit) flags(o options) []string {
	// The directory keeps paths as given.
	flags := append(irFlags(), "-fdebug-compilation-dir=.")
	if u.InMemory {
		flags = append(flags, "-Xclang", "-gembed-source")
	}
	switch u.Language {
	case OpenCL:
		triple := "spir64-unknown-unknown"
		if o.pointers32 {
			triple = "spir-unknown-unknown"
		}
		flags = append(flags, "-x", "cl", "-target", cmp.Or(u.Triple, triple), "-cl-std="+o.standard,
			"-cl-kernel-arg-info", "-D__OPENCL_VERSION__=300", "-D__IMAGE_SUPPORT__=1", "-nostdlibinc")
		// The older compilers inside OpenCL drivers only warn of these.
		flags = append(flags, "-Wno-error=incompatible-pointer-types", "-Wno-error=int-conversion")
		// Hints such as -cl-denorms-are-zero mean nothing to this target, and must not fail under -Werror.
		flags = append(flags, "-Wno-unused-command-line-argument")
		flags = append(flags, FeatureFlags(o.standard)...)
	case CUDA, HIP:
		flags = append(flags, o.gpu.DeviceFlags()...)
	case C:
		flags = append(flags, "-x", "c", "-target", cmp.Or(u.Triple, hostTriple), "-nostdlibinc",
			"-fno-math-errno", "-fno-stack-protector", "-Wno-unused-command-line-argument")
		if strings.HasPrefix(u.Triple, "amdgcn") {
			flags = append(flags, "-nogpulib")
		}
	}
	return append(flags, o.passed...)
}
