package clang

import (
	"cmp"
	"path/filepath"
	"slices"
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
		return []string{"cuda", "gpu"}
	case HIP:
		return []string{"hip", "gpu"}
	}
	return []string{"c"}
}

// flags returns clang's arguments, apart from those that name files.
func (u *Unit) flags(o options) []string {
	flags := []string{
		"-S", "-emit-llvm", "-fno-discard-value-names", "-fno-color-diagnostics", "-fno-crash-diagnostics",
		// Unlike -O0, this keeps lifetime markers and the bodies of plain inline functions.
		"-O1", "-Xclang", "-disable-llvm-passes",
		// Alias metadata is a tenth of the text, and only an optimiser reads it.
		"-fno-strict-aliasing",
		// The driver's -g drops variables for optimised NVPTX. The directory keeps paths as given.
		"-Xclang", "-debug-info-kind=standalone", "-Xclang", "-dwarf-version=5", "-fdebug-compilation-dir=.",
	}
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
		flags = append(flags, FeatureFlags(o.standard)...)
	case CUDA:
		flags = append(flags, "-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib",
			"--cuda-gpu-arch="+cmp.Or(o.arch, "sm_70"), "-Xclang", "-target-feature", "-Xclang", ptxFeature(o.arch),
			// An installed SDK would change how clang treats launches; this folder holds none.
			"--cuda-path="+filepath.FromSlash("/oclsim/no-sdk"), "-Xclang", "-target-sdk-version=11.0",
			"-Xclang", "-fcuda-allow-variadic-functions")
		flags = append(flags, gpuCxxFlags()...)
	case HIP:
		flags = append(flags, "-x", "hip", "--cuda-device-only", "-nogpuinc", "-nogpulib",
			"--offload-arch="+cmp.Or(o.arch, "gfx90a"), "-D__OCLSIM_WAVEFRONT_SIZE="+wavefrontSize(o),
			// Clang would expand printf into a conversation with the host.
			"-fno-builtin-printf")
		flags = append(flags, gpuCxxFlags()...)
	case C:
		flags = append(flags, "-x", "c", "-target", cmp.Or(u.Triple, hostTriple), "-nostdlibinc",
			"-fno-math-errno", "-fno-stack-protector", "-Wno-unused-command-line-argument")
		if strings.HasPrefix(u.Triple, "amdgcn") {
			flags = append(flags, "-nogpulib")
		}
	}
	return append(flags, o.passed...)
}

func gpuCxxFlags() []string {
	return []string{"-std=c++17", "-fno-math-errno", "-fno-threadsafe-statics", "-U_FORTIFY_SOURCE",
		// nvcc only warns of these.
		"-Wno-c++11-narrowing", "-Wno-register",
		"-Wno-unknown-cuda-version", "-Wno-unused-command-line-argument"}
}

// wavefrontSize is needed because clang 22 has no macro for it. From gfx1010 on, the default is 32.
func wavefrontSize(o options) string {
	if strings.HasPrefix(o.arch, "gfx1") && !slices.Contains(o.passed, "-mwavefrontsize64") {
		return "32"
	}
	return "64"
}

// ptxFeature returns a version of PTX that knows the architecture; clang 22 crashes without one.
func ptxFeature(arch string) string {
	switch strings.TrimRight(arch, "af") {
	case "sm_86":
		return "+ptx71"
	case "sm_87", "sm_89", "sm_90":
		return "+ptx80"
	case "sm_100", "sm_101", "sm_120":
		return "+ptx87"
	}
	return "+ptx70"
}
