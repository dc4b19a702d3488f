package code

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// Reg is the number of a register.
type Reg int32

// NoReg stands for a result that nothing uses.
const NoReg Reg = -1

// Instr is one instruction: Dst = Op(A, B, C). Operands that it lacks are register 0, a constant.
type Instr struct {
	Op           Op
	Form         Form
	Dst, A, B, C Reg
	// Imm is an edge, a Query's question, an Inspect's property, or the object that a Frame asks for.
	Imm    int32
	Detail *Detail
}

// Form holds hints for running an instruction quickly when all lanes agree. For the same purpose a
// terminator has the target of its first edge in Dst, and of its second in C.
type Form uint8

// The hints.
const (
	// Simple marks a Loop that cannot be waiting, or a Load or Store of one scalar. A is then its
	// object, B its offset's last term, C the value stored, and Imm its site's ID.
	Simple  Form = 1 << iota
	Follows      // a Branch on the result of the instruction before
	Moving       // a terminator that has moves on an edge
	Summed       // a Simple access whose offset has several terms, or a bound
)

// Edge is a way from one block to another.
type Edge struct {
	Target int32
	Moves  []Move // in an order in which none overwrites the source of a later one
	// Spins marks the back edge of a loop that may be waiting for another work-item.
	Spins bool
}

// Move copies a register.
type Move struct {
	Dst, Src Reg
	// Take says that no lane needs Src afterwards.
	Take bool
}

// Constant is a register's value for the whole run.
type Constant struct {
	Reg  Reg
	Bits uint64
	// Undefined constants come from Origin.
	Undefined bool
	Origin    Origin
}

// Origin says where undefined bits come from: an object's ID if positive, nowhere that has a name
// if 0, and otherwise Kernel.Promoted[-origin-1].
type Origin int32

// Function is a lowered function.
type Function struct {
	Name      string
	Instrs    []Instr
	Edges     []Edge
	Classes   []lanes.Class // by register
	Constants []Constant
	Params    []Reg
	Results   []lanes.Class
	// Counters holds the registers that only count the turns of loops, and are no part of the state.
	Counters []Reg
	Homes    []Reg
	Source   *ir.Function
}

// Activation is a function as it was inlined at one call, in code for a debugger.
type Activation struct {
	Func   *ir.Function
	Caller *Activation
	Call   *ir.Instr
	// Homes gives, by the ID of a parameter or instruction, where its last value is kept.
	Homes map[int]Home
}

// Home is a value's scalars, in Function.Homes from First on. A pointer takes two: object and offset.
type Home struct {
	First int
	Parts []Part
	// Contents says that the value is an alloca which has no memory, and these are what it holds.
	Contents bool
}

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
	Sites     []*plugins.Site
	Blocks    []*plugins.BasicBlock
	Steps     []*Detail // by the Imm of each Step
	// Inputs says where each of Entry.Params comes from.
	Inputs []Input
	// UsesAddresses says that pointers become integers, or integers pointers.
	UsesAddresses bool
	// TakesTurns says that the order of groups can show, at a global atomic or volatile access.
	TakesTurns bool
	// OneGroup says that such an order holds only if each batch is a single group.
	OneGroup bool
	// AtomicTargets holds the IDs of the objects that global atomics name. Both of the above hold
	// as well when two of those share memory.
	AtomicTargets []int
}

// Input is a scalar from a kernel's argument: Size bytes at Offset in a value or, if Size is 0, the
// offset of a pointer.
type Input struct {
	Param        int
	Offset, Size int64
}
