// Package x86 encodes x86-64 instructions, in the legacy, VEX and EVEX forms of Intel's manual
// (volume 2, chapter 2). It knows the forms, and leaves the choice of opcodes to its callers.
package x86

import "encoding/binary"

// Reg is the number of a general, vector or mask register. The instruction says which.
type Reg uint8

// The general registers.
const (
	AX Reg = iota
	CX
	DX
	BX
	SP
	BP
	SI
	DI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
)

// An Operand is what an instruction's r/m field names: a register, or a place in memory.
type Operand struct {
	reg, index   Reg
	scale        uint8 // log2
	displacement int32

	inMemory, indexed, broadcast bool
}

// In returns a register as an operand.
func In(r Reg) Operand { return Operand{reg: r} }

// At returns the memory some bytes past an address.
func At(base Reg, displacement int32) Operand {
	return Operand{reg: base, displacement: displacement, inMemory: true}
}

// Plus adds a register, shifted left by up to 3, to an address.
func (o Operand) Plus(index Reg, shift uint8) Operand {
	o.index, o.scale = index, shift
	o.indexed = true
	return o
}

// Broadcast makes an EVEX instruction read one element for all lanes.
func (o Operand) Broadcast() Operand {
	o.broadcast = true
	return o
}

// Prefix is an opcode's mandatory prefix, numbered as in the pp field.
type Prefix uint8

// The prefixes.
const (
	NP Prefix = iota
	P66
	PF3
	PF2
)

// Map is an opcode map, numbered as in the mmm field.
type Map uint8

// The maps.
const (
	Base Map = iota
	M0F
	M0F38
	M0F3A
)

// An Opcode is an instruction without its operands. Wide is the W bit.
type Opcode struct {
	Prefix Prefix
	Map    Map
	Byte   byte
	Wide   bool
}

// W returns the opcode with its W bit set or cleared.
func (o Opcode) W(wide bool) Opcode {
	o.Wide = wide
	return o
}

// Length is that of a vector.
type Length uint8

// The lengths.
const (
	XMM Length = iota
	YMM
	ZMM
)

// A Condition is a test of the flags.
type Condition uint8

// The conditions. Each is next to its opposite.
const (
	Overflow Condition = iota
	NoOverflow
	Below
	AboveOrEqual
	Equal
	NotEqual
	BelowOrEqual
	Above
	Negative
	NotNegative
	Unordered
	Ordered
	Less
	GreaterOrEqual
	LessOrEqual
	Greater
)

// Not returns the opposite condition, which the encoding keeps in its lowest bit.
func (c Condition) Not() Condition { return c ^ 1 }

// A Label is a place in the code, which may be jumped to before it is placed.
type Label int

// An Assembler collects instructions.
type Assembler struct {
	code   []byte
	labels []int
	jumps  []jump
}

type jump struct {
	end int // of the instruction, whose last four bytes are the distance
	to  Label
}

// Bytes appends an instruction that has no operands, or an immediate of 8 bits.
func (a *Assembler) Bytes(bytes ...byte) { a.code = append(a.code, bytes...) }

// Int32 appends an immediate of 32 bits.
func (a *Assembler) Int32(value int32) {
	a.code = binary.LittleEndian.AppendUint32(a.code, uint32(value))
}

// MoveImmediate loads a general register with a constant, and leaves the flags alone.
func (a *Assembler) MoveImmediate(to Reg, value int64) {
	const rexW, moveImmediate = 0x48, 0xb8
	a.Bytes(rexW|bit(to, 3), moveImmediate|byte(to&7))
	a.code = binary.LittleEndian.AppendUint64(a.code, uint64(value))
}

// Legacy appends an instruction on general registers. It always has a REX prefix, so that every
// register has a low byte.
func (a *Assembler) Legacy(op Opcode, reg Reg, rm Operand) {
	const rex = 0x40
	if op.Prefix != NP {
		a.Bytes([...]byte{P66: 0x66, PF3: 0xf3, PF2: 0xf2}[op.Prefix])
	}
	a.Bytes(rex | flag(op.Wide)<<3 | extension(reg, rm))
	a.Bytes([...][]byte{Base: nil, M0F: {0x0f}, M0F38: {0x0f, 0x38}, M0F3A: {0x0f, 0x3a}}[op.Map]...)
	a.Bytes(op.Byte)
	a.operands(reg, rm, true)
}

// VEX appends an instruction of AVX, BMI or the mask registers. source is 0 where it has none.
func (a *Assembler) VEX(op Opcode, length Length, reg, source Reg, rm Operand) {
	const threeBytes = 0xc4
	a.Bytes(threeBytes, ^extension(reg, rm)<<5|byte(op.Map))
	a.Bytes(flag(op.Wide)<<7|byte(^source&15)<<3|byte(length)<<2|byte(op.Prefix), op.Byte)
	a.operands(reg, rm, true)
}

// EVEX appends an instruction of AVX-512. Lanes outside the mask keep their values; mask 0 is all.
func (a *Assembler) EVEX(op Opcode, length Length, reg, source Reg, rm Operand, mask Reg) {
	const evex = 0x62
	extended := extension(reg, rm)
	if !rm.inMemory {
		extended |= bit(rm.reg, 4) << 1
	}
	a.Bytes(evex, ^(extended<<1|bit(reg, 4))<<4|byte(op.Map))
	a.Bytes(flag(op.Wide)<<7 | byte(^source&15)<<3 | 1<<2 | byte(op.Prefix))
	a.Bytes(byte(length)<<5|flag(rm.broadcast)<<4|bit(^source, 4)<<3|byte(mask), op.Byte)
	a.operands(reg, rm, false) // a short displacement would be scaled
}

// extension returns the R, X and B bits.
func extension(reg Reg, rm Operand) byte {
	return bit(reg, 3)<<2 | bit(rm.index, 3)<<1 | bit(rm.reg, 3)
}

func bit(r Reg, n int) byte { return byte(r) >> n & 1 }

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// operands appends the ModR/M byte and what follows from it.
func (a *Assembler) operands(reg Reg, rm Operand, mayBeShort bool) {
	const (
		shortDisplacement, longDisplacement, direct = 1 << 6, 2 << 6, 3 << 6
		withIndex, noIndex                          = 4, 4
	)
	fields, base := byte(reg&7)<<3, byte(rm.reg&7)
	if !rm.inMemory {
		a.Bytes(direct | fields | base)
		return
	}
	isShort := rm.displacement == 0 || mayBeShort && rm.displacement == int32(int8(rm.displacement))
	if isShort {
		fields |= shortDisplacement
	} else {
		fields |= longDisplacement
	}
	switch {
	case rm.indexed:
		a.Bytes(fields|withIndex, rm.scale<<6|byte(rm.index&7)<<3|base)
	case base == withIndex:
		a.Bytes(fields|withIndex, noIndex<<3|base)
	default:
		a.Bytes(fields | base)
	}
	if isShort {
		a.Bytes(byte(rm.displacement))
	} else {
		a.Int32(rm.displacement)
	}
}

// NewLabel returns a label that has yet to be placed.
func (a *Assembler) NewLabel() Label {
	a.labels = append(a.labels, 0)
	return Label(len(a.labels) - 1)
}

// Place puts a label at the next instruction.
func (a *Assembler) Place(l Label) { a.labels[l] = len(a.code) }

// Offset returns where in the code a label was placed.
func (a *Assembler) Offset(l Label) int { return a.labels[l] }

// Jump appends a jump.
func (a *Assembler) Jump(to Label) {
	a.Bytes(0xe9)
	a.distance(to)
}

// JumpIf appends a conditional jump.
func (a *Assembler) JumpIf(c Condition, to Label) {
	a.Bytes(0x0f, 0x80|byte(c))
	a.distance(to)
}

func (a *Assembler) distance(to Label) {
	a.Int32(0)
	a.jumps = append(a.jumps, jump{len(a.code), to})
}

// Finish returns the code. Every label that is jumped to must have been placed.
func (a *Assembler) Finish() []byte {
	for _, j := range a.jumps {
		binary.LittleEndian.PutUint32(a.code[j.end-4:], uint32(a.labels[j.to]-j.end))
	}
	return a.code
}
