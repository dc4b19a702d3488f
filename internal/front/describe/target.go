package describe

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

func targetOf(m *ir.Module) (program.Target, error) {
	target := program.Target{Dialect: program.OpenCL, PointerBits: m.Layout.PointerBits(1), SubGroupSize: 32}
	switch family := ir.FamilyOf(m.Triple); {
	case family == ir.NVPTX && m.Triton:
		target.Dialect = program.Triton
	case family == ir.NVPTX:
		target.Dialect = program.CUDA
	case family == ir.AMDGCN:
		target.Dialect = program.HIP
		target.SubGroupSize = wavefrontSize(m)
	case family == ir.Host && !m.HasKernels():
		target.Dialect = program.C
	}
	if m.OpenCL {
		target.Dialect = program.OpenCL
	}
	if bits := target.PointerBits; bits != 32 && bits != 64 {
		return target, fmt.Errorf("target %q has %d-bit pointers; only 32 and 64 bits are supported", m.Triple, bits)
	}
	return target, nil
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
func Space(p *program.Program, addrSpace int) memory.Space {
	return spaceOf(ir.FamilyOf(ir.Of(p).Triple), addrSpace)
}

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
