// Package alu computes on the registers of a batch. It knows shapes, columns and undefined bits, and
// nothing of memory, control flow or plugins.
//
// A register holds one scalar for each lane, in the cheapest of three shapes. A uniform one is a
// single number. An affine one is a number and its strides, modulo the class's width. Only what is
// neither needs a column, and only columns cost time for each lane.
package alu

import (
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// Unit computes for one batch at a time. It must not be copied.
type Unit struct {
	Batch workitem.Batch
	// All is the lanes of the batch, and Active those that run the current instruction.
	All, Active LaneSet
	// Tracking says that undefined bits are tracked.
	Tracking bool
	// Zero stands for an operand that an operation lacks.
	Zero Register

	columns
	rows    [2]workitem.Strides
	matches workitem.Lanes // of Common
	agreed  workitem.Lanes // of EachCommon
	matrix  matrixScratch
	spare   *shadow // the shadow of the result being computed
}

// Init readies the unit for batches of at most width lanes, a multiple of 64.
func (u *Unit) Init(width int, tracking bool) {
	u.Tracking = tracking
	u.spare = &shadow{}
	u.init(width)
}

// Reshape starts a batch of some groups of one size. most is the most groups that any batch has.
func (u *Unit) Reshape(size workitem.ID, groups, most int) {
	b := &u.Batch
	if b.Reshape(size, groups, most) {
		u.forgetPatterns()
	}
	if u.All.Count != b.Lanes {
		u.All.Set(&b.All)
	}
	u.Active = u.All
	u.rows = [2]workitem.Strides{b.Linear(4), b.Linear(8)}
}

// Row returns the strides of elements of 4 or 8 bytes that lie in the order of the lanes.
func (u *Unit) Row(size int64) *workitem.Strides { return &u.rows[size/8] }

// NewRegisters returns a register of each of the classes, holding 0.
func NewRegisters(classes ...lanes.Class) []Register {
	regs := make([]Register, len(classes))
	for i, class := range classes {
		regs[i].Class = class
	}
	return regs
}
