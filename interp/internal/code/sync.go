package code

import (
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// FenceDetail describes a Fence.
type FenceDetail struct {
	Effect
	Spaces, Order, Scope Reg
}

// Operands implements Detail.
func (d *FenceDetail) Operands(visit OperandVisitor) {
	visit("spaces", &d.Spaces)
	visit("order", &d.Order)
	visit("scope", &d.Scope)
}

// BarrierDetail describes a Converge: lanes wait until their whole team has arrived.
type BarrierDetail struct {
	Effect
	Scope  memory.Scope // ScopeGroup or ScopeSubGroup
	Fences Reg          // the memory.Spaces whose accesses it orders
	// Width, if not 0, cuts a group into teams of so many work-items.
	Width int
	// Numbered says that a lane waits only for the numbered barrier at which it has just arrived.
	Numbered bool
	// Masked says that a lane's team is those of its sub-group that its Mask names.
	Masked bool
	Mask   Reg
	// Operation, if not empty, is the same for barriers that complete each other from different places.
	Operation string
	// ExcuseExited leaves work-items that have finished out of the team, as CUDA does.
	ExcuseExited bool
	Uniform      []Uniform
	// Iterations holds the registers that count the iterations of the enclosing loops, innermost first.
	Iterations []Reg
}

// Uniform is an argument that must be the same for a whole team. Name is for reports.
type Uniform struct {
	Name  string
	Value Reg
}

// Operands implements Detail.
func (d *BarrierDetail) Operands(visit OperandVisitor) {
	visit("fences", &d.Fences)
	visit("mask", &d.Mask)
	for i := range d.Uniform {
		visit("uniform", &d.Uniform[i].Value)
	}
}

// ArriveDetail describes an Arrive, which whole sub-groups make at one of their group's numbered barriers.
type ArriveDetail struct {
	Effect
	// Waits says that a Numbered Converge follows, and Aligned that all who wait must do so at one instruction.
	Waits, Aligned bool
}

// NumberedBarriers is how many a group has.
const NumberedBarriers = 16

// ActivateDetail describes an Activate, which concerns only the plugins.
type ActivateDetail struct {
	Effect
	Call *plugins.Site
}

// SyncDetail describes a Sync, which concerns only the plugins.
type SyncDetail struct {
	Effect
	Kind plugins.SyncKind
}

// ScanKind says which of its team's values a lane combines.
type ScanKind uint8

// The kinds of scan.
const (
	Reduce ScanKind = iota
	Inclusive
	Exclusive
)

func (k ScanKind) String() string {
	return [...]string{Reduce: "reduce", Inclusive: "inclusive", Exclusive: "exclusive"}[k]
}

// ShuffleDetail describes a Shuffle.
type ShuffleDetail struct {
	Effect
	Scope memory.Scope
	// Absent is the origin of what it reads from a lane that takes no part.
	Absent Origin
}

// ScanDetail describes a Scan. Active lanes of one group or sub-group that have the same key combine
// their values, in rising order of lane.
type ScanDetail struct {
	Effect
	Scope   memory.Scope
	Kind    ScanKind
	Combine func(a, b uint64) uint64
	// Op is the lane operation that Combine is, or else lanes.NumOps.
	Op       lanes.Op
	Identity uint64 // what the first lane of an Exclusive scan gets
}
