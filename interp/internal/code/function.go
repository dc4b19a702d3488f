package code

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
)

// Reg is the number of a register.
type Reg int32

// NoReg stands for a result that nothing uses.
const NoReg Reg = -1

// Instr is one instruction: Dst = Op(A, B, C). Operands that it lacks are register 0, a constant.
// One whose Detail names its operands has the first three here as well.
type Instr struct {
	Op           Op
	Form         Form
	Dst, A, B, C Reg
	Imm          int32  // see each Op
	Detail       Detail // nil for most pure instructions
}

// Site returns where an instruction comes from, or nil.
func (in *Instr) Site() *plugins.Site {
	if in.Detail == nil {
		return nil
	}
	return in.Detail.Common().Site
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
	// IsObject says that Bits is the ID of an object.
	IsObject bool
	// Undefined constants come from Origin.
	Undefined bool
	Origin    Origin
}

// Origin says where undefined bits come from: an object's ID if it is positive and below
// FirstMarkOrigin, and Kernel.PromotedVariable if it is negative and not Poison.
type Origin int32

const (
	// OwnOrigin is no origin. For bits in memory, it stands for their object.
	OwnOrigin Origin = 0
	// Poison is undef or poison in the IR.
	Poison Origin = math.MinInt32
	// FirstMarkOrigin is where the origins begin that stand for Kernel.Marks.
	FirstMarkOrigin Origin = 1 << 29
	// FirstStoredOrigin is where the origins begin that a run gives to bits which were stored in buffers.
	FirstStoredOrigin Origin = 1 << 30
)

// Function is a lowered function.
type Function struct {
	Name      string
	Instrs    []Instr
	Edges     []Edge
	Classes   []lanes.Class // by register
	Constants []Constant    // in the order of their registers
	Params    []Reg
	Results   []lanes.Class
	// LastUses gives, for each pure instruction, one that is no earlier than the last to read its result.
	LastUses []int32
	// Counters holds the registers that only count the iterations of loops, and are no part of the state.
	Counters []Reg
	// Homes holds the registers in which values are kept for a debugger; 0 for one that is never made.
	Homes  []Reg
	Source *ir.Function
}

// ParamClasses returns the class of each parameter.
func (f *Function) ParamClasses() []lanes.Class {
	classes := make([]lanes.Class, len(f.Params))
	for i, param := range f.Params {
		classes[i] = f.Classes[param]
	}
	return classes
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

// Reads returns the registers that an instruction reads, apart from the moves on its edges.
func (in *Instr) Reads() (regs []Reg) {
	in.eachOperand(func(_ string, reg *Reg) { regs = append(regs, *reg) })
	return regs
}

// Writes returns those that it writes.
func (in *Instr) Writes() []Reg {
	return slices.DeleteFunc(slices.Clone(in.written()), func(reg Reg) bool { return reg == NoReg })
}

// eachOperand visits the registers that an instruction reads. Those in A, B and C have no name.
func (in *Instr) eachOperand(visit OperandVisitor) {
	own := [...]*Reg{&in.A, &in.B, &in.C}
	for _, reg := range own[:len(infoOf(in.Op).operands)] {
		visit("", reg)
	}
	if in.Detail != nil {
		in.Detail.Operands(visit)
	}
}

// written returns the registers that an instruction writes, among which may be NoReg.
func (in *Instr) written() []Reg {
	switch {
	case infoOf(in.Op).writes:
		return []Reg{in.Dst}
	case in.Detail != nil:
		return in.Detail.Common().Results
	}
	return nil
}
