package code

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/plugins"
)

// NullAddresses is where the addresses that count as offsets from null end.
const NullAddresses = 1 << 24

// ObjectKind says how an Object comes to be.
type ObjectKind uint8

// The kinds of object.
const (
	NullObject     ObjectKind = iota
	ArgumentObject            // Index is the parameter
	VariableObject            // at program scope; Index is in program.Program.Variables
	LocalObject
	SharedObject // CUDA's dynamic shared memory
	PrivateObject
	FrameObject // private, in a function that is really called
	FunctionObject
)

// Object is something that the code can point to.
type Object struct {
	plugins.Object
	Kind  ObjectKind
	Index int
	// Granule is the width at which the lanes' copies of a private object are interleaved: 4 or 8.
	Granule  int64
	Function *Function
	Source   *ir.Function
	// Initialize stores a program-scope variable's first value in zeroed bytes, given the
	// address of each object by ID.
	Initialize func(data []byte, address func(id int32) uint64)
}

// Kernel is all the code that one kernel reaches.
type Kernel struct {
	Entry     *Function
	Functions []*Function
	Objects   []*Object // by ID; 0 is null
	Promoted  []*plugins.Object
	Marks     []*Mark
	Sites     []*plugins.Site
	Blocks    []*plugins.BasicBlock
	Steps     []*StepDetail // by the Imm of each Step
	// Inputs says where each of Entry.Params comes from.
	Inputs []Input
	// UsesAddresses says that pointers become integers, or integers pointers.
	UsesAddresses bool
	// TakesTurns says that the order of groups can show, at a global atomic or volatile access.
	TakesTurns bool
	// GroupsInteract says that they may order one another's accesses.
	GroupsInteract bool
	// OneGroup says that such an order holds only if each batch is a single group.
	OneGroup bool
	// AtomicTargets holds the IDs of the objects that global atomics name. If two of those share
	// memory, a launch acts as though TakesTurns and OneGroup were set.
	AtomicTargets []int
}

// PromotedVariable returns the variable that a negative Origin names.
func (k *Kernel) PromotedVariable(origin Origin) *plugins.Object { return k.Promoted[-origin-1] }

// Input is a scalar from a kernel's argument: Size bytes at Offset in a value or, if Size is 0, the
// offset of a pointer.
type Input struct {
	Param        int
	Offset, Size int64
}
