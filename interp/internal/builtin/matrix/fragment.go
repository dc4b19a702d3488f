// Package matrix has the matrix operations of NVIDIA's warps, for PTX and for mma.h.
//
// A fragment is a matrix that is spread over the registers of a warp's 32 lanes. Its lines are the
// rows of A and of the sums, and the columns of B; its depth is the other dimension. It is cut into
// blocks of 8 lines. Lane 4i+j holds the j-th quarter of a block's line i, which is a run of adjacent
// elements. For A and B a run fills one register, and for sums it has two elements.
//
// A product unpacks its registers to floats with ordinary operations, which carry definedness and
// are shared between products, and is then one instruction of the engine.
//
// The references are the PTX manual's figures of fragments, and testdata/gpu/matrix.cu.
package matrix

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A Shape says that A has M by K elements, B has K by N, and the sums have M by N.
type Shape struct{ M, N, K int }

// transposed reports whether the fragments are those of the transposed product, as for m8n32k16.
func (s Shape) transposed() bool { return s.N > s.M }

// A Role is a matrix's part in a product.
type Role string

// The roles, by PTX's names.
const (
	A    Role = "a"
	B    Role = "b"
	Sums Role = "c"
)

// A Fragment describes a matrix in registers.
type Fragment struct {
	Role   Role
	Shape  Shape
	Format Format
	// Padded says that halves of A or B repeat until they fill eight registers, as in wmma.
	Padded bool
}

// linesAreRows is false if they are columns.
func (f Fragment) linesAreRows() bool { return f.Role == A || f.Role == Sums && !f.Shape.transposed() }

func (f Fragment) extent() (lines, depth int) {
	switch f.Role {
	case A:
		return f.Shape.M, f.Shape.K
	case B:
		return f.Shape.N, f.Shape.K
	}
	return max(f.Shape.M, f.Shape.N), min(f.Shape.M, f.Shape.N)
}

// run returns how many elements of a block each lane has.
func (f Fragment) run() int {
	if f.Role == Sums {
		return 2
	}
	return f.Format.perRegister()
}

// A block is named by its first element.
type block struct{ line, depth int }

// blocks returns them in the order of the registers. Those of the factor that has more lines, and
// those of the sums, come in pairs that cover 16 lines.
func (f Fragment) blocks() (blocks []block) {
	lines, depth := f.extent()
	together := min(lines, 2*lanes.SliceLines)
	if f.Role == B && !f.Shape.transposed() {
		together = lanes.SliceLines
	}
	for first := 0; first < lines; first += together {
		for k := 0; k < depth; k += lanes.SliceDepth * f.run() {
			for line := first; line < first+together; line += lanes.SliceLines {
				blocks = append(blocks, block{line, k})
			}
		}
	}
	return blocks
}

// Registers returns how many the fragment takes in each lane.
func (f Fragment) Registers() int {
	if f.Padded && f.Role != Sums && f.Format == F16 {
		return 8
	}
	return f.distinctRegisters()
}

func (f Fragment) distinctRegisters() int {
	lines, depth := f.extent()
	return lines * depth / lanes.WarpSize / f.Format.perRegister()
}

// slices returns a factor as the engine takes it: the slices for each 8 lines.
func (f Fragment) slices(c *call.Call, registers []emit.Value, widen call.UnaryOp) [][]emit.Value {
	lines, _ := f.extent()
	slices := make([][]emit.Value, lines/lanes.SliceLines)
	for i, b := range f.blocks() {
		own := &slices[b.line/lanes.SliceLines]
		for _, element := range f.Format.unpack(c, registers[i:i+1]) {
			*own = append(*own, widen(c, element))
		}
	}
	return slices
}
