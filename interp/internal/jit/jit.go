// Package jit turns hot flat code into x86-64 machine code, in two ways: a Loop runs one lane round a
// whole loop, and a Run takes columns through several lane operations at once.
//
// Both do only the usual case. Whatever is rare, such as a fault, an undefined bit or a division by
// zero, is left to the interpreter, which therefore holds the one definition of it. Operations are
// taken from the table in package lanes, and tests compare each with its form there.
package jit

import (
	"runtime"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit/x86"
)

// Machine code is entered with these, as the arguments of call. It may change any other register
// but SP, and calls nothing.
const (
	registersBase = x86.R15
	slotsBase     = x86.R14
	firstNumber   = x86.AX // and the first result
	secondNumber  = x86.BP // and the second
)

// text is machine code in memory that can be run and not written.
type text struct{ start uintptr }

// run calls the code with a frame's registers.
func (t *text) run(regs []alu.Register, slots unsafe.Pointer, first, second int) (int, int) {
	first, second = call(t.start, unsafe.Pointer(unsafe.SliceData(regs)), slots, first, second)
	runtime.KeepAlive(t)
	return first, second
}

// fieldOf returns where a field of a frame's register is.
func fieldOf(reg code.Reg, offset uintptr) x86.Operand {
	return x86.At(registersBase, int32(uintptr(reg)*unsafe.Sizeof(alu.Register{})+offset))
}

// bitsOf returns where a uniform register's value is.
func bitsOf(reg code.Reg) x86.Operand { return fieldOf(reg, unsafe.Offsetof(alu.Register{}.Bits)) }
