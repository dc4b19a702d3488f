package cc

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/nvcc"
)

// modeOption, as the first word, says whose command line the rest is. The toolkit's scripts give it.
const modeOption = "--driver-mode="

// Parse reads the arguments of oclsim cc, with those that the environment adds.
func Parse(args []string) (*nvcc.Command, error) {
	if len(args) == 0 || !strings.HasPrefix(args[0], modeOption) {
		command, err := parseAs(nvcc.NVCC, args)
		if err == nil && meansHIP(command, args) {
			return parseAs(nvcc.HIPCC, args)
		}
		return command, err
	}
	switch mode := strings.TrimPrefix(args[0], modeOption); mode {
	case "nvcc":
		return parseAs(nvcc.NVCC, args[1:])
	case "hipcc":
		return parseAs(nvcc.HIPCC, args[1:])
	default:
		return nil, fmt.Errorf("%s is nvcc or hipcc, not %q", strings.TrimSuffix(modeOption, "="), mode)
	}
}

func parseAs(d nvcc.Dialect, args []string) (*nvcc.Command, error) {
	before, after := "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"
	if d == nvcc.HIPCC {
		before, after = "HIPCC_COMPILE_FLAGS_APPEND", "HIPCC_LINK_FLAGS_APPEND"
	}
	first, err := nvcc.Split(os.Getenv(before))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", before, err)
	}
	last, err := nvcc.Split(os.Getenv(after))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", after, err)
	}
	return nvcc.Parse(d, slices.Concat(first, args, last))
}

// meansHIP reports whether a command that was read as nvcc's was written for hipcc.
func meansHIP(c *nvcc.Command, args []string) bool {
	hipOption := func(arg string) bool { return strings.HasPrefix(arg, "--offload-arch") || arg == "--hip-link" }
	return slices.ContainsFunc(args, hipOption) || slices.ContainsFunc(c.Inputs, isHIP)
}

// isHIP also knows the C++ files that HIP programs usually keep their kernels in.
func isHIP(input nvcc.Input) bool {
	if input.Language != nvcc.CXX {
		return input.Language == nvcc.HIP
	}
	text, _ := os.ReadFile(input.Path) // the compiler will say why not
	return bytes.Contains(text, []byte("hip/hip_runtime.h")) && !bytes.Contains(text, []byte("cuda_runtime"))
}
