package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Family is a group of targets that number their address spaces alike.
type Family uint8

// The families.
const (
	SPIR Family = iota
	NVPTX
	AMDGCN
	Host
)

// FamilyOf returns the family of a triple, which is SPIR if there is none.
func FamilyOf(triple string) Family {
	switch Arch(triple) {
	case "", "spir", "spir64", "spirv", "spirv32", "spirv64":
		return SPIR
	case "nvptx", "nvptx64":
		return NVPTX
	case "amdgcn":
		return AMDGCN
	}
	return Host
}

// Arch returns the first part of a triple, without a SPIR-V version.
func Arch(triple string) string {
	arch, _, _ := strings.Cut(triple, "-")
	if strings.HasPrefix(arch, "spirv32") || strings.HasPrefix(arch, "spirv64") {
		return arch[:len("spirv32")]
	}
	return arch
}

// commonTarget returns an empty module for the target that all the modules can run on. One with
// no triple, or for a host, adopts that of a GPU.
func commonTarget(modules []*Module) (*Module, error) {
	lead := modules[0]
	for _, m := range modules {
		gpuOverHost := FamilyOf(lead.Triple) == Host && FamilyOf(m.Triple) != Host
		if m.Triple != "" && (lead.Triple == "" || gpuOverHost) {
			lead = m
		}
	}
	out := &Module{Triple: lead.Triple, Layout: lead.Layout, Compiled: true}
	anyKernels := slices.ContainsFunc(modules, (*Module).HasKernels)
	for _, m := range modules {
		if problem := conflict(m, lead); problem != "" {
			return nil, fmt.Errorf("cannot link %s with %s: %s", m.describe(), lead.describe(), problem)
		}
		out.Texts = append(out.Texts, m.Texts...)
		out.Files = append(out.Files, m.Files...)
		out.Compiled = out.Compiled && m.Compiled
		out.SPIRV = out.SPIRV || m.SPIRV
		if !anyKernels || m.HasKernels() { // a library has no say in the dialect
			out.OpenCL = out.OpenCL || m.OpenCL
			out.Triton = out.Triton || m.Triton
			out.Processor = cmp.Or(out.Processor, m.Processor)
			out.Wavefront = cmp.Or(out.Wavefront, m.Wavefront)
		}
	}
	return out, nil
}

// conflict says why a module cannot run on another's target, or returns "".
func conflict(m, lead *Module) string {
	spaces := 6 // those that the GPU targets use
	switch f := FamilyOf(m.Triple); {
	case m.Triple == "":
		return ""
	case f == Host:
		spaces = 1
	case f != FamilyOf(lead.Triple):
		return "they are for different targets"
	}
	for space := range spaces {
		if a, b := m.Layout.PointerBits(space), lead.Layout.PointerBits(space); a != b {
			return fmt.Sprintf("their pointers into address space %d have %d and %d bits", space, a, b)
		}
	}
	if long := IntType(64); m.Layout.Align(long) != lead.Layout.Align(long) {
		return "they align 64-bit integers differently"
	}
	return ""
}

func (m *Module) describe() string {
	name := "a module"
	if len(m.Texts) > 0 {
		name = m.Texts[0].Name
	}
	return name + " (" + m.Triple + ")"
}
