// Package code is the flat, typed form that kernels run in.
//
// A function is a slice of instructions over numbered registers, each of which holds one scalar
// for every lane. Vectors and aggregates have been taken apart, and a pointer is two registers: an
// object and an offset. Blocks lie in an order in which every loop is contiguous, ends in its only
// back edge, and comes before its exits. Lanes that always run the lowest instruction first
// therefore rejoin as early as they can.
//
// An instruction may write anything to the idle lanes of its result. The moves on an edge are the
// one exception: they spare lanes that already wait at the edge's target. A value leaves a loop
// only through such a move, so no waiting lane loses a value that it needs.
package code

import "github.com/oclsim/oclsim/interp/internal/lanes"

// Op is an instruction. Those below lanes.NumOps are the lane operations.
type Op = lanes.Op

// The further instructions, with their operands or the Detail that names them. A pointer operand is
// an object, then an offset.
const (
	// Pure: they may be shared, moved and dropped.
	Query      Op = lanes.NumOps + iota // an id or size; Imm is a QueryImm
	Apply                               // up to three operands; ApplyDetail
	Address                             // pointer
	FindObject                          // address
	FindOffset                          // address
	Inspect                             // object; Imm is a Property
	Freeze                              // a value, whose undefined bits become defined
	Frame                               // the running call's copy of the object Imm
	CheckedAdd                          // two operands, whose result is marked if it overflows; Imm is a MarkImm
	CheckedSub                          // likewise
	CheckedMul                          // likewise
	Guard                               // whether a value is sound, the value, an operand to note where not; Imm is a MarkImm
	Unmark                              // whether a value is finite, the value, which there loses a NotFinite mark

	// With effects.
	Load           // AccessDetail
	Store          // AccessDetail
	Atomic         // AtomicDetail
	Copy           // CopyDetail
	Fill           // FillDetail
	BeginLife      // object
	EndLife        // object
	Resize         // object, size: gives a variable-length array its size
	Fence          // FenceDetail
	Converge       // BarrierDetail
	Arrive         // barrier number, count of work-items or 0 for all; ArriveDetail
	Sync           // barrier, count; SyncDetail
	Shuffle        // value, source lane within the team; ShuffleDetail
	Scan           // value, key; ScanDetail
	Matrix         // ProductDetail or PermuteDetail
	AsyncCopy      // AsyncCopyDetail
	AsyncWait      // event, its index in the list
	RequireDivisor // whether the divisor is not zero
	RequireAlive   // whether a variable that is kept in registers is alive; AliveDetail
	Use            // a value that must be defined; Imm is a plugins.Use
	Native         // NativeDetail
	Call           // CallDetail
	StartCount     // clears Dst, which counts a loop's iterations
	Count          // adds one to it
	Enter          // announces Kernel.Blocks[Imm]
	Activate       // starts an inlined call that has restrict parameters; Imm is its site's ID; ActivateDetail
	Step           // a debugger may stop here; Imm is in Kernel.Steps; StepDetail
	Keep           // copies a value to a register of its own, for a debugger; Imm is in Function.Homes

	// Terminators.
	Jump   // along edge Imm
	Loop   // along edge Imm, a back edge
	Branch // along edge Imm if the operand is true, and otherwise along the next
	Return // ReturnDetail
	Trap   // ends the work-items; TrapDetail

	NumOps
)

// opInfo describes an instruction that is not a lane operation.
type opInfo struct {
	name string
	role role
	// operands gives the classes of A, B and C, where the Detail does not name the operands.
	operands []lanes.Class
	writes   bool // Dst, though it has no Results
	edges    int
}

type role uint8

const (
	effect role = iota
	pure
	// bookkeeping has effects that no kernel can see.
	bookkeeping
	terminator
)

// anyClass stands for an operand of any class.
const anyClass = lanes.W64 + 1

var opInfos = [NumOps]opInfo{
	Query:          {name: "query", role: pure, writes: true},
	Apply:          {name: "apply", role: pure, writes: true, operands: []lanes.Class{anyClass, anyClass, anyClass}},
	Address:        {name: "address", role: pure, writes: true, operands: []lanes.Class{lanes.W32, lanes.W64}},
	FindObject:     {name: "find_object", role: pure, writes: true, operands: []lanes.Class{lanes.W64}},
	FindOffset:     {name: "find_offset", role: pure, writes: true, operands: []lanes.Class{lanes.W64}},
	Inspect:        {name: "inspect", role: pure, writes: true, operands: []lanes.Class{lanes.W32}},
	Freeze:         {name: "freeze", role: pure, writes: true, operands: []lanes.Class{anyClass}},
	Frame:          {name: "frame", role: pure, writes: true},
	CheckedAdd:     {name: "checked_add", role: pure, writes: true, operands: []lanes.Class{anyClass, anyClass}},
	CheckedSub:     {name: "checked_sub", role: pure, writes: true, operands: []lanes.Class{anyClass, anyClass}},
	CheckedMul:     {name: "checked_mul", role: pure, writes: true, operands: []lanes.Class{anyClass, anyClass}},
	Guard:          {name: "guard", role: pure, writes: true, operands: []lanes.Class{lanes.Bool, anyClass, anyClass}},
	Unmark:         {name: "unmark", role: pure, writes: true, operands: []lanes.Class{lanes.Bool, anyClass}},
	Load:           {name: "load"},
	Store:          {name: "store"},
	Atomic:         {name: "atomic"},
	Copy:           {name: "copy"},
	Fill:           {name: "fill"},
	BeginLife:      {name: "begin_life", operands: []lanes.Class{lanes.W32}},
	EndLife:        {name: "end_life", operands: []lanes.Class{lanes.W32}},
	Resize:         {name: "resize", operands: []lanes.Class{lanes.W32, lanes.W64}},
	Fence:          {name: "fence"},
	Converge:       {name: "converge"},
	Arrive:         {name: "arrive", operands: []lanes.Class{lanes.W32, lanes.W32}},
	Sync:           {name: "sync", operands: []lanes.Class{lanes.W64, lanes.W64}},
	Shuffle:        {name: "shuffle", operands: []lanes.Class{anyClass, lanes.W32}},
	Scan:           {name: "scan", operands: []lanes.Class{anyClass, anyClass}},
	Matrix:         {name: "matrix"},
	AsyncCopy:      {name: "async_copy"},
	AsyncWait:      {name: "async_wait", operands: []lanes.Class{lanes.W64, lanes.W64}},
	RequireDivisor: {name: "require_divisor", operands: []lanes.Class{lanes.Bool}},
	RequireAlive:   {name: "require_alive", operands: []lanes.Class{lanes.Bool}},
	Use:            {name: "use", operands: []lanes.Class{anyClass}},
	Native:         {name: "native"},
	Call:           {name: "call"},
	StartCount:     {name: "start_count", role: bookkeeping, writes: true},
	Count:          {name: "count", role: bookkeeping, writes: true},
	Enter:          {name: "enter", role: bookkeeping},
	Activate:       {name: "activate", role: bookkeeping},
	Step:           {name: "step", role: bookkeeping},
	Keep:           {name: "keep", role: bookkeeping, writes: true, operands: []lanes.Class{anyClass}},
	Jump:           {name: "jump", role: terminator, edges: 1},
	Loop:           {name: "loop", role: terminator, edges: 1},
	Branch:         {name: "branch", role: terminator, edges: 2, operands: []lanes.Class{lanes.Bool}},
	Return:         {name: "return", role: terminator},
	Trap:           {name: "trap", role: terminator},
}

// infoOf describes any instruction.
func infoOf(op Op) opInfo {
	if op < lanes.NumOps {
		info := &lanes.Infos[op]
		return opInfo{name: info.Name, role: pure, writes: true, operands: info.Operands[:info.Arity]}
	}
	return opInfos[op]
}

// IsPure reports whether op is an instruction that only computes a value.
func IsPure(op Op) bool { return op < lanes.NumOps || op < NumOps && opInfos[op].role == pure }

// IsSilent reports whether an instruction goes on to the next and does nothing that a kernel can see.
func IsSilent(op Op) bool { return IsPure(op) || opInfos[op].role == bookkeeping }

// Question is what a Query asks.
type Question uint8

// The questions. The first eight take a dimension.
const (
	LocalID Question = iota
	GroupID
	GlobalID
	LocalSize // of this group
	EnqueuedLocalSize
	GlobalSize
	NumGroups
	GlobalOffset
	WorkDim
	SubGroupSize // of a full sub-group
	SharedMemSize
)

// QueryImm returns the Imm of the Query that asks a question of a dimension, 0 to 2.
func QueryImm(q Question, dimension int) int32 { return int32(q)*3 + int32(dimension) }

// Question is the inverse of QueryImm.
func (in *Instr) Question() (q Question, dimension int) { return Question(in.Imm / 3), int(in.Imm % 3) }

// Property is what an Inspect asks of an object.
type Property uint8

// The properties. Those of an image are the fields of memory.Image, and 0 for any other object.
const (
	SpaceOf Property = iota // a memory.Space; Generic for null
	ImageKind
	ImageOrder
	ImageType
	ImageWidth
	ImageHeight
	ImageDepth
	ImageLayers
	ImageRowPitch
	ImageSlicePitch
	ImageTexelSize
	TextureLevels // how many; this and the rest are of a memory.Texture
	TextureSamplerX
	TextureSamplerY
	TextureSamplerZ
	TextureBorderRed
	TextureBorderGreen
	TextureBorderBlue
	TextureBorderAlpha
)
