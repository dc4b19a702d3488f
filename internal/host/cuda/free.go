package cuda

import (
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/plugins"
)

// Freeing has two parts. The host sees the first at once, and the second comes in stream order.

// Free is cudaFree.
func (a *API) Free(pointer cu.Address) {
	a.context()
	if pointer == 0 {
		return
	}
	m := a.heap().toFree(pointer)
	isPinnedInHIP := a.call.API == cu.HIP && m.kind == pinnedMemory
	if m.kind != deviceMemory && m.kind != managedMemory && !isPinnedInHIP {
		refuse(cu.ErrorInvalidValue, "the pointer is to %s", m.kind)
	}
	a.free(m)
}

// FreeHost is cudaFreeHost.
func (a *API) FreeHost(pointer cu.Address) {
	a.context()
	if pointer == 0 {
		return
	}
	m := a.heap().toFree(pointer)
	if m.kind != pinnedMemory {
		refuse(cu.ErrorInvalidValue, "the pointer is to %s", m.kind)
	}
	a.free(m)
}

// toFree returns the allocation that a pointer must be the start of.
func (h *heap) toFree(pointer cu.Address) *allocation {
	m, offset := h.find(pointer)
	switch {
	case m == nil || m.number == 0:
		refuse(cu.ErrorInvalidValue, "the pointer is not one that the runtime has allocated")
	case offset != 0:
		refuse(cu.ErrorInvalidValue, "the pointer is %d bytes from the start of %v", offset, m)
	case m.byReset:
		refuse(cu.ErrorInvalidValue, "%v was freed when the device was reset", m)
	case m.freed != nil:
		refuseBug(plugins.InvalidPointer, m, "frees memory that has been freed already")
	}
	return m
}

// free waits for the device, as CUDA does, and then releases an allocation.
func (a *API) free(m *allocation) {
	c := a.context()
	c.awaitAll()
	if m.freed != nil {
		refuseBug(plugins.InvalidPointer, m, "frees memory that another thread has just freed")
	}
	c.beginFree(m, a.site())
	c.endFree(m)
}

// beginFree is the part of freeing that the host sees at once.
func (c *context) beginFree(m *allocation, at site) {
	m.freed = &at
	if m.pool != nil {
		m.pool.used -= m.size()
	}
	if m.inGraph != nil && m.inGraph.issued {
		m.inGraph.issued = false
		c.graphs.memory.used -= m.size()
	}
}

// endFree is the part that comes in stream order.
func (c *context) endFree(m *allocation) {
	switch {
	case m.inGraph == nil:
		c.rt.heap.release(m)
	case m.inGraph.live:
		m.inGraph.live = false
		m.inGraph.release()
	}
}
