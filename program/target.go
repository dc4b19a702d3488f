package program

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/ir"
	"github.com/oclsim/oclsim/memory"
)

// A numbering is a target's way of numbering address spaces.
type numbering uint8

const (
	spir numbering = iota
	nvptx
	amdgcn
	flat
)

func (p *Program) findTarget(hasKernels bool) error {
	m := p.Module
	p.Target = Target{Dialect: OpenCL, PointerBits: m.Layout.PointerBits(1), SubGroupSize: 32}
	switch ir.Arch(m.Triple) {
	case "", "spir", "spir64", "spirv", "spirv32", "spirv64":
		p.spaces = spir
	case "nvptx", "nvptx64":
		p.spaces, p.Target.Dialect = nvptx, CUDA
	case "amdgcn":
		p.spaces, p.Target.Dialect, p.Target.SubGroupSize = amdgcn, HIP, wavefrontSize(m)
	default:
		p.spaces = flat
		if !hasKernels {
			p.Target.Dialect = C
		}
	}
	if m.OpenCL {
		p.Target.Dialect = OpenCL
	}
	if bits := p.Target.PointerBits; bits != 32 && bits != 64 {
		return fmt.Errorf("target %q has %d-bit pointers; only 32 and 64 bits are supported", m.Triple, bits)
	}
	return nil
}

func wavefrontSize(m *ir.Module) int {
	switch {
	case m.Wavefront != 0:
		return m.Wavefront
	case strings.HasPrefix(m.Processor, "gfx1"): // RDNA, from gfx10 on
		return 32
	}
	return 64
}

// Space returns the address space that the program's target means by a number.
func (p *Program) Space(addrSpace int) memory.Space { return p.spaces.space(addrSpace) }

func (n numbering) space(addrSpace int) memory.Space {
	if n == nvptx || n == amdgcn {
		switch {
		case addrSpace == 0:
			return memory.Generic
		case addrSpace == 3:
			return memory.Local
		case addrSpace == 4, n == amdgcn && addrSpace == 6:
			return memory.Constant
		case addrSpace == 5, n == nvptx && addrSpace == 101: // 101 holds a kernel's parameters
			return memory.Private
		}
		return memory.Global
	}
	switch {
	case addrSpace == 0 && n == spir:
		return memory.Private
	case addrSpace == 0, addrSpace == 4:
		return memory.Generic
	case addrSpace == 2:
		return memory.Constant
	case addrSpace == 3:
		return memory.Local
	}
	return memory.Global
}
