package clang

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/nvcc"
)

// The C++ standards of CUDA and HIP: the usual one, and the oldest that our headers allow.
const (
	defaultStandard = "c++17"
	oldestStandard  = "c++14"
)

// GPU is what both sides of a CUDA or HIP file must agree on.
type GPU struct {
	Language    Language
	Arch        string
	Standard    string
	Relocatable bool
	Wave64      bool // a HIP device that could also have 32 lanes has 64
}

// GPUOf returns what a command line says of files in a language.
func GPUOf(c *nvcc.Command, l Language) GPU {
	g := GPU{
		Language:    l,
		Arch:        c.CUDAArch(),
		Standard:    cmp.Or(c.Standard, defaultStandard),
		Relocatable: c.Relocatable,
		Wave64:      slices.Contains(c.Forwarded, "-mwavefrontsize64"),
	}
	if l == HIP {
		g.Arch = c.HIPArch()
	}
	if _, year, _ := strings.Cut(g.Standard, "++"); slices.Contains([]string{"98", "03", "0x", "11"}, year) {
		g.Standard = oldestStandard
	}
	return g
}

// IRFlags returns the arguments with which clang writes the device's side as IR.
func (g GPU) IRFlags() []string { return append(irFlags(), g.DeviceFlags()...) }

// DeviceFlags returns the arguments with which clang reads the device's side.
func (g GPU) DeviceFlags() []string {
	flags := append(g.commonFlags(), "--cuda-device-only", "-fno-math-errno", "-fno-threadsafe-statics", "-U_FORTIFY_SOURCE")
	if g.Language == HIP {
		// Clang would expand printf into a conversation with the host.
		flags = append(flags, "-fno-builtin-printf")
	} else {
		flags = append(flags, "-Xclang", "-target-feature", "-Xclang", ptxFeature(g.Arch))
	}
	if g.Relocatable {
		// Only clang's front end hears of it: its driver would want to link for a real device.
		flags = append(flags, "-Xclang", "-fgpu-rdc")
	}
	return flags
}

// HostFlags returns the arguments with which clang reads the host's side.
func (g GPU) HostFlags() []string { return append(g.commonFlags(), "--cuda-host-only") }

func (g GPU) commonFlags() []string {
	flags := []string{"-std=" + g.Standard, "-Xclang", "-fcuda-allow-variadic-functions",
		// nvcc or its host compiler accepts these, with at most a warning.
		"-Wno-c++11-narrowing", "-Wno-register", "-Wno-dynamic-exception-spec", "-Wno-reserved-user-defined-literal",
		"-Wno-invalid-constexpr", "-Wno-enum-constexpr-conversion", "-Wno-missing-template-arg-list-after-template-kw",
		"-Wno-error=non-pod-varargs", "-Wno-error=invalid-specialization", "-Wno-vla-cxx-extension", "-Wno-duplicate-decl-specifier",
		"-Wno-implicit-const-int-float-conversion", "-Wno-unknown-pragmas", "-Wno-pass-failed", "-Wno-cuda-compat",
		"-fbracket-depth=1024", "-fgnu-keywords",
		"-Wno-unknown-warning-option", "-Wno-unknown-cuda-version", "-Wno-unused-command-line-argument"}
	if g.Relocatable {
		flags = append(flags, "-D__CUDACC_RDC__")
	}
	if g.Language == HIP {
		return append(flags, "-x", "hip", "-nogpuinc", "-nogpulib", "--offload-arch="+g.Arch,
			"-fhip-new-launch-api", "-D__OCLSIM_WAVEFRONT_SIZE="+g.wavefrontSize())
	}
	return append(flags, "-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-gpu-arch="+g.Arch,
		"-D__CUDA_ARCH_LIST__="+strconv.Itoa(10*nvcc.Capability(g.Arch)),
		// An installed SDK would change how clang treats launches; this folder holds none.
		"--cuda-path="+filepath.FromSlash("/oclsim/no-sdk"), "-Xclang", "-target-sdk-version=11.0")
}

// wavefrontSize is needed because clang 22 has no macro for it. From gfx1010 on, the default is 32.
func (g GPU) wavefrontSize() string {
	if strings.HasPrefix(g.Arch, "gfx1") && !g.Wave64 {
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

// LanguageOptions returns those of a host compiler's options that change what the source means or
// which headers it finds, and so must hold for the device's side too.
func LanguageOptions(options []string) []string {
	prefixes := []string{
		"-fno-exceptions", "-fexceptions", "-fno-rtti", "-frtti", "-fsigned-char", "-funsigned-char", "-fshort-",
		"-fchar8_t", "-fno-char8_t", "-fms-extensions", "-fno-operator-names",
		"-ftemplate-depth", "-fconstexpr-depth", "-fconstexpr-steps", "-fbracket-depth",
		"-stdlib=", "--sysroot=", "--gcc-", "-pthread", "-march=", "-mavx", "-msse", "-mfma", "-mf16c", "-mwavefrontsize64",
		"-Wno-", "-fmacro-prefix-map=", "-ffile-prefix-map=",
	}
	return slices.DeleteFunc(slices.Clone(options), func(option string) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(option, prefix) })
	})
}
