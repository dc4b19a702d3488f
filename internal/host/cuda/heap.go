package cuda

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/monitor"
	"github.com/oclsim/oclsim/internal/host/cuda/pages"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
)

// Device memory has the engine's addresses, which are far apart and above any of the host's. So a
// pointer that is out of range still leads to its allocation, and the host faults on it. Pinned and
// managed memory has the host's addresses.

const (
	// maxFreed is how many freed allocations are remembered, so that their use can be named.
	maxFreed = 1024
	// maxTracked is the size from which managed memory starts initialised, as pinned memory does.
	// Finding the host's stores to it takes a search before each launch.
	maxTracked = 1 << 20
)

// A heap is all the allocations of the process.
type heap struct {
	rt          *Runtime
	commands    *command.Context
	monitor     *monitor.Monitor
	pages       pages.Allocator
	byObject    map[*memory.Object]*allocation
	byAddress   hazard.RangeTree[*allocation] // less those that it has released
	freed       []*allocation                 // oldest first
	made        int
	used        uint64 // bytes of the device's memory
	hostVisible int    // live allocations
}

func newHeap(r *Runtime) *heap {
	return &heap{
		rt: r, commands: newCommands(r.commands), byObject: map[*memory.Object]*allocation{},
		monitor: monitor.New(r.config.Faults, &r.addresses, r.reportHostRace),
	}
}

// allocate returns uninitialised memory of the device's own.
func (h *heap) allocate(kind memoryKind, size uint64, at site) *allocation {
	if free := h.rt.device.Memory - h.used; size > min(free, memory.MaxObjectSize) {
		refuse(cu.ErrorMemoryAllocation, "it asks for %d bytes, and the largest free block has %d", size, min(free, memory.MaxObjectSize))
	}
	object, err := memory.New(int64(size))
	must(err, cu.ErrorMemoryAllocation)
	h.used += size
	m := h.add(&allocation{object: object, kind: kind, made: at})
	h.undefine(m)
	return m
}

func (h *heap) undefine(m *allocation) {
	if h.rt.config.Checks(device.CheckUninit) {
		must(m.object.Undefine(), cu.ErrorMemoryAllocation)
	}
}

// allocateShared returns pinned or managed memory.
func (h *heap) allocateShared(kind memoryKind, size uint64, flags uint32, at site) *allocation {
	if size > memory.MaxObjectSize {
		refuse(cu.ErrorMemoryAllocation, "it asks for %d bytes, past the limit of %d GiB", size, memory.MaxObjectSize>>30)
	}
	block, err := h.pages.Allocate(size)
	must(err, cu.ErrorMemoryAllocation)
	m := h.add(&allocation{object: hostObject(block), kind: kind, flags: flags, block: block, made: at})
	if kind == managedMemory && size < maxTracked {
		h.undefine(m)
		h.commands.Expose(m.object, command.Shared)
	}
	return m
}

// defineManaged initialises all managed memory, for a kernel that the host may write to as it runs.
func (h *heap) defineManaged() {
	for object, m := range h.byObject {
		if m.kind == managedMemory && !object.Released() {
			object.Define(0, object.Size())
		}
	}
}

func hostObject(block pages.Block) *memory.Object {
	object := memory.Wrap(block.Bytes)
	object.HostAddress = uint64(block.Host)
	return object
}

func addressRange(start cu.Address, size uint64) hazard.Range {
	return hazard.Range{Start: int64(start), End: int64(start) + int64(size)}
}

// register lets the device reach some of the host's own memory.
func (h *heap) register(start cu.Address, size uint64, flags uint32, at site) {
	for _, overlap := range h.byAddress.Overlapping(addressRange(start, size)) {
		if other := overlap.Value; !other.object.Released() {
			refuse(cu.ErrorHostMemoryAlreadyRegistered, "some of the bytes are %s already", other.kind)
		}
	}
	object := hostObject(pages.Block{Host: start, Bytes: hostBytes(start, size)})
	if flags&cu.HostRegisterReadOnly != 0 {
		object.Mode = memory.ReadOnly
	}
	h.add(&allocation{object: object, kind: registeredMemory, flags: flags, made: at})
}

func (h *heap) addManagedVariable(shadow cu.Address, size uint64) *allocation {
	block, err := pages.Replace(shadow, size)
	must(err, cu.ErrorMemoryAllocation)
	return h.place(&allocation{object: hostObject(block), kind: managedMemory})
}

func (h *heap) add(m *allocation) *allocation {
	h.made++
	m.number = h.made
	m.object.Name = fmt.Sprint("allocation ", m.number)
	return h.place(m)
}

func (h *heap) place(m *allocation) *allocation {
	address, err := h.rt.addresses.Place(m.object, 64)
	must(err, cu.ErrorMemoryAllocation)
	m.address = cu.Address(address)
	h.byObject[m.object] = m
	m.extent = h.byAddress.Add(addressRange(m.address, m.size()), m)
	h.commands.Add(m.object, m)
	if m.kind.isHostVisible() {
		h.hostVisible++
		h.commands.Expose(m.object, command.HostOwned)
		if h.rt.config.Checks(device.CheckRace) {
			h.monitor.Add(m.object)
		}
	}
	return m
}

// allocationOf returns an object's allocation. One that it does not have yet is a variable, or from a kernel's malloc.
func (h *heap) allocationOf(object *memory.Object) *allocation {
	if m := h.byObject[object]; m != nil {
		return m
	}
	return h.place(&allocation{object: object, kind: deviceMemory})
}

// find returns the allocation that an address leads to, though it may lie outside, and its offset
// there. It returns nil for the host's pageable memory.
func (h *heap) find(address cu.Address) (*allocation, int64) {
	object, base := h.rt.addresses.Find(uint64(address))
	if object == nil {
		return nil, 0
	}
	root, start := object.Root() // a texture's handle leads to a part
	m, offset := h.allocationOf(root), start+int64(uint64(address)-base)
	if m.kind == registeredMemory && (object.Released() || offset == object.Size()) {
		return nil, 0
	}
	return m, offset
}

// findLive is find for an address that must lie inside an allocation that has not been freed.
func (h *heap) findLive(address cu.Address) *allocation {
	m, offset := h.find(address)
	if m == nil || m.freed != nil || uint64(offset) >= m.size() {
		return nil
	}
	return m
}

func (h *heap) isClosedToHost(address cu.Address) bool {
	m, _ := h.find(address)
	return m != nil && (!m.kind.isHostVisible() || m.object.Released())
}

// release ends an allocation, once no kernel is running that could reach it.
func (h *heap) release(m *allocation) {
	if m.kind.isHostVisible() {
		h.hostVisible--
		h.monitor.Remove(m.object)
	} else {
		h.used -= m.size()
	}
	h.rt.commands.AfterRunning(func() {
		h.commands.Remove(m.object)
		h.byAddress.Remove(m.extent)
		m.object.Release()
		if m.block.Host != 0 {
			m.block.Free()
		}
	})
	h.freed = append(h.freed, m)
	if len(h.freed) > maxFreed {
		delete(h.byObject, h.freed[0].object)
		h.freed = h.freed[1:]
	}
}

// live returns what the host has allocated and is not released, oldest first.
func (h *heap) live() (all []*allocation) {
	for _, m := range h.byObject {
		if m.number != 0 && !m.object.Released() {
			all = append(all, m)
		}
	}
	slices.SortFunc(all, func(a, b *allocation) int { return cmp.Compare(a.number, b.number) })
	return all
}

func (h *heap) reset(at site) {
	for _, m := range h.live() {
		m.freed, m.byReset = &at, true
		h.release(m)
	}
}
