package plugins

import (
	"cmp"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// Event is what every event says: who did it, and where.
type Event struct {
	Batch *workitem.Batch
	Lanes *workitem.Lanes // never empty
	Site  *Site
	Calls []*Site // the calls in progress that were not inlined, outermost first
}

// Access is a read or write of Size bytes by each lane, all inside Object. A plain one is
// announced before it happens, an atomic one just after.
type Access struct {
	Event
	Object      *Object
	Read, Write bool
	Size        int64
	// A lane's offset in the object is Base plus its entry in Column or, if that is nil, plus
	// what Strides gives it.
	Base    int64
	Strides workitem.Strides
	Column  []int32
	// No lane touches a byte before Low, or from High on.
	Low, High int64
	Align     int64  // a power of two that divides every offset
	Values    []Part // what a plain write stores

	Atomic bool
	Order  memory.Order
	Scope  memory.Scope
	// Failed, for a compare-and-swap, is the lanes that only read, with FailedOrder.
	Failed      *workitem.Lanes
	FailedOrder memory.Order

	// Copy, if not 0, is the Copy.ID of the asynchronous copy that makes the access for its group.
	Copy int
}

// Offset returns where in the object a lane's access starts.
func (a *Access) Offset(lane int) int64 {
	if a.Column != nil {
		return a.Base + int64(a.Column[lane])
	}
	return a.Base + a.Strides.At(a.Batch.Coordinates[lane])
}

// Series is plain accesses of Size bytes that one lane has made at one site, in a loop where it did
// not synchronise. It is announced after them, and may be after the lane's later accesses in that loop.
type Series struct {
	Event
	Object  *Object
	Size    int64
	Offsets []int32 // in the order of the accesses
	// Continues says that another series of the same lane, site and object follows. That may be empty.
	Continues bool
	// Values is what a site that writes has stored, with an entry for each access and not each lane.
	Values []Part
}

// Part is a piece of a stored value: Size bytes, Offset into the access. A lane's bytes start at
// Data[lane*Step].
type Part struct {
	Offset, Size int64
	Data         []byte
	Step         int
}

// FaultKind says why the engine refused an access.
type FaultKind uint8

// The kinds of fault. A misaligned access and a read of write-only memory are carried out, as on a
// GPU. Otherwise a read gives zero and a write is dropped.
const (
	FaultBounds FaultKind = iota
	FaultSubscript
	FaultNull
	FaultReleased
	FaultDead // a private variable whose life has ended
	FaultMisaligned
	FaultReadOnly
	FaultWriteOnly
	FaultCall  // a call through a pointer that is not to a function of that type
	FaultSpace // the instruction is for another address space than its object's
)

// Fault is an access that breaks a rule.
type Fault struct {
	Event
	Kind    FaultKind
	Object  *Object
	Write   bool
	Size    int64
	Offsets []int64 // by lane
	Align   int64   // that the access declares
	// Index is the first lane's subscript, and Bound the length of its array.
	Index, Bound int64
}

// Barrier says that Lanes have all arrived, and are about to go on. Each has waited for the others
// of its group or sub-group that are in Lanes and, if Masks is set, in its mask.
type Barrier struct {
	Event
	Scope  memory.Scope
	Fences memory.Spaces
	Masks  []uint64 // by lane: a bit for each lane of the sub-group
	// Partial says that Lanes are in one group, and have waited only for each other.
	Partial bool
}

// SyncKind is a step in the use of a barrier object, or of a work-item's pipeline of copies.
type SyncKind uint8

// The steps. A barrier object goes through phases: the arrivals of one are ordered before whoever passes it.
const (
	SyncArrive   SyncKind = iota
	SyncComplete          // the arrivals so far end the phase
	SyncPass              // Lanes see that the last phase has ended
	SyncPoll              // Lanes see that it has not; Count arrivals are missing
	SyncTrack             // the phase also waits for Lanes' copies so far
	SyncCommit            // Lanes' copies since their last commit become a group
	SyncWait              // Lanes wait for all but their last Count groups
)

// Sync is such a step by each lane.
type Sync struct {
	Event
	Kind SyncKind
	// Barrier is the object's number or address. Each group has its own.
	Barrier uint64
	Count   uint64
}

// Fence is a fence that each lane executes.
type Fence struct {
	Event
	Spaces memory.Spaces
	Order  memory.Order
	Scope  memory.Scope
}

// CopyStage is a moment in the life of an asynchronous copy.
type CopyStage uint8

// The stages.
const (
	CopyStarted   CopyStage = iota // its accesses follow
	CopyAwaited                    //
	CopyAbandoned                  // its group ended without a wait; Site is where it started
	CopyUnknown                    // a wait on an event that no pending copy has
)

// Copy is a stage of one group's asynchronous copy. Lanes is that group's first lane to call.
type Copy struct {
	Event
	Stage CopyStage
	ID    int    // from 1 in each batch
	Value uint64 // the event waited for
}

// Diverged says that Lanes reached a collective operation that the rest of their team did not
// reach alike. They go on as if they were the whole team.
type Diverged struct {
	Event
	Scope memory.Scope
	// Differs names what is not the same for all: an argument, or "iteration". It is empty when
	// the trouble is that some are absent.
	Differs string
	// Absent says where the rest of the first lane's team is. A nil Site means finished.
	Absent []Event
	// Teams is every lane of the teams concerned, present or not.
	Teams *workitem.Lanes
}

// Use is a way of depending on a value.
type Use uint8

// The uses of undefined bits that the engine announces.
const (
	UseBranch Use = iota
	UseAddress
	UsePrint
	UseStore    // to global memory, where they stay undefined
	UseArgument // to a function that is not in the program
)

// Words returns what a value does in a use at a site, and the label for the work-item that uses it.
func (u Use) Words(site *Site) (effect, label string) {
	switch u {
	case UseBranch:
		return "decides a branch", "tested"
	case UseAddress:
		return "forms an address", "used"
	case UsePrint:
		return "is printed", "printed"
	case UseStore:
		return "is stored to global memory", "stored"
	}
	return "is passed to " + cmp.Or(site.Builtin, "a function"), "passed"
}

// UndefinedUse says that Lanes depend on undefined bits.
type UndefinedUse struct {
	Event
	Use Use
	// Origin is where the first lane's undefined bits come from. It is nil for undef or poison in the
	// IR, and for bits that were stored in a buffer, whose provenance is then in Stored.
	Origin *Object
	Stored memory.Provenance
	// Object, Offset and Size give the first lane's destination, for UseStore.
	Object       *Object
	Offset, Size int64
	// Provenance is for a handler of UseStore to set. The buffer keeps it with the bits.
	Provenance memory.Provenance
}

// FailureKind says what went wrong in a Failure.
type FailureKind uint8

// The kinds of failure. A trap ends its work-items.
const (
	FailedDivision FailureKind = iota
	FailedTrap
)

// Failure is a division by zero or a trap.
type Failure struct {
	Event
	Kind    FailureKind
	Message string
}

// Block says that Lanes have entered a basic block. Site is nil. While the same lanes go round a
// loop in which all have the same values, one event stands for many iterations.
type Block struct {
	Event
	Block *BasicBlock
	Times int64
}
