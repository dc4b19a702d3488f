package opencl

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/oclsim/oclsim/internal/clang"
	"github.com/oclsim/oclsim/internal/opencl/cl"
)

// What this file needs to know of SPIR-V.
const (
	spirvHeaderSize = 20

	opTypeInt           = 21
	opTypeFloat         = 22
	opSpecConstantTrue  = 48
	opSpecConstantFalse = 49
	opSpecConstant      = 50
	opDecorate          = 71
	decorationSpecID    = 1
)

type spirvInstruction []byte

func (in spirvInstruction) opcode() uint16 { return binary.LittleEndian.Uint16(in) }

// operand returns 0, which is no id, for an operand that is not there.
func (in spirvInstruction) operand(i int) uint32 {
	if len(in) < 4*i+8 {
		return 0
	}
	return binary.LittleEndian.Uint32(in[4*i+4:])
}

func spirvInstructions(module []byte) iter.Seq[spirvInstruction] {
	return func(yield func(spirvInstruction) bool) {
		for rest := module[min(spirvHeaderSize, len(module)):]; len(rest) >= 4; {
			size := 4 * int(binary.LittleEndian.Uint16(rest[2:]))
			if size == 0 || size > len(rest) || !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// SetProgramSpecializationConstant is clSetProgramSpecializationConstant. It changes the
// constant's default value in the module that the next build will read.
func (a *API) SetProgramSpecializationConstant(h Handle, id uint32, size uint64, value Address) {
	p := lookup[*programObject](a, h)
	require(clang.IsSPIRV(p.il), cl.INVALID_PROGRAM, "the program was not made from SPIR-V")
	module := slices.Clone(p.input.Text)
	targets, typeSizes := map[uint32]bool{}, map[uint32]uint64{}
	read := func(want uint64) []byte {
		require(value != 0 && size == want, cl.INVALID_VALUE, "the value is NULL, or its size is not the constant's")
		return value.bytes(size)
	}
	for in := range spirvInstructions(module) {
		switch op := in.opcode(); {
		case op == opDecorate && in.operand(1) == decorationSpecID && in.operand(2) == id:
			targets[in.operand(0)] = true
		case op == opTypeInt, op == opTypeFloat:
			typeSizes[in.operand(0)] = uint64(in.operand(1) / 8)
		case op == opSpecConstant && targets[in.operand(1)]:
			literal := read(typeSizes[in.operand(0)])
			clear(in[12:])
			copy(in[12:], literal)
		case (op == opSpecConstantTrue || op == opSpecConstantFalse) && targets[in.operand(1)]:
			if in[0] = opSpecConstantTrue; read(1)[0] == 0 {
				in[0] = opSpecConstantFalse
			}
		}
	}
	require(len(targets) > 0, cl.INVALID_SPEC_ID, "the module has no specialization constant with that id")
	p.input.Text = module
}
