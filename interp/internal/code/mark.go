package code

import (
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// A Mark describes an operation whose result may be marked: see plugins.Arithmetic. The marks are
// undefined bits, whose origin is FirstMarkOrigin plus its index in Kernel.Marks.
type Mark struct {
	Kind     plugins.ArithmeticKind
	Site     *plugins.Site
	Name     string
	Bits     int
	Operands []Format
}

// Format says how to show an operand.
type Format struct {
	Bits          int
	Float, Signed bool
}

// MarkImm returns the Imm of a Guard, given which operand it notes. For a checked operation, the
// second number is 1 if it is unsigned.
func MarkImm(mark, operand int) uint64 { return uint64(mark<<2 | operand) }

// MarkOf is the inverse of MarkImm.
func MarkOf(imm uint64) (mark, operand int) { return int(imm >> 2), int(imm & 3) }

// Mark returns the index of the mark that an origin names, if it names one.
func (o Origin) Mark() (int, bool) {
	return int(o - FirstMarkOrigin), o >= FirstMarkOrigin && o < FirstStoredOrigin
}

// Unchecked returns the 32-bit lane operation that a checked one carries out, if op is one.
func Unchecked(op Op) (lanes.Op, bool) {
	switch op {
	case CheckedAdd:
		return lanes.Add32, true
	case CheckedSub:
		return lanes.Sub32, true
	case CheckedMul:
		return lanes.Mul32, true
	}
	return op, false
}

// Signed returns the value of a register's bits.
func Signed(class lanes.Class, bits uint64) int64 {
	if class == lanes.W32 {
		return int64(int32(bits))
	}
	return int64(bits)
}

// Overflows reports whether a checked operation's true result does not fit a signed integer of a class.
func Overflows(op Op, class lanes.Class, x, y int64) bool {
	var result int64
	var wraps bool
	switch op {
	case CheckedAdd:
		result = x + y
		wraps = (result^x)&(result^y) < 0
	case CheckedSub:
		result = x - y
		wraps = (x^y)&(result^x) < 0
	default:
		result = x * y
		wraps = class == lanes.W64 && int64(lanes.Scalar(lanes.SMulHi64, uint64(x), uint64(y), 0)) != result>>63
	}
	return wraps || result != Signed(class, uint64(result))
}

// MayOverflow is Overflows for any operands between some bounds.
func MayOverflow(op Op, class lanes.Class, xLow, xHigh, yLow, yHigh int64) bool {
	return Overflows(op, class, xLow, yLow) || Overflows(op, class, xLow, yHigh) ||
		Overflows(op, class, xHigh, yLow) || Overflows(op, class, xHigh, yHigh)
}
