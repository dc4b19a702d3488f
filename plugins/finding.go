package plugins

import (
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Kind is the class of bug that a finding reports. Plugins may add their own.
type Kind string

// The kinds that the built-in checks report.
const (
	OutOfBounds    Kind = "out-of-bounds"
	InvalidPointer Kind = "invalid-pointer"
	Misaligned     Kind = "misaligned"
	AccessMode     Kind = "access-mode"
	Restrict       Kind = "restrict"
	DataRace       Kind = "data-race"
	Divergence     Kind = "divergence"
	AsyncCopy      Kind = "async-copy"
	Uninitialized  Kind = "uninitialized"
	DivisionByZero Kind = "division-by-zero"
	Overflow       Kind = "overflow"
	Shift          Kind = "shift"
	Conversion     Kind = "conversion"
	NaN            Kind = "nan"
	OrderDependent Kind = "order-dependent"
	Trap           Kind = "trap"
	Hang           Kind = "hang"
)

// The kinds that concern a host program.
const (
	APIError          Kind = "api-error"
	MappedMemory      Kind = "mapped-memory"
	UnorderedCommands Kind = "unordered-commands"
	InvalidLaunch     Kind = "invalid-launch"
	Leak              Kind = "leak"
)

// The kinds that concern an HPVM program, beside APIError.
const (
	MalformedGraph Kind = "malformed-graph"
	NodeAttributes Kind = "node-attributes"
	MemoryTracking Kind = "memory-tracking"
)

// Mismatch is the kind for a buffer that does not hold its expected values.
const Mismatch Kind = "mismatch"

// Finding is one bug, however often it was seen. Its details describe the first time.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"` // stands alone: "out-of-bounds read of in[1000]: in has 1000 elements"
	Kernel  string `json:"kernel,omitempty"`
	// Locations starts with where it happened. A race has its other access second. Callers,
	// origins and declarations follow.
	Locations []Location `json:"locations"`
	Object    string     `json:"object,omitempty"` // "global const float *in, argument 0 of kernel diff, 4000 bytes"
	Count     int64      `json:"count"`
	// AtLeast says that counting stopped, so that Count and Groups are lower bounds.
	AtLeast  bool   `json:"at_least,omitempty"`
	Groups   int64  `json:"groups,omitempty"`       // work-groups in which it was seen
	OfGroups int64  `json:"total_groups,omitempty"` // work-groups launched
	Elements string `json:"elements,omitempty"`     // "in[1000] to in[1003]"
	Hint     string `json:"hint,omitempty"`
	// Cause, if set, is the same for findings of one kind that one change would mend, wherever they are.
	Cause string `json:"cause,omitempty"`
	// Also, in a report, holds the same bug at other places or in other kernels. Each has its own counts.
	Also []Finding `json:"also,omitempty"`

	// Dialect chooses the words of a report: work-items and groups, or threads and blocks.
	Dialect program.Dialect `json:"dialect,omitempty"`
}

// Role says what a location has to do with a finding.
type Role string

// The roles of a location.
const (
	Primary     Role = "primary"
	Other       Role = "other"  // the other access of a race; where absent work-items are
	Caller      Role = "caller" // a call that led to the Primary location, innermost first
	OtherCaller Role = "other-caller"
	Origin      Role = "origin"  // where an uninitialised value came from
	Related     Role = "related" // such as a barrier that lacks a flag
	Declaration Role = "declaration"
	HostCall    Role = "host-call" // the host's line that launched a kernel, or that allocated or freed its memory
)

// Location is a place that takes part in a finding.
type Location struct {
	program.Place
	Role    Role           `json:"role"`
	Message string         `json:"message,omitempty"` // heads a note: "the write, with no barrier between it and the read"
	Label   string         `json:"label,omitempty"`   // follows the caret: "read by work-item (63,0,0), ..."
	Item    *workitem.Item `json:"work_item,omitempty"`
	Source  string         `json:"source,omitempty"` // the text of the line, where it is known
}
