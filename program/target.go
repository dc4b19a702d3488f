package program

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/ir"
	"github.com/oclsim/oclsim/memory"
)

func (p *Program) findTarget(hasKernels bool) error {
	m := p.Module
	p.Target = Target{Dialect: OpenCL, PointerBits: m.Layout.PointerBits(1), SubGroupSize: 32}
	switch p.family = ir.FamilyOf(m.Triple); {
	case p.family == ir.NVPTX:
		p.Target.Dialect = CUDA
	case p.family == ir.AMDGCN:
		p.Target.Dialect, p.Target.SubGroupSize = HIP, wavefrontSize(m)
	case p.family == ir.Host && !hasKernels:
		p.Target.Dialect = C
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
func (p *Program) Space(addrSpace int) memory.Space { return spaceOf(p.family, addrSpace) }

func spaceOf(family ir.Family, addrSpace int) memory.Space {
	if family == ir.NVPTX || family == ir.AMDGCN {
		switch {
		case addrSpace == 0:
			return memory.Generic
		case addrSpace == 3:
			return memory.Local
		case addrSpace == 4, family == ir.AMDGCN && addrSpace == 6:
			return memory.Constant
		case addrSpace == 5, family == ir.NVPTX && addrSpace == 101: // 101 holds a kernel's parameters
			return memory.Private
		}
		return memory.Global
	}
	switch {
	case addrSpace == 0 && family == ir.SPIR:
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
