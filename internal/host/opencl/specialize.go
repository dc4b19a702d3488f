package opencl

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/spirv"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

// What this file needs to know of SPIR-V.
const (
	opTypeInt           = 21
	opTypeFloat         = 22
	opSpecConstantTrue  = 48
	opSpecConstantFalse = 49
	opSpecConstant      = 50
	opDecorate          = 71
	decorationSpecID    = 1
	literalOffset       = 12 // in an OpSpecConstant, in bytes
)

// SetProgramSpecializationConstant is clSetProgramSpecializationConstant. It changes the
// constant's default value in the module that the next build will read.
func (a *API) SetProgramSpecializationConstant(h Handle, id uint32, size uint64, value Address) {
	p := lookup[*programObject](a, h)
	require(spirv.IsModule(p.il), cl.INVALID_PROGRAM, "the program was not made from SPIR-V")
	module := slices.Clone(p.input.Text)
	targets, typeSizes := map[uint32]bool{}, map[uint32]uint64{}
	read := func(want uint64) []byte {
		require(value != 0 && size == want, cl.INVALID_VALUE, "the value is NULL, or its size is not the constant's")
		return hostBytes(value, size)
	}
	for in := range spirv.Instructions(module) {
		switch in.Opcode() {
		case opDecorate:
			target, decoration := in.Operand(0), in.Operand(1)
			if decoration == decorationSpecID && in.Operand(2) == id {
				targets[target] = true
			}
		case opTypeInt, opTypeFloat:
			result, width := in.Operand(0), in.Operand(1)
			typeSizes[result] = uint64(width / 8)
		case opSpecConstant:
			resultType, result := in.Operand(0), in.Operand(1)
			if targets[result] {
				literal := read(typeSizes[resultType])
				clear(in[literalOffset:])
				copy(in[literalOffset:], literal)
			}
		case opSpecConstantTrue, opSpecConstantFalse:
			if result := in.Operand(1); targets[result] {
				in[0] = booleanOpcode(read(1)[0] != 0) // the two differ only in the opcode's low byte
			}
		}
	}
	require(len(targets) > 0, cl.INVALID_SPEC_ID, "the module has no specialization constant with that id")
	p.input.Text = module
}

func booleanOpcode(value bool) byte {
	if value {
		return opSpecConstantTrue
	}
	return opSpecConstantFalse
}
