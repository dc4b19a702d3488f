package x86

// The opcodes on general registers. The reg field is the destination, except in a store.
var (
	Add        = Opcode{Byte: 0x03}
	Or         = Opcode{Byte: 0x0b}
	And        = Opcode{Byte: 0x23}
	Sub        = Opcode{Byte: 0x2b}
	Xor        = Opcode{Byte: 0x33}
	Compare    = Opcode{Byte: 0x3b}
	SignExtend = Opcode{Byte: 0x63, Wide: true}
	Test       = Opcode{Byte: 0x85}
	Store      = Opcode{Byte: 0x89}
	Load       = Opcode{Byte: 0x8b}
	Address    = Opcode{Byte: 0x8d, Wide: true}
	Multiply   = Opcode{Map: M0F, Byte: 0xaf}

	Popcount      = Opcode{Prefix: PF3, Map: M0F, Byte: 0xb8}
	TrailingZeros = Opcode{Prefix: PF3, Map: M0F, Byte: 0xbc}
	LeadingZeros  = Opcode{Prefix: PF3, Map: M0F, Byte: 0xbd}
)

// Loads and Stores hold, by size in bytes, the moves that zero-extend and those that truncate.
var (
	Loads  = [...]Opcode{1: {Map: M0F, Byte: 0xb6}, 2: {Map: M0F, Byte: 0xb7}, 4: Load, 8: Load.W(true)}
	Stores = [...]Opcode{1: {Byte: 0x88}, 2: {Prefix: P66, Byte: 0x89}, 4: Store, 8: Store.W(true)}
)

// MoveIf returns the conditional move.
func MoveIf(c Condition) Opcode { return Opcode{Map: M0F, Byte: 0x40 | byte(c)} }

// A Group is an opcode that has one operand, and takes the reg field as a further part of its name.
type Group struct {
	opcode    byte
	digit     Reg
	immediate int // bytes
}

// The groups. Those that multiply or divide use AX and DX, and RotateByCL uses CX.
var (
	AddImmediate     = Group{0x81, 0, 4}
	CompareImmediate = Group{0x81, 7, 4}
	MoveImmediate    = Group{0xc7, 0, 4}
	TestImmediate    = Group{0xf7, 0, 4}
	ShiftLeft        = Group{0xc1, 4, 1}
	ShiftRight       = Group{0xc1, 5, 1}
	RotateByCL       = Group{0xd3, 0, 0}
	Negate           = Group{0xf7, 3, 0}
	UnsignedMultiply = Group{0xf7, 4, 0}
	SignedMultiply   = Group{0xf7, 5, 0}
	UnsignedDivide   = Group{0xf7, 6, 0}
	SignedDivide     = Group{0xf7, 7, 0}
	JumpTo           = Group{0xff, 4, 0}
)

// Unary appends an instruction of a group, with its immediate if it takes one.
func (a *Assembler) Unary(g Group, wide bool, rm Operand, immediate int32) {
	a.Legacy(Opcode{Byte: g.opcode, Wide: wide}, g.digit, rm)
	switch g.immediate {
	case 1:
		a.Bytes(byte(immediate))
	case 4:
		a.Int32(immediate)
	}
}

// Set gives a register 1 if a condition holds, and otherwise 0.
func (a *Assembler) Set(c Condition, to Reg) {
	a.Legacy(Opcode{Map: M0F, Byte: 0x90 | byte(c)}, 0, In(to))
	a.Legacy(Loads[1], to, In(to))
}

// MultiplyImmediate sets a register to a multiple of an operand, in 64 bits.
func (a *Assembler) MultiplyImmediate(to Reg, rm Operand, factor int32) {
	a.Legacy(Opcode{Byte: 0x69, Wide: true}, to, rm)
	a.Int32(factor)
}

// SpreadSign fills DX with the sign of AX, as a signed division needs.
func (a *Assembler) SpreadSign(wide bool) { a.Bytes(0x40|flag(wide)<<3, 0x99) }

// ZeroUpper clears the upper halves of the vector registers, which would slow down SSE code.
func (a *Assembler) ZeroUpper() { a.Bytes(0xc5, 0xf8, 0x77) }

// Return appends a return.
func (a *Assembler) Return() { a.Bytes(0xc3) }
