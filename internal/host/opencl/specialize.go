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
		return value.bytes(size)
	}
	for in := range spirv.Instructions(module) {
		switch op := in.Opcode(); {
		case op == opDecorate && in.Operand(1) == decorationSpecID && in.Operand(2) == id:
			targets[in.Operand(0)] = true
		case op == opTypeInt, op == opTypeFloat:
			typeSizes[in.Operand(0)] = uint64(in.Operand(1) / 8)
		case op == opSpecConstant && targets[in.Operand(1)]:
			literal := read(typeSizes[in.Operand(0)])
			clear(in[12:])
			copy(in[12:], literal)
		case (op == opSpecConstantTrue || op == opSpecConstantFalse) && targets[in.Operand(1)]:
			if in[0] = opSpecConstantTrue; read(1)[0] == 0 {
				in[0] = opSpecConstantFalse
			}
		}
	}
	require(len(targets) > 0, cl.INVALID_SPEC_ID, "the module has no specialization constant with that id")
	p.input.Text = module
}
