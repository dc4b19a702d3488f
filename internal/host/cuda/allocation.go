package cuda

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/pages"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A memoryKind says where an allocation's bytes are. Its value is what findings call them.
type memoryKind string

const (
	deviceMemory     memoryKind = "device memory"
	arrayMemory      memoryKind = "an array"
	managedMemory    memoryKind = "managed memory"
	pinnedMemory     memoryKind = "pinned memory"
	registeredMemory memoryKind = "registered memory"
)

func (k memoryKind) isHostVisible() bool { return k == managedMemory || k.isPinned() }
func (k memoryKind) isPinned() bool      { return k == pinnedMemory || k == registeredMemory }

// An allocation is memory that the device can reach.
type allocation struct {
	object  *memory.Object
	address cu.Address
	extent  *hazard.Interval[*allocation] // in heap.byAddress
	kind    memoryKind
	flags   uint32      // that it was made with
	block   pages.Block // of pinned and managed memory
	number  int         // 0 for what the host did not allocate: a variable, or a kernel's own
	made    site
	// freed is set by the call that frees it. In stream order, the object is released later.
	freed   *site
	byReset bool             // that call was cudaDeviceReset
	pool    *pool            // if it is from one
	inGraph *graphAllocation // if a graph allocates it
	advice  advice           // for managed memory
}

func (m *allocation) String() string { return m.object.Name }

func (m *allocation) size() uint64 { return uint64(m.object.Size()) }

// isGone reports whether a command that runs now would use it after it was freed.
func (m *allocation) isGone() bool { return m.object.Released() || m.inGraph != nil && !m.inGraph.live }

// use returns an access to all of it.
func (m *allocation) use(mode hazard.Mode) hazard.Use {
	return hazard.Use{Root: m.object, Mode: mode, Bytes: hazard.SetOf(hazard.Range{End: m.object.Size()})}
}

// describeIn makes the allocation the object of a finding.
func (m *allocation) describeIn(f *plugins.Finding) {
	f.Object = fmt.Sprintf("%v, %s of %s", m, usertext.Count(m.object.Size(), "byte"), m.kind)
	f.Locations = append(f.Locations, m.history()...)
}

// history returns notes on where the allocation was freed and made.
func (m *allocation) history() (notes []plugins.Location) {
	note := func(at site, done string) {
		lines := command.HostNotes(at.Locations(), fmt.Sprintf("%v is %s here, by %s", m, done, at.name))
		notes = append(notes, lines[:min(len(lines), 1)]...)
	}
	if m.freed != nil {
		note(*m.freed, "freed")
	}
	if m.number != 0 {
		note(m.made, "made")
	}
	return notes
}
