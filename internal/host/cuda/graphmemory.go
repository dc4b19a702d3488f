package cuda

import "github.com/oclsim/oclsim/internal/host/cuda/cu"

// A graphAllocation has one address for all the launches of its graph, and so one object. That is
// released once no node or command has it, and the last launch's allocation has been freed.
type graphAllocation struct {
	heap       *heap
	allocation *allocation
	holds      int
	// It is allocated: as far as calls have been made, and as far as commands have run.
	issued, live bool
}

func (g *graphAllocation) revive() {
	if !g.live {
		g.live = true
		g.holds++
	}
	g.heap.undefine(g.allocation)
}

func (g *graphAllocation) release() {
	g.holds--
	if g.holds == 0 && !g.allocation.object.Released() {
		g.heap.release(g.allocation)
	}
}

// hold and drop make the operations that embed an allocation holdingOperations.
func (m *allocation) hold() {
	if m.inGraph != nil {
		m.inGraph.holds++
	}
}

func (m *allocation) drop() {
	if m.inGraph != nil {
		m.inGraph.release()
	}
}

// beginAllocation is the part of a node's allocating that the host sees at once.
func (all *graphs) beginAllocation(m *allocation) {
	m.freed = nil
	if !m.inGraph.issued {
		m.inGraph.issued = true
		all.memory.add(m.size())
	}
}

func (a *API) allocateInGraph(size uint64) *allocation {
	m := a.rt.heap.allocate(deviceMemory, size, a.site())
	m.inGraph = &graphAllocation{heap: a.rt.heap, allocation: m}
	return m
}

func (a *API) newAllocateNode(params *cu.MemAllocNodeParams) operation {
	a.context()
	requireValue(deref(params).Bytesize > 0, "the size is 0")
	if deviceAt(params.PoolProps.Location) != 0 {
		unsupported("a node that allocates host memory")
	}
	m := a.allocateInGraph(params.Bytesize)
	params.Dptr = m.address
	return allocateOperation{m}
}

func (a *API) freeInGraph(pointer cu.Address) operation {
	m, offset := a.rt.heap.find(pointer)
	requireValue(m != nil && m.inGraph != nil && offset == 0, "a graph can free only what a graph has allocated")
	return freeOperation{m}
}

func (u *usage) graphCounter(attribute cu.GraphMemAttributeType) *uint64 {
	counter := map[cu.GraphMemAttributeType]*uint64{
		cu.GraphMemAttrUsedMemCurrent: &u.used, cu.GraphMemAttrUsedMemHigh: &u.usedHigh,
		cu.GraphMemAttrReservedMemCurrent: &u.reserved, cu.GraphMemAttrReservedMemHigh: &u.reservedHigh,
	}[attribute]
	requireValue(counter != nil, "there is no such attribute")
	return counter
}

func (a *API) graphMemory(ordinal int32) *usage {
	requireDevice(ordinal)
	return &a.context().graphs.memory
}

// DeviceGetGraphMemAttribute is cudaDeviceGetGraphMemAttribute.
func (a *API) DeviceGetGraphMemAttribute(ordinal int32, attribute cu.GraphMemAttributeType, value *uint64) {
	store(value, *a.graphMemory(ordinal).graphCounter(attribute))
}

// DeviceSetGraphMemAttribute is cudaDeviceSetGraphMemAttribute.
func (a *API) DeviceSetGraphMemAttribute(ordinal int32, attribute cu.GraphMemAttributeType, value *uint64) {
	u := a.graphMemory(ordinal)
	u.resetHigh(u.graphCounter(attribute), *deref(value))
}

// DeviceGraphMemTrim is cudaDeviceGraphMemTrim.
func (a *API) DeviceGraphMemTrim(ordinal int32) { a.graphMemory(ordinal).trimTo(0) }
