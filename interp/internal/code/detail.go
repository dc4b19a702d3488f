package code

import (
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Detail is what an instruction needs beyond three registers. The instruction says which fields apply.
type Detail struct {
	Site     *plugins.Site
	FromSite *plugins.Site // of a copy's reads
	Args     []Reg
	Results  []Reg

	// A Load, Store or Atomic covers Size bytes. Its offset is Displacement plus its Terms, and its
	// Args are the object and then whatever follows the pointer. An AsyncCopy's elements have Size bytes.
	Parts        []Part
	Size         int64
	Align        int64
	FromAlign    int64 // of a Copy's source
	Displacement int64
	Scale        int64 // of a Simple one's term, which Signed says to sign-extend
	Signed       bool
	Terms        []Term
	Bounds       []int64 // of the subscripts that are its last operands, until they become Terms

	Update      *Update
	Barrier     *Barrier
	Combination *Combination
	Func        *Func
	Native      func(Context)
	Callee      *Function       // nil for an indirect call
	Object      *plugins.Object // whose life a Require checks
	Activation  *Activation     // of a Step
	Message     string
	Requirement Requirement
	Use         plugins.Use
	Begins      bool
}

// Part is one scalar of an access: 1, 2, 4 or 8 bytes.
type Part struct {
	Offset, Size int64
	// Kept is the bits of a stored part that only put back what was there, around a bit-field.
	Kept uint64
	// Pointer marks a part that holds an address.
	Pointer bool
}

// Class returns the class of the part's register.
func (p Part) Class() lanes.Class {
	if p.Size == 8 {
		return lanes.W64
	}
	return lanes.W32
}

// Term is a register's share of an offset: its value, extended to 64 bits, times Scale. If Bound is
// not 0 the value is a subscript, and must lie from 0 up to Bound.
type Term struct {
	Reg      Reg
	Unsigned bool // a W32 register is zero-extended
	Scale    int64
	Bound    int64
}

// UpdateKind says what an Atomic does.
type UpdateKind uint8

// The kinds of update. Updates of one kind from Sum on give the same total in any order.
const (
	AtomicLoad UpdateKind = iota
	AtomicStore
	AtomicCompareExchange
	AtomicOrdered // Update.Apply, where order matters: an exchange, float arithmetic
	AtomicSum
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicSMin
	AtomicSMax
	AtomicUMin
	AtomicUMax
)

// Update describes an Atomic.
type Update struct {
	Kind UpdateKind
	// Apply returns the new value. Bits past the access's size are ignored.
	Apply func(old, operand uint64) uint64
	// Replaces marks an update whose new value does not depend on the old.
	Replaces bool
}

// Barrier describes a Converge: lanes wait until their whole team is there.
type Barrier struct {
	Scope memory.Scope // ScopeGroup or ScopeSubGroup
	// Masked says that a lane's team is those of its sub-group that its mask names.
	Masked bool
	// ExcuseExited leaves work-items that have finished out of the team, as CUDA does.
	ExcuseExited bool
	// Uniform names each of the values that must be the same for the whole team.
	Uniform []string
	// Iterations holds the registers that count the turns of the enclosing loops.
	Iterations []Reg
}

// ScanKind says which of its team's values a lane combines.
type ScanKind uint8

// The kinds of scan.
const (
	Reduce ScanKind = iota
	Inclusive
	Exclusive
)

// Combination describes a Scan or Shuffle. Active lanes of one group or sub-group that have the same
// key combine their values, in rising order of lane.
type Combination struct {
	Scope    memory.Scope
	Kind     ScanKind
	Combine  func(a, b uint64) uint64
	Identity uint64 // what the first lane of an Exclusive scan gets
}

// Func is a pure function of one lane's operands. One undefined bit spoils its whole result.
type Func struct {
	Name string
	Do   func(a, b, c uint64) uint64
}

// Requirement says what a Require checks.
type Requirement uint8

// The requirements.
const (
	NonZeroDivisor Requirement = iota
	Alive                      // a variable that is kept in registers
)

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
	// carried out. Undefined bits that Read meets are announced as the given use.
	Read(lane int, at Pointer, data []byte, use plugins.Use) bool
	Write(lane int, at Pointer, data []byte) bool
	// Find returns the pointer that an address stands for, and Address the reverse.
	Find(address uint64) Pointer
	Address(Pointer) uint64
	// Adopt returns a pointer to the start of an object that was made during the run.
	Adopt(*memory.Object) Pointer
	// Print adds to the launch's output, in the order of work-groups.
	Print(lane int, text []byte)
	// Trap ends a work-item with a message.
	Trap(lane int, message string)
	// Abort ends the launch with an error, to which it adds the place.
	Abort(error)
}
