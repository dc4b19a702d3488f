package cuda

import (
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/plugins"
)

// An allocation in stream order has its address at once, and is never given to another. Making and
// freeing it count as writing all of it, so a use that is not ordered between the two is found.

// A usage is the bytes that a pool has handed out, and those that it holds.
type usage struct{ used, usedHigh, reserved, reservedHigh uint64 }

func (u *usage) add(size uint64) {
	u.used += size
	u.usedHigh = max(u.usedHigh, u.used)
	u.reserved = max(u.reserved, u.used)
	u.reservedHigh = max(u.reservedHigh, u.reserved)
}

func (u *usage) trimTo(keep uint64) { u.reserved = max(u.used, min(u.reserved, keep)) }

type pool struct {
	usage
	handle    cu.Handle
	kind      memoryKind
	maxSize   uint64 // 0 for no limit
	threshold uint64
	noReuse   map[cu.MemPoolAttr]bool
}

type pools struct {
	table[pool]
	standard, current *pool
}

func newPools(r *Runtime) *pools {
	p := &pools{table: newTable[pool](r, "pool", cu.ErrorInvalidValue)}
	p.standard = p.create(deviceMemory)
	p.current = p.standard
	return p
}

func (p *pools) create(kind memoryKind) *pool {
	created := &pool{kind: kind, noReuse: map[cu.MemPoolAttr]bool{}}
	created.handle = p.add(created)
	return created
}

// trim is what happens when the host waits: each pool gives back what it holds past its threshold.
func (p *pools) trim() {
	for _, each := range p.live {
		each.trimTo(each.threshold)
	}
}

// An allocateOperation begins an allocation's life.
type allocateOperation struct{ *allocation }

func (allocateOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeMemAlloc }

func (op allocateOperation) run(w *work) {
	if op.object.Released() {
		return
	}
	if op.inGraph != nil {
		op.inGraph.revive()
	}
	w.touchAll(op.allocation)
}

// A freeOperation ends it.
type freeOperation struct{ *allocation }

func (freeOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeMemFree }

func (op freeOperation) run(w *work) {
	if op.isGone() {
		refuseBug(plugins.InvalidPointer, op.allocation, "frees memory that is not allocated at that point")
	}
	w.touchAll(op.allocation)
	w.context.endFree(op.allocation)
}

func (w *work) touchAll(m *allocation) {
	w.context.rt.heap.commands.Check(w.Event, command.TouchOf(region.Whole(m.object), hazard.Write))
}

// MallocAsync is cudaMallocAsync.
func (a *API) MallocAsync(pointer *cu.Address, size uint64, stream cu.Handle) {
	a.MallocFromPoolAsync(pointer, size, a.context().pools.current.handle, stream)
}

// MallocFromPoolAsync is cudaMallocFromPoolAsync.
func (a *API) MallocFromPoolAsync(pointer *cu.Address, size uint64, from, stream cu.Handle) {
	s, p := a.stream(stream), a.context().pools.get(from)
	store(pointer, 0)
	if size == 0 {
		return
	}
	var m *allocation
	if s.capture != nil {
		m = a.allocateInGraph(size)
	} else {
		m = p.allocate(a.rt.heap, size, a.site())
	}
	a.submit(s, allocateOperation{m})
	*pointer = m.address
}

func (p *pool) allocate(h *heap, size uint64, at site) (m *allocation) {
	if p.maxSize != 0 && size > p.maxSize-p.used {
		refuse(cu.ErrorMemoryAllocation, "it asks for %d bytes, and the pool has %d left", size, p.maxSize-p.used)
	}
	if p.kind == deviceMemory {
		m = h.allocate(p.kind, size, at)
	} else {
		m = h.allocateShared(p.kind, size, 0, at)
	}
	m.pool = p
	p.add(size)
	return m
}

// FreeAsync is cudaFreeAsync.
func (a *API) FreeAsync(pointer cu.Address, stream cu.Handle) {
	s := a.stream(stream)
	if pointer == 0 {
		return
	}
	if s.capture != nil {
		a.submit(s, a.freeInGraph(pointer))
		return
	}
	m := a.rt.heap.toFree(pointer)
	if m.kind != deviceMemory && m.pool == nil {
		refuse(cu.ErrorInvalidValue, "the pointer is to %s", m.kind)
	}
	a.submit(s, freeOperation{m})
	a.context().beginFree(m, a.site())
}

// DeviceGetDefaultMemPool is cudaDeviceGetDefaultMemPool.
func (a *API) DeviceGetDefaultMemPool(h *cu.Handle, device int32) {
	requireDevice(device)
	store(h, a.context().pools.standard.handle)
}

// DeviceGetMemPool is cudaDeviceGetMemPool.
func (a *API) DeviceGetMemPool(h *cu.Handle, device int32) {
	requireDevice(device)
	store(h, a.context().pools.current.handle)
}

// DeviceSetMemPool is cudaDeviceSetMemPool.
func (a *API) DeviceSetMemPool(device int32, h cu.Handle) {
	requireDevice(device)
	all := a.context().pools
	all.current = all.get(h)
}

func deviceOfPool(location *cu.MemLocation, allocationType cu.MemAllocationType) int32 {
	if deref(location).Type != cu.MemLocationTypeDevice || allocationType != cu.MemAllocationTypePinned {
		unsupported("a default pool of host or managed memory")
	}
	return location.Id
}

// MemGetDefaultMemPool is cudaMemGetDefaultMemPool.
func (a *API) MemGetDefaultMemPool(h *cu.Handle, location *cu.MemLocation, allocationType cu.MemAllocationType) {
	a.DeviceGetDefaultMemPool(h, deviceOfPool(location, allocationType))
}

// MemGetMemPool is cudaMemGetMemPool.
func (a *API) MemGetMemPool(h *cu.Handle, location *cu.MemLocation, allocationType cu.MemAllocationType) {
	a.DeviceGetMemPool(h, deviceOfPool(location, allocationType))
}

// MemSetMemPool is cudaMemSetMemPool.
func (a *API) MemSetMemPool(location *cu.MemLocation, allocationType cu.MemAllocationType, h cu.Handle) {
	a.DeviceSetMemPool(deviceOfPool(location, allocationType), h)
}

// MemPoolCreate is cudaMemPoolCreate.
func (a *API) MemPoolCreate(h *cu.Handle, properties *cu.MemPoolProps) {
	kind := deviceMemory
	switch {
	case deref(properties).AllocType == cu.MemAllocationTypeManaged:
		kind = managedMemory
	case properties.AllocType != cu.MemAllocationTypePinned:
		refuse(cu.ErrorInvalidValue, "allocType is neither pinned nor managed")
	case deviceAt(properties.Location) == cu.CpuDeviceId:
		kind = pinnedMemory
	}
	created := a.context().pools.create(kind)
	created.maxSize = properties.MaxSize
	store(h, created.handle)
}

// MemPoolDestroy is cudaMemPoolDestroy.
func (a *API) MemPoolDestroy(h cu.Handle) {
	all := a.context().pools
	requireValue(h != all.standard.handle, "the device's default pool cannot be destroyed")
	if all.take(h) == all.current {
		all.current = all.standard
	}
}

// MemPoolTrimTo is cudaMemPoolTrimTo.
func (a *API) MemPoolTrimTo(h cu.Handle, keep uint64) { a.context().pools.get(h).trimTo(keep) }

// counter returns the field of an attribute that has 64 bits, or nil for one that is an int.
func (p *pool) counter(attribute cu.MemPoolAttr) *uint64 {
	switch attribute {
	case cu.MemPoolReuseFollowEventDependencies, cu.MemPoolReuseAllowOpportunistic, cu.MemPoolReuseAllowInternalDependencies:
	case cu.MemPoolAttrReleaseThreshold:
		return &p.threshold
	case cu.MemPoolAttrReservedMemCurrent:
		return &p.reserved
	case cu.MemPoolAttrReservedMemHigh:
		return &p.reservedHigh
	case cu.MemPoolAttrUsedMemCurrent:
		return &p.used
	case cu.MemPoolAttrUsedMemHigh:
		return &p.usedHigh
	default:
		refuse(cu.ErrorInvalidValue, "%d is not an attribute of a pool", attribute)
	}
	return nil
}

// MemPoolGetAttribute is cudaMemPoolGetAttribute.
func (a *API) MemPoolGetAttribute(h cu.Handle, attribute cu.MemPoolAttr, value cu.Address) {
	p := a.context().pools.get(h)
	if counter := p.counter(attribute); counter != nil {
		store(hostptr.At[uint64](value), *counter)
	} else {
		store(hostptr.At[int32](value), boolInt(!p.noReuse[attribute]))
	}
}

// MemPoolSetAttribute is cudaMemPoolSetAttribute.
func (a *API) MemPoolSetAttribute(h cu.Handle, attribute cu.MemPoolAttr, value cu.Address) {
	p := a.context().pools.get(h)
	switch counter := p.counter(attribute); counter {
	case nil:
		p.noReuse[attribute] = *deref(hostptr.At[int32](value)) == 0
	case &p.threshold:
		p.threshold = *deref(hostptr.At[uint64](value))
	default:
		p.resetHigh(counter, *deref(hostptr.At[uint64](value)))
	}
}

func (u *usage) resetHigh(counter *uint64, value uint64) {
	isHigh := counter == &u.usedHigh || counter == &u.reservedHigh
	requireValue(isHigh && value == 0, "of the counters, only the high marks can be set, and only to 0")
	*counter = 0
}

// MemPoolGetAccess is cudaMemPoolGetAccess.
func (a *API) MemPoolGetAccess(flags *cu.MemAccessFlags, h cu.Handle, location *cu.MemLocation) {
	p := a.context().pools.get(h)
	store(flags, cu.MemAccessFlagsProtReadWrite)
	if deviceAt(*deref(location)) == cu.CpuDeviceId && !p.kind.isHostVisible() {
		*flags = cu.MemAccessFlagsProtNone
	}
}

// MemPoolSetAccess is cudaMemPoolSetAccess.
func (a *API) MemPoolSetAccess(h cu.Handle, list *cu.MemAccessDesc, count uint64) {
	a.context().pools.get(h)
	for _, access := range sliceOf(list, count) {
		deviceAt(access.Location)
		require(access.Flags == cu.MemAccessFlagsProtReadWrite, cu.ErrorInvalidDevice, "a device cannot give up access to its own pool")
	}
}

func boolInt(value bool) int32 {
	if value {
		return 1
	}
	return 0
}
