// Package spirv walks the instructions of a little-endian SPIR-V module.
package spirv

import (
	"bytes"
	"encoding/binary"
	"iter"
)

const magic, headerSize = "\x03\x02\x23\x07", 20

// IsModule reports whether data starts as a module does.
func IsModule(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Instruction is an instruction's bytes, in their place in the module.
type Instruction []byte

// Opcode says which instruction it is.
func (in Instruction) Opcode() uint16 { return binary.LittleEndian.Uint16(in) }

// Operand returns 0, which is no id, for an operand that is not there.
func (in Instruction) Operand(i int) uint32 {
	if len(in) < 4*i+8 {
		return 0
	}
	return binary.LittleEndian.Uint32(in[4*i+4:])
}

// Instructions yields a module's instructions, up to the first of an impossible size.
func Instructions(module []byte) iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for rest := module[min(headerSize, len(module)):]; len(rest) >= 4; {
			size := 4 * int(binary.LittleEndian.Uint16(rest[2:]))
			if size == 0 || size > len(rest) || !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}
