package cuda

import (
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// An operand is the bytes that a copy or a fill reads or writes.
type operand struct {
	region.Region
	mode  hazard.Mode
	owner *allocation // nil for the host's pageable memory
}

// hostBytes returns the host's own memory. It faults now, while the call can still fail, if either end is not there.
func hostBytes(start cu.Address, size uint64) []byte {
	requireValue(size <= memory.MaxObjectSize, "the size of the host's data is absurdly large")
	data := start.Bytes(size)
	hostptr.Probe(data)
	return data
}

// boxAt returns a box of bytes at a position in pitched memory, as an offset from its pointer.
func boxAt(pitched cu.PitchedPtr, position cu.Pos, size cu.Extent) region.Region {
	box := region.Region{RowPitch: pitched.Pitch, SlicePitch: region.MulAdd(pitched.Pitch, pitched.Ysize, 0), Extent: region.Extent(size)}
	hasSlices := size.Depth > 1 || position.Z > 0
	hasRows := hasSlices || size.Height > 1 || position.Y > 0
	if end := region.MulAdd(position.X, 1, size.Width); hasRows && end > pitched.Pitch {
		refuse(cu.ErrorInvalidPitchValue, "a row ends at byte %d, and its pitch is %d bytes", end, pitched.Pitch)
	}
	if end := region.MulAdd(position.Y, 1, size.Height); hasSlices && end > pitched.Ysize {
		refuse(cu.ErrorInvalidValue, "a slice ends at row %d, and its ysize is %d", end, pitched.Ysize)
	}
	box.Start = box.Offset(position.X, position.Y, position.Z)
	return box
}

// operand returns a box that is not empty, at a pointer of any kind.
func (h *heap) operand(pointer cu.Address, box region.Region, mode hazard.Mode) operand {
	requireValue(pointer != 0, "a pointer to the data is NULL")
	m, offset := h.find(pointer)
	if m == nil {
		box.Object = memory.Wrap(hostBytes(pointer+cu.Address(box.Start), box.Span()))
		box.Start = 0
		return operand{Region: box, mode: mode}
	}
	if m.object.Released() {
		refuseFreed(m, mode)
	}
	if offset < 0 {
		refuseBug(plugins.OutOfBounds, m, "%s from %d bytes before the start of %v", mode.Verb(), -offset, m)
	}
	box.Object = m.object
	box.Start = region.MulAdd(box.Start, 1, uint64(offset))
	if region.MulAdd(box.Start, 1, box.Span()) > m.size() {
		refuseBug(plugins.OutOfBounds, m, "%s %d bytes at offset %d of %v, which has %d", mode.Verb(), box.Span(), box.Start, m, m.size())
	}
	return operand{box, mode, m}
}

func refuseFreed(m *allocation, mode hazard.Mode) {
	refuseBug(plugins.InvalidPointer, m, "%s memory that has been freed", mode.Verb())
}

// requireOnDevice refuses pageable memory where the call needs some that the device can reach.
func (h *heap) requireOnDevice(pointer cu.Address, role string) {
	if m, _ := h.find(pointer); m == nil && pointer != 0 {
		refuse(cu.ErrorInvalidValue, "the %s is not device memory", role)
	}
}

func (o operand) isPageable() bool    { return o.owner == nil }
func (o operand) isHostVisible() bool { return o.owner == nil || o.owner.kind.isHostVisible() }
func (o operand) isOnHost() bool      { return o.owner == nil || o.owner.kind.isPinned() }

// usesOf returns the accesses of those operands that are in pinned or managed memory.
func usesOf(operands ...operand) (uses []hazard.Use) {
	for _, o := range operands {
		if !o.isPageable() && o.isHostVisible() {
			uses = append(uses, hazard.Use{Root: o.Object, Mode: o.mode, Bytes: o.Set()})
		}
	}
	return uses
}

// access checks the operands of the command that is running, and reports whether it should go on.
func (w *work) access(operands ...operand) bool {
	if w.context.fault != cu.Success {
		return false
	}
	for _, o := range operands {
		if o.isPageable() {
			continue
		}
		if o.owner.isGone() {
			refuseFreed(o.owner, o.mode)
		}
		w.context.rt.heap.commands.Check(w.Event, command.TouchOf(o.Region, o.mode))
	}
	w.used = w.expected
	return true
}

// transfer moves the bytes of a copy or a fill. While that has registered pages open it keeps the
// lock, or a call could return to a host whose next access would not be seen.
func (w *work) transfer(move func()) {
	if w.HasOpenedPages() {
		move()
	} else {
		w.context.rt.commands.Unlocked(move)
	}
}
