package device

import (
	"encoding/binary"
	"fmt"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Addresses returns the map that gives the program's pointers their integer values.
func (p *Program) Addresses() *memory.Map { return p.engine.Addresses() }

// Reached returns the memory of the global and constant variables that a kernel names.
func (p *Program) Reached(k *program.Kernel) map[*program.Variable]*memory.Object {
	return p.engine.Reached(k)
}

// StorePointer fills the bytes of a pointer with the address of an offset in an object.
func (p *Program) StorePointer(pointer []byte, to *memory.Object, offset int64) error {
	bits := p.Target.PointerBits
	if 8*len(pointer) != bits {
		return fmt.Errorf("a pointer of %d bits cannot point to global memory, whose addresses have %d", 8*len(pointer), bits)
	}
	address, err := p.Addresses().Place(to, bits)
	copy(pointer, binary.LittleEndian.AppendUint64(nil, address+uint64(offset)))
	return err
}
