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

// The further instructions, with their operands. A pointer operand is an object, then an offset.
const (
	// Pure: they may be shared, moved and dropped.
	Query      Op = lanes.NumOps + iota // an id or size; see Question
	Apply                               // up to three operands; Detail.Func
	Address                             // pointer
	FindObject                          // address
	FindOffset                          // address
	Inspect                             // object; see Property
	Freeze                              // a value, whose undefined bits become defined
	Frame                               // the object that holds a variable of the running call

	// With effects.
	Load      // pointer
	Store     // pointer, a value for each part
	Atomic    // pointer, order, scope, operand, expected, order on failure; yields the old value
	Copy      // to pointer, from pointer, size
	Fill      // pointer, byte, size
	Lifetime  // object; Detail.Begins
	Resize    // object, size: gives a variable-length array its size
	Fence     // spaces, order, scope
	Converge  // spaces, mask, values that must be uniform; see Meeting
	Shuffle   // value, source lane within the team
	Scan      // value, key; see Combination
	AsyncCopy // to pointer, from pointer, count, to stride, from stride, event; yields an event
	AsyncWait // event
	Require   // a condition that must hold; Detail.Requirement
	Use       // a value that must be defined; Detail.Use
	Native    // any operands; Detail.Native
	Call      // function pointer's object, arguments
	Iterate   // adds one to a count of a loop's turns or, if Imm is 0, clears it
	Enter     // announces Kernel.Blocks[Imm]
	Step      // a debugger may stop here
	Keep      // copies a value to a register of its own, for a debugger; Imm is in Function.Homes

	// Terminators.
	Jump   // along edge Imm
	Loop   // along edge Imm, a back edge
	Branch // along edge Imm if the operand is true, and otherwise along the next
	Return // results
	Trap   // ends the work-items; Detail.Message

	NumOps
)

// Question is what a Query asks. The first eight take a dimension: add 0, 1 or 2.
type Question uint8

// The questions.
const (
	LocalID Question = iota * 3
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
)
