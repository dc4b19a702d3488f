package program

import (
	"fmt"

	"github.com/oclsim/oclsim/workitem"
)

// Dialect is the family of GPU languages that a program is written in.
type Dialect uint8

// The dialects. C is host code with a flat address space.
const (
	OpenCL Dialect = iota
	CUDA
	HIP
	C
)

func (d Dialect) String() string { return dialectNames[d] }

var dialectNames = [...]string{OpenCL: "OpenCL", CUDA: "CUDA", HIP: "HIP", C: "C"}

// LikeCUDA reports whether the dialect thinks in threads, warps, blocks and grids.
func (d Dialect) LikeCUDA() bool { return d == CUDA || d == HIP }

// Sizes describes a range in the dialect's words: "grid 4, block 256".
func (d Dialect) Sizes(r workitem.Range) string {
	r = r.Trimmed()
	if d.LikeCUDA() {
		return fmt.Sprintf("grid %s, block %s", r.Format(r.Groups()), r.Format(r.Local))
	}
	return r.String()
}

// Target is what a module's triple implies.
type Target struct {
	Dialect      Dialect
	PointerBits  int // of a global pointer
	SubGroupSize int
}
