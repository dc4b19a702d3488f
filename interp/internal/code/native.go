package code

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// The two ways in which code calls Go: a pure Func for each lane, and a Native for all lanes at once.

// Func is a pure function of one lane's operands. One undefined bit makes its whole result undefined.
type Func struct {
	Name string
	Do   func(a, b, c uint64) uint64
}

// Pointer is a pointer as a Native sees it.
type Pointer struct {
	Object uint32
	Offset int64
}

// Context is how a Native sees the run. Results start as zero, and are undefined in lanes where
// any operand has an undefined bit.
type Context interface {
	Batch() *workitem.Batch
	Lanes() *workitem.Lanes
	Launch() *plugins.Launch
	Arg(index, lane int) uint64
	SetResult(index, lane int, value uint64)
	Object(id uint32) *plugins.Object
	// Read and Write access memory for one lane, with every check. They report whether it was
	// carried out. Undefined bits that Read finds are announced as the given use.
	Read(lane int, at Pointer, data []byte, use plugins.Use) bool
	Write(lane int, at Pointer, data []byte) bool
	// Find returns the pointer that an address stands for, and Address the reverse.
	Find(address uint64) Pointer
	Address(Pointer) uint64
	// Adopt returns a pointer to the start of an object that was made during the run.
	Adopt(*memory.Object) Pointer
	// Print adds to the launch's output, in the order of work-groups.
	Print(lane int, text []byte)
	// Messages returns those that the launch has begun to print.
	Messages() *Messages
	// Trap ends a work-item with a message.
	Trap(lane int, message string)
	// Abort ends the launch with an error, to which it adds the place.
	Abort(error)
}

// NativeDetail describes a Native.
type NativeDetail struct {
	Effect
	Run  func(Context)
	Args []Reg
}

// Operands implements Detail.
func (d *NativeDetail) Operands(visit OperandVisitor) { visit.each("arg", d.Args) }

// ApplyDetail describes an Apply, which is pure and so has no site.
type ApplyDetail struct {
	Effect
	Func *Func
}
