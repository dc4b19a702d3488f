package program

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/memory"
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
	Triton
)

func (d Dialect) String() string { return dialectNames[d] }

var dialectNames = [...]string{OpenCL: "OpenCL", CUDA: "CUDA", HIP: "HIP", C: "C", Triton: "Triton"}

// MarshalText implements encoding.TextMarshaler.
func (d Dialect) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Dialect) UnmarshalText(text []byte) error {
	i := slices.Index(dialectNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("no dialect is named %q", text)
	}
	*d = Dialect(i)
	return nil
}

// LikeCUDA reports whether the dialect has CUDA's model of threads, warps, blocks and grids.
func (d Dialect) LikeCUDA() bool { return d == CUDA || d == HIP || d == Triton }

var cudaWords = strings.NewReplacer(
	"work-item", "thread", "Work-item", "Thread", "sub-group", "warp", "Sub-group", "Warp",
	"work-group", "block", "Work-group", "Block", "group", "block", "Group", "Block")

var tritonWords = strings.NewReplacer("block", "program", "Block", "Program")

// Words translates the names of work-items and their groups in a phrase, which must hold none of the user's text.
func (d Dialect) Words(phrase string) string {
	if d.LikeCUDA() {
		phrase = cudaWords.Replace(phrase)
	}
	if d == Triton {
		phrase = tritonWords.Replace(phrase)
	}
	return phrase
}

// SpaceName returns the dialect's word for an address space.
func (d Dialect) SpaceName(space memory.Space) string {
	switch {
	case d.LikeCUDA() && space == memory.Local:
		return "shared"
	case d.LikeCUDA() && space == memory.Private:
		return "local"
	}
	return space.String()
}

// Sizes describes a range in the dialect's words: "grid 4, block 256".
func (d Dialect) Sizes(r workitem.Range) string {
	r = r.Trimmed()
	if d == Triton {
		return fmt.Sprintf("grid %s, %s threads in a program", r.Format(r.Groups()), r.Format(r.Local))
	}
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
