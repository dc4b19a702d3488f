// Package lanes holds the engine's pure operations, each as a scalar function, a loop over columns
// and a rule for undefined bits. All are generated from the table in gen, and agree bit for bit.
//
// Every operation is total, so it may run on idle lanes and be moved freely: division by zero
// gives zero, shift counts wrap, conversions to integers saturate with NaN as zero, and a NaN
// result is always the positive quiet NaN with no payload.
//
// The operations that MathFunction finds are whole mathematical functions, defined in gen/formula.
package lanes

import "unsafe"

//go:generate go run ./gen

// Chunk is the number of lanes that loops handle at a time.
const Chunk = 32

// Class is how a value is stored in a column. Integers and floats share the classes.
type Class uint8

// The classes. A column of Bool has a bit for each lane.
const (
	Bool Class = iota
	W32
	W64
)

// Mask returns the bits that a value of the class has.
func (c Class) Mask() uint64 { return [...]uint64{1, 1<<32 - 1, 1<<64 - 1, 0}[c&3] }

// ChunkBytes returns the size of Chunk lanes of a column.
func (c Class) ChunkBytes() uintptr { return [...]uintptr{Chunk / 8, Chunk * 4, Chunk * 8, 0}[c&3] }

// Op is a pure operation. Where one comes in two widths, the 64-bit one directly follows.
type Op uint16

// Wide returns the form of a 32-bit op that suits the class.
func (op Op) Wide(c Class) Op {
	if c == W64 {
		return op + 1
	}
	return op
}

// Info describes an operation.
type Info struct {
	Name     string
	Arity    int
	Operands [3]Class
	Result   Class
	Rule     Rule
	Commutes bool
	Costly   bool // for each lane, so that skipping idle ones pays
	// TakesFloats and GivesFloat say that its operands, and its result, are floats.
	TakesFloats, GivesFloat bool
}

// Args is the input of a Loop. Dst may be one of Src, if that has the same class and a Step.
type Args struct {
	Dst unsafe.Pointer
	Src [3]unsafe.Pointer
	// Step is the class's ChunkBytes, or 0 for one chunk that holds the same value in every lane.
	Step   [3]uintptr
	Chunks int // at least 1
}

// Loop applies an operation to whole chunks of columns.
type Loop func(*Args)

// Loops holds the fastest loop that this processor has for each operation.
var Loops = portable

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
