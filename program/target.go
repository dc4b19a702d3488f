package program

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// Dialect is the family of GPU languages that a program is written in.
type Dialect uint8

// The dialects. C is host code with a flat address space.
const (
	OpenCL Dialect = iota
	CUDA
	HIP
	C
)

func (d Dialect) String() string { return [...]string{"OpenCL", "CUDA", "HIP", "C"}[d] }

// LikeCUDA reports whether the dialect thinks in threads, warps, blocks and grids.
func (d Dialect) LikeCUDA() bool { return d == CUDA || d == HIP }

// Sizes describes a range in the dialect's words: "grid 4, block 256".
func (d Dialect) Sizes(r workitem.Range) string {
	if r = r.Trimmed(); d.LikeCUDA() {
		return fmt.Sprintf("grid %s, block %s", r.Format(r.Groups()), r.Format(r.Local))
	}
	return r.String()
}

// Target is what a module's triple implies.
type Target struct {
	Dialect      Dialect
	PointerBits  int // of a global pointer
	SubGroupSize int
}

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
