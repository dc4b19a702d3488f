package nvcc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The architectures that code is compiled for when the command names none.
const (
	DefaultCUDAArch = "sm_80"
	DefaultHIPArch  = "gfx90a"
)

// CUDAArchs lists the architectures that programs can be built for, oldest first.
func CUDAArchs() []string {
	return []string{"sm_50", "sm_52", "sm_53", "sm_60", "sm_61", "sm_62", "sm_70", "sm_72", "sm_75", "sm_80", "sm_86", "sm_87", "sm_89"}
}

// addArchs notes the architectures in a value of -arch, -code or -gencode, such as
// arch=compute_80,code=[sm_80,sm_86].
func (p *parser) addArchs(value string) error {
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(`=,[]"'\ `, r) }) {
		kind, version, _ := strings.Cut(word, "_")
		switch {
		case word == "arch" || word == "code":
		case word == "native" || word == "all" || word == "all-major":
			p.Archs = append(p.Archs, DefaultCUDAArch)
		case strings.HasPrefix(word, "gfx"):
			name, _, _ := strings.Cut(word, ":") // features, as in gfx90a:xnack+
			p.Archs = append(p.Archs, name)
		case slices.Contains([]string{"sm", "compute", "lto"}, kind) && Capability(word) > 0:
			p.Archs = append(p.Archs, "sm_"+version)
		default:
			return fmt.Errorf("%q is not an architecture, such as sm_80 or gfx90a", word)
		}
	}
	return nil
}

// Capability returns the number in the name of a CUDA architecture, such as 80, or else 0.
func Capability(arch string) int {
	_, version, _ := strings.Cut(arch, "_")
	number, _ := strconv.Atoi(strings.TrimRight(version, "af"))
	return number
}

// CUDAArch picks one of the architectures named, as the driver of the default device would: the
// newest that it can run. If all are newer than that device, it is the oldest.
func (c *Command) CUDAArch() string {
	archs := slices.DeleteFunc(slices.Clone(c.Archs), func(arch string) bool { return Capability(arch) == 0 })
	if len(archs) == 0 {
		return DefaultCUDAArch
	}
	slices.SortFunc(archs, func(a, b string) int { return Capability(a) - Capability(b) })
	chosen := archs[0]
	for _, arch := range archs {
		if Capability(arch) <= Capability(DefaultCUDAArch) {
			chosen = arch
		}
	}
	return chosen
}

// HIPArch picks one of the architectures named: the default if it is among them, or else the first.
func (c *Command) HIPArch() string {
	first := slices.IndexFunc(c.Archs, func(arch string) bool { return strings.HasPrefix(arch, "gfx") })
	if first < 0 || slices.Contains(c.Archs, DefaultHIPArch) {
		return DefaultHIPArch
	}
	return c.Archs[first]
}
