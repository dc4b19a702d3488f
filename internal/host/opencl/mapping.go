package opencl

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/order"
)

// A mapping hands the host the object's own bytes, so what the host then does cannot be seen. It
// is taken to read the whole region and, if it mapped it for writing, to initialise all of it.
type mapping struct {
	address Address
	mode    order.Mode
	bytes   order.Ranges
	by      *actor
}

func (s *storage) setMapped(mapped []*mapping) {
	if s.owner.data.HostAddress != 0 {
		s.owner.context.mappedSVM += len(mapped) - len(s.mapped)
	}
	s.mapped = mapped
}

func (s *storage) unmap(m *mapping) {
	s.setMapped(slices.DeleteFunc(s.mapped, func(other *mapping) bool { return other == m }))
}

func (a *API) enqueueMap(q *queue, kind, blocking uint32, flags uint64, r region, events Events) Address {
	const writing = cl.MAP_WRITE | cl.MAP_WRITE_INVALIDATE_REGION
	require(flags&^(cl.MAP_READ|writing) == 0, cl.INVALID_VALUE, "the flags have unknown bits")
	require(flags&cl.MAP_WRITE_INVALIDATE_REGION == 0 || flags == cl.MAP_WRITE_INVALIDATE_REGION, cl.INVALID_VALUE,
		"CL_MAP_WRITE_INVALIDATE_REGION excludes the other flags")
	require(r.extent[0] > 0, cl.INVALID_VALUE, "the size is 0")
	r.mem.requireHostAccess(flags&cl.MAP_READ != 0, flags&writing != 0)
	m := &mapping{address: r.address(), mode: order.Write, bytes: r.ranges()}
	if flags == cl.MAP_READ {
		m.mode = order.Read
	}
	a.enqueue(q, events, command{
		kind: kind, blocking: blocking != cl.FALSE, needs: []resource{r.mem}, touches: m.touches(r.mem),
		run: func(e *event) {
			if m.mode.Writes() {
				r.define()
				delete(q.context.poisoned, r.mem.storage)
			}
			m.by = e.actor()
			r.mem.storage.setMapped(append(r.mem.storage.mapped, m))
		},
	})
	r.mem.mappings = append(r.mem.mappings, m)
	return m.address
}

func (m *mapping) touches(mem *memObject) []touch {
	return []touch{{storage: mem.storage, mode: m.mode, bytes: m.bytes, byMapping: true}}
}

func (a *API) enqueueUnmap(q *queue, kind uint32, mem *memObject, address Address, events Events) {
	i := slices.IndexFunc(mem.mappings, func(m *mapping) bool { return m.address == address })
	if i < 0 {
		refuse(cl.INVALID_VALUE, "the pointer is not that of a mapping of %v", mem)
	}
	m := mem.mappings[i]
	c := command{kind: kind, needs: []resource{mem}, run: func(*event) { mem.storage.unmap(m) }}
	if m.mode.Writes() {
		c.touches = m.touches(mem)
	}
	a.enqueue(q, events, c)
	mem.mappings = slices.Delete(mem.mappings, i, i+1)
}

// EnqueueMapBuffer is clEnqueueMapBuffer.
func (a *API) EnqueueMapBuffer(h, buffer Handle, blocking uint32, flags, offset, size uint64, events Events) Address {
	q := lookup[*queue](a, h)
	return a.enqueueMap(q, cl.COMMAND_MAP_BUFFER, blocking, flags, flat(offset, size).in(a.bufferIn(q, buffer)), events)
}

// EnqueueUnmapMemObject is clEnqueueUnmapMemObject.
func (a *API) EnqueueUnmapMemObject(h, mem Handle, address Address, events Events) {
	q := lookup[*queue](a, h)
	a.enqueueUnmap(q, cl.COMMAND_UNMAP_MEM_OBJECT, a.memIn(q, mem), address, events)
}
